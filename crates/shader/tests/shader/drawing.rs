use backbuffer_draw::{
    Argb, Blend, Camera3d, Canvas, Cell, Color, Digester, DrawList, Filter, Image, Light, Mesh, Shader, Shading, Space,
    Tile, TileLayer, TileSet, Wrap,
};
use backbuffer_geom::{Moment, Vec2, Vec3, irect, rect, vec2, vec3};

use crate::{compile, drawn};

fn pixel(body: &str) -> Shader {
    compile(&format!("var extra: texture_2d<f32>; fn pixel(uv: vec2f, tint: vec4f) -> vec4f {{ {body} }}"))
}

fn noise(width: u32, height: u32) -> Image {
    let rng = &mut fastrand::Rng::with_seed(2);
    Image::from_fn(width, height, |_, _| Argb(rng.u32(..) | 0xff00_0000)).unwrap()
}

fn reds(image: &Image) -> Vec<u8> {
    image.to_rgba().into_iter().step_by(4).collect()
}

#[test]
fn a_shader_that_changes_nothing_draws_sprites_and_tiles_as_they_are() {
    let (art, same) = (noise(7, 5), pixel("return source(uv) * tint;"));
    let mut layer = TileLayer::new(&TileSet::new([Tile::still(art.region(irect(1, 1, 4, 4)))]), vec2(4.0, 4.0), 8, 1);
    (0..8).for_each(|x| _ = layer.set(x, 0, Cell(1 | (x as u32) << 29)));
    let draw = |canvas: &mut Canvas| {
        canvas.tiles(&layer).at(vec2(-2.0, 30.0)).depth(-1.0);
        for bits in 0..8 {
            let (way, x) = (Cell(bits << 29).orientation(), bits as f32 * 8.0 - 3.0);
            canvas.sprite(&art, vec2(x, -1.0)).orientation(way).tint(Color::YELLOW);
            canvas.sprite(&art, vec2(x, 9.0)).orientation(way).scale(3.0).depth(x);
        }
        canvas.sprite(&art, vec2(50.0, 32.0)).rotation(0.6).blend(Blend::Add);
        canvas.rect(rect(0.0, 31.0, 9.0, 1.0), Color::RED);
    };
    assert!(drawn(60, 44, |canvas| canvas.shaded(&same, draw)).to_rgba() == drawn(60, 44, draw).to_rgba());
}

#[test]
fn a_draws_own_shader_wins_and_others_and_surfaces_are_left_alone() {
    let [ten, twenty] = ["10.0", "20.0"].map(|red| pixel(&format!("return vec4f({red} / 255.0, 0, 0, 1);")));
    let (dot, surface) = (Image::from_fn(1, 1, |_, _| Color::RED).unwrap(), Image::new(1, 1).unwrap());
    let picture = drawn(5, 1, |canvas| {
        canvas.sprite(&dot, vec2(0.0, 0.0)).depth(-1.0);
        canvas.shaded(&ten, |canvas| {
            canvas.sprite(&dot, vec2(1.0, 0.0)).shader(&twenty).centered().anchor(Vec2::ZERO);
            canvas.draw_into(&surface, |canvas| drop(canvas.sprite(&dot, Vec2::ZERO)));
            canvas.sprite(&dot, vec2(2.0, 0.0));
        });
        canvas.sprite(&surface, vec2(3.0, 0.0));
        canvas.sprite(&dot, vec2(4.0, 0.0)).shader(&pixel("discard; return tint;")).blend(Blend::Opaque);
    });
    assert_eq!(reds(&picture), [255, 20, 10, 255, 0]);
}

#[test]
fn effects_form_a_chain_inside_the_viewport() {
    let (mirror, halve) = (
        pixel("return source(vec2f(1.0 - uv.x, uv.y));"),
        pixel("return source(uv) * vec4f(2.0 / globals.size.x, 1, 1, 1);"),
    );
    let ramp = Image::from_fn(6, 1, |x, _| Argb::new(255, 20 * x as u8, 0, 0)).unwrap();
    let picture = drawn(6, 1, |canvas| {
        canvas.sprite(&ramp, Vec2::ZERO).depth(-5.0);
        canvas.viewport(rect(1.0, 0.0, 4.0, 1.0));
        [&mirror, &halve].into_iter().for_each(|effect| canvas.effect(effect));
    });
    assert_eq!(reds(&picture), [0, 40, 30, 20, 10, 100]);
}

#[test]
fn further_textures_wrap_and_filter_as_they_were_set() {
    let (two, blank) =
        (Image::from_fn(2, 1, |x, _| Argb::new(255, 200 * x as u8, 0, 0)).unwrap(), Image::new(8, 1).unwrap());
    for (filter, wrap, expected) in [
        (Filter::Nearest, Wrap::Clamp, [0, 0, 0, 0, 200, 200, 200, 200]),
        (Filter::Nearest, Wrap::Repeat, [200, 200, 0, 0, 200, 200, 0, 0]),
        (Filter::Bilinear, Wrap::Repeat, [150, 150, 50, 50, 150, 150, 50, 50]),
        (Filter::Bilinear, Wrap::Mirror, [50, 0, 0, 50, 150, 200, 200, 150]),
    ] {
        let mut shader = pixel("return sample(extra, uv * 2.0 - 0.5);");
        let shown =
            |shader: &Shader| reds(&drawn(8, 1, |canvas| drop(canvas.sprite(&blank, Vec2::ZERO).shader(shader))));
        assert_eq!(shown(&shader), [255; 8]);
        shader.set_texture("extra", &two, filter, wrap).unwrap();
        assert_eq!(shown(&shader), expected, "{filter:?} {wrap:?}");
    }
}

fn seen(draw: impl FnOnce(&mut Space)) -> Image {
    drawn(40, 40, |canvas| {
        canvas.in_3d(&Camera3d::new(vec3(1.0, 2.0, 3.0), Vec3::ZERO), |space| {
            draw(space);
            space.ambient(Color::rgb(0.1, 0.2, 0.1));
            space.light(Light::directional(vec3(1.0, -1.0, -1.0), Color::rgb(0.4, 0.0, 0.2)));
            space.light(Light::point(vec3(2.0, 1.0, 1.0), Color::GREEN).attenuation(1.0, 0.2, 0.3));
            space.light(Light::spot(vec3(0.0, 3.0, 1.0), vec3(0.0, -3.0, -1.0), Color::BLUE).cone(0.1, 0.3));
        });
    })
}

fn is_near(a: &Image, b: &Image) -> bool {
    a.to_rgba().iter().zip(b.to_rgba()).all(|(a, b)| a.abs_diff(b) <= 1) && reds(a).iter().any(|&red| red > 50)
}

#[test]
fn a_pixel_function_sees_the_lights_that_built_in_shading_does() {
    let (ball, lit) = (Mesh::sphere(1.0, 16), pixel("return vec4f(diffuse_light(), 1.0) * tint;"));
    let expected = seen(|space| drop(space.mesh(&ball, Vec3::ZERO).tint(Color::YELLOW).shading(Shading::PerPixel)));
    assert!(is_near(&seen(|space| drop(space.mesh(&ball, Vec3::ZERO).tint(Color::YELLOW).shader(&lit))), &expected));
}

#[test]
fn a_vertex_function_brings_a_mesh_into_view_and_passes_values_on() {
    let moving = "fn vertex(v: Vertex) -> Vertex { var m = v; m.position.x -= 64.0; m.passed = vec4f(v.position, 1); return m; }";
    let (cube, far) = (Mesh::cube(1.0), vec3(64.0, 0.0, 0.0));
    let expected = seen(|space| drop(space.mesh(&cube, Vec3::ZERO)));
    assert!(is_near(&seen(|space| drop(space.mesh(&cube, far).shader(&compile(moving)))), &expected));
    let passing =
        compile(&format!("{moving} fn pixel(uv: vec2f, tint: vec4f) -> vec4f {{ return here.passed + 0.5; }}"));
    let expected =
        seen(|space| drop(space.mesh(&cube, Vec3::ZERO).shader(&pixel("return vec4f(here.position + 0.5, 1);"))));
    assert!(is_near(&seen(|space| space.shaded(&passing, |space| drop(space.mesh(&cube, far)))), &expected));
}

#[test]
fn new_code_reaches_clones_which_keep_their_values_and_change_the_hash() {
    let code = |scale: &str| {
        compile(&format!(
            "override k = 0.0; fn pixel(uv: vec2f, tint: vec4f) -> vec4f {{ return vec4f(k * {scale}, 0, 0, 1); }}"
        ))
    };
    let (first, dot) = (code("1.0"), Image::new(1, 1).unwrap());
    let clone = first.clone().with("k", 0.2).unwrap();
    let look = |shader: &Shader| {
        let (draw, mut list) =
            (|canvas: &mut Canvas| drop(canvas.sprite(&dot, Vec2::ZERO).shader(shader)), DrawList::new());
        list.record(&Image::new(1, 1).unwrap(), Moment::default(), draw);
        (reds(&drawn(1, 1, draw))[0], Digester::default().frame(&list, 0))
    };
    let [unset, set] = [&first, &clone].map(look);
    first.replace(&code("2.0"));
    assert_eq!([unset.0, set.0, look(&clone).0], [0, 51, 102]);
    assert!(unset.1 != set.1 && set.1 != look(&clone).1);
}
