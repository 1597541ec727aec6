//! Keeps several targets in view.

use std::ops::RangeInclusive;

use backbuffer_geom::{Moment, Place, Rect, Smooth, Time, Vec2};
use backbuffer_runtime::Context;

use super::{Camera, focus};

impl Camera {
    /// Follows the middle of several targets, such as two players. With none, it stays where it is.
    pub fn follow_all(&mut self, targets: impl IntoIterator<Item = impl Place>, time: Time) {
        if let Some(boxes) = boxes_round(targets, time) {
            self.follow_box(boxes, time);
        }
    }

    /// The same, and zooms within `zooms` so that all are `margin` pixels of the world inside the view.
    pub fn fit_all(
        &mut self,
        targets: impl IntoIterator<Item = impl Place>,
        margin: f32,
        zooms: RangeInclusive<f32>,
        ctx: &Context,
    ) {
        let Some(boxes @ [_, now]) = boxes_round(targets, ctx.time) else { return };
        let wanted = (ctx.size() / now.grown(margin).size()).min_element().min(*zooms.end()).max(*zooms.start());
        match self.ideal {
            Some(_) => self.zoom_to(wanted + (self.zoom() - wanted) * self.kept(ctx.time), ctx.time),
            None => self.set_zoom(wanted),
        }
        self.follow_box(boxes, ctx.time);
    }

    fn follow_box(&mut self, [from, to]: [Rect; 2], time: Time) {
        let mut middle = Smooth::new(from.center());
        middle.set(to.center(), time);
        self.follow(&middle, time);
    }
}

/// The box round all the targets at the start of the tick, and at its end.
fn boxes_round(targets: impl IntoIterator<Item = impl Place>, time: Time) -> Option<[Rect; 2]> {
    let ends = targets.into_iter().map(|target| [0.0, 1.0].map(|blend| focus(&target, Moment { time, blend })));
    let spans = ends.filter(|ends| (ends[0] + ends[1]).is_finite()).map(|ends| ends.map(|point| [point; 2]));
    let join = |[low, high]: [Vec2; 2], other: [Vec2; 2]| [low.min(other[0]), high.max(other[1])];
    let spans = spans.reduce(|a, b| [join(a[0], b[0]), join(a[1], b[1])])?;
    Some(spans.map(|[low, high]| Rect::from_corners(low, high)))
}
