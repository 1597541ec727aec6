use crate::*;
use backbuffer_draw::View;
use backbuffer_geom::{dvec2, irect, rect};

#[test]
fn clips_nest_and_pop_restores_them_with_the_transform() {
    let frame = draw(6, 1, |c| {
        c.pop();
        c.clip(rect(1.0, 0.0, 4.0, 1.0));
        c.push();
        c.translate(vec2(2.0, 0.0));
        c.scale_xy(2.0, 1.0);
        c.clip(rect(0.5, 0.0, 9.0, 1.0));
        assert_eq!(c.visible_rect(), rect(0.5, 0.0, 1.0, 1.0));
        c.clear(RED);
        c.pop();
        c.rect(rect(0.0, 0.0, 2.0, 1.0), GREEN);
    });
    assert_eq!(sketch(&frame), ".g.rr.");
}

#[test]
fn each_viewport_has_its_own_origin_size_and_camera() {
    let frame = draw(8, 2, |c| {
        for (left, zoom, color) in [(0.0, 1.0, RED), (4.0, 2.0, GREEN)] {
            c.scoped(|c| {
                c.push();
                c.viewport(rect(left, 0.0, 4.0, 2.0));
                assert_eq!(c.size(), vec2(4.0, 2.0));
                c.camera(&View { center: dvec2(100.0, 50.0), zoom, rotation: 0.0 });
                c.rect(rect(100.0, 50.0, 1.0, 9.0), color);
                c.screen();
                c.rect(rect(-9.0, 0.0, 10.0, 1.0), BLUE);
            });
        }
        assert_eq!(c.size(), vec2(8.0, 2.0));
    });
    assert_eq!(sketch(&frame), "b...b... ..r...gg");
}

#[test]
fn depth_orders_draws_and_keeps_the_order_of_equals() {
    let dot = solid(1, 1, WHITE);
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let depths = [f32::NEG_INFINITY, -2.5, -1.0, -0.0, 0.0, 0.0, 1.0, 7.0];
        let draws: Vec<_> = (0..30).map(|n| (rng.i32(0..8), depths[rng.usize(..8)], texel(n, 0))).collect();
        let frame = draw(8, 1, |c| {
            for &(x, depth, color) in &draws {
                if rng.bool() {
                    c.sprite(&dot, vec2(x as f32, 0.0)).tint(color).depth(depth);
                } else {
                    c.set_depth(depth);
                    c.rect(irect(x, 0, 1, 1).as_rect(), color);
                }
            }
        });
        for (x, _, color) in pixels(&frame) {
            let front = draws.iter().filter(|draw| draw.0 == x).reduce(|a, b| if b.1 <= a.1 { b } else { a });
            assert_eq!(color, front.map_or(CLEAR, |draw| draw.2), "seed {seed}");
        }
    }
}

#[test]
fn a_clear_and_a_new_layer_outrank_depth() {
    let frame = draw(3, 1, |c| {
        c.rect(rect(0.0, 0.0, 3.0, 1.0), WHITE).depth(-9.0);
        c.clear(BLUE);
        c.rect(rect(0.0, 0.0, 2.0, 1.0), RED).depth(5.0);
        c.next_layer();
        c.rect(rect(0.0, 0.0, 1.0, 1.0), GREEN).depth(9.0);
    });
    assert_eq!(sketch(&frame), "grb");
}

#[test]
fn a_draw_of_a_surface_shows_what_it_held_at_that_point() {
    let surface = solid(1, 1, RED);
    let frame = draw(3, 1, |c| {
        c.translate(vec2(1.0, 0.0));
        c.sprite(&surface, Vec2::ZERO);
        c.draw_into(&surface, |c| drop(c.rect(rect(0.0, 0.0, 1.0, 1.0), GREEN)));
        c.sprite(&surface, vec2(1.0, 0.0));
    });
    assert_eq!(sketch(&frame), ".rg");
}

#[test]
fn copying_stretches_and_replaces_alpha() {
    let (from, to) = (Image::from_argb(3, 1, &[BLUE, RED, CLEAR]).unwrap(), solid(6, 1, WHITE));
    draw(1, 1, |c| c.draw_into(&to, |c| drop(c.copy_rect(&from, irect(1, 0, 2, 1), irect(1, 0, 4, 1)))));
    assert_eq!(sketch(&to), "#rr..#");
}

#[test]
fn an_image_drawn_into_itself_does_not_smear() {
    let image = Image::from_argb(4, 1, &[RED, GREEN, BLUE, WHITE]).unwrap();
    draw(1, 1, |c| c.draw_into(&image, |c| drop(c.sprite(&image, vec2(1.0, 0.0)))));
    assert_eq!(sketch(&image), "rrgb");
}
