//! Seeded random art and draws, which use every option of the canvas.

use backbuffer_draw::*;
use backbuffer_geom::*;
use fastrand::Rng;
use std::f32::consts::{FRAC_PI_2, TAU};

pub struct Artist {
    rng: Rng,
    /// How often a number is one that no sensible game would pass.
    madness: f32,
    size: Vec2,
    images: Vec<Image>,
    surface: Image,
    layer: TileLayer,
}

pub const LAYER_MODES: [Blend; 12] = {
    use Blend::*;
    [
        LayerAdd,
        LayerMultiply,
        Screen,
        Overlay,
        Darken,
        Lighten,
        ColorDodge,
        ColorBurn,
        HardLight,
        SoftLight,
        Difference,
        Exclusion,
    ]
};

pub(crate) const ABSURD: [f32; 14] = [
    0.0,
    -0.0,
    f32::NAN,
    f32::INFINITY,
    -f32::INFINITY,
    f32::MAX,
    f32::MIN,
    1e-38,
    1e-9,
    1e5,
    -4.2e6,
    3e9,
    -1e12,
    1e25,
];

pub fn random_image(rng: &mut Rng, width: u32, height: u32, kind: u32) -> Image {
    let size = vec2(width as f32, height as f32);
    Image::from_fn(width, height, |x, y| {
        let radius = ((vec2(x as f32, y as f32) + 0.5) / size * 2.0 - 1.0).length();
        let alpha = match kind % 6 {
            0 => 255,
            1 => 255 * u8::from(radius < 0.95),
            2 => 255 * u8::from(rng.bool()),
            3 => rng.u8(..),
            4 => ((1.2 - radius) * 500.0) as u8,
            _ => 255 * u8::from(rng.u32(..200) > 0),
        };
        Argb(u32::from(alpha) << 24 | rng.u32(..1 << 24))
    })
    .unwrap()
}

impl Artist {
    pub fn new(seed: u64, size: Vec2, madness: f32) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut images: Vec<Image> = (0..6)
            .map(|kind| {
                let (width, height) = (rng.u32(1..70), rng.u32(1..70));
                random_image(&mut rng, width, height, kind)
            })
            .collect();
        images.push(random_image(&mut rng, 190, 150, seed as u32));
        let surface = Image::new(45, 37).unwrap();
        images.push(surface.clone());
        let tiles =
            TileSet::new(images.iter().map(|image| {
                Tile::still(TileArt { size: vec2(12.0, 9.0), ..image.region(irect(0, 0, 12, 9)).into() })
            }));
        let mut layer = TileLayer::new(&tiles, vec2(12.0, 9.0), 9, 7);
        for row in 0..7 {
            layer.row_mut(row).fill_with(|| Cell(rng.u32(..10) | rng.u32(..8) << 29));
        }
        Self { rng, madness, size, images, surface, layer }
    }

    fn chance(&mut self, chance: f32) -> bool {
        self.rng.f32() < chance
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    fn number(&mut self, low: f32, high: f32) -> f32 {
        if self.chance(self.madness) {
            return self.pick(&ABSURD);
        }
        let value = low + self.rng.f32() * (high - low);
        self.pick(&[value, value.round(), (value * 2.0).round() / 2.0])
    }

    fn point(&mut self) -> Vec2 {
        vec2(self.number(-40.0, self.size.x + 10.0), self.number(-40.0, self.size.y + 10.0))
    }

    fn rect(&mut self) -> Rect {
        Rect::new(self.point(), vec2(self.number(-10.0, self.size.x), self.number(-10.0, self.size.y)))
    }

    fn angle(&mut self) -> f32 {
        if self.chance(0.3) { self.rng.i32(-4..8) as f32 * FRAC_PI_2 } else { self.number(0.0, TAU) }
    }

    fn color(&mut self) -> Argb {
        let any = self.rng.u32(..);
        Argb(self.pick(&[any, any | 0xff00_0000, 0xff80_c040, 0x90ff_8020]))
    }

    fn blend(&mut self) -> Blend {
        let layer_mode = self.pick(&LAYER_MODES);
        let rare = self.pick(&[Blend::Add, Blend::Multiply, Blend::Opaque, layer_mode]);
        if self.chance(0.3) { rare } else { Blend::Alpha }
    }

    fn filter(&mut self) -> Filter {
        self.pick(&[Filter::Nearest, Filter::Nearest, Filter::Bilinear])
    }

    pub fn draw(&mut self, canvas: &mut Canvas, count: usize) {
        for _ in 0..count {
            match self.rng.u32(..100) {
                0..65 => self.sprite(canvas),
                65..85 => self.shape(canvas),
                85..89 => {
                    let tint = if self.chance(0.3) { self.color() } else { Color::WHITE.into() };
                    let layer = self.layer.clone();
                    canvas.tiles(&layer).at(self.point()).tint(tint).filter(self.filter()).blend(self.blend());
                }
                89..91 => canvas.draw_into(&self.surface.clone(), |canvas| self.draw(canvas, 4)),
                _ => canvas.scoped(|canvas| {
                    self.change_state(canvas);
                    self.change_state(canvas);
                    self.draw(canvas, 4);
                }),
            }
        }
    }

    fn change_state(&mut self, canvas: &mut Canvas) {
        match self.rng.u32(..8) {
            0 => canvas.clip(self.rect()),
            1 => canvas.viewport(self.rect()),
            2 => canvas.translate(self.point() / 4.0),
            3 => canvas.rotate(self.angle()),
            4 => canvas.scale_xy(self.number(-1.0, 3.0), self.number(0.2, 3.0)),
            5 => canvas.set_depth(self.number(-2.0, 2.0)),
            6 => canvas.set_pixel_art(true),
            _ => canvas.camera(&View { center: self.point().as_dvec2(), zoom: self.number(0.3, 4.0), rotation: 0.0 }),
        }
    }

    fn sprite(&mut self, canvas: &mut Canvas) {
        let image = self.pick(&self.images.clone());
        let mut sprite =
            if self.chance(0.15) { canvas.sprite(&image, self.rect()) } else { canvas.sprite(&image, self.point()) };
        if self.chance(0.3) {
            let [x, y] = [image.size().x, image.size().y].map(|side| self.number(-3.0, side / 4.0) as i32);
            let [w, h] = [image.size().x, image.size().y].map(|side| self.number(side / 2.0, side) as i32);
            sprite = sprite.source(irect(x, y, w, h));
        }
        if self.chance(0.3) {
            sprite = sprite.scale_xy(self.number(-1.0, 4.0), self.number(-1.0, 4.0));
        }
        if self.chance(0.35) {
            sprite = sprite.rotation(self.angle()).centered();
        }
        if self.chance(0.1) {
            sprite = sprite.transform(Affine2::from_cols_array(&[0; 6].map(|_| self.number(-2.0, 2.0))));
        }
        if self.chance(0.1) {
            sprite = sprite.pivot(self.point() / 8.0);
        }
        if self.chance(0.3) {
            sprite = sprite.orientation(Cell(self.rng.u32(..)).orientation());
        }
        if self.chance(0.3) {
            sprite = sprite.tint(self.color());
        }
        sprite.filter(self.filter()).blend(self.blend());
    }

    fn shape(&mut self, canvas: &mut Canvas) {
        let corners: Vec<Vec2> = (0..self.rng.usize(..8)).map(|_| self.point()).collect();
        let shape = match self.rng.u32(..4) {
            0 => canvas.rect(self.rect(), self.color()),
            1 => canvas.circle(self.point(), self.number(-1.0, 50.0), self.color()),
            2 => canvas.polygon(&corners, self.color()),
            _ => canvas.line(self.point(), self.point(), self.color()),
        };
        let shape = if self.chance(0.4) { shape.outline(self.number(0.0, 7.0)) } else { shape };
        shape.blend(self.blend());
    }
}
