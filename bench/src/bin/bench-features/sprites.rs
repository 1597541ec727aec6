//! Sprites, shapes, whole pictures and tile layers. What fills the screen grows by the screen's area.

use backbuffer::prelude::*;

use crate::frames::{SCREEN, disc, frames, grown, picture, places, whole};
use crate::table::{Case, Id, Table};

const COUNT: usize = 10_000;

/// The neighbours of other ways of drawing.
#[derive(Clone, Copy)]
pub struct Drawn {
    pub bilinear: Id,
    pub turned: Id,
    pub glass: Id,
    pub smooth_picture: Id,
    pub tiles: Id,
}

/// Draws 10,000 things of about 32 pixels across. `draw` gets a picture of a disc, a place and a number.
fn each<'a>(
    table: &'a mut Table,
    name: &str,
    draw: impl Fn(&mut Canvas, &Image, Vec2, usize) + Copy + 'static,
) -> &'a mut Case {
    table.add(format!("10,000 {name}"), move |scale| {
        let (places, disc) = (places(COUNT * scale), disc(32)?);
        frames(SCREEN, move |canvas| places.iter().zip(0..).for_each(|(&at, n)| draw(canvas, &disc, at, n)))
    })
}

pub fn add(table: &mut Table) -> Drawn {
    let (plain, bilinear, turned) = add_sprites(table);
    add_shapes(table, plain);
    let (opaque, glass, smooth_picture) = add_pictures(table);
    Drawn { bilinear, turned, glass, smooth_picture, tiles: add_tiles(table, opaque) }
}

fn add_sprites(table: &mut Table) -> (Id, Id, Id) {
    use Blend::*;
    const GLASS: Argb = Argb(0x80ff_ffff);
    let plain = each(table, "sprites", |canvas, disc, at, _| _ = canvas.sprite(disc, at)).id();
    table
        .add("10,000 sprites of 1,000 images", |scale| {
            let (places, discs) =
                (places(COUNT * scale), (0..1000 * scale).map(|_| disc(32)).collect::<Result<Vec<_>>>()?);
            frames(SCREEN, move |canvas| {
                places.iter().zip(discs.iter().cycle()).for_each(|(at, disc)| _ = canvas.sprite(disc, at))
            })
        })
        .beside(plain);
    each(table, "sprites, flipped", |canvas, disc, at, n| {
        _ = canvas.sprite(disc, at).flip_x(n % 2 == 0).flip_y(n % 3 == 0)
    })
    .beside(plain);
    each(table, "sprites, transposed", |canvas, disc, at, n| {
        canvas.sprite(disc, at).orientation(Orientation { transpose: true, flip_x: n % 2 == 0, flip_y: false });
    })
    .beside(plain);
    each(table, "sprites, by depth", |canvas, disc, at, _| _ = canvas.sprite(disc, at).depth(-at.y)).beside(plain);
    each(table, "sprites, tinted", |canvas, disc, at, n| _ = canvas.sprite(disc, at).tint(Color::hex(n as u32 * 151)))
        .beside(plain);
    let faded =
        each(table, "sprites, faded", |canvas, disc, at, _| _ = canvas.sprite(disc, at).tint(GLASS)).beside(plain).id();

    let mut blended = |blend: Blend, neighbour: Id| {
        let draw = move |canvas: &mut Canvas, disc: &Image, at, _| _ = canvas.sprite(disc, at).blend(blend);
        each(table, &format!("sprites, blend {blend:?}"), draw).beside(neighbour).id()
    };
    // Like a faded sprite, these hide nothing.
    let (_, added, multiplied) = (blended(Opaque, plain), blended(Add, faded), blended(Multiply, faded));
    blended(LayerAdd, added);
    for blend in [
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
    ] {
        blended(blend, multiplied);
    }

    let mut sampled = |name: &str, size: f32, filter: Filter, neighbour: Id| {
        let draw =
            move |canvas: &mut Canvas, disc: &Image, at, _| _ = canvas.sprite(disc, at).scale(size).filter(filter);
        // A smaller sprite takes as long to record.
        let area = if filter == Filter::Nearest { f64::from(size * size).max(1.0) } else { 1.0 };
        each(table, &format!("sprites{name}"), draw).beside(neighbour).share(area).id()
    };
    sampled(" at 2 times", 2.0, Filter::Nearest, plain);
    let larger = sampled(" at 1.5 times", 1.5, Filter::Nearest, plain);
    let smaller = sampled(" at 0.7 times", 0.7, Filter::Nearest, plain);
    let bilinear = sampled(", bilinear", 1.0, Filter::Bilinear, faded);
    sampled(" at 1.5 times, bilinear", 1.5, Filter::Bilinear, larger);
    sampled(" at 0.7 times, bilinear", 0.7, Filter::Bilinear, smaller);
    each(table, "sprites, turned", |canvas, disc, at, _| _ = canvas.sprite(disc, at).rotation(at.x)).beside(larger);
    let turned = each(table, "sprites, turned, bilinear", |canvas, disc, at, _| {
        canvas.sprite(disc, at).rotation(at.x).filter(Filter::Bilinear);
    });
    (plain, bilinear, turned.beside(bilinear).id())
}

fn add_shapes(table: &mut Table, sprites: Id) {
    let square = |at| Rect::new(at, Vec2::splat(32.0));
    let rectangles = each(table, "shapes: rectangles", move |canvas, _, at, _| _ = canvas.rect(square(at), Color::RED))
        .beside(sprites)
        .id();
    each(table, "shapes: rectangles, faded", move |canvas, _, at, _| {
        _ = canvas.rect(square(at), Color::RED.with_alpha(0.5))
    })
    .beside(rectangles);
    each(table, "shapes: rectangles, outlined", move |canvas, _, at, _| {
        _ = canvas.rect(square(at), Color::RED).outline(2.0)
    })
    .beside(rectangles);
    let circles =
        each(table, "shapes: circles", |canvas, _, at, _| _ = canvas.circle(at, 16.0, Color::RED)).beside(sprites).id();
    each(table, "shapes: circles, outlined", |canvas, _, at, _| _ = canvas.circle(at, 16.0, Color::RED).outline(2.0))
        .beside(circles);
    let triangles = each(table, "shapes: triangles", |canvas, _, at, _| {
        canvas.polygon(&[at, at + vec2(32.0, 9.0), at + vec2(9.0, 32.0)], Color::RED);
    });
    let triangles = triangles.beside(circles).id();
    let lines = each(table, "shapes: lines", |canvas, _, at, _| _ = canvas.line(at, at + vec2(32.0, 25.0), Color::RED));
    let lines = lines.beside(triangles).id();
    table
        .add("100 shapes: lines across the screen", |scale| {
            let ends = places(200 * scale);
            frames(SCREEN, move |canvas| ends.chunks(2).for_each(|ends| _ = canvas.line(ends[0], ends[1], Color::RED)))
        })
        .beside(lines)
        // A line between two random points spans a third of the rows.
        .share(100.0 * 360.0 / (COUNT as f64 * 25.0));
}

fn add_pictures(table: &mut Table) -> (Id, Id, Id) {
    fn filling<'a>(
        table: &'a mut Table,
        name: &str,
        size: UVec2,
        draw: fn(&mut Canvas, &Image, &Image),
    ) -> &'a mut Case {
        table.add(format!("screen: {name}"), move |scale| {
            let (picture, surface) = (picture(grown(size, scale))?, picture(grown(size, scale))?);
            frames(grown(SCREEN, scale), move |canvas| draw(canvas, &picture, &surface))
        })
    }
    let (small, dot) = (uvec2(1280, 720), UVec2::ONE);
    let clear = filling(table, "clear", dot, |_, _, _| ()).id();
    let opaque = filling(table, "a picture", SCREEN, |canvas, picture, _| _ = canvas.sprite(picture, Vec2::ZERO));
    // It reads a screen too.
    let opaque = opaque.beside(clear).share(2.0).id();
    let glass = filling(table, "a faded rectangle", dot, |canvas, _, _| {
        _ = canvas.rect(whole(canvas), Color::RED.with_alpha(0.5))
    });
    let glass = glass.beside(opaque).id();
    let enlarged =
        filling(table, "720p picture enlarged", small, |canvas, picture, _| _ = canvas.sprite(picture, whole(canvas)));
    let enlarged = enlarged.beside(opaque).id();
    let smooth = filling(table, "720p picture enlarged, bilinear", small, |canvas, picture, _| {
        canvas.sprite(picture, whole(canvas)).filter(Filter::Bilinear);
    });
    let smooth = smooth.beside(enlarged).id();
    let redrawn = filling(table, "720p surface redrawn and drawn", small, |canvas, picture, surface| {
        canvas.draw_into(surface, |canvas| _ = canvas.sprite(picture, Vec2::ZERO));
        canvas.sprite(surface, Vec2::ZERO);
    });
    let redrawn = redrawn.beside(opaque).id();
    filling(table, "720p image rewritten and drawn", small, |canvas, picture, _| {
        picture.lock(picture.bounds()).iter_mut().for_each(|lock| lock.pixels_mut().fill(Color::RED.into()));
        canvas.sprite(picture, Vec2::ZERO);
    })
    .beside(redrawn);
    filling(table, "720p translucent image rewritten and drawn", small, |canvas, picture, _| {
        let color = Argb::new(128, canvas.moment().time.tick as u8, 0, 255);
        picture.lock(picture.bounds()).iter_mut().for_each(|lock| lock.pixels_mut().fill(color));
        canvas.sprite(picture, Vec2::ZERO);
    })
    .beside(redrawn);
    table
        .add("screen: 100 surfaces of 96x96 redrawn and drawn", |scale| {
            let (places, art) = (places(100 * scale), picture(UVec2::splat(96))?);
            let surfaces = places.iter().map(|_| Image::new(96, 96)).collect::<Result<Vec<_>, _>>()?;
            frames(SCREEN, move |canvas| {
                surfaces
                    .iter()
                    .for_each(|surface| canvas.draw_into(surface, |canvas| _ = canvas.sprite(&art, Vec2::ZERO)));
                surfaces.iter().zip(&places).for_each(|(surface, at)| _ = canvas.sprite(surface, at));
            })
        })
        .beside(redrawn);
    (opaque, glass, smooth)
}

fn add_tiles(table: &mut Table, picture_of_screen: Id) -> Id {
    let mut layer = |name: &str, zoom: f32, angle: f32, neighbour: Id| {
        let case = table.add(format!("layer of 16-pixel tiles{name}"), move |scale| {
            let (sheet, mut random) = (picture(uvec2(1024, 16))?, fastrand::Rng::with_seed(0));
            let tiles = TileSet::new((0..64).map(|n| Tile::still(sheet.region(irect(n * 16, 0, 16, 16)))));
            let mut layer = TileLayer::new(&tiles, Vec2::splat(16.0), 1800, 1200);
            (0..1200).for_each(|row| layer.row_mut(row).fill_with(|| Cell(random.u32(1..=64))));
            frames(grown(SCREEN, scale), move |canvas| {
                canvas.rotate(angle);
                canvas.scale(zoom);
                canvas.tiles(&layer).at(Vec2::splat(-4003.0));
            })
        });
        case.beside(neighbour).id()
    };
    let plain = layer("", 1.0, 0.0, picture_of_screen);
    layer(" at 3 times", 3.0, 0.0, plain);
    let stretched = layer(" at 1.3 times", 1.3, 0.0, plain);
    layer(" at 0.25 times", 0.25, 0.0, plain);
    layer(", turned", 1.0, 0.3, stretched);
    plain
}
