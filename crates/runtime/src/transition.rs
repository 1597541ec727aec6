//! Hides a change of scene behind a colour.

use backbuffer_draw::{Canvas, Color};
use backbuffer_geom::{Rect, Time, Vec2, math, rect, vec2};

/// How the screen is covered before the scenes change, and uncovered after: see [`Scenes::transition`].
///
/// [`Scenes::transition`]: crate::Scenes::transition
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    pattern: Pattern,
    color: Color,
    seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pattern {
    Fade,
    Wipe(Vec2),
    Doors,
    Blinds,
    Blocks,
    Iris(Vec2),
}

impl Transition {
    fn new(pattern: Pattern, seconds: f32) -> Self {
        Self { pattern, color: Color::BLACK, seconds }
    }

    /// Fades out and in again. Here and below, `seconds` is for both halves together.
    pub fn fade(seconds: f32) -> Self {
        Self::new(Pattern::Fade, seconds)
    }

    /// A straight edge crosses the screen in any direction, such as `Vec2::X`, and a second follows it.
    pub fn wipe(direction: Vec2, seconds: f32) -> Self {
        Self::new(Pattern::Wipe(direction.normalize_or(Vec2::X)), seconds)
    }

    /// Two doors slide shut from the sides, and open again.
    pub fn doors(seconds: f32) -> Self {
        Self::new(Pattern::Doors, seconds)
    }

    /// Slats close and open.
    pub fn blinds(seconds: f32) -> Self {
        Self::new(Pattern::Blinds, seconds)
    }

    /// Squares grow, in a wave from the top left.
    pub fn blocks(seconds: f32) -> Self {
        Self::new(Pattern::Blocks, seconds)
    }

    /// A round hole closes on a point of the screen, and opens from its middle.
    pub fn iris(center: Vec2, seconds: f32) -> Self {
        Self::new(Pattern::Iris(center), seconds)
    }

    /// This transition in another colour than black.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Draws it over the whole screen: clear at 0, shut at a half and clear again at 1.
    pub fn draw(&self, canvas: &mut Canvas, progress: f32) {
        let (size, color, is_opening) = (canvas.size(), self.color, progress > 0.5);
        let cover = 1.0 - (2.0 * progress - 1.0).abs();
        let whole = Rect::new(Vec2::ZERO, size);
        match self.pattern {
            _ if cover <= 0.0 || cover.is_nan() => {}
            _ if cover >= 1.0 => drop(canvas.rect(whole, color)),
            Pattern::Fade => drop(canvas.rect(whole, color.with_alpha(color.a * cover))),
            Pattern::Wipe(direction) => {
                let along = if is_opening { -direction } else { direction } * direction.abs().dot(size);
                let (start, across) = ((size - along) / 2.0, direction.perp() * size.length());
                let end = start + along * cover;
                canvas.polygon(&[start - across, start + across, end + across, end - across], color);
            }
            Pattern::Doors => {
                let width = size.x / 2.0 * cover;
                canvas.rect(rect(0.0, 0.0, width, size.y), color);
                canvas.rect(rect(size.x - width, 0.0, width, size.y), color);
            }
            Pattern::Blinds => {
                const SLATS: u8 = 10;
                let height = size.y / f32::from(SLATS);
                let shift = if is_opening { 1.0 - cover } else { 0.0 };
                for slat in (0..SLATS).map(f32::from) {
                    canvas.rect(rect(0.0, (slat + shift) * height, size.x, height * cover), color);
                }
            }
            Pattern::Blocks => {
                let side = (size.max_element() / 16.0).ceil();
                let count = (size / side).ceil();
                for block in 0..count.element_product() as u32 {
                    let place = vec2((block % count.x as u32) as f32, (block / count.x as u32) as f32) + 0.5;
                    let delay = place.element_sum() / count.element_sum();
                    let grown = (2.0 * cover - if is_opening { 1.0 - delay } else { delay }).clamp(0.0, 1.0);
                    canvas.rect(Rect::from_center(place * side, Vec2::splat(side * grown)), color);
                }
            }
            Pattern::Iris(center) => {
                const SIDES: u8 = 96;
                let center = if is_opening || !center.is_finite() { size / 2.0 } else { center };
                let reach = center.max(size - center).length();
                // A ring as one outline: round the outside, and back round the hole.
                let ring = |radius: f32| {
                    (0..=SIDES).map(move |side| {
                        let (sin, cos) =
                            math::sin_cos(f32::from(side % SIDES) * std::f32::consts::TAU / f32::from(SIDES));
                        center + vec2(cos, sin) * radius
                    })
                };
                let outline: Vec<_> = ring(reach * 1.1).chain(ring(reach * (1.0 - cover)).rev()).collect();
                canvas.polygon(&outline, color);
            }
        }
    }
}

/// A transition under way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curtain {
    transition: Transition,
    /// The ticks that each half takes, and those that have passed.
    half: u64,
    passed: u64,
}

impl Curtain {
    /// Starts to close, from as far shut as `earlier` is.
    pub fn new(transition: Transition, earlier: Option<Self>, time: Time) -> Self {
        let half = time.ticks_in(transition.seconds.min(3600.0) / 2.0);
        let shut = |it: Self| (it.half - it.half.abs_diff(it.passed)) * half / it.half.max(1);
        Self { transition, half, passed: earlier.map_or(0, shut) }
    }

    pub fn is_closing(self) -> bool {
        self.passed < self.half
    }

    /// A tick later, unless it is over.
    pub fn next(self) -> Option<Self> {
        (self.passed < 2 * self.half).then_some(Self { passed: self.passed + 1, ..self })
    }

    pub fn draw(self, canvas: &mut Canvas, blend: f32) {
        // The scenes change in the tick that shuts it, so no frame of that tick may show them.
        let behind = if self.passed == self.half { 0.0 } else { 1.0 - blend };
        self.transition.draw(canvas, (self.passed as f32 - behind) / (2 * self.half) as f32);
    }
}
