use std::io::Cursor;

use backbuffer_assets::{ImageFormat, decode_image, image_size};
use backbuffer_draw::Argb;
use image::{DynamicImage, Rgb, RgbImage};

use crate::mutants;

fn colors(file: &[u8]) -> Vec<u32> {
    let image = decode_image("misnamed.png", file).unwrap();
    image.to_rgba().as_chunks().0.iter().map(|&[r, g, b, a]| Argb::new(a, r, g, b).0).collect()
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// One column of 32-bit pixels, with or without masks.
fn dib(height: i32, masks: &[u32], pixels: &[u32]) -> Vec<u8> {
    let (length, compression) = if masks.is_empty() { (40, 0) } else { (56, 3) };
    [words(&[length, 1, height as u32, 32 << 16 | 1, compression, 0, 0, 0, 0, 0]), words(masks), words(pixels)].concat()
}

fn bmp(dib: &[u8]) -> Vec<u8> {
    [b"BM", &*words(&[14 + dib.len() as u32, 0, 14 + u32::from(dib[0])]), dib].concat()
}

/// `format` is the flags, the four letters, the bits and the four masks.
fn dds(width: u32, height: u32, format: [u32; 7], data: &[u8]) -> Vec<u8> {
    let header = [&[124, 0x1007, height, width][..], &[0; 14], &[32], &format, &[0x1000, 0, 0, 0, 0]].concat();
    [b"DDS ", &*words(&header), data].concat()
}

fn pfm(header: &str, floats: &[f32], write: fn(f32) -> [u8; 4]) -> Vec<u8> {
    header.bytes().chain(floats.iter().copied().flat_map(write)).collect()
}

/// Red over blue.
fn samples() -> Vec<(ImageFormat, Vec<u8>)> {
    let picture =
        DynamicImage::from(RgbImage::from_fn(1, 2, |_, y| Rgb(if y == 0 { [255, 0, 0] } else { [0, 0, 255] })));
    let saved = |picture: &DynamicImage, format| {
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        file.into_inner()
    };
    let hdr = saved(&picture.to_rgb32f().into(), image::ImageFormat::Hdr);
    let bitmap = dib(2, &[], &[0xff, 0xff_0000]);
    let dxt1 = [0x4, u32::from_le_bytes(*b"DXT1"), 0, 0, 0, 0, 0];
    vec![
        (ImageFormat::Bmp, bmp(&bitmap)),
        (ImageFormat::Dib, bitmap),
        (ImageFormat::Dds, dds(1, 2, dxt1, &[0x00, 0xf8, 0x1f, 0x00, 0x00, 0x55, 0, 0])),
        (ImageFormat::Dds, dds(1, 2, [0x40, 0, 24, 0xff_0000, 0xff00, 0xff, 0], &[0, 0, 255, 255, 0, 0])),
        (ImageFormat::Dds, dds(1, 2, [0x40, 0, 16, 0x7c00, 0x3e0, 0x1f, 0], &[0, 0x7c, 0x1f, 0])),
        (ImageFormat::Gif, saved(&picture, image::ImageFormat::Gif)),
        (ImageFormat::Hdr, [b"#?RGBE", &hdr[10..]].concat()),
        (ImageFormat::Hdr, hdr),
        (ImageFormat::Pfm, pfm("PF\n1 2\n-1.0\n", &[0.0, 0.0, 9.0, 1.0, 0.0, -1.0], f32::to_le_bytes)),
        (ImageFormat::Png, saved(&picture, image::ImageFormat::Png)),
        (ImageFormat::Ppm, b"P3\r\n# red, blue\r\n1 2 15\r\n15 0 0 0 0 15\r\n".to_vec()),
        (ImageFormat::Tga, saved(&picture, image::ImageFormat::Tga)),
        (ImageFormat::WebP, saved(&picture, image::ImageFormat::WebP)),
    ]
}

#[test]
fn every_format_loads_under_a_wrong_extension() {
    for (format, file) in samples() {
        assert_eq!(ImageFormat::of_contents(&file), Some(format));
        assert_eq!(colors(&file), [0xffff_0000, 0xff00_00ff], "{format:?}");
        assert_eq!(image_size("a", &file).unwrap().to_array(), [1, 2], "{format:?}");
    }
}

#[test]
fn a_size_needs_no_pixels() {
    for file in
        [&b"P6 9000 7000 255\n"[..], b"Pf 9000 7000 1\n", b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 7000 +X 9000\n"]
    {
        assert_eq!(image_size("a", file).unwrap().to_array(), [9000, 7000]);
        assert!(decode_image("a", file).unwrap_err().cause().contains("ends too soon"));
    }
}

#[test]
fn a_jpeg_that_declares_far_more_than_it_holds_is_refused() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut file = Cursor::new(Vec::new());
    let noise = RgbImage::from_fn(320, 320, |_, _| Rgb([random.u8(..), random.u8(..), random.u8(..)]));
    noise.write_to(&mut file, image::ImageFormat::Jpeg).unwrap();
    let mut file = file.into_inner();
    let frame_header = file.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    file[frame_header + 5..frame_header + 9].fill(0x11);
    assert!(file.len() > 0x1111 * 0x1111 / 512, "long enough for a plain picture of that size");
    assert!(decode_image("a", &file).unwrap_err().cause().contains("ends too soon"));
}

#[test]
fn a_bitmaps_fourth_bytes_are_alpha_unless_all_are_zero() {
    for masks in [&[][..], &[0xff_0000, 0xff00, 0xff, 0xff00_0000]] {
        assert_eq!(colors(&bmp(&dib(2, masks, &[0xff, 0xff00]))), [0xff00_ff00, 0xff00_00ff]);
        assert_eq!(colors(&bmp(&dib(2, masks, &[0x8000_00ff, 0xff00]))), [0, 0x8000_00ff]);
        assert_eq!(colors(&dib(-2, masks, &[0x8000_00ff, 0xff00])), [0x8000_00ff, 0]);
    }
}

#[test]
fn a_dds_may_be_grey_with_alpha() {
    assert_eq!(colors(&dds(1, 1, [0x2_0001, 0, 16, 0xff, 0, 0, 0xff00], &[0xff, 0x80])), [0x80ff_ffff]);
    assert_eq!(colors(&dds(1, 1, [0x2_0000, 0, 8, 0xff00_0000, 0xff00_0000, 0xff00_0000, 0], &[7])), [0xff07_0707]);
}

#[test]
fn a_dds_volume_or_array_gives_its_first_texture_and_a_cube_a_cross() {
    let red_then_blue = words(&[&[0xf800, 0][..], &[0x1f, 0].repeat(11)].concat());
    let with_code = |code: &[u8; 4], data: &[u8]| dds(1, 1, [0x4, u32::from_le_bytes(*code), 0, 0, 0, 0, 0], data);
    let dx10 = |dimension, flags, count| {
        with_code(b"DX10", &[words(&[71, dimension, flags, count, 0]), red_then_blue.clone()].concat())
    };
    let deep = |mut file: Vec<u8>| {
        (file[10], file[24], file[114]) = (0x80, 2, 0x20);
        file
    };
    for file in [dx10(3, 0, 2), deep(dx10(4, 0, 1)), deep(with_code(b"DXT1", &red_then_blue))] {
        assert_eq!(colors(&file), [0xffff_0000]);
    }
    let (red, blue) = (0xffff_0000, 0xff00_00ff);
    for cubes in [1, 2] {
        assert_eq!(colors(&dx10(3, 4, cubes)), [0, blue, 0, 0, blue, blue, red, blue, 0, blue, 0, 0]);
    }
}

#[test]
fn floats_are_linear_light_from_the_bottom_row_up() {
    // The first float starts with a byte that looks like a space.
    let floats = [f32::from_be_bytes([0x20, 0, 0, 0]), 0.0, 0.5, 0.5, 1.0, f32::NAN];
    let greys = colors(&pfm("Pf\n2 3\n1.0\n", &floats, f32::to_be_bytes));
    assert_eq!(greys.iter().map(|grey| grey & 0xff).collect::<Vec<_>>(), [255, 0, 188, 188, 0, 0]);
}

#[test]
fn damaged_pictures_load_or_give_an_error_with_a_place() {
    for (format, file) in samples() {
        let errors: Vec<_> = mutants::of(&file, 300).filter_map(|file| decode_image("a", &file).err()).collect();
        assert!(!errors.is_empty() && errors.iter().all(|error| error.place().is_some()), "{format:?}");
    }
}

#[test]
fn a_large_plain_webp_of_a_few_bytes_loads() {
    let file = b"RIFF\x1e\0\0\0WEBPVP8L\x11\0\0\0/g\xd0\x19\x04\x07P\x8a*\xd4\xa3\xff\x81\x88\xe8\x7f\0\0";
    assert_eq!(decode_image("plain.webp", file).unwrap().pixel(4199, 4199), Some(Argb::new(255, 10, 20, 30)));
}
