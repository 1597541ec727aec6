//! What a window shows over its game: the debug overlay, the banner and the error screen.
//!
//! It is drawn at the window's resolution, after the frame is done, so nothing of it reaches the game.

mod error_screen;
mod overdraw;
mod pen;
mod statistics;
mod transport;

use std::time::Duration;

use backbuffer_draw::{Canvas, Color};
use backbuffer_geom::{Rect, Vec2, rect, vec2};
use backbuffer_runtime::{FrameStats, Inspector, Key, Session, Stroke};
use error_screen::ErrorScreen;
use overdraw::Overdraw;
use pen::{BAD, DIM, MARGIN, Panel, TEXT, WARNING};
use statistics::Statistics;
use transport::Transport;
use web_time::Instant;

/// How many of the latest warnings, or of the files that did not reload, are listed.
const MOST_NOTES: usize = 3;
const MOST_WATCHED: usize = 100;

/// A key going down.
#[derive(Clone, Copy)]
pub(crate) struct Press {
    pub key: Key,
    pub is_repeat: bool,
    pub with_shift: bool,
}

/// The window that it is drawn in. Lengths are in physical pixels.
#[derive(Clone, Copy)]
pub(crate) struct Glass {
    pub size: Vec2,
    /// Where the game's picture is, and its own size.
    pub place: Rect,
    pub picture: Vec2,
    /// Physical pixels to a logical one.
    pub density: f32,
}

impl Glass {
    /// Physical pixels to one of the font's: twice the density, if that leaves room for 75 letters and 34 lines.
    fn zoom(self) -> f32 {
        (self.size / vec2(600.0, 340.0)).min_element().min(2.0 * self.density).floor().max(1.0)
    }

    /// The window, in the font's pixels.
    fn page(self) -> Rect {
        Rect::new(Vec2::ZERO, (self.size / self.zoom()).ceil())
    }
}

#[derive(Default)]
pub(crate) struct Overlay {
    is_dev: bool,
    is_shown: bool,
    hides_shapes: bool,
    overdraw: Option<Overdraw>,
    statistics: Statistics,
    transport: Transport,
    error: Option<ErrorScreen>,
    /// The player has had enough of the error screen.
    is_dismissed: bool,
    // What the next frame shows.
    inspector: Option<Inspector>,
    panels: [Panel; 2],
    notes: Panel,
    inspect_time: Duration,
}

impl Overlay {
    pub fn new(is_dev: bool) -> Self {
        Self { is_dev, ..Self::default() }
    }

    pub fn is_dismissed(&self) -> bool {
        self.is_dismissed
    }

    fn has_timeline(&self) -> bool {
        self.is_dev && (self.is_shown || self.error.is_some())
    }

    /// Acts on a key, and says whether it was ours.
    pub fn press(&mut self, press: Press, session: &mut Session) -> bool {
        if self.has_timeline() && self.transport.press(press, session) {
            // Going back from the error screen must not take the keys away.
            self.is_shown = true;
            return true;
        }
        match (press.key, &mut self.error) {
            (Key::Escape, Some(_)) => self.is_dismissed |= !press.is_repeat,
            (key, Some(error)) => return error.press(key),
            (Key::F12, None) if self.is_dev => self.is_shown ^= !press.is_repeat,
            (Key::F9, None) if self.is_shown => self.hides_shapes ^= !press.is_repeat,
            (Key::F10, None) if self.is_shown && !press.is_repeat => {
                self.overdraw = self.overdraw.is_none().then(Overdraw::default);
            }
            _ => return false,
        }
        true
    }

    /// Acts on the left button or a finger, and says whether that was ours.
    pub fn click(&mut self, is_down: bool, at: Vec2, glass: Glass, session: &Session) -> bool {
        let is_ours = self.has_timeline() && self.transport.click(is_down, at / glass.zoom(), session);
        self.is_shown |= is_ours;
        is_ours
    }

    pub fn point(&mut self, at: Vec2, glass: Glass, session: &Session) {
        self.transport.point(at / glass.zoom(), session);
    }

    /// For when the release of the button may never come.
    pub fn let_go(&mut self) {
        self.transport.let_go();
    }

    /// Acts on the wheel, and says whether that was ours.
    pub fn scroll(&mut self, notches: f32) -> bool {
        self.error.as_mut().map(|error| error.scroll(3.0 * notches)).is_some()
    }

    /// Moves the game to where the keys and the timeline have asked since the last frame.
    pub fn drive(&mut self, session: &mut Session) {
        self.transport.travel(session);
    }

    /// Gathers what the next frame shows, and says whether that is anything. `report` is the game's failure.
    pub fn prepare(&mut self, session: &mut Session, report: Option<String>) -> bool {
        self.error = report.map(|text| ErrorScreen::after(self.error.take(), text));
        (self.inspector, self.panels, self.notes) = Default::default();
        if self.is_dev {
            self.transport.follow(session);
            self.gather_notes(session);
        }
        if self.is_shown && self.error.is_none() {
            let began = Instant::now();
            self.inspect(session);
            self.inspect_time = began.elapsed();
        } else {
            self.statistics.clear();
        }
        self.is_shown || self.error.is_some() || !self.notes.is_empty()
    }

    /// Shapes are where the latest tick left them, so a frame that has any must not be drawn between ticks.
    pub fn has_shapes(&self) -> bool {
        !self.strokes().is_empty()
    }

    /// Notes what a frame cost. `drawing` is the part of its presenting that went on the overlay.
    pub fn measure(&mut self, mut stats: FrameStats, drawing: Duration) {
        if self.is_shown {
            stats.present_time = stats.present_time.saturating_sub(drawing);
            self.statistics.add(stats, self.inspect_time + drawing);
        }
    }

    fn strokes(&self) -> &[Stroke] {
        self.inspector.as_ref().filter(|_| !self.hides_shapes).map_or(&[], Inspector::strokes)
    }

    fn inspect(&mut self, session: &mut Session) {
        self.inspector = session.guard(|runner| {
            self.overdraw.iter_mut().for_each(|overdraw| overdraw.count(runner));
            Ok(runner.inspect())
        });
        let [costs, values] = &mut self.panels;
        self.statistics.describe(&session.runner.ctx, costs);
        self.overdraw.iter().for_each(|overdraw| overdraw.describe(costs));
        for (name, value) in self.inspector.iter().flat_map(Inspector::watched).take(MOST_WATCHED) {
            values.line([(format!("{name:.40} "), DIM), (format!("{value:.200}"), TEXT)]);
        }
    }

    fn gather_notes(&mut self, session: &Session) {
        let assets = &session.runner.ctx.assets;
        let mut list = |notes: Vec<&String>, label: &str, color: Color| {
            let earlier = notes.len().saturating_sub(MOST_NOTES);
            if earlier > 0 {
                self.notes.line([(format!("{label}: {earlier} more, in the terminal"), color)]);
            }
            notes[earlier..].iter().for_each(|note| self.notes.line([(format!("{label}: {note:.400}"), color)]));
        };
        let refused = assets.reload_errors();
        if self.is_shown {
            let is_news = |warning: &&String| !refused.iter().any(|error| warning.contains(error));
            list(assets.warnings().iter().filter(is_news).collect(), "warning", WARNING);
        }
        list(refused.iter().collect(), "not reloaded", BAD);
        let ctx = &session.runner.ctx;
        // The latest line names the card, and is too long for the panel of figures.
        if let Some(line) = ctx.graphics.log().last().filter(|_| self.is_shown && ctx.device_name() == "gpu") {
            self.notes.line([(line.clone(), DIM)]);
        }
        // A game that stands still or crawls for no visible reason would seem broken.
        if let Some(state) = self.transport.oddity().filter(|_| !self.has_timeline()) {
            self.notes.line([(state, TEXT), ("  F12 overlay".into(), DIM)]);
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, glass: Glass) {
        if let Some(overdraw) = self.overdraw.as_ref().filter(|_| self.inspector.is_some()) {
            overdraw.draw(canvas, glass.place);
        }
        self.draw_shapes(canvas, glass);
        if self.error.is_some() {
            canvas.clear(error_screen::BACKGROUND);
        }
        canvas.scale(glass.zoom());
        let mut free = glass.page();
        if self.has_timeline() {
            free.h -= self.transport.draw(canvas, free, self.error.is_none());
        }
        free = free.grown(-MARGIN);
        free.h -= self.notes.draw(canvas, free, vec2(0.0, 1.0)).h;
        if let Some(error) = &mut self.error {
            return error.draw(canvas, free);
        }
        let [costs, values] = &self.panels;
        let costs = costs.draw(canvas, free, Vec2::ZERO);
        if self.is_shown {
            self.statistics.draw(canvas, rect(costs.x, costs.bottom(), costs.w, (free.h - costs.h).min(48.0)));
        }
        values.draw(canvas, Rect { x: costs.right() + MARGIN, w: free.w - costs.w - MARGIN, ..free }, Vec2::X);
    }

    fn draw_shapes(&self, canvas: &mut Canvas, glass: Glass) {
        let to_window = |point: Vec2| glass.place.min() + point * glass.place.size() / glass.picture;
        let (width, inset) = (glass.zoom(), Vec2::splat((glass.zoom() / 2.0).floor()));
        for strokes in self.strokes().chunk_by(|a, b| a.viewport == b.viewport) {
            canvas.scoped(|canvas| {
                canvas.clip(Rect::from_corners(
                    to_window(strokes[0].viewport.min()),
                    to_window(strokes[0].viewport.max()),
                ));
                for stroke in strokes {
                    let [from, to] = stroke.ends.map(to_window);
                    // Most are sides of boxes, and a rectangle is far quicker to draw than a line.
                    if from.cmpeq(to).any() {
                        canvas.rect(Rect::from_corners(from.min(to), from.max(to) + width).moved(-inset), stroke.color);
                    } else {
                        canvas.line(from, to, stroke.color).width(width);
                    }
                }
            });
        }
    }
}
