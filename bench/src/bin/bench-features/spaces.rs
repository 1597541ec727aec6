//! The frames in three dimensions.

use crate::{Timer, pattern};
use backbuffer::prelude::*;
use std::cell::RefCell;

pub fn time_all(time: Timer) -> Result {
    let camera = Camera3d::new(vec3(0.0, 0.0, 10.0), Vec3::ZERO);
    let mut in_3d = |name: &str, draw: &dyn Fn(&mut Space)| {
        time(&format!("3D: {name}"), &|canvas| {
            canvas.in_3d(&camera, |space| {
                space.light(Light::directional(vec3(-1.0, -1.0, -2.0), Color::WHITE));
                draw(space);
            });
        });
    };
    let mut random = fastrand::Rng::with_seed(0);
    let mut place = |_| (vec3(random.f32(), random.f32(), random.f32()) - 0.5) * vec3(18.0, 10.0, 2.0);
    let places: Vec<Vec3> = (0..100_000).map(&mut place).collect();
    let image = Image::from_fn(256, 256, |x, y| pattern(x, y, (x / 8 + y / 8) % 2 == 0))?;

    let (wall, upright) = (Mesh::plane(vec2(30.0, 20.0), 8), Transform::IDENTITY.turned(Vec3::X, 1.3));
    let tiled = Sampling { transform: Affine2::from_scale(Vec2::splat(16.0)), ..Sampling::SMOOTH };
    let textured = || Material { sampling: tiled, ..Material::textured(&image) };
    let shiny = |shading| Material { specular: Color::WHITE, shading, ..textured() };
    let walls = [
        ("plain", Material::DEFAULT, 0),
        ("textured", textured(), 0),
        ("nearest", Material { sampling: Sampling { filter: Filter::Nearest, ..tiled }, ..textured() }, 0),
        ("trilinear", Material { sampling: Sampling { mipmaps: Mipmaps::Blended, ..tiled }, ..textured() }, 0),
        ("cut out", Material { transparency: Transparency::Cutout(0.5), ..textured() }, 0),
        ("blended", Material { transparency: Transparency::Blend, ..textured() }, 0),
        ("highlights for each vertex", shiny(Shading::PerVertex), 0),
        ("highlights for each pixel", shiny(Shading::PerPixel), 0),
        ("8 lights for each pixel", Material { shading: Shading::PerPixel, ..textured() }, 7),
        ("8 lights and highlights for each pixel", shiny(Shading::PerPixel), 7),
    ];
    for (name, material, lights) in &walls {
        in_3d(&format!("a wall, {name}"), &|space| {
            places[..*lights].iter().for_each(|at| space.light(Light::point(at.with_z(4.0), Color::WHITE * 0.1)));
            space.mesh(&wall, upright).material(material);
        });
    }
    in_3d("a wall in fog", &|space| {
        space.fog(Fog::exponential(Color::GRAY, 0.05));
        space.mesh(&wall, upright).material(&walls[1].1);
    });
    let changing = Image::from_fn(512, 512, |x, y| pattern(x, y, true))?;
    in_3d("a wall whose 512x512 texture changes", &|space| {
        changing.lock(irect(0, 0, 1, 1)).iter_mut().for_each(|lock| lock.pixels_mut().fill(Color::RED.into()));
        space.mesh(&wall, upright).texture(&changing);
    });

    let (ring, cube) = (Mesh::torus(0.6, 0.25, 44), Mesh::cube(0.1));
    let ring_at = |at: &Vec3| Transform::at(*at).turned(*at, at.x);
    let rings = [
        ("", Material::DEFAULT),
        (", flat", Material { shading: Shading::Flat, ..Material::DEFAULT }),
        (", blended", Material::colored(Color::WHITE.with_alpha(0.5))),
        (", wireframe", Material { wireframe: true, ..Material::DEFAULT }),
    ];
    for (name, material) in &rings {
        in_3d(&format!("100 rings of 1,936 triangles{name}"), &|space| {
            places[..100].iter().for_each(|at| _ = space.mesh(&ring, ring_at(at)).material(material));
        });
    }
    in_3d("1,000 rings of 1,936 triangles", &|space| {
        places[..1000].iter().for_each(|at| _ = space.mesh(&ring, ring_at(at)))
    });
    for (name, count) in [("10,000", 10_000), ("100,000", 100_000)] {
        in_3d(&format!("{name} cubes"), &|space| places[..count].iter().for_each(|at| _ = space.mesh(&cube, at)));
    }
    let puff = Image::from_fn(16, 16, |x, y| pattern(x, y, x > y))?;
    in_3d("10,000 billboards", &|space| places[..10_000].iter().for_each(|at| _ = space.billboard(&puff, at, 0.2)));
    in_3d("10,000 lines", &|space| places[..10_000].iter().for_each(|&at| space.line(at, at + 0.3, Color::RED)));
    let stars = Mesh::new(Topology::PointList, places.iter().map(|&at| Vertex::at(at)).collect::<Vec<_>>())?;
    in_3d("100,000 points", &|space| _ = space.mesh(&stars, Vec3::ZERO));
    let ball = Mesh::sphere(4.0, 1000);
    in_3d("a ball of a million triangles", &|space| _ = space.mesh(&ball, Vec3::ZERO));
    let sheet = RefCell::new(Mesh::plane(vec2(30.0, 20.0), 315));
    in_3d("a wall of 100,000 vertices that change", &|space| {
        sheet.borrow_mut().vertices_mut().iter_mut().for_each(|vertex| vertex.position.y = -vertex.position.y);
        space.mesh(&sheet.borrow(), upright);
    });
    Ok(())
}
