use std::io::Cursor;

use backbuffer_assets::{decode_image, encode_png, save_png};
use backbuffer_draw::{Argb, Image};
use image::{ImageFormat, Rgb, RgbImage};

fn saved_as(format: ImageFormat) -> Vec<u8> {
    let picture = RgbImage::from_fn(24, 16, |_, y| Rgb(if y < 8 { [200, 40, 40] } else { [40, 40, 200] }));
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

const FORMATS: [ImageFormat; 4] = [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Jpeg, ImageFormat::Gif];

#[test]
fn a_picture_is_known_by_its_contents_and_comes_out_top_row_first() {
    for format in FORMATS {
        let image = decode_image("misnamed.tga", &saved_as(format)).unwrap();
        assert_eq!((image.width(), image.height()), (24, 16));
        let (top, bottom) = (image.pixel(0, 0).unwrap(), image.pixel(23, 15).unwrap());
        assert!(top.r().abs_diff(200) < 4 && bottom.b().abs_diff(200) < 4 && top.a() == 255, "{format:?}");
    }
}

#[test]
fn a_saved_png_reads_back_the_same() {
    let image = Image::from_fn(16, 16, |x, y| Argb::new(x as u8 * 17, y as u8 * 17, 9, 250)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    save_png(&image, folder.path().join("a.png")).unwrap();
    let file = std::fs::read(folder.path().join("a.png")).unwrap();
    assert_eq!(file, encode_png(&image));
    assert_eq!(decode_image("a.png", &file).unwrap().to_rgba(), image.to_rgba());
    let nowhere = folder.path().join("absent/a.png");
    assert_eq!(save_png(&image, &nowhere).unwrap_err().file(), nowhere);
}

#[test]
fn a_declared_size_past_the_limit_is_refused() {
    let mut bmp = saved_as(ImageFormat::Bmp);
    bmp[18..26].copy_from_slice(bytemuck::cast_slice(&[30_000u32.to_le(); 2]));
    let error = decode_image("huge.bmp", &bmp).unwrap_err();
    assert!(error.cause().contains("30000x30000"), "{error}");
}

#[test]
fn a_file_that_is_cut_short_or_no_picture_is_an_error() {
    let mut files = vec![Vec::new(), b"version https://git-lfs".to_vec()];
    files.extend(FORMATS.map(saved_as).map(|file| file[..file.len() / 2].to_vec()));
    let mut jpeg = saved_as(ImageFormat::Jpeg);
    files.push(jpeg[..jpeg.len() - 10].to_vec());
    let frame_header = jpeg.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    jpeg[frame_header + 5..frame_header + 9].fill(0x30);
    files.push(jpeg);
    for file in files {
        assert_eq!(decode_image("hero.png", &file).unwrap_err().file().to_str(), Some("hero.png"));
    }
}

#[test]
fn a_tiny_file_that_declares_a_vast_picture_is_refused() {
    let with_screen = |side: u16| {
        let mut gif = saved_as(ImageFormat::Gif);
        gif[6..10].copy_from_slice(bytemuck::cast_slice(&[side.to_le(); 2]));
        decode_image("hollow.gif", &gif)
    };
    assert_eq!(with_screen(300).unwrap().width(), 300);
    assert!(with_screen(16_000).unwrap_err().cause().contains("ends too soon"));
}
