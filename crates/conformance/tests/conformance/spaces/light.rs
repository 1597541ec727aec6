//! Materials, lights, shadings and fog.

use super::*;

fn color(channels: Vec3) -> Color {
    Color::rgb(channels.x, channels.y, channels.z)
}

/// The wall under `lights` alone, lit at each pixel.
fn lit(subject: &mut Subject, camera: Camera3d, material: &Material, lights: &[Light]) -> Image {
    subject.see(camera, |space| {
        space.ambient(Color::BLACK);
        space.mesh(&wall(), Vec3::ZERO).material(material).shading(Shading::PerPixel);
        lights.iter().for_each(|&light| space.light(light));
    })
}

/// Lambert's cosine at a point of the wall.
fn facing(light: Vec3, at: Vec2) -> f32 {
    light.z / light.distance(at.extend(0.0))
}

#[test]
fn ambient_diffuse_specular_and_emissive_terms_add_up() {
    let black = Material { ambient: Some(Color::BLACK), shininess: 8.0, ..Material::colored(Color::BLACK) };
    let (ambient, diffuse) = (Some(Color::rgb(0.5, 1.0, 0.0)), Color::rgb(0.8, 0.4, 0.2));
    let (specular, emissive) = (Color::rgb(0.0, 0.5, 1.0), Color::rgb(0.1, 0.0, 0.3));
    // The light is 60 degrees from the normal and the eye is on it: N.L is 1/2, and (N.H)^8 is (3/4)^4 = 0.3164.
    let cases = [
        (Material { ambient, ..black.clone() }, [26, 102, 0]),
        (Material { diffuse, ..black.clone() }, [102, 26, 20]),
        (Material { specular, ..black.clone() }, [0, 20, 65]),
        (Material { specular, shininess: 2.0, ..black.clone() }, [0, 48, 153]),
        (Material { emissive, ..black.clone() }, [26, 0, 77]),
        (Material { ambient, diffuse, specular, emissive, ..black.clone() }, [153, 148, 161]),
        (Material { ambient: None, diffuse, ..black.clone() }, [143, 66, 51]),
        (Material { emissive: Color::WHITE, diffuse, specular, ..black.clone() }, [255, 255, 255]),
    ];
    for subject in &mut subjects() {
        for (material, [r, g, b]) in &cases {
            for shading in [Shading::Flat, Shading::PerVertex, Shading::PerPixel] {
                let picture = subject.see(FLAT, |space| {
                    space.ambient(Color::rgb(0.2, 0.4, 0.6));
                    space.light(Light::directional(vec3(3f32.sqrt(), 0.0, -1.0), Color::rgb(1.0, 0.5, 0.8)));
                    space.mesh(&wall(), Vec3::ZERO).material(material).shading(shading);
                });
                assert_picture(&picture, 1, |_| Argb::new(255, *r, *g, *b));
            }
        }
    }
}

#[test]
fn a_highlight_follows_the_eye_and_is_not_darkened_by_a_texture() {
    let shiny = Material { specular: Color::WHITE, shininess: 40.0, ..Material::textured(&solid(1, 1, RED)) };
    let bulb = vec3(6.0, -4.0, 10.0);
    for subject in &mut subjects() {
        let picture = lit(subject, PERSPECTIVE, &shiny, &[Light::point(bulb, color(Vec3::splat(0.5)))]);
        assert_picture(&picture, 1, |at| {
            let halfway = (bulb - at.extend(0.0)).normalize() + (PERSPECTIVE.position - at.extend(0.0)).normalize();
            opaque((Vec3::X * facing(bulb, at) + halfway.normalize().z.powf(40.0)) * 0.5)
        });
    }
}

#[test]
fn a_point_light_fades_with_distance_and_stops_at_its_range() {
    let bulb = vec3(-3.0, 2.0, 5.0);
    for subject in &mut subjects() {
        for (range, [a, b, c]) in [(f32::INFINITY, [1.0, 0.0, 0.0]), (12.0, [0.5, 0.1, 0.0]), (99.0, [0.0, 0.0, 0.04])]
        {
            let light = Light::point(bulb, Color::WHITE).range(range).attenuation(a, b, c);
            assert_picture(&lit(subject, PERSPECTIVE, &Material::DEFAULT, &[light]), 1, |at| {
                let d = bulb.distance(at.extend(0.0));
                gray(if d > range { 0.0 } else { facing(bulb, at) / (a + b * d + c * d * d) })
            });
        }
        let behind = [Light::point(-bulb, Color::WHITE), Light::directional(Vec3::Z, Color::WHITE)];
        assert_picture(&lit(subject, PERSPECTIVE, &Material::DEFAULT, &behind), 0, |_| gray(0.0));
    }
}

#[test]
fn a_spot_light_fades_between_its_two_cones() {
    let (torch, aim, inner, outer) = (vec3(-5.0, 0.0, 14.0), vec3(0.3, 0.1, -1.0), 0.3f32, 0.7f32);
    for subject in &mut subjects() {
        for falloff in [1.0, 3.0] {
            let light = Light::spot(torch, aim, Color::WHITE).cone(inner, outer).falloff(falloff);
            assert_picture(&lit(subject, FLAT, &Material::DEFAULT, &[light]), 1, |at| {
                let cosine = (at.extend(0.0) - torch).normalize().dot(aim.normalize());
                let inside = ((cosine - outer.cos()) / (inner.cos() - outer.cos())).clamp(0.0, 1.0);
                gray(facing(torch, at) * inside.powf(falloff))
            });
        }
    }
}

#[test]
fn any_number_of_lights_add_up() {
    for subject in &mut subjects() {
        for number in [8, 31, 32, 300] {
            let rng = &mut Rng::with_seed(number);
            let mut bulb = |_| (point(rng, -16.0, 16.0).extend(4.0), point(rng, 0.0, 4.0).extend(1.0) / number as f32);
            let mut bulbs: Vec<_> = (0..number).map(&mut bulb).collect();
            bulbs[number as usize - 1].1 = Vec3::Z * 0.5;
            let lights: Vec<_> = bulbs.iter().map(|&(at, channels)| Light::point(at, color(channels))).collect();
            assert_picture(&lit(subject, FLAT, &Material::DEFAULT, &lights), 1, |at| {
                opaque(bulbs.iter().map(|&(bulb, channels)| channels * facing(bulb, at)).sum())
            });
        }
    }
}

#[test]
fn light_is_worked_out_for_each_triangle_vertex_or_pixel() {
    let bulb = vec3(-10.0, 0.0, 9.0);
    let [left, right] = [-16.0, 16.0].map(|x| facing(bulb, vec2(x, 16.0)));
    // The wall's triangles meet along y = x.
    let middle = |at: Vec2| vec2(-16.0, 16.0) / 3.0 * (at.y - at.x).signum();
    let cases: [(Shading, &dyn Fn(Vec2) -> f32); 4] = [
        (Shading::Unlit, &|_| 1.0),
        (Shading::Flat, &|at| facing(bulb, middle(at))),
        (Shading::PerVertex, &|at| left + (right - left) * (at.x + 16.0) / 32.0),
        (Shading::PerPixel, &|at| facing(bulb, at)),
    ];
    let mut wall = wall();
    wall.vertices_mut().iter_mut().for_each(|vertex| vertex.color = Argb(0xffff_8033));
    for subject in &mut subjects() {
        for (shading, expected) in cases {
            let picture = subject.see(PERSPECTIVE, |space| {
                space.ambient(Color::BLACK);
                space.within(Vec3::X * -10.0, |space| space.light(Light::point(Vec3::Z * 9.0, Color::WHITE)));
                space.mesh(&wall, Vec3::ZERO).shading(shading);
            });
            assert_picture(&picture, 1, |at| (at.x != at.y).then(|| opaque(vec3(1.0, 0.502, 0.2) * expected(at))));
        }
    }
}

#[test]
fn each_side_of_a_two_sided_mesh_takes_its_own_light() {
    let half = panel(8.0, 8.0);
    let places = [(0.0, 1.0, 1.0), (2.0 * FRAC_PI_2, -1.0, 1.0), (0.0, 1.0, -1.0), (2.0 * FRAC_PI_2, -1.0, -1.0)];
    let material = Material { cull: Cull::None, specular: Color::BLUE, ..Material::colored(Color::YELLOW) };
    for subject in &mut subjects() {
        for (shading, transparency) in [
            (Shading::PerVertex, Transparency::Opaque),
            (Shading::PerPixel, Transparency::Cutout(0.5)),
            (Shading::PerVertex, Transparency::Blend),
        ] {
            let picture = subject.see(FLAT, |space| {
                space.ambient(Color::BLACK);
                space.light(Light::directional(Vec3::NEG_Z, Color::rgb(0.6, 0.0, 0.4)));
                space.light(Light::directional(Vec3::Z, Color::GREEN));
                for (turn, x, y) in places {
                    let place = Transform::at(vec3(x, y, 0.0) * 8.0).turned(Vec3::Y, turn).stretched(vec3(1.0, y, 1.0));
                    space.mesh(&half, place).material(&Material { shading, transparency, ..material.clone() });
                }
            });
            assert_picture(&picture, 1, |_| opaque(vec3(0.6, 0.0, 0.4)));
        }
    }
}

#[test]
fn each_fog_hides_by_its_formula() {
    let (air, ground) = (vec3(0.2, 0.4, 1.0), vec3(1.0, 0.6, 0.0));
    let fogs: [(Fog, Curve); 3] = [
        (Fog::linear(color(air), 10.0, 40.0), |d| ((40.0 - d) / 30.0).clamp(0.0, 1.0)),
        (Fog::exponential(color(air), 0.05), |d| (-0.05 * d).exp()),
        (Fog::squared(color(air), 0.05), |d| (-(0.05 * d).powi(2)).exp()),
    ];
    let floor = Mesh::plane(Vec2::splat(400.0), 1);
    for subject in &mut subjects() {
        for (fog, clearness) in fogs {
            let mut check = |material: Material, expected: &dyn Fn(f32) -> Vec3| {
                let picture = subject.draw(32, 32, |canvas| {
                    canvas.clear(gray(0.4));
                    canvas.in_3d(&PERSPECTIVE, |space| {
                        space.fog(fog);
                        space.mesh(&floor, Vec3::Y * -8.0).material(&material).tint(color(ground));
                    });
                });
                assert_picture(&picture, 1, |at| (at.y < -2.0).then(|| opaque(expected(clearness(-128.0 / at.y)))));
            };
            let with = |transparency| Material { transparency, ..Material::DEFAULT };
            check(Material::DEFAULT, &|clear| air.lerp(ground, clear));
            check(Material { fog: false, ..Material::DEFAULT }, &|_| ground);
            check(with(Transparency::Add), &|clear| ground * clear + 0.4);
            check(with(Transparency::Multiply), &|clear| Vec3::ONE.lerp(ground, clear) * 0.4);
        }
    }
}
