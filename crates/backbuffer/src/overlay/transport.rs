//! The keys and the timeline that pause, step, slow and rewind a game.

use backbuffer_draw::{Canvas, Color};
use backbuffer_geom::{Rect, Vec2, rect, vec2};
use backbuffer_kit::{Align, DrawText, Font};
use backbuffer_runtime::{Key, Session};

use super::Press;
use super::pen::{DIM, MARGIN, SHADE, TEXT, WARNING};

const SPEEDS: [(f32, &str); 6] = [(1.0, ""), (0.5, "1/2"), (0.25, "1/4"), (0.1, "1/10"), (4.0, "4x"), (2.0, "2x")];
const PLAYED: Color = Color::hex(0x5ab4ff);
const TRACK: Color = Color::hex(0x464c5c);

#[derive(Default)]
pub struct Transport {
    /// The tick to go to. A seek may be slow, so all the repeats and moves of one frame make one.
    wanted: Option<u64>,
    speed: usize,
    is_scrubbing: bool,
    /// Where the timeline was last drawn.
    track: Rect,
    // The session, as of the latest frame.
    state: &'static str,
    is_running: bool,
    tick: u64,
    last_tick: u64,
    tick_rate: u64,
}

impl Transport {
    /// Acts on a key, and says whether it was ours.
    pub fn press(&mut self, Press { key, is_repeat, with_shift }: Press, session: &mut Session) -> bool {
        let (from, stride) =
            (self.wanted.unwrap_or(session.runner.ticks()), if with_shift { self.tick_rate } else { 1 });
        match key {
            Key::F5 | Key::F8 if is_repeat => {}
            Key::F5 => {
                self.travel(session);
                session.set_paused(!session.is_paused());
            }
            Key::F6 => self.wanted = Some(from.saturating_sub(stride)),
            Key::F7 => self.wanted = Some(from + stride),
            Key::F8 => {
                self.speed = (self.speed + if with_shift { SPEEDS.len() - 1 } else { 1 }) % SPEEDS.len();
                session.speed = SPEEDS[self.speed].0;
            }
            _ => return false,
        }
        true
    }

    pub fn click(&mut self, is_down: bool, at: Vec2, session: &Session) -> bool {
        let was_scrubbing = self.is_scrubbing;
        self.is_scrubbing = is_down && self.track.grown(MARGIN).contains(at);
        self.point(at, session);
        if is_down { self.is_scrubbing } else { was_scrubbing }
    }

    pub fn point(&mut self, at: Vec2, session: &Session) {
        if self.is_scrubbing {
            let share = f64::from((at.x - self.track.x) / self.track.w).clamp(0.0, 1.0);
            self.wanted = Some((share * session.last_tick() as f64).round() as u64);
        }
    }

    pub fn let_go(&mut self) {
        self.is_scrubbing = false;
    }

    pub fn travel(&mut self, session: &mut Session) {
        let Some(wanted) = self.wanted.take() else { return };
        if wanted <= session.last_tick() || session.runner.ticks() < session.last_tick() {
            session.seek(wanted);
        }
        for _ in session.last_tick()..wanted {
            session.step_forward();
        }
    }

    pub fn follow(&mut self, session: &Session) {
        let has_ended = session.runner.is_over() || (session.is_playback() && !session.runner.is_replaying());
        self.state = match () {
            () if session.failure().is_some() => "failed",
            () if has_ended => "ended",
            () if session.is_paused() => "paused",
            () if session.is_playback() => "replaying",
            () => "playing",
        };
        (self.tick, self.last_tick) = (session.runner.ticks(), session.last_tick());
        self.is_running = session.is_running() && !has_ended;
        self.tick_rate = session.runner.ctx.time.ticks_in(1.0);
    }

    fn status(&self) -> String {
        let speed = SPEEDS[self.speed].1;
        format!("{}{}{speed}", self.state, if speed.is_empty() { "" } else { " at " })
    }

    /// The game's state, unless it runs at its own pace.
    pub fn oddity(&self) -> Option<String> {
        (!self.is_running || self.speed != 0).then(|| self.status())
    }

    /// Draws it along the bottom of `page`, and gives its height.
    pub fn draw(&mut self, canvas: &mut Canvas, page: Rect, has_views: bool) -> f32 {
        let pause = if self.is_running { "pause" } else { "play" };
        let keys = [("F5", pause), ("F6", "back"), ("F7", "step"), ("+Shift", "1s"), ("F8", "speed")];
        let views = [("F9", "shapes"), ("F10", "overdraw")];
        let keys = if has_views { [&keys[..], &views].concat() } else { vec![keys[1], keys[3]] };
        // A line may break between keys, and not inside one.
        let help: String = keys.iter().map(|(key, name)| format!("[white]{key}[/]\u{a0}{name} ")).collect();
        let (left, width) = (2.0 * MARGIN, (page.w - 4.0 * MARGIN).max(8.0));
        let height = 30.0 + Font::BUILT_IN.layout(&backbuffer_kit::strip_markup(&help), width).size().y;
        let top = page.bottom() - height;
        canvas.rect(rect(0.0, top, page.w, height), SHADE);

        let seconds = self.tick as f64 / self.tick_rate.max(1) as f64;
        let place = format!("{seconds:.1} s  tick {}/{}", self.tick, self.last_tick);
        canvas.text(&self.status(), vec2(left, top + MARGIN)).color(if self.is_running { TEXT } else { WARNING });
        canvas.text(&place, vec2(left + width, top + MARGIN)).align(Align::Right);
        self.track = rect(left, top + 16.0, width, 6.0);
        let played = (width * self.tick as f32 / self.last_tick.max(1) as f32).round();
        canvas.rect(self.track, TRACK);
        canvas.rect(Rect { w: played, ..self.track }, PLAYED);
        canvas.rect(rect(left + played - 1.0, self.track.y - 2.0, 3.0, 10.0), TEXT);
        canvas.text(&help, vec2(left, top + 27.0)).wrap(width).markup().color(DIM);
        height
    }
}
