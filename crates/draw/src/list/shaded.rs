//! Pictures that a shader colours. They are recorded as any others and changed afterwards, so others pay nothing.

use super::{Area, Command, DrawList, Kind, Mappings, Warp};
use crate::shader::{Call, Machine, Program, Shader, Texels, input};
use crate::{Argb, Filter, Pixels, Wrap};
use backbuffer_geom::{Moment, Vec2, vec2};
use std::ops::Range;

/// One sprite, glyph or tile of a [`Kind::Shaded`] command, which has its tint and blend.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadedPicture {
    /// The only pixels that it may change.
    pub bounds: Area,
    /// The number of its image.
    pub image: u32,
    /// Its texels, which are the shader's source.
    pub source: Area,
    /// Which pixels it covers, and how the source is filtered. A pixel's `uv` is [`Warp::texel_at`] times `per_texel`.
    pub warp: Warp,
    /// One over the source's size.
    pub per_texel: Vec2,
    /// The number of its [`Call`].
    pub call: u32,
}

#[derive(Debug, Default)]
pub(super) struct Shaded {
    pub pictures: Vec<ShadedPicture>,
    pub runs: Vec<Range<usize>>,
    pub calls: Vec<Call>,
    /// The shader for the commands from this one on.
    open: Option<(Shader, Moment, usize)>,
    /// While one draw has a shader of its own, the one to go back to.
    outer: Option<Option<Shader>>,
    /// What the last of the calls was made from.
    latest: Option<(Shader, Moment, Vec2)>,
}

impl Shaded {
    pub fn clear(&mut self) {
        self.pictures.clear();
        self.runs.clear();
        self.calls.clear();
        (self.open, self.outer, self.latest) = (None, None, None);
    }
}

impl ShadedPicture {
    /// The source, where `pixels` are those of its image.
    pub fn texels<'a>(&self, pixels: &'a Pixels) -> Texels<'a> {
        Texels::new(pixels, Some(self.source), self.warp.filter, [Wrap::Clamp; 2])
    }

    /// Whether the pixel whose centre is at `texel` is part of it.
    #[inline(always)]
    pub fn covers(&self, texel: Vec2) -> bool {
        let size = vec2(self.source.width() as f32, self.source.height() as f32);
        self.warp.upright | (texel.x >= 0.0) & (texel.y >= 0.0) & (texel.x < size.x) & (texel.y < size.y)
    }

    /// Gives the first `count` pixels of `machine` the premultiplied `tint`.
    #[inline(always)]
    pub fn put_tint(machine: &mut Machine, program: &Program, tint: u32, count: usize) {
        let tint = Argb(tint);
        for (number, channel) in (input::COLOR..).zip([tint.r(), tint.g(), tint.b(), tint.a()]) {
            if let Some(lanes) = machine.input(program, number) {
                lanes[..count].fill(f32::from(channel) * (1.0 / 255.0));
            }
        }
    }
}

impl DrawList {
    /// The entries of a [`Kind::Shaded`] command, in drawing order.
    pub fn shaded_pictures(&self, command: &Command) -> &[ShadedPicture] {
        &self.shaded.pictures[self.shaded.runs[command.detail as usize].clone()]
    }

    /// Whether it has a [`Kind::Shaded`] command.
    pub fn has_shaded(&self) -> bool {
        !self.shaded.runs.is_empty()
    }

    /// What shaded pictures refer to by number.
    pub fn calls(&self) -> &[Call] {
        &self.shaded.calls
    }

    /// Makes `shader` colour the pictures from here on, and returns the one that did so far.
    pub(crate) fn shade_with(&mut self, shader: Option<Shader>, moment: Moment) -> Option<Shader> {
        self.shade_pending();
        std::mem::replace(&mut self.shaded.open, shader.map(|it| (it, moment, self.commands.len()))).map(|open| open.0)
    }

    /// The same, until [`Self::end_shading_next`].
    pub(crate) fn shade_next(&mut self, shader: &Shader, moment: Moment) {
        let outer = self.shade_with(Some(shader.clone()), moment);
        self.shaded.outer.get_or_insert(outer);
    }

    pub(crate) fn end_shading_next(&mut self, moment: Moment) {
        if let Some(outer) = self.shaded.outer.take() {
            self.shade_with(outer, moment);
        }
    }

    pub(super) fn shade_pending(&mut self) {
        let Some((shader, moment, first)) = self.shaded.open.take() else { return };
        if shader.compiled().flat.is_some() {
            (first..self.commands.len()).for_each(|number| self.shade(number, &shader, moment));
        }
        self.shaded.open = Some((shader, moment, self.commands.len()));
    }

    fn shade(&mut self, number: usize, shader: &Shader, moment: Moment) {
        let (whole, mut own, first) = (self.commands[number], Mappings::default(), self.shaded.pictures.len());
        match whole.kind {
            Kind::Blit | Kind::Stretch | Kind::Warp => {
                self.add_shaded(&whole, as_warp(&whole, &self.mappings), shader, moment)
            }
            Kind::Turned => {
                if let Some(picture) = self.spell_out(&whole, &mut own) {
                    self.add_shaded(&picture, as_warp(&picture, &own), shader, moment);
                }
            }
            Kind::Tiles => self.tile_run(&whole).clone().for_each_tile(&whole, &mut own, |image, mut tile, own| {
                tile.image = self.number_of(image);
                self.add_shaded(&tile, as_warp(&tile, own), shader, moment);
            }),
            Kind::Shaded | Kind::Space | Kind::Rect | Kind::Circle | Kind::Polygon => return,
        }
        let pictures = &self.shaded.pictures[first..];
        let bounds = pictures.iter().map(|picture| picture.bounds.rect()).reduce(backbuffer_geom::IRect::union);
        let bounds = bounds.map_or(whole.bounds, |it| Area::of([it.x, it.y, it.right(), it.bottom()]));
        self.commands[number] = Command::new(Kind::Shaded, self.shaded.runs.len(), bounds, whole.color, whole.blend);
        self.shaded.runs.push(first..self.shaded.pictures.len());
    }

    fn add_shaded(
        &mut self,
        &Command { bounds, image, source, .. }: &Command,
        warp: Warp,
        shader: &Shader,
        moment: Moment,
    ) {
        let size = source.rect().size().as_vec2();
        if !self.shaded.latest.as_ref().is_some_and(|it| (&it.0, it.1, it.2) == (shader, moment, size)) {
            let Some(call) = shader.call(|compiled| &compiled.flat, self, (moment, size), &[]) else { return };
            self.shaded.calls.push(call);
            self.shaded.latest = Some((shader.clone(), moment, size));
        }
        let call = self.shaded.calls.len() as u32 - 1;
        self.shaded.pictures.push(ShadedPicture { bounds, image, source, warp, per_texel: size.recip(), call });
    }
}

/// The map from a picture's pixels to its texels.
fn as_warp(command: &Command, mappings: &Mappings) -> Warp {
    let (orientation, origin) = (command.orientation(), command.bounds.rect().min());
    let laid = Vec2::from(orientation.size(command.source.width() as f32, command.source.height() as f32));
    let (skipped, step) = match command.kind {
        Kind::Warp => return mappings.warps[command.detail as usize],
        Kind::Stretch => {
            let place = mappings.stretches[command.detail as usize];
            ((origin - place.min()).as_vec2(), laid / place.size().as_vec2())
        }
        _ => (vec2(command.first_texel().0 as f32, command.first_texel().1 as f32), Vec2::ONE),
    };
    let flips = backbuffer_geom::glam::BVec2::new(orientation.flip_x, orientation.flip_y);
    let start = (skipped + 0.5) * step;
    let (start, step) = (Vec2::select(flips, laid - start, start), Vec2::select(flips, -step, step));
    let [start, step_x, step_y] =
        [start, step.with_y(0.0), step.with_x(0.0)].map(|it| orientation.size(it.x, it.y).into());
    Warp { origin, start, step_x, step_y, filter: Filter::Nearest, upright: true }
}
