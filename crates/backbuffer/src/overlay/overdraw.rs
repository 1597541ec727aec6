//! Counts the draws that cover each pixel of the frame, from its draw list, and shows that as a map.

use std::ops::Range;

use backbuffer_draw::list::{Area, Command, Kind, Mappings};
use backbuffer_draw::stage::Stage;
use backbuffer_draw::{Blend, Canvas, Color, DrawList, Image};
use backbuffer_geom::{Rect, Vec2, math, vec2};
use backbuffer_runtime::Runner;

use super::pen::{DIM, Panel, TEXT};

/// Each colour, and the fewest draws that get it.
const HEAT: [(i32, u32); 8] = [
    (1, 0x5a50b4),
    (2, 0x2882e6),
    (3, 0x28c8b4),
    (4, 0x5adc3c),
    (5, 0xf0e632),
    (6, 0xff8c1e),
    (8, 0xf02828),
    (16, 0xffffff),
];

#[derive(Default)]
pub struct Overdraw {
    list: DrawList,
    map: Option<Image>,
    mean: f64,
    most: i32,
}

impl Overdraw {
    pub fn count(&mut self, runner: &Runner) {
        runner.record_frame(&mut self.list, 1.0);
        let size = runner.ctx.size().as_uvec2();
        let counts = count(&self.list, size.x as usize, size.y as usize);
        self.list.clear();
        self.mean = counts.iter().map(|&count| f64::from(count)).sum::<f64>() / counts.len() as f64;
        self.most = counts.iter().copied().max().unwrap_or(0);
        let heat = |count: usize| HEAT.iter().rfind(|heat| heat.0 <= count as i32).map_or(0, |heat| heat.1);
        let colors: [u32; 17] = std::array::from_fn(|count| 0xff00_0000 | heat(count));
        self.map = self.map.take().or_else(|| Image::new(size.x, size.y).ok());
        let Some(map) = &self.map else { return };
        map.modify(|pixels| {
            for (y, counts) in counts.chunks(size.x as usize).enumerate() {
                let pairs = pixels.row_mut(y).iter_mut().zip(counts);
                pairs.for_each(|(pixel, &count)| *pixel = colors[(count as usize).min(colors.len() - 1)]);
            }
        });
    }

    pub fn describe(&self, panel: &mut Panel) {
        let figures = format!("{:.2}, max {}", self.mean, self.most);
        panel.line([("overdraw ".into(), DIM), (format!("{figures:>12}"), TEXT)]);
        panel.line(HEAT.map(|(count, color)| (format!("{count} "), Color::hex(color))));
    }

    pub fn draw(&self, canvas: &mut Canvas, place: Rect) {
        self.map.iter().for_each(|map| drop(canvas.sprite(map, place).blend(Blend::Opaque)));
    }
}

/// The count for each pixel of the list's last target, row by row. A clear texel counts, since it costs too.
fn count(list: &DrawList, width: usize, height: usize) -> Vec<i32> {
    let mut steps = Steps { steps: vec![0; width * height + 1], width };
    let frame = list.passes().last().map(|pass| pass.target.id());
    for command in list.passes().filter(|pass| Some(pass.target.id()) == frame).flat_map(|pass| pass.commands) {
        steps.command(list, command);
    }
    let (mut counts, mut sum) = (steps.steps, 0);
    for count in &mut counts {
        sum += *count;
        *count = sum;
    }
    counts.pop();
    counts
}

/// How much more each pixel is covered than the one before it, so that a span of any length takes two changes.
struct Steps {
    steps: Vec<i32>,
    width: usize,
}

impl Steps {
    fn span(&mut self, bounds: Area, y: usize, columns: Range<i32>) {
        let (start, end) = (columns.start.max(bounds.left.into()), columns.end.min(bounds.right.into()));
        if start < end {
            self.steps[y * self.width + start as usize] += 1;
            self.steps[y * self.width + end as usize] -= 1;
        }
    }

    fn command(&mut self, list: &DrawList, command: &Command) {
        let (bounds, mut mappings) = (command.bounds, Mappings::default());
        match command.kind {
            Kind::Blit | Kind::Stretch | Kind::Warp | Kind::Rect => self.quad(command, list.mappings()),
            Kind::Turned => {
                if let Some(picture) = list.spell_out(command, &mut mappings) {
                    self.quad(&picture, &mappings);
                }
            }
            Kind::Tiles => list
                .tile_run(command)
                .for_each_tile(command, &mut mappings, |_, tile, entries| self.quad(&tile, entries)),
            Kind::Circle => bounds.rows().for_each(|y| {
                let [disc, hole] = list.circle(command).spans(y as i32);
                self.span(bounds, y, disc.start..hole.start);
                self.span(bounds, y, hole.end..disc.end);
            }),
            Kind::Polygon => bounds.rows().for_each(|y| {
                let edges = list.edges(command).iter().filter(|edge| edge.rows.contains(&(y as i32)));
                let mut crossings: Vec<_> = edges.map(|edge| (edge.crossing(y as i32), edge.winding)).collect();
                crossings.sort_unstable();
                let mut winding = 0;
                for pair in crossings.windows(2) {
                    winding += pair[0].1;
                    if winding != 0 {
                        self.span(bounds, y, pair[0].0..pair[1].0);
                    }
                }
            }),
            Kind::Shaded => {
                for picture in list.shaded_pictures(command) {
                    let mut warped = *command;
                    (warped.kind, warped.bounds, warped.source) = (Kind::Warp, picture.bounds, picture.source);
                    warped.detail = mappings.warps.len() as u32;
                    mappings.warps.push(picture.warp);
                    self.quad(&warped, &mappings);
                }
            }
            Kind::Space => self.stage(bounds, list.stage(command), list.images()),
        }
    }

    fn quad(&mut self, command: &Command, mappings: &Mappings) {
        let (bounds, size) = (command.bounds, vec2(command.source.width() as f32, command.source.height() as f32));
        let warp = (command.kind == Kind::Warp).then(|| &mappings.warps[command.detail as usize]);
        for y in bounds.rows() {
            let is_inside = |at: Vec2| at.cmpge(Vec2::ZERO).all() && at.cmplt(size).all();
            let covers = |x: &i32| warp.is_none_or(|warp| warp.upright || is_inside(warp.texel_at(*x, y as i32)));
            let mut columns = i32::from(bounds.left)..bounds.right.into();
            if let Some(first) = columns.find(covers) {
                self.span(bounds, y, first..columns.rfind(covers).unwrap_or(first) + 1);
            }
        }
    }

    /// Every face that is not culled counts, whether or not the depth buffer would hide it.
    fn stage(&mut self, bounds: Area, stage: &Stage, images: &[Image]) {
        let origin = Stage::origin_of(bounds).as_vec2();
        let pixels: Vec<_> = images.iter().filter(|_| !stage.shaders.is_empty()).map(Image::pixels).collect();
        for instance in &stage.instances {
            stage.for_each_face(instance, &pixels, |corners| {
                self.triangle(bounds, corners.map(|corner| origin + vec2(corner.spot[0], corner.spot[1])));
            });
        }
    }

    fn triangle(&mut self, bounds: Area, mut corners: [Vec2; 3]) {
        corners.sort_by(|a, b| a.y.total_cmp(&b.y));
        let [top, middle, bottom] = corners.map(Vec2::as_dvec2);
        for y in math::snap(top.y).max(bounds.top.into())..math::snap(bottom.y).min(bounds.bottom.into()) {
            let level = f64::from(y) + 0.5;
            let sides = [(top, bottom), if y < math::snap(middle.y) { (top, middle) } else { (middle, bottom) }];
            let [a, b] =
                sides.map(|(from, to)| math::snap(from.x + (level - from.y) * (to.x - from.x) / (to.y - from.y)));
            self.span(bounds, y as usize, a.min(b)..a.max(b));
        }
    }
}

#[cfg(test)]
mod tests {
    use backbuffer_draw::{Argb, Camera3d, Device, Mesh, ReferenceDevice};
    use backbuffer_geom::{Moment, Transform, Vec3, rect, vec3};
    use backbuffer_runtime::Random;

    use super::*;

    /// The counts, and the blue channel of what the reference device makes of the same list.
    fn counted_and_drawn(draw: impl FnOnce(&mut Canvas)) -> (Vec<i32>, Vec<i32>) {
        let (frame, mut list) = (Image::new(48, 32).unwrap(), DrawList::new());
        list.record(&frame, Moment::default(), draw);
        ReferenceDevice.render(&list);
        let pixels = frame.pixels();
        (count(&list, 48, 32), pixels.rows().flatten().map(|pixel| (pixel & 0xff) as i32).collect())
    }

    #[test]
    fn the_count_is_what_adding_one_with_every_draw_gives() {
        const ONE: Argb = Argb(0xff00_0001);
        let (image, surface) = (Image::from_argb(5, 7, &[ONE; 35]).unwrap(), Image::new(64, 64).unwrap());
        for seed in 0..40 {
            let mut random = Random::new(seed);
            let (counted, drawn) = counted_and_drawn(|canvas| {
                canvas.draw_into(&surface, |canvas| canvas.clear(ONE));
                canvas.clip(rect(seed as f32 % 3.0, 0.0, 48.0, 32.0));
                for _ in 0..4 {
                    let points: [_; 9] =
                        std::array::from_fn(|_| vec2(random.float(-9.0..57.0), random.float(-9.0..41.0)));
                    canvas.rect(Rect::from_corners(points[0], points[1]), ONE).blend(Blend::Add);
                    canvas.circle(points[2], 12.0, ONE).outline(random.float(1.0..20.0)).blend(Blend::Add);
                    canvas.polygon(&points[2..7], ONE).blend(Blend::Add);
                    canvas.sprite(&image, points[7]).blend(Blend::Add);
                    canvas.sprite(&image, points[8]).scale(3.0).rotation(random.float(0.0..6.0)).blend(Blend::Add);
                }
            });
            assert_eq!(counted, drawn, "seed {seed}");
        }
    }

    #[test]
    #[cfg(feature = "shaders")]
    fn a_mesh_counts_where_its_shader_has_moved_it() {
        let text = "fn vertex(v: Vertex) -> Vertex { var moved = v; moved.position.x += 0.7; return moved; }";
        let shader = backbuffer_shader::compile("aside.wgsl", text).unwrap();
        let (counted, drawn) = counted_and_drawn(|canvas| {
            canvas.in_3d(&Camera3d::new(vec3(1.0, 1.2, 2.0), Vec3::ZERO), |space| {
                space.mesh(&Mesh::cube(1.0), Transform::IDENTITY).shader(&shader);
            });
        });
        assert!(counted.iter().sum::<i32>() > 100);
        assert_eq!(counted, drawn.iter().map(|&blue| blue.min(1)).collect::<Vec<_>>());
    }

    #[test]
    fn a_cube_covers_its_outline_once() {
        let (counted, drawn) = counted_and_drawn(|canvas| {
            canvas.in_3d(&Camera3d::new(vec3(1.0, 1.2, 2.0), Vec3::ZERO), |space| {
                space.mesh(&Mesh::cube(1.0), Transform::IDENTITY);
            });
        });
        assert!(counted.iter().sum::<i32>() > 100);
        assert_eq!(counted, drawn.iter().map(|&blue| blue.min(1)).collect::<Vec<_>>());
    }
}
