//! The frames in three dimensions. A wall grows by the screen's area, and the rest by their number.

use backbuffer::prelude::*;

use crate::frames::{SCREEN, frames, grown, pattern, picture};
use crate::table::{Case, Id, Job, Table};

pub fn in_3d(size: UVec2, mut draw: impl FnMut(&mut Space) + 'static) -> Result<Job> {
    let camera = Camera3d::new(vec3(0.0, 0.0, 10.0), Vec3::ZERO);
    frames(size, move |canvas| {
        canvas.in_3d(&camera, |space| {
            space.light(Light::directional(vec3(-1.0, -1.0, -2.0), Color::WHITE));
            draw(space);
        });
    })
}

pub fn places(count: usize) -> Vec<Vec3> {
    let mut random = fastrand::Rng::with_seed(0);
    (0..count).map(|_| (vec3(random.f32(), random.f32(), random.f32()) - 0.5) * vec3(18.0, 10.0, 2.0)).collect()
}

fn upright() -> Transform {
    Transform::IDENTITY.turned(Vec3::X, 1.3)
}

pub fn add(table: &mut Table) {
    add_walls(table);
    add_crowds(table);
}

/// `change` makes its material from a textured one.
fn wall<'a>(
    table: &'a mut Table,
    name: &str,
    change: fn(Material) -> Material,
    prepare: fn(&mut Space),
) -> &'a mut Case {
    table.add(format!("3D: a wall, {name}"), move |scale| {
        let image = Image::from_fn(256, 256, |x, y| pattern(x, y, (x / 8 + y / 8) % 2 == 0))?;
        let sampling = Sampling { transform: Affine2::from_scale(Vec2::splat(16.0)), ..Sampling::SMOOTH };
        let (wall, material) =
            (Mesh::plane(vec2(30.0, 20.0), 8), change(Material { sampling, ..Material::textured(&image) }));
        in_3d(grown(SCREEN, scale), move |space| {
            prepare(space);
            space.mesh(&wall, upright()).material(&material);
        })
    })
}

fn add_walls(table: &mut Table) {
    let plain = wall(table, "plain", |_| Material::DEFAULT, |_| ()).id();
    let textured = wall(table, "textured", |it| it, |_| ()).beside(plain).id();
    let mut variant = |name, change| wall(table, name, change, |_| ()).beside(textured).id();
    variant("nearest", |it| Material { sampling: Sampling { filter: Filter::Nearest, ..it.sampling }, ..it });
    variant("trilinear", |it| Material { sampling: Sampling { mipmaps: Mipmaps::Blended, ..it.sampling }, ..it });
    variant("cut out", |it| Material { transparency: Transparency::Cutout(0.5), ..it });
    variant("blended", |it| Material { transparency: Transparency::Blend, ..it });
    variant("highlights for each vertex", |it| Material { specular: Color::WHITE, ..it });
    let matt = |it| Material { shading: Shading::PerPixel, ..it };
    let shiny = |it| Material { specular: Color::WHITE, shading: Shading::PerPixel, ..it };
    let (one_matt, one_shiny) = (variant("a light for each pixel", matt), variant("highlights for each pixel", shiny));
    let lamps = |space: &mut Space| {
        places(7).iter().for_each(|at| space.light(Light::point(at.with_z(4.0), Color::WHITE * 0.1)))
    };
    wall(table, "8 lights for each pixel", matt, lamps).beside(one_matt);
    wall(table, "8 lights and highlights for each pixel", shiny, lamps).beside(one_shiny);
    wall(table, "in fog", |it| it, |space| space.fog(Fog::exponential(Color::GRAY, 0.05))).beside(textured);
    let changing = table.add("3D: a wall whose 512x512 texture changes", |scale| {
        let (wall, image) = (Mesh::plane(vec2(30.0, 20.0), 8), picture(grown(UVec2::splat(512), scale))?);
        in_3d(grown(SCREEN, scale), move |space| {
            image.lock(irect(0, 0, 1, 1)).iter_mut().for_each(|lock| lock.pixels_mut().fill(Color::RED.into()));
            space.mesh(&wall, upright()).texture(&image);
        })
    });
    changing.beside(textured);
}

fn add_crowds(table: &mut Table) {
    const RING_TRIANGLES: f64 = 100.0 * 1936.0;
    let mut rings = |name: &str, material: Material, neighbour: Option<Id>| {
        let case = table.add(format!("3D: 100 rings of 1,936 triangles{name}"), move |scale| {
            let (ring, places, material) = (Mesh::torus(0.6, 0.25, 44), places(100 * scale), material.clone());
            in_3d(SCREEN, move |space| {
                places
                    .iter()
                    .for_each(|at| _ = space.mesh(&ring, Transform::at(*at).turned(*at, at.x)).material(&material));
            })
        });
        neighbour.into_iter().for_each(|neighbour| _ = case.beside(neighbour));
        case.id()
    };
    let smooth = rings("", Material::DEFAULT, None);
    rings(", flat", Material { shading: Shading::Flat, ..Material::DEFAULT }, Some(smooth));
    rings(", blended", Material::colored(Color::WHITE.with_alpha(0.5)), Some(smooth));
    rings(", wireframe", Material { wireframe: true, ..Material::DEFAULT }, Some(smooth));

    let mut each = |name: &str, draw: fn(&mut Space, Vec3, &Mesh, &Image), neighbour: Id, share: f64| {
        let case = table.add(format!("3D: 10,000 {name}"), move |scale| {
            let (places, cube) = (places(10_000 * scale), Mesh::cube(0.1));
            let puff = Image::from_fn(16, 16, |x, y| pattern(x, y, x > y))?;
            in_3d(SCREEN, move |space| places.iter().for_each(|&at| draw(space, at, &cube, &puff)))
        });
        case.beside(neighbour).share(share).id()
    };
    let cubes = each("cubes", |space, at, cube, _| _ = space.mesh(cube, at), smooth, 120_000.0 / RING_TRIANGLES);
    each("billboards", |space, at, _, puff| _ = space.billboard(puff, at, 0.2), cubes, 1.0);
    each("lines", |space, at, _, _| space.line(at, at + 0.3, Color::RED), cubes, 1.0);

    let points = table.add("3D: 100,000 points", |scale| {
        let stars =
            Mesh::new(Topology::PointList, places(100_000 * scale).into_iter().map(Vertex::at).collect::<Vec<_>>())?;
        in_3d(SCREEN, move |space| _ = space.mesh(&stars, Vec3::ZERO))
    });
    points.beside(smooth);
    let ball = table.add("3D: a ball of 200,000 triangles", |scale| {
        let ball = Mesh::sphere(4.0, grown(UVec2::splat(447), scale).x);
        in_3d(SCREEN, move |space| _ = space.mesh(&ball, Vec3::ZERO))
    });
    ball.beside(smooth);
    let changing = table.add("3D: a wall of 100,000 vertices that change", |scale| {
        let mut sheet = Mesh::plane(vec2(30.0, 20.0), grown(UVec2::splat(315), scale).x);
        in_3d(SCREEN, move |space| {
            sheet.vertices_mut().iter_mut().for_each(|vertex| vertex.position.y = -vertex.position.y);
            space.mesh(&sheet, upright());
        })
    });
    changing.beside(smooth);
}
