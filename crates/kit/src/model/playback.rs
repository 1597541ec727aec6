//! The clocks of the animation that plays, and of those that it is fading in over.

use backbuffer_geom::{Moment, Time};

/// Past this, the oldest is dropped. It only shows through all the others.
const MOST_LAYERS: usize = 8;
/// A tick's length is not exact in binary, and nothing may end a tick late for that.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(super) struct Playback {
    /// The oldest first.
    layers: Vec<Layer>,
    /// The tick of the latest update.
    updated: u64,
    pub speed: f32,
    /// In seconds.
    pub fade: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Layer {
    pub animation: usize,
    pub loops: bool,
    length: f64,
    speed: f64,
    fade: f64,
    /// Before and after the latest tick: how far it has played, over all laps, and how far it has faded in.
    seconds: [f64; 2],
    shares: [f64; 2],
}

/// One animation at one instant, and how far it covers those before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Still {
    pub animation: usize,
    pub second: f32,
    pub share: f32,
}

impl Layer {
    fn still(&self, blend: f64) -> Still {
        let between = |[before, after]: [f64; 2]| if blend < 1.0 { before + (after - before) * blend } else { after };
        let seconds = between(self.seconds);
        let second =
            if self.loops && self.length > 0.0 { seconds.rem_euclid(self.length) } else { seconds.min(self.length) };
        Still { animation: self.animation, second: second as f32, share: between(self.shares) as f32 }
    }

    pub fn second(&self) -> f32 {
        self.still(1.0).second
    }

    pub fn finished(&self) -> bool {
        let left = if self.speed < 0.0 { self.seconds[1] } else { self.length - self.seconds[1] };
        !self.loops && left <= self.length * ROUNDING
    }

    /// Goes on by `skipped` seconds, and then by one tick.
    fn advance(&mut self, skipped: f64, dt: f64) {
        let spans = [skipped, skipped + dt];
        let seconds = spans.map(|span| self.seconds[1] + span * self.speed);
        self.seconds = if self.loops { seconds } else { seconds.map(|it| it.clamp(0.0, self.length)) };
        if self.shares[1] < 1.0 {
            self.shares = spans
                .map(|span| self.shares[1] + span / self.fade)
                .map(|it| if it < 1.0 - ROUNDING { it } else { 1.0 });
        } else {
            self.shares = [1.0; 2];
        }
    }
}

impl Playback {
    pub fn new() -> Self {
        Self { layers: Vec::new(), updated: 0, speed: 1.0, fade: 0.2 }
    }

    pub fn current(&self) -> Option<&Layer> {
        self.layers.last()
    }

    /// Starts an animation of this length on the tick of the latest update.
    pub fn start(&mut self, animation: usize, length: f32, loops: bool) {
        let (length, speed, fade) = (f64::from(length), f64::from(self.speed), f64::from(self.fade));
        if fade == 0.0 {
            self.layers.clear();
        }
        self.layers.drain(..self.layers.len().saturating_sub(MOST_LAYERS - 1));
        let seconds = [if speed < 0.0 { length } else { 0.0 }; 2];
        let shares = [if self.layers.is_empty() { 1.0 } else { 0.0 }; 2];
        self.layers.push(Layer { animation, loops, length, speed, fade, seconds, shares });
    }

    pub fn set_speed(&mut self, speed: f32) {
        self.speed = if speed.is_finite() { speed } else { 0.0 };
        self.layers.last_mut().into_iter().for_each(|layer| layer.speed = self.speed.into());
    }

    pub fn seek(&mut self, second: f32) {
        self.layers.drain(..self.layers.len().saturating_sub(1));
        for layer in &mut self.layers {
            let second = if second.is_finite() { f64::from(second) } else { 0.0 };
            layer.seconds = [if layer.loops { second } else { second.clamp(0.0, layer.length) }; 2];
            layer.shares = [1.0; 2];
        }
    }

    pub fn update(&mut self, time: Time) {
        if time.tick > self.updated {
            let (dt, skipped) = (f64::from(time.dt), (time.tick - self.updated - 1) as f64);
            self.layers.iter_mut().for_each(|layer| layer.advance(skipped * dt, dt));
            self.layers.drain(..self.layers.iter().rposition(|layer| layer.shares[0] >= 1.0).unwrap_or(0));
        }
        self.updated = time.tick;
    }

    /// What shows at `moment`. One that the latest tick left alone is at rest.
    pub fn stills(&self, moment: Moment) -> impl Iterator<Item = Still> + Clone {
        let blend = if self.updated == moment.time.tick { moment.blend.into() } else { 1.0 };
        self.layers.iter().map(move |layer| layer.still(blend))
    }
}
