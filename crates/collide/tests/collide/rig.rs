//! A body with gravity in a level that is drawn as text.

use backbuffer_collide::{Body, Piece, PieceId, SolidGrid, Solids};
use backbuffer_geom::{Time, Vec2, ivec2, rect, vec2};

pub const SIZE: Vec2 = vec2(10.0, 14.0);

pub struct Rig {
    pub solids: Solids,
    pub grid: SolidGrid,
    pub body: Body,
    pub time: Time,
}

pub fn polygon(points: &[(f32, f32)]) -> Piece {
    Piece::polygon(points.iter().map(|&point| point.into()))
}

impl Rig {
    /// Tiles of 16 pixels. `7` and `r` are ceilings, `u` and `d` one-way slopes, and `~` and `w` two kinds of water.
    pub fn new(rows: &[&str], feet: Vec2) -> Self {
        let square = Piece::rect(rect(0.0, 0.0, 16.0, 16.0));
        let up = polygon(&[(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)]);
        let down = polygon(&[(0.0, 0.0), (16.0, 16.0), (0.0, 16.0)]);
        let tiles = [
            ('#', square.clone().labelled("stone")),
            ('/', up.clone()),
            ('\\', down.clone()),
            ('7', polygon(&[(0.0, 0.0), (16.0, 0.0), (16.0, 16.0)])),
            ('r', polygon(&[(0.0, 0.0), (16.0, 0.0), (0.0, 16.0)])),
            ('-', square.clone().one_way()),
            ('u', up.one_way()),
            ('d', down.one_way()),
            ('~', square.clone().sensor().labelled("water")),
            ('w', square.clone().sensor().labelled("water")),
            ('H', square.sensor().labelled("ladder")),
        ];
        let (grid, mut solids) = (SolidGrid::new(Vec2::ZERO, Vec2::splat(16.0)), Solids::new());
        for (letter, piece) in tiles {
            let tile = grid.add_tile([piece]).unwrap();
            for (row, y) in rows.iter().zip(0..) {
                row.match_indices(letter).for_each(|(x, _)| grid.set(ivec2(x as i32, y), tile));
            }
        }
        solids.add_tiles(&grid);
        Self { solids, grid, body: Body::new(feet, SIZE), time: Time::start(64) }
    }

    /// One tick under gravity. A run of 64 is a pixel a tick.
    pub fn run(&mut self, speed: f32) {
        self.fly(vec2(speed, self.body.velocity.y + 16.0));
    }

    pub fn run_for(&mut self, ticks: usize, speed: f32) {
        (0..ticks).for_each(|_| self.run(speed));
    }

    pub fn fly(&mut self, velocity: Vec2) {
        (self.time, self.body.velocity) = (self.time.next(), velocity);
        self.body.slide(&self.solids, self.time);
    }

    /// Moves a piece in the coming tick.
    pub fn shift(&mut self, id: PieceId, step: Vec2) {
        self.solids.move_to(id, self.solids.position(id).unwrap().get() + step, self.time.next());
    }

    pub fn with(self, change: impl FnOnce(Body) -> Body) -> Self {
        Self { body: change(self.body), ..self }
    }

    #[track_caller]
    pub fn assert_at(&self, x: f32, y: f32) {
        assert!(self.body.feet().abs_diff_eq(vec2(x, y), 0.005), "not at ({x}, {y}): {:?}", self.body);
    }
}
