use crate::*;
use backbuffer_draw::ImageError;
use backbuffer_geom::irect;

#[test]
fn bytes_go_in_and_come_out_in_rgba_order() {
    let bytes = [1, 2, 3, 255, 255, 0, 255, 128];
    let image = Image::from_rgba(1, 2, &bytes).unwrap();
    assert_eq!([0, 1, 2].map(|y| image.pixel(0, y)), [Some(Argb(0xff01_0203)), Some(Argb(0x80ff_00ff)), None]);
    assert_eq!(image.to_rgba(), bytes);
}

#[test]
fn bad_sizes_lengths_and_locks_are_errors() {
    for (width, height) in [(0, 1), (32_769, 1), (20_000, 20_000), (u32::MAX, u32::MAX)] {
        assert_eq!(Image::new(width, height), Err(ImageError::Size { width, height }));
    }
    assert!(matches!(Image::from_rgba(2, 2, &[0; 15]), Err(ImageError::Length { expected: 16, .. })));
    for area in [irect(-1, 0, 2, 2), irect(3, 0, 2, 2), irect(0, 0, 0, 2), irect(1, 1, i32::MAX, 1)] {
        assert!(matches!(chart(4, 4).lock(area), Err(ImageError::Lock { .. })));
    }
}

#[test]
fn a_colour_key_clears_its_colour_in_a_copy() {
    let image = Image::from_argb(3, 1, &[RED, GREEN, RED]).unwrap();
    assert_eq!([sketch(&image.with_color_key(RED)), sketch(&image)], [".g.", "rgr"]);
}

#[test]
fn a_lock_changes_its_rectangle_for_the_next_frame() {
    let image = solid(4, 3, BLUE);
    let (copy, frame) = (image.duplicate(), || sketch(&draw(4, 3, |c| drop(c.sprite(&image, Vec2::ZERO)))));
    let mut lock = image.lock(irect(1, 1, 2, 2)).unwrap();
    let pitch = lock.pitch();
    assert!(pitch > lock.width());
    lock.rows_mut().next().unwrap().copy_from_slice(&[RED, CLEAR]);
    lock.pixels_mut()[pitch + 1] = GREEN;
    assert_eq!(frame(), "bbbb bbbb bbbb");
    drop(lock);
    assert_eq!([frame(), sketch(&copy)], ["bbbb br.b bbgb", "bbbb bbbb bbbb"]);
}

#[test]
fn a_lock_that_writes_nothing_changes_nothing() {
    let mut rng = Rng::with_seed(2);
    let image = Image::from_fn(40, 40, |_, _| Argb(rng.u32(..))).unwrap();
    let before = image.pixels();
    drop(image.lock(image.bounds()));
    assert!(image.pixels() == before);
}

#[test]
fn whole_images_are_converted_as_single_pixels_are() {
    use backbuffer_draw::pixel::{premultiply, unpremultiply};
    // Every alpha with every value, in rows that end inside a vector.
    let color = |x: u32, y: u32| Argb::new(y as u8, x as u8, !x as u8, (x * 7) as u8);
    let colors: Vec<Argb> = (0..259 * 256).map(|n| color(n % 259, n / 259)).collect();
    let rgba = |color: Argb| [color.r(), color.g(), color.b(), color.a()];
    let bytes: Vec<u8> = colors.iter().copied().flat_map(rgba).collect();
    for image in
        [Image::from_argb(259, 256, &colors), Image::from_rgba(259, 256, &bytes), Image::from_fn(259, 256, color)]
    {
        assert!(image.unwrap().pixels().rows().flatten().copied().eq(colors.iter().copied().map(premultiply)));
    }

    // Taken as premultiplied, half of these glow.
    let image = Image::new(259, 256).unwrap();
    let rows = || colors.chunks(259).enumerate();
    image.modify(|pixels| {
        rows().for_each(|(y, row)| pixels.row_mut(y).iter_mut().zip(row).for_each(|(to, from)| *to = from.0))
    });
    assert!(image.to_rgba().into_iter().eq(colors.iter().flat_map(|color| rgba(unpremultiply(color.0)))));
    for (row, (_, stored)) in image.lock(irect(3, 0, 250, 256)).unwrap().rows_mut().zip(rows()) {
        assert!(row.iter().copied().eq(stored[3..253].iter().map(|color| unpremultiply(color.0))));
        row[249] = Argb(0x8012_3456);
    }
    let expected = |(n, color): (usize, &Argb)| if n % 259 == 252 { premultiply(Argb(0x8012_3456)) } else { color.0 };
    assert!(image.pixels().rows().flatten().copied().eq(colors.iter().enumerate().map(expected)));
}
