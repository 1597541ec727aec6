//! Faults that are common in 2D renderers.

use crate::*;

/// A green square of 5 texels, hemmed in by red ones.
fn hemmed() -> Region {
    let source = irect(2, 2, 5, 5);
    Image::from_fn(9, 9, |x, y| if source.contains((x as i32, y as i32).into()) { GREEN } else { RED })
        .unwrap()
        .region(source)
}

#[test]
fn a_solid_map_has_no_seams_at_any_offset_zoom_or_size() {
    for subject in &mut subjects() {
        let mut layer = TileLayer::new(&TileSet::new([Tile::still(hemmed())]), Vec2::splat(5.0), 400, 400);
        (0..400).for_each(|row| layer.row_mut(row).fill(Cell(1)));
        for seed in 0..300 {
            let rng = &mut Rng::with_seed(seed);
            let rotation = if seed % 3 == 0 { between(rng, 0.0, 7.0) } else { 0.0 };
            let view = View { center: point(rng, 300.0, 1700.0).as_dvec2(), zoom: between(rng, 0.2, 5.0), rotation };
            let frame = subject.draw(rng.u32(20..50), rng.u32(20..50), |c| {
                c.set_pixel_art(rng.bool());
                c.camera(&view);
                c.tiles(&layer).filter(if rng.bool() { Filter::Nearest } else { Filter::Bilinear });
            });
            assert!(pixels(&frame).all(|pixel| pixel.2 == GREEN), "seed {seed}");
        }
    }
}

#[test]
fn sampling_stays_inside_the_source_and_keeps_its_edge_texels() {
    for subject in &mut subjects() {
        let region = hemmed();
        for seed in 0..200 {
            let rng = &mut Rng::with_seed(seed);
            let filter = if rng.bool() { Filter::Nearest } else { Filter::Bilinear };
            let (at, scale, angle) = (point(rng, 8.0, 16.0), between(rng, 0.5, 4.0), f32::from(rng.u8(0..3)));
            let frame = subject
                .draw(24, 24, |c| drop(c.sprite(&region, at).centered().scale(scale).rotation(angle).filter(filter)));
            assert!(sketch(&frame).contains('g') && !sketch(&frame).contains(['r', '?']), "seed {seed}");
        }
        let strip = Image::from_argb(3, 1, &[RED, GREEN, BLUE]).unwrap();
        assert_eq!(sketch(&subject.draw(9, 1, |c| drop(c.sprite(&strip, Vec2::ZERO).scale(3.0)))), "rrrgggbbb");
    }
}

#[test]
fn in_pixel_art_still_things_keep_their_spacing_and_a_followed_one_its_pixel() {
    for subject in &mut subjects() {
        let dot = solid(3, 1, WHITE);
        for (width, zoom) in [(120, 1.0), (121, 1.0), (121, 2.0), (120, 1.5)] {
            let places = (0..100).map(|step| {
                let hero = vec2(-9.0 + step as f32 * 0.17, 0.0);
                let frame = subject.draw(width, 2, |c| {
                    c.set_pixel_art(true);
                    c.camera(&View { center: hero.as_dvec2(), zoom, rotation: 0.0 });
                    c.sprite(&dot, hero).anchor(vec2(0.5, 0.0)).tint(RED);
                    c.sprite(&dot, vec2(-16.3, 0.0)).tint(GREEN);
                    c.sprite(&dot, vec2(15.6, 0.0)).tint(BLUE);
                });
                let [hero, left, right] = ['r', 'g', 'b'].map(|letter| sketch(&frame).find(letter).unwrap());
                (hero, right - left)
            });
            assert_eq!(places.collect::<std::collections::BTreeSet<_>>().len(), 1, "{width} at {zoom}");
        }
    }
}

#[test]
fn one_rounding_rule_serves_negative_positions_odd_sizes_and_flips() {
    for subject in &mut subjects() {
        let bar = solid(3, 1, WHITE);
        for (x, expected) in
            [(-1.5, "#...."), (-0.5, "##..."), (-0.49, "###.."), (0.5, "###.."), (0.51, ".###."), (1.5, ".###.")]
        {
            let frames = [
                subject.draw(5, 1, |c| drop(c.sprite(&bar, vec2(x, 0.0)))),
                subject.draw(5, 1, |c| drop(c.sprite(&bar, vec2(x, 0.0)).flip_x(true))),
                subject.draw(5, 1, |c| drop(c.sprite(&bar, vec2(x + 3.0, 0.0)).scale_xy(-1.0, 1.0))),
                subject.draw(5, 1, |c| drop(c.sprite(&bar, vec2(x + 1.5, 0.5)).centered())),
                subject.draw(5, 1, |c| drop(c.rect(rect(x, 0.0, 3.0, 1.0), WHITE))),
                subject.draw(5, 1, |c| drop(c.polygon(&rect(x, 0.0, 3.0, 1.0).corners(), WHITE))),
            ];
            assert_eq!(frames.each_ref().map(sketch), [expected; 6], "{x}");
        }
    }
}

#[test]
fn drawing_through_a_surface_matches_drawing_directly() {
    for subject in &mut subjects() {
        for seed in 0..200 {
            let rng = &mut Rng::with_seed(seed);
            let (under, art, tint, glow) =
                (Argb(rng.u32(..) | 0xff00_0000), Argb(rng.u32(..)), Argb(rng.u32(..)), Argb(rng.u32(..)));
            let draws = |c: &mut Canvas| {
                c.sprite(&solid(1, 1, art), Vec2::ZERO).tint(tint);
                c.rect(rect(0.0, 0.0, 1.0, 1.0), tint);
                c.rect(rect(0.0, 0.0, 1.0, 1.0), glow).blend(Blend::Add);
            };
            let direct = subject.draw(1, 1, |c| {
                c.clear(under);
                draws(c);
            });
            let through = subject.draw(1, 1, |c| {
                let surface = Image::new(1, 1).unwrap();
                c.clear(under);
                c.draw_into(&surface, draws);
                c.sprite(&surface, Vec2::ZERO);
            });
            assert!(difference(direct.pixel(0, 0).unwrap(), through.pixel(0, 0).unwrap()) <= 2, "seed {seed}");
        }
    }
}

#[test]
fn filtered_edges_take_no_colour_from_invisible_texels() {
    for subject in &mut subjects() {
        let image = Image::from_argb(2, 1, &[GREEN, Argb(0x00ff_0000)]).unwrap();
        let frame = subject.draw(4, 1, |c| drop(c.sprite(&image, irect(0, 0, 4, 1)).filter(Filter::Bilinear)));
        let colors: Vec<_> = pixels(&frame).map(|pixel| pixel.2).collect();
        assert_eq!(colors, [GREEN, Argb(0xbf00_ff00), Argb(0x4000_ff00), CLEAR]);
    }
}

#[test]
fn y_points_down_on_the_screen_on_surfaces_and_under_a_camera() {
    for subject in &mut subjects() {
        let (column, surface) = (Image::from_argb(1, 2, &[RED, BLUE]).unwrap(), Image::new(1, 2).unwrap());
        let frame = subject.draw(3, 2, |c| {
            c.sprite(&column, Vec2::ZERO);
            c.draw_into(&surface, |c| drop(c.sprite(&column, Vec2::ZERO)));
            c.sprite(&surface, vec2(1.0, 0.0));
            c.camera(&View { center: dvec2(1.5, 11.0), zoom: 1.0, rotation: 0.0 });
            c.sprite(&column, vec2(2.0, 10.0));
        });
        assert_eq!(sketch(&frame), "rrr bbb");
        assert_eq!(frame.to_rgba()[..4], [255, 0, 0, 255]);
    }
}

#[test]
fn an_opaque_colour_has_the_same_bytes_however_it_is_drawn() {
    for subject in &mut subjects() {
        for byte in 0..=255 {
            let bytes = [byte, 255 - byte, byte / 3, 255];
            let (color, image) =
                (Color::from(Argb::new(255, bytes[0], bytes[1], bytes[2])), Image::from_rgba(1, 1, &bytes).unwrap());
            let frame = subject.draw(5, 1, |c| {
                c.rect(rect(1.0, 0.0, 1.0, 1.0), color);
                c.sprite(&image, vec2(2.0, 0.0));
                c.sprite(&image, vec2(3.2, 0.1)).filter(Filter::Bilinear);
                // Text is white texels with a tint.
                c.sprite(&solid(1, 1, WHITE), vec2(4.0, 0.0)).tint(color);
                c.clip(rect(0.0, 0.0, 1.0, 1.0));
                c.clear(color);
            });
            assert_eq!(frame.to_rgba(), bytes.repeat(5));
        }
    }
}
