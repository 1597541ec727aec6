use crate::*;
use backbuffer_draw::Filter;
use backbuffer_geom::{Affine2, DAffine2, DVec2, IRect, dvec2, irect, rect};
use std::f32::consts::FRAC_PI_2;

fn any_source(rng: &mut Rng) -> IRect {
    irect(rng.i32(-3..9), rng.i32(-3..9), rng.i32(1..11), rng.i32(1..11))
}

/// Where in `source` a point of the sprite's box lies, given as a share of the box.
fn in_source(share: DVec2, laid: Orientation, source: IRect) -> DVec2 {
    let (u, v) = (if laid.flip_x { 1.0 - share.x } else { share.x }, if laid.flip_y { 1.0 - share.y } else { share.y });
    source.min().as_dvec2() + source.size().as_dvec2() * if laid.transpose { dvec2(v, u) } else { dvec2(u, v) }
}

#[test]
fn turned_sprites_show_the_texel_under_each_pixel_centre() {
    let (image, mut covered) = (chart(12, 10), 0);
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let (source, laid, position, pivot) =
            (any_source(rng), any_orientation(rng), point(rng, -8.0, 8.0), point(rng, -2.0, 8.0));
        let (angle, outer, scale) = (between(rng, -7.0, 7.0), between(rng, -3.0, 3.0), point(rng, 0.5, 3.0));
        let scale = scale * vec2(if rng.bool() { -1.0 } else { 1.0 }, 1.0);
        let skew = Affine2::from_cols(vec2(1.0, between(rng, -0.5, 0.5)), vec2(0.3, 1.0), point(rng, -2.0, 2.0));
        let filter = if rng.bool() { Filter::Nearest } else { Filter::Bilinear };
        let frame = draw(32, 32, |c| {
            c.translate(vec2(16.0, 15.0));
            c.rotate(outer);
            c.sprite(&image, position)
                .source(source)
                .orientation(laid)
                .pivot(pivot)
                .scale_xy(scale.x, scale.y)
                .rotation(angle)
                .transform(skew)
                .filter(filter);
        });
        let size = if laid.transpose { dvec2(source.h.into(), source.w.into()) } else { source.size().as_dvec2() };
        let forward = DAffine2::from_angle_translation(outer.into(), dvec2(16.0, 15.0))
            * DAffine2::from_translation(position.as_dvec2())
            * skew.as_daffine2()
            * DAffine2::from_angle(angle.into())
            * DAffine2::from_scale(scale.as_dvec2())
            * DAffine2::from_translation(-pivot.as_dvec2());
        let kept = source.intersection(image.bounds()).unwrap_or_default();
        for (x, y, color) in pixels(&frame) {
            let share = forward.inverse().transform_point2(dvec2(x.into(), y.into()) + 0.5) / size;
            let at = in_source(share, laid, source);
            if (at - at.round()).abs().min_element() < 1e-3 {
                continue;
            }
            let under = at.floor().as_ivec2();
            if !kept.contains(under) {
                assert_eq!(color, CLEAR, "seed {seed} at {x},{y}");
            } else if filter == Filter::Nearest {
                assert_eq!(color, texel(under.x, under.y), "seed {seed} at {x},{y}");
                covered += 1;
            } else {
                // The chart is a linear ramp, so filtering gives the position back.
                let ramp = (at - 0.5).clamp(kept.min().as_dvec2(), (kept.min() + kept.size() - 1).as_dvec2()) * 8.0;
                let expected = Argb::new(255, ramp.x.round() as u8, ramp.y.round() as u8, 99);
                assert!(difference(color, expected) <= 1, "seed {seed} at {x},{y}");
            }
        }
    }
    assert!(covered > 5000);
}

#[test]
fn upright_sprites_stretch_between_their_rounded_edges() {
    let image = chart(12, 10);
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let (source, laid) = (irect(rng.i32(0..5), rng.i32(0..4), rng.i32(1..8), rng.i32(1..7)), any_orientation(rng));
        let (corner, size) = (point(rng, -10.0, 20.0), point(rng, 1.0, 25.0));
        let frame = draw(24, 24, |c| {
            c.sprite(&image, rect(corner.x, corner.y, size.x, size.y)).source(source).orientation(laid);
        });
        let [low, high] = [corner.as_dvec2(), corner.as_dvec2() + size.as_dvec2()].map(|edge| (edge - 0.5).ceil());
        for (x, y, color) in pixels(&frame) {
            // A tie goes to the later texel of the picture as laid.
            let share = (dvec2(x.into(), y.into()) + 0.5 + 1e-7 - low) / (high - low);
            let under = in_source(share, laid, source).floor().as_ivec2();
            let expected = if source.contains(under) { texel(under.x, under.y) } else { CLEAR };
            assert_eq!(color, expected, "seed {seed} at {x},{y}");
        }
    }
}

#[test]
fn an_anchor_and_the_same_pivot_draw_alike() {
    let image = chart(12, 10);
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let (source, laid, pixel_art) = (any_source(rng), any_orientation(rng), rng.bool());
        let [position, offset] = [(); 2].map(|()| (point(rng, -8.0, 40.0)).round() / 4.0);
        let anchor = point(rng, 0.0, 2.0).round() / 2.0;
        let size = Vec2::from(laid.size(source.w as f32, source.h as f32));
        let [moved, general] = [false, true].map(|by_pivot| {
            draw(20, 20, |c| {
                c.set_pixel_art(pixel_art);
                c.translate(offset);
                let sprite = c.sprite(&image, position).source(source).orientation(laid);
                drop(if by_pivot { sprite.pivot(anchor * size) } else { sprite.anchor(anchor) });
            })
        });
        assert!(moved.pixels() == general.pixels(), "seed {seed}");
    }
}

#[test]
fn quarter_turns_are_clockwise_and_exact() {
    let image = Image::from_argb(2, 2, &[RED, GREEN, BLUE, WHITE]).unwrap();
    for (turns, expected) in [(0.0, "rg b#"), (1.0, "br #g"), (2.0, "#b gr"), (3.0, "g# rb"), (-1.0, "g# rb")] {
        for filter in [Filter::Nearest, Filter::Bilinear] {
            let frame =
                draw(2, 2, |c| drop(c.sprite(&image, Vec2::ONE).centered().rotation(turns * FRAC_PI_2).filter(filter)));
            assert_eq!(sketch(&frame), expected);
        }
    }
}

#[test]
fn a_quarter_turn_commutes_with_every_orientation() {
    let image = chart(5, 3);
    for seed in 0..64 {
        let laid = any_orientation(&mut Rng::with_seed(seed));
        let [plain, turned] = [0.0, FRAC_PI_2]
            .map(|angle| draw(12, 12, |c| drop(c.sprite(&image, Vec2::splat(6.0)).orientation(laid).rotation(angle))));
        assert!(pixels(&plain).all(|(x, y, color)| turned.pixel(11 - y, x) == Some(color)), "{laid:?}");
    }
}

#[test]
fn a_stretched_sprite_turns_in_its_rectangle_in_either_mode() {
    let image = solid(1, 1, WHITE);
    for pixel_art in [false, true] {
        let frame = draw(5, 5, |c| {
            c.set_pixel_art(pixel_art);
            c.sprite(&image, irect(1, 1, 3, 3)).centered().rotation(FRAC_PI_2);
        });
        assert_eq!(sketch(&frame), "..... .###. .###. .###. .....");
    }
}

#[test]
fn a_source_counts_from_its_region_and_never_shows_the_neighbours() {
    let region = Image::from_argb(4, 1, &[WHITE, RED, GREEN, WHITE]).unwrap().region(irect(1, 0, 2, 1));
    let shown = |source, flip| sketch(&draw(4, 1, |c| drop(c.sprite(&region, Vec2::ZERO).source(source).flip_x(flip))));
    assert_eq!(shown(irect(1, 0, 1, 1), false), "g...");
    assert_eq!(shown(irect(-1, 0, 4, 1), false), ".rg.");
    assert_eq!(shown(irect(0, 0, 3, 1), true), ".gr.");
    assert_eq!(shown(irect(2, 0, 1, 1), false), "....");
}

#[test]
fn what_has_no_size_or_is_no_number_draws_nothing() {
    let image = chart(4, 4);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let frame = draw(4, 4, |c| {
            for angle in [0.0, 0.3] {
                c.sprite(&image, vec2(bad, 0.0)).rotation(angle);
                c.sprite(&image, Vec2::ZERO).scale(bad).rotation(angle);
                c.sprite(&image, Vec2::ZERO).anchor(vec2(0.0, bad)).rotation(angle);
                c.sprite(&image, rect(0.0, 0.0, bad, 4.0)).rotation(angle);
                c.sprite(&image, Vec2::ONE).scale(0.0).rotation(angle);
                c.sprite(&image, Vec2::ONE).source(irect(2, 2, -2, 2)).rotation(angle);
                c.sprite(&image, Vec2::ONE).source(irect(i32::MAX, i32::MIN, i32::MAX, 2)).rotation(angle);
            }
            c.sprite(&image, Vec2::ZERO).rotation(bad);
            c.rect(rect(0.0, 0.0, bad, 4.0), RED);
            c.circle(Vec2::ONE, bad, RED);
            c.line(Vec2::ZERO, vec2(bad, 1.0), RED);
            c.polygon(&[Vec2::ZERO, vec2(4.0, 0.0), vec2(0.0, bad)], RED);
            c.polygon(&[], RED).outline(1.0);
            c.scale(0.0);
            c.line(Vec2::ZERO, Vec2::ONE, RED);
        });
        assert_eq!(sketch(&frame), ".... .... .... ....", "{bad}");
    }
}

#[test]
fn an_enormous_sprite_fills_the_target() {
    let image = solid(3, 3, RED);
    for (scale, angle) in [(1e4, 0.0), (1e9, 0.0), (1e20, 0.0), (1e9, 0.4)] {
        let frame = draw(2, 2, |c| drop(c.sprite(&image, Vec2::ONE).centered().scale(scale).rotation(angle)));
        assert_eq!(sketch(&frame), "rr rr", "{scale}");
    }
}
