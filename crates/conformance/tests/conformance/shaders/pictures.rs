//! Sprites, tiles and effects.

use super::*;

#[test]
fn the_examples_for_sprites_match_the_reference() {
    let (mut devices, art) = (challengers(&[1, 3]), random_image(&mut Rng::with_seed(2), 24, 20, 2));
    let keys = [0xe8743b, 0xf7a75c].map(Color::hex);
    let clothes = Image::from_fn(9, 9, |x, y| [keys[0], keys[1], Color::BLUE][(x + y) as usize % 3]).unwrap();
    let palette = example("palette").with("before", keys).unwrap().with("after", [Color::GREEN, Color::RED]).unwrap();
    for (shader, case) in [palette, example("flash"), example("outline")].iter().zip(0..) {
        assert_all_match(&mut devices, case, (120, 70), Tolerance::Blends(1), &|canvas| {
            canvas.sprite(&art, vec2(-3.0, 2.0)).shader(shader);
            canvas.sprite(&art, rect(30.0, 2.0, 72.0, 40.0)).flip_x(true).tint(Color::YELLOW).shader(shader);
            canvas.sprite(&clothes, vec2(5.0, 50.0)).shader(shader);
        });
    }
}

#[test]
fn the_examples_of_effects_match_the_reference_alone_and_in_a_chain() {
    let mut devices = challengers(&[1, 3]);
    let down = example("blur").with("angle", std::f32::consts::FRAC_PI_2).unwrap();
    let all = [example("water"), example("blur"), down, example("crt")];
    for (chain, case) in all.chunks(1).chain([&all[..]]).zip(0..) {
        assert_all_match(&mut devices, case, (131, 70), Tolerance::Warps, &|canvas| {
            canvas.sprite(&waves(60, 50, false), rect(10.0, 5.0, 100.0, 60.0));
            if case == 1 {
                canvas.viewport(rect(20.0, 9.0, 80.0, 50.0));
            }
            chain.iter().for_each(|shader| canvas.effect(shader));
            canvas.rect(rect(3.0, 3.0, 9.0, 9.0), Color::RED);
        });
    }
}

/// Between them they read every input, discard, and index a table.
fn assorted() -> [Shader; 3] {
    let holes = "let at = vec2i(here.pixel); if (at.x + at.y * 2) % 7 == 0 { discard; }
        return source(uv).gbra * tint * levels[at.x % 3];";
    let holes = pixel_shader("var<uniform> levels: array<f32, 3>;", holes).with("levels", [1.0_f32, 0.8, 0.5]).unwrap();
    [example("flash"), holes, pixel_shader("", "return vec4f(uv, globals.size.x / 200.0, 1.0) * tint;")]
}

fn random_lists(count: u64, mut devices: Vec<Subject>, largest: u32, madness: f32) {
    let (shaders, effect) = (assorted(), example("outline"));
    for seed in seeds(count) {
        let mut rng = Rng::with_seed(seed);
        let size = (rng.u32(largest / 4..=largest), rng.u32(largest / 4..=largest));
        assert_all_match(&mut devices, seed, size, Tolerance::Warps, &|canvas| {
            let mut artist = Artist::new(seed, uvec2(size.0, size.1).as_vec2(), madness);
            canvas.scoped(|canvas| artist.draw(canvas, 3));
            if seed % 4 == 0 {
                canvas.effect(&effect);
            }
            canvas.shaded(&shaders[seed as usize % 3], |canvas| artist.draw(canvas, 14));
        });
    }
}

#[test]
fn random_shaded_lists_match_the_reference() {
    random_lists(36, challengers(&[1]), 90, 0.0);
}

#[test]
fn large_and_mad_shaded_lists_match_the_reference_at_every_thread_count() {
    random_lists(3, processors(&[2, 3, 8]), 300, 0.0);
    random_lists(24, challengers(&[1]), 70, 0.12);
}

#[test]
fn shaded_pictures_blend_in_every_mode() {
    let (mut devices, shader) = (challengers(&[1]), &assorted()[1]);
    let art = random_image(&mut Rng::with_seed(4), 30, 30, 3);
    let blends = [Blend::Alpha, Blend::Add, Blend::Multiply, Blend::Opaque].into_iter().chain(LAYER_MODES);
    for (blend, case) in blends.zip(0..) {
        assert_all_match(&mut devices, case, (50, 40), Tolerance::Warps, &|canvas| {
            canvas.sprite(&art, vec2(2.0, 1.0)).blend(blend).shader(shader);
            canvas.sprite(&art, vec2(25.0, 14.0)).blend(blend).shader(shader);
        });
    }
}

#[test]
fn textures_are_read_exactly_with_every_filter_and_wrap() {
    let body = "let at = floor(here.pixel);
        if at.y < 4.0 { return textureLoad(own, vec2i(at) * 40 - 50, 0) * sample(unset, uv); }
        return sample(own, at / 16.0 - 1.3671875);";
    let mut shader = pixel_shader("var unset: texture_2d<f32>; var own: texture_2d<f32>;", body);
    let (mut devices, rng) = (challengers(&[1]), &mut Rng::with_seed(6));
    // The second is in chunks, and the third is past some cards' texture limit.
    for image in [(13, 7), (1100, 300), (20_000, 2)].map(|(width, height)| random_image(rng, width, height, 3)) {
        for (case, filter) in [Filter::Nearest, Filter::Bilinear].into_iter().enumerate() {
            for wrap in [Wrap::Clamp, Wrap::Repeat, Wrap::Mirror] {
                shader.set_texture("own", &image, filter, wrap).unwrap();
                assert_all_match(&mut devices, case as u64, (64, 64), Tolerance::None, &|canvas| {
                    canvas.effect(&shader)
                });
            }
        }
    }
}

#[test]
fn a_shader_reads_surfaces_and_its_own_target_as_they_were_before_the_pass() {
    let shader = pixel_shader("var own: texture_2d<f32>;", "return max(source(1.0 - uv), sample(own, uv));");
    let noise = random_image(&mut Rng::with_seed(8), 32, 32, 0);
    let picture = |subject: &mut Subject| {
        let (target, surface, mut shader) = (noise.duplicate(), chart(32, 32), shader.clone());
        for own in [&surface, &target] {
            shader.set_texture("own", own, Filter::Nearest, Wrap::Clamp).unwrap();
            paint(&mut *subject.device, &target, |canvas| {
                canvas.draw_into(&surface, |canvas| drop(canvas.circle(vec2(9.0, 9.0), 6.0, Color::GREEN)));
                canvas.effect(&shader);
                canvas.sprite(&target, vec2(11.0, 5.0)).shader(&shader);
            });
        }
        target
    };
    let expected = picture(&mut Subject::new(ReferenceDevice));
    for subject in &mut challengers(&[1, 3]) {
        let actual = picture(subject);
        subject.assert_shows(&actual, &expected, Tolerance::None, 0);
    }
}

#[test]
fn an_endless_loop_stops_at_the_limit() {
    let body = "var count = 0; while uv.x >= 0.0 { count++; }
        return vec4f(f32(count >> 8) / 255.0, f32(count & 255) / 255.0, 0.0, 1.0);";
    let (shader, [_, _, high, low]) = (pixel_shader("", body), backbuffer_shader::MOST_ROUNDS.to_be_bytes());
    for subject in &mut subjects() {
        let picture = subject.draw(5, 3, |canvas| canvas.effect(&shader));
        assert!(pixels(&picture).all(|pixel| pixel.2 == Argb::new(255, high, low, 0)), "{:?}", picture.pixel(0, 0));
    }
}

#[test]
fn numbers_out_of_range_have_the_same_meaning_everywhere() {
    let body = "let x = i32(here.pixel.x) - 4; let nan = bitcast<f32>(0x7fc00000 + x); var it = 0;
        switch i32(here.pixel.y) {
            case 0: { it = 1000 / x + 1000 % x; }
            case 1: { it = (-2147483647 - 1) / x >> 20; }
            case 2: { it = i32(1000u / u32(x)); }
            case 3: { it = (77 << u32(x + 32)) ^ (-7777 >> u32(x)); }
            case 4: { it = i32(f32(x) * 1e9) >> 18; }
            case 5: { it = i32(nan) >> 18; }
            case 6: { it = i32(min(nan, 3.0) + max(nan, f32(x))); }
            case 7: { it = i32(log2(min(f32(x), 1.0))); }
            case 8: { it = i32(min(exp2(f32(x) * 300.0), 999.0) + 0.5); }
            default: { it = i32(round(f32(x) + 0.5)); }
        }
        return vec4f(vec3f((vec3i(it) >> vec3u(0, 8, 16)) & vec3i(255)) / 255.0, 1.0);";
    let shader = pixel_shader("", body);
    assert_all_match(&mut challengers(&[1]), 0, (9, 10), Tolerance::None, &|canvas| canvas.effect(&shader));
}
