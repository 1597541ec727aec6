//! Quads for shapes. Their edges are traced here, in `f64` as the contract has it, so that they are exact.

use backbuffer_draw::DrawList;
use backbuffer_draw::list::{Area, Circle, Command, Edge, Kind};

use super::{Fill, Planner, Quad};
use crate::table::{Texel, pair};

/// A quad covers this many rows, so that one texel holds where an edge crosses each.
const BAND: usize = 8;
/// The crossing of a row that an edge misses. No pixel lies past it.
const NEVER: i32 = 0xffff;

/// One band of a shape as it is traced.
struct Band<'a> {
    bounds: Area,
    texels: &'a mut Vec<Texel>,
    left: i32,
    right: i32,
}

impl Band<'_> {
    #[inline(always)]
    fn add_edge(&mut self, crossings: [Option<i32>; BAND]) {
        let columns = crossings.map(|crossing| {
            let Some(crossing) = crossing else { return NEVER };
            let column = crossing.clamp(self.bounds.left.into(), self.bounds.right.into());
            (self.left, self.right) = (self.left.min(column), self.right.max(column));
            column
        });
        self.texels.push(std::array::from_fn(|word| pair(columns[2 * word], columns[2 * word + 1])));
    }

    /// Returns how many of the edges lead in. They come first.
    #[inline(always)]
    fn add_circle(&mut self, circle: &Circle) -> usize {
        let spans: [_; BAND] = std::array::from_fn(|row| {
            (row < self.bounds.height()).then(|| circle.spans(i32::from(self.bounds.top) + row as i32))
        });
        let mut add = |part: usize, is_end: bool| {
            self.add_edge(spans.each_ref().map(|spans| {
                let span = Some(&spans.as_ref()?[part]).filter(|span| !span.is_empty())?;
                Some(if is_end { span.end } else { span.start })
            }));
        };
        let has_hole = circle.hole > 0.0;
        add(0, false);
        if has_hole {
            add(1, true);
            add(1, false);
        }
        add(0, true);
        1 + usize::from(has_hole)
    }

    /// Returns how many of the edges run down. They come first.
    fn add_polygon(&mut self, edges: &[Edge]) -> usize {
        let [_, top, _, bottom] = self.bounds.edges();
        let mut add = |winding: i32| {
            let before = self.texels.len();
            for edge in edges.iter().filter(|it| it.winding == winding && it.rows.start < bottom && top < it.rows.end) {
                let crossing = |y: i32| (y < bottom && edge.rows.contains(&y)).then(|| edge.crossing(y));
                self.add_edge(std::array::from_fn(|row| crossing(top + row as i32)));
            }
            self.texels.len() - before
        };
        [1, -1].map(&mut add)[0]
    }
}

impl Planner {
    pub(super) fn shape(&mut self, command: &Command, list: &DrawList) {
        let whole = Quad { fill: Fill::Solid, flags: 0, bounds: command.bounds, source: [0; 2], detail: 0, place: 0 };
        if command.kind == Kind::Rect {
            return self.quad(command, whole);
        }
        for top in (command.bounds.top..command.bounds.bottom).step_by(BAND) {
            let bounds = Area { top, bottom: command.bounds.bottom.min(top + BAND as u16), ..command.bounds };
            let first = self.storage.table.texels.len();
            let mut band = Band { bounds, texels: &mut self.storage.table.texels, left: NEVER, right: 0 };
            let rising = match command.kind {
                Kind::Circle => band.add_circle(list.circle(command)),
                _ => band.add_polygon(list.edges(command)),
            };
            if band.left < band.right {
                let bounds = Area { left: band.left as u16, right: band.right as u16, ..bounds };
                let source = [rising as u32, (band.texels.len() - first) as u32];
                self.quad(command, Quad { fill: Fill::Spans, bounds, source, detail: first as u32, ..whole });
            } else {
                band.texels.truncate(first);
            }
        }
    }
}
