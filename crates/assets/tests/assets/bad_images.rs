//! Pictures whose data and header disagree, beside harmless flaws that look alike.

use std::io::Cursor;

use backbuffer_assets::{Files, decode_image};
use image::{ImageFormat, Rgb, RgbImage};

use crate::aseprite_file::{deflated, dwords, words};
use crate::mutants;

#[track_caller]
fn refused(file: &[u8], cause: &str) {
    let error = decode_image("a.pic", file).unwrap_err();
    assert!(error.cause().contains(cause) && error.place().is_some() && error.file().ends_with("a.pic"), "{error}");
}

#[track_caller]
fn size(file: &[u8]) -> (u32, u32) {
    decode_image("a.pic", file).map(|image| (image.width(), image.height())).unwrap()
}

fn noise(side: u32, format: ImageFormat) -> Vec<u8> {
    let (mut random, mut file) = (fastrand::Rng::with_seed(1), Cursor::new(Vec::new()));
    RgbImage::from_fn(side, side, |_, _| Rgb([random.u8(..), 9, 9])).write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn png_chunk(kind: &[u8], body: &[u8]) -> Vec<u8> {
    let mut sum = flate2::Crc::new();
    sum.update(&[kind, body].concat());
    [&(body.len() as u32).to_be_bytes(), kind, body, &sum.sum().to_be_bytes()].concat()
}

/// A black square of 8-bit grey, whose data inflates to `length` bytes.
fn png(side: u32, interlaced: bool, length: usize, other_chunk: &[u8]) -> Vec<u8> {
    let header = [&side.to_be_bytes()[..], &side.to_be_bytes(), &[8, 0, 0, 0, interlaced.into()]].concat();
    let pixels: Vec<_> = deflated(&vec![0; length]).chunks(50).flat_map(|part| png_chunk(b"IDAT", part)).collect();
    [b"\x89PNG\r\n\x1a\n", &*png_chunk(b"IHDR", &header), other_chunk, &pixels, &png_chunk(b"IEND", &[])].concat()
}

#[test]
fn a_png_may_be_padded_but_not_inflate_past_its_size() {
    // Each row of each pass starts with a byte for its filter.
    for (side, interlaced, rows) in [(4, false, 4), (1, true, 1), (4, true, 7), (400, false, 400), (400, true, 750)] {
        let exact = (side * side + rows) as usize;
        for padding in [0, 3, side as usize + 1] {
            assert_eq!(size(&png(side, interlaced, exact + padding, &[])), (side, side));
        }
        refused(&png(side, interlaced, exact * 2 + 20, &[]), &format!("inflates past the {side}x{side}"));
        refused(&png(side, interlaced, exact - 1, &[]), "ends too soon");
    }
}

#[test]
fn an_animated_png_gives_its_default_picture() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 2);
    encoder.set_animated(3, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    [10, 20, 30].iter().for_each(|&grey| writer.write_image_data(&[grey; 4]).unwrap());
    writer.finish().unwrap();
    assert_eq!(decode_image("a", &file).unwrap().pixel(1, 1).unwrap().r(), 10);
}

#[test]
fn a_gif_frame_must_hold_its_size() {
    let declaring = |width, height| {
        let mut gif = noise(64, ImageFormat::Gif);
        let frame = gif.windows(9).position(|bytes| bytes == b",\0\0\0\0@\0@\0").unwrap();
        gif[frame + 5..frame + 9].copy_from_slice(&words(&[width, height]));
        gif
    };
    assert_eq!(size(&declaring(64, 63)), (64, 64));
    refused(&declaring(20, 20), "inflates past the 20x20");
    refused(&declaring(64, 62), "inflates past");
    refused(&declaring(16_000, 16_000), "ends too soon for a frame of 16000x16000");
    refused(&declaring(65_535, 65_535), "cannot be 65535x65535");
}

#[test]
fn runs_may_be_padded_but_not_go_on_past_the_picture() {
    let tga = |runs: usize, tail: &[u8]| {
        [&[0, 0, 11][..], &[0; 9], &words(&[100, 2, 8]), &[0x80 + 99, 7].repeat(runs), tail].concat()
    };
    for tail in [&[][..], &[0; 600], &[0x1a; 128], b"\0\0\0\0\0\0\0\0TRUEVISION-XFILE.\0"] {
        assert_eq!(size(&tga(2, tail)), (100, 2));
        refused(&tga(9, tail), "inflates past the 100x2");
    }
    assert_eq!(size(&tga(2, b"made by me")), (100, 2));

    let dib = |width, row: &[u8], rows| {
        [dwords(&[40, width, 2, 8 << 16 | 1, 1, 0, 0, 0, 1, 0, 0]), row.repeat(rows), vec![0, 1]].concat()
    };
    assert_eq!(size(&dib(5, &[8, 0, 0, 0], 2)), (5, 2));
    refused(&dib(5, &[200, 0, 0, 0], 2), "inflates past the 5x2");
    refused(&dib(5, &[5, 0, 0, 0], 9), "inflates past the 5x2");
    refused(&dib(70_000, &[5, 0, 0, 0], 2), "cannot be 70000x2");
}

fn jpeg_segment(marker: u8, body: &[u8]) -> Vec<u8> {
    [&[0xff, marker][..], &(body.len() as u16 + 2).to_be_bytes(), body].concat()
}

/// 64x64 grey pixels in one scan of the DC values alone, with or without a restart after each row of blocks.
fn progressive_jpeg(restarts: bool) -> Vec<u8> {
    let table = [&[0, 0, 0, 0, 2][..], &[0; 12], &[1, 0]].concat();
    let row = |y: u8| [vec![0x11; 4], if restarts && y < 7 { vec![0xff, 0xd0 + y] } else { vec![] }].concat();
    let parts = [
        vec![0xff, 0xd8],
        jpeg_segment(0xdb, &[&[0][..], &[1; 64]].concat()),
        jpeg_segment(0xc2, &[8, 0, 64, 0, 64, 1, 1, 0x11, 0]),
        jpeg_segment(0xc4, &table),
        jpeg_segment(0xdd, &[0, if restarts { 8 } else { 0 }]),
        jpeg_segment(0xda, &[1, 1, 0, 0, 0, 0]),
        (0..8).flat_map(row).collect(),
        vec![0xff, 0xd9],
    ];
    parts.concat()
}

fn jpegs() -> [Vec<u8>; 3] {
    [noise(64, ImageFormat::Jpeg), progressive_jpeg(false), progressive_jpeg(true)]
}

#[test]
fn a_jpeg_must_hold_its_size() {
    for jpeg in jpegs() {
        let frame = jpeg.windows(2).position(|pair| matches!(pair, [0xff, 0xc0 | 0xc2])).unwrap();
        for (width, height, cause) in
            [(64u16, 72u16, "too soon"), (128, 64, "too soon"), (16_000, 16_000, "too soon"), (64, 16, "inflates past")]
        {
            let mut jpeg = jpeg.clone();
            jpeg[frame + 5..frame + 9].copy_from_slice(&[height.to_be_bytes(), width.to_be_bytes()].concat());
            refused(&jpeg, cause);
        }
        let (cut, thumbnail) = (&jpeg[2..jpeg.len() - 12], jpeg_segment(0xe1, &progressive_jpeg(false)));
        refused(&[&jpeg[..2], &thumbnail, cut].concat(), "ends too soon");
        refused(&[&jpeg[..2], cut, &[0xff, 0xd9]].concat(), "ends too soon");
    }
}

#[test]
fn stray_bytes_in_a_jpeg_change_nothing() {
    for jpeg in jpegs() {
        let (clean, end) = (decode_image("a", &jpeg).unwrap().to_rgba(), jpeg.len() - 2);
        let tables = jpeg.windows(2).position(|pair| pair == [0xff, 0xc4]).unwrap();
        for (at, stray) in [(tables, &[0; 9][..]), (end, &[0; 99]), (end, &[0xff, 0xd7]), (end + 2, &[7; 999])] {
            let file = [&jpeg[..at], stray, &jpeg[at..]].concat();
            assert_eq!(decode_image("a", &file).unwrap().to_rgba(), clean);
        }
    }
}

#[test]
fn a_damaged_jpeg_loads_or_gives_an_error_with_a_place() {
    for jpeg in jpegs() {
        let errors: Vec<_> = mutants::of(&jpeg, 200).filter_map(|file| decode_image("a", &file).err()).collect();
        assert!(!errors.is_empty() && errors.iter().all(|error| error.place().is_some()));
    }
}

#[test]
fn a_picture_that_is_cut_short_says_so() {
    use ImageFormat::*;
    for format in [Bmp, Gif, Jpeg, Png, Pnm, Tga, WebP] {
        let file = noise(64, format);
        refused(&file[..file.len() * 2 / 3], "ends too soon for 64x64");
    }
}

#[test]
fn a_size_is_read_from_the_start_of_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let (files, path) = (Files::in_folders([folder.path()]), folder.path().join("a"));
    let jpeg = noise(64, ImageFormat::Jpeg);
    let long_jpeg = [&jpeg[..2], &jpeg_segment(0xfe, &[7; 60_000]), &jpeg[2..]].concat();
    // The first read ends inside this height.
    let long_pbm = format!("P4\n#{}\n64 64\n", "x".repeat(4087)).into_bytes();
    let long_png = png(64, false, 64 * 65, &png_chunk(b"abCd", &[0; 30_000]));
    let others = [ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Tga, ImageFormat::WebP].map(|it| noise(64, it));
    for file in [long_jpeg, long_pbm, long_png].into_iter().chain(others) {
        std::fs::write(&path, &file).unwrap();
        assert_eq!(Files::embedded(&[("a", file.leak())]).image_size("a").unwrap().to_array(), [64, 64]);
        assert_eq!(files.image_size("a").unwrap().to_array(), [64, 64]);
    }
    // No file this long is ever read whole. Windows would fill it.
    if cfg!(unix) {
        std::fs::File::options()
            .write(true)
            .open(&path)
            .unwrap()
            .set_len(backbuffer_assets::MAX_FILE_BYTES + 1)
            .unwrap();
        assert_eq!(files.image_size("a").unwrap().to_array(), [64, 64]);
    }
}
