//! Turned sprites as they are recorded: a pivot and an angle. Working out their warps is left to the device.

use super::quad::Quad;
use super::{Area, Command, DrawList, Kind, Mappings};
use crate::{Art, Blend, Filter, Orientation};
use backbuffer_geom::math::sin_cos;
use backbuffer_geom::{DAffine2, DMat2, Vec2, dvec2};
use std::f64::consts::TAU;

/// Parts of a whole turn.
const STEPS: f64 = (1u64 << 32) as f64;

/// An angle, in 2³² parts of a clockwise turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn(pub u32);

impl Turn {
    /// The angle, unless it is enormous, NaN, or so near a quarter turn that it may count as one.
    #[inline(always)]
    pub(crate) fn oblique(radians: f32) -> Option<Self> {
        const NEAR: u32 = 1 << 11;
        // Adding this leaves a whole number in the low bits.
        const SHIFT: f64 = (3u64 << 51) as f64;
        let steps = (f64::from(radians) * (STEPS / TAU) + SHIFT).to_bits() as u32;
        (radians.abs() < 1e6 && steps.wrapping_add(NEAR) % (1 << 30) > 2 * NEAR).then_some(Self(steps))
    }

    fn matrix(self) -> DMat2 {
        let quarters = self.0.wrapping_add(1 << 29) >> 30;
        let (sin, cos) = sin_cos((f64::from(self.0.wrapping_sub(quarters << 30) as i32) * (TAU / STEPS)) as f32);
        let (sin, cos) = (f64::from(sin), f64::from(cos));
        let right = [dvec2(cos, sin), dvec2(-sin, cos), dvec2(-cos, -sin), dvec2(sin, -cos)][quarters as usize];
        DMat2::from_cols(right, right.perp())
    }
}

/// What a run of [`Kind::Turned`] commands has in common.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stance {
    /// The top left corner of the sprite's box, from its pivot and before it is turned.
    pub min: Vec2,
    /// The opposite corner. The box is mirrored where this is the lesser.
    pub max: Vec2,
    /// Target pixels to a unit, across and down, once it is turned.
    pub zoom: Vec2,
    /// The left, top, right and bottom edges of its texels, which lie in its image.
    pub source: [u16; 4],
    /// The number of its image.
    pub image: u32,
    /// How texels are read.
    pub filter: Filter,
}

impl Stance {
    /// Whether `f32` is precise enough for it on any device.
    pub(crate) fn is_modest(&self) -> bool {
        let (sides, zoom) = ((self.max - self.min).abs(), self.zoom.abs());
        let within = |lengths: Vec2, low: f32, high: f32| {
            lengths.cmpge(Vec2::splat(low)).all() && lengths.cmple(Vec2::splat(high)).all()
        };
        within(zoom, 1e-4, 1e4)
            && within(sides * zoom.min_element(), 1e-3, 4096.0)
            && within(self.min.abs() * zoom.max_element(), 0.0, 4096.0)
    }
}

impl Command {
    /// Its stance is yet to be set.
    #[inline(always)]
    pub(crate) fn turned(
        clip: Area,
        pivot: Vec2,
        turn: Turn,
        orientation: Orientation,
        color: u32,
        blend: Blend,
    ) -> Self {
        let (x, y) = (pivot.x.to_bits(), pivot.y.to_bits());
        let pivot = Area { left: x as u16, top: (x >> 16) as u16, right: y as u16, bottom: (y >> 16) as u16 };
        Self::new(Kind::Turned, turn.0 as usize, clip, color, blend).reading(pivot, orientation)
    }

    /// Where the pivot of a [`Kind::Turned`] command lands.
    #[inline(always)]
    pub fn pivot(&self) -> Vec2 {
        let float = |low: u16, high: u16| f32::from_bits(u32::from(low) | u32::from(high) << 16);
        Vec2::new(float(self.source.left, self.source.top), float(self.source.right, self.source.bottom))
    }
}

impl DrawList {
    /// The entry of a [`Kind::Turned`] command.
    #[inline]
    pub fn stance(&self, command: &Command) -> &Stance {
        &self.stances[command.image as usize]
    }

    /// The plain picture that a [`Kind::Turned`] command comes to, if any shows. Its entry is added to `mappings`.
    #[inline]
    pub fn spell_out(&self, command: &Command, mappings: &mut Mappings) -> Option<Command> {
        let Stance { min, max, zoom, source: [left, top, right, bottom], image, filter } = *self.stance(command);
        let art = Art::new(&self.images()[image as usize], Area { left, top, right, bottom }.rect());
        let (Command { color, blend, .. }, orientation) = (*command, command.orientation());
        let quad =
            Quad { art, min: min.as_dvec2(), max: max.as_dvec2(), orientation, filter, color, blend, overlap: 0.0 };
        let matrix = DMat2::from_diagonal(zoom.as_dvec2()) * Turn(command.detail).matrix();
        let transform = DAffine2::from_mat2_translation(matrix, command.pivot().as_dvec2());
        let mut picture = quad.project(&transform, command.bounds.edges(), mappings)?;
        picture.image = image;
        Some(picture)
    }
}
