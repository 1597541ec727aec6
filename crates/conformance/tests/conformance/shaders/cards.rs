//! What shaders cost a card, and what happens at its limits.

use super::*;
use backbuffer_cpu::CpuDevice;

const CAMERA: Camera3d = Camera3d::new(vec3(0.0, 9.0, 0.1), Vec3::ZERO);

#[test]
fn pictures_with_one_program_share_a_call_and_so_do_instances() {
    let (flash, toon, mesh) = (example("flash"), example("toon"), Mesh::plane(Vec2::ONE, 1));
    let images = [chart(4, 4), chart(3, 5)];
    let sprites = |canvas: &mut Canvas| {
        for number in 0..12 {
            let shader = flash.clone().with("amount", number as f32 / 12.0).unwrap();
            canvas.sprite(&images[number % 2], vec2(number as f32 * 5.0, 1.0)).shader(&shader);
        }
    };
    let meshes = |canvas: &mut Canvas| {
        canvas.in_3d(&CAMERA, |space| (-2..3).for_each(|x| drop(space.mesh(&mesh, Vec3::X * x as f32).shader(&toon))));
    };
    let mut devices = gpus(|_| {});
    for (draws, calls) in [(&sprites as &dyn Fn(&mut Canvas), 1), (&meshes, 2)] {
        assert_all_match(&mut devices, calls, (64, 48), Tolerance::Meshes, draws);
        devices.iter().for_each(|subject| assert_eq!(subject.device.counters().draw_calls, calls));
    }
}

#[test]
fn a_card_draws_the_new_code_of_a_reloaded_shader_and_lets_the_old_go() {
    for subject in &mut gpus(|_| {}) {
        let (shader, frame) = (pixel_shader("", "return tint;"), solid(2, 2, BLUE));
        for (color, expected) in [("1, 0, 0", RED), ("0, 1, 0", GREEN), ("0, 0, 1", BLUE)] {
            let old = std::sync::Arc::downgrade(shader.compiled().flat.as_ref().unwrap());
            shader.replace(&pixel_shader("", &format!("return vec4f({color}, 1);")));
            let mut list = DrawList::new();
            list.record(&frame, Moment::default(), |canvas| canvas.effect(&shader));
            subject.device.render_frame(&list, &frame);
            assert_eq!(shown(&mut *subject.device, &frame).pixel(1, 1), Some(expected));
            assert!(old.upgrade().is_none());
        }
    }
}

#[test]
fn an_effect_reads_a_frame_that_only_the_card_has() {
    let shader = pixel_shader("", "return source(1.0 - uv).gbra;");
    for subject in &mut gpus(|_| {}) {
        let [frame, expected] = [(); 2].map(|_| Image::new(1100, 9).unwrap());
        for color in [RED, GREEN] {
            let draws = |canvas: &mut Canvas| {
                canvas.clear(color);
                canvas.sprite(&chart(7, 7), Vec2::ZERO);
                canvas.effect(&shader);
            };
            let mut list = DrawList::new();
            list.record(&frame, Moment::default(), draws);
            subject.device.render_frame(&list, &frame);
            paint(&mut ReferenceDevice, &expected, draws);
            assert_eq!(shown(&mut *subject.device, &frame).pixels(), expected.pixels());
        }
    }
}

#[test]
fn a_shaded_surface_outlives_its_card() {
    let mut shader = pixel_shader("var own: texture_2d<f32>;", "return source(uv.yx).gbra * sample(own, uv);");
    shader.set_texture("own", &waves(9, 9, false), Filter::Nearest, Wrap::Clamp).unwrap();
    let steps = |device: &mut dyn Device, surface: &Image, steps: std::ops::Range<u8>| {
        for step in steps {
            paint(device, surface, |canvas| {
                canvas.sprite(&chart(7, 7), vec2(f32::from(step) * 3.0, 2.0)).shader(&shader);
                canvas.effect(&shader);
            });
        }
    };
    for adapter in adapters() {
        let (expected, actual, mut doomed) = (chart(24, 24), chart(24, 24), gpu(&adapter, |_| {}));
        steps(&mut ReferenceDevice, &expected, 0..7);
        steps(&mut doomed, &actual, 0..3);
        assert_eq!(doomed.failure(), None);
        doomed.lose();
        steps(&mut doomed, &actual, 3..5);
        assert!(doomed.failure().unwrap().contains("lost"));
        steps(&mut CpuDevice::default(), &actual, 5..6);
        let mut heir = Subject::new(gpu(&adapter, |_| {}));
        steps(&mut *heir.device, &actual, 6..7);
        heir.assert_shows(&actual, &expected, Tolerance::Blends(1), 0);
    }
}

fn small_cards() -> Vec<Subject> {
    gpus(|limits| (limits.max_texture_dimension_2d, limits.max_buffer_size) = (2048, 512 << 10))
}

#[test]
fn effects_work_on_targets_in_chunks_and_in_pieces() {
    let (mut devices, shader) = (small_cards(), pixel_shader("", "return source(1.0 - uv);"));
    for width in [1100, 2100] {
        assert_all_match(&mut devices, width.into(), (width, 5), Tolerance::None, &|canvas| {
            (0..3).for_each(|_| canvas.effect(&shader));
        });
    }
}

#[test]
fn more_values_than_are_near_to_hand_and_more_calls_than_fill_a_buffer() {
    let declarations = "var<uniform> terms: array<vec4f, 110>;
        fn sum(x: f32) -> vec4f { var it = vec4f(); for (var i = 0; i < 110; i++) { it += terms[i] * x; } return it; }
        fn vertex(v: Vertex) -> Vertex { var it = v; it.passed = terms[i32(v.uv.x * 109.0)] * 30.0; return it; }";
    let body = "return vec4f(sum(uv.x).rgb + terms[i32(here.pixel.x)].rgb * 30.0, 1.0);";
    let (shader, mesh) = (pixel_shader(declarations, body), Mesh::plane(Vec2::splat(0.5), 1));
    let rng = &mut Rng::with_seed(3);
    let mut terms = || std::array::from_fn::<_, 110, _>(|_| Color::rgb(rng.f32() / 90.0, rng.f32() / 200.0, 0.003));
    let shaders: Vec<_> = (0..300).map(|_| shader.clone().with("terms", terms()).unwrap()).collect();
    assert_all_match(&mut small_cards(), 0, (64, 48), Tolerance::Meshes, &|canvas| {
        canvas.in_3d(&CAMERA, |space| {
            for (shader, n) in shaders.iter().zip(0_u16..) {
                let place = vec3(f32::from(n % 20) - 9.7, 0.0, f32::from(n / 20) - 7.2) * 0.5;
                space.mesh(&mesh, place).shader(shader);
            }
        });
        canvas.sprite(&chart(30, 9), Vec2::ZERO).shader(&shaders[0]);
    });
}
