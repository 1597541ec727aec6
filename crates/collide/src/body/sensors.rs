//! The sensors along a body's path, and when it enters and leaves each.

use std::ops::ControlFlow;

use backbuffer_geom::DVec2;
use smallvec::SmallVec;

use crate::Touched;
use crate::aabb::Aabb;
use crate::gap::crossing;
use crate::solids::{Kind, Nearby};

/// What a body did with a sensor in one slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SensorPhase {
    /// It came in.
    Enter,
    /// It was in before the slide, and never left.
    Stay,
    /// It went out, or the sensor is gone.
    Exit,
}

/// News of a sensor from a body's latest slide.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SensorEvent {
    /// What happened.
    pub phase: SensorPhase,
    /// When, from 0 to 1 over the tick.
    pub time: f32,
    /// The sensor. In a grid, it has the cell that was entered first or, after that, the one that was left last.
    pub what: Touched,
    /// Whether this stay lasts to the end of the slide.
    pub(super) lasts: bool,
}

/// A point of the path. Legs that take no time have an order all the same.
#[derive(Clone, Copy, Debug)]
struct Mark {
    legs: f64,
    time: f64,
}

/// A stretch of the path that is inside one part.
#[derive(Debug)]
struct Stay {
    what: Touched,
    from: Mark,
    to: Mark,
}

#[derive(Debug)]
pub(super) struct Sensing {
    stays: SmallVec<[Stay; 8]>,
    legs: f64,
}

impl Sensing {
    /// Takes over from the `events` of the slide before.
    #[inline]
    pub fn new(events: &mut Vec<SensorEvent>) -> Self {
        let mut sensing = Self { stays: SmallVec::new(), legs: 0.0 };
        if !events.is_empty() {
            let (from, to) = (Mark { legs: -1.0, time: 0.0 }, Mark { legs: 0.0, time: 0.0 });
            sensing.stays.extend(events.drain(..).filter(|it| it.lasts).map(|it| Stay { what: it.what, from, to }));
        }
        sensing
    }

    /// Notes the sensors on the next leg, which starts at `time` and takes `span`.
    #[inline]
    pub fn follow(&mut self, nearby: &mut Nearby, core: Aabb, motion: DVec2, time: f64, span: f64) {
        let legs = self.legs;
        let mark = |part: f64| Mark { legs: legs + part, time: time + span * part };
        nearby.along(core, motion, |nearby, area, _| {
            for near in nearby.all().filter(|near| near.part.kind == Kind::Sensor && near.area.meets(area)) {
                let crossing = crossing(near.gaps(core, time), motion - near.motion * span, 0.0);
                let (from, to) = (crossing.enter.max(0.0), crossing.leave.min(1.0));
                if from < to {
                    self.stays.push(Stay { what: near.touched(), from: mark(from), to: mark(to) });
                }
            }
            ControlFlow::Continue(())
        });
        self.legs += 1.0;
    }

    /// Joins the stays in each sensor that run into each other, and writes their events in time order.
    #[inline]
    pub fn report(&mut self, events: &mut Vec<SensorEvent>) {
        const ROUNDING: f64 = 1e-9;
        if self.stays.is_empty() {
            return;
        }
        self.stays.sort_by(|a, b| a.what.zone().cmp(&b.what.zone()).then(a.from.legs.total_cmp(&b.from.legs)));
        let mut news = SmallVec::<[(f64, SensorEvent); 8]>::new();
        let mut stays = self.stays.iter().peekable();
        while let Some(first) = stays.next() {
            let mut last = first;
            while let Some(next) =
                stays.next_if(|it| it.what.zone() == first.what.zone() && it.from.legs <= last.to.legs + ROUNDING)
            {
                last = if next.to.legs > last.to.legs { next } else { last };
            }
            let lasts = last.to.legs >= self.legs;
            let mut tell = |phase: SensorPhase, at: Mark, stay: &Stay| {
                news.push((at.legs, SensorEvent { phase, time: at.time as f32, what: stay.what.clone(), lasts }));
            };
            if first.from.legs >= 0.0 {
                tell(SensorPhase::Enter, first.from, first);
            } else if lasts {
                tell(SensorPhase::Stay, first.from, last);
            }
            if !lasts {
                tell(SensorPhase::Exit, last.to, last);
            }
        }
        news.sort_by(|a, b| a.0.total_cmp(&b.0));
        events.extend(news.into_iter().map(|(_, event)| event));
    }
}
