//! Loading pictures, and the calls that pass over all of an image.

use std::io::Read;

use backbuffer::assets::encode_png;
use backbuffer::prelude::*;

use crate::files::{Folder, deflated};
use crate::frames::grown;
use crate::table::{Id, Job, Table};

pub const SIZE: UVec2 = uvec2(1024, 1024);

/// Straight RGBA like painted art: gradients with some grain, in blobs with soft edges.
pub fn art(size: UVec2, seed: u32) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let pixel = |n: u32| {
        let (x, y, grain) = (n % size.x + 37 * seed, n / size.x + 11 * seed, random.u32(..4));
        let alpha = (72.0 - (uvec2(x % 128, y % 128).as_vec2() - 64.0).length()) * 12.0;
        if alpha < 1.0 {
            [0; 4]
        } else {
            [(x / 2 + grain) as u8, (y / 2 + grain) as u8, ((x + y) / 8) as u8, alpha as u8]
        }
    };
    (0..size.element_product()).flat_map(pixel).collect()
}

pub fn painting(size: UVec2) -> Result<Image> {
    Ok(Image::from_rgba(size.x, size.y, &art(size, 0))?)
}

/// A folder with `a.png`.
pub fn with_painting(scale: usize) -> Result<Folder> {
    Folder::new()?.with_png("a.png", &painting(grown(SIZE, scale))?)
}

/// The neighbours of other loads.
#[derive(Clone, Copy)]
pub struct Loads {
    pub inflate: Id,
    /// Of a file that `save_png` wrote.
    pub png: Id,
    /// Of a file whose bytes need only be put in their places.
    pub raw: Id,
}

pub fn add(table: &mut Table) -> Loads {
    add_passes(table);
    let inflate = table.add("load: inflating 4 MiB, for comparison", |scale| {
        let (packed, mut unpacked) = (deflated(&art(grown(SIZE, scale), 0))?, Vec::new());
        Job::new(move || {
            unpacked.clear();
            Ok(flate2::bufread::ZlibDecoder::new(&packed[..]).read_to_end(&mut unpacked)?)
        })
    });
    let inflate = inflate.id();
    let png = table.add("load 1024x1024 image: PNG", |scale| {
        with_painting(scale)?.converting("a.png", "-pred mixed", "b.png")?.loading::<Image>("b.png")
    });
    let png = png.beside(inflate).id();
    let own =
        table.add("load 1024x1024 image: PNG from save_png", |scale| with_painting(scale)?.loading::<Image>("a.png"));
    let own = own.beside(inflate).id();
    let raw = table.add("load 1024x1024 image: PPM", |scale| {
        let size = grown(SIZE, scale);
        let mut file = format!("P6 {} {} 255\n", size.x, size.y).into_bytes();
        file.extend(art(size, 0).as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]));
        Folder::new()?.with("a.ppm", file)?.loading::<Image>("a.ppm")
    });
    let raw = raw.beside(png).id();
    let formats = [
        ("PNG, RGB", "b.png", "-pix_fmt rgb24 -pred mixed"),
        ("PNG, indexed", "b.png", "-pix_fmt pal8"),
        ("PNG, 16 bits", "b.png", "-pix_fmt rgba64be"),
        ("BMP", "b.bmp", "-pix_fmt bgr24"),
        ("BMP, 32 bits", "b.bmp", "-pix_fmt bgra"),
        ("GIF", "b.gif", ""),
        ("JPEG", "b.jpg", "-q:v 3"),
        ("PFM", "b.pfm", ""),
        ("TGA", "b.tga", ""),
        ("WebP", "b.webp", "-c:v libwebp -compression_level 0"),
        ("WebP, lossless", "b.webp", "-c:v libwebp -lossless 1 -compression_level 0"),
    ];
    for (name, file, options) in formats {
        let make = move |scale| with_painting(scale)?.converting("a.png", options, file)?.loading::<Image>(file);
        table.add(format!("load 1024x1024 image: {name}"), make).beside(png);
    }
    for (name, file, write) in [("DDS, BC3", "a.dds", dds as fn(UVec2) -> Vec<u8>), ("HDR", "a.hdr", hdr)] {
        let make = move |scale| Folder::new()?.with(file, write(grown(SIZE, scale)))?.loading::<Image>(file);
        table.add(format!("load 1024x1024 image: {name}"), make).beside(png);
    }
    let save = table.add("image of 1024x1024: encode_png", |scale| {
        let image = painting(grown(SIZE, scale))?;
        Job::new(move || Ok(encode_png(&image)))
    });
    save.beside(own);
    Loads { inflate, png: own, raw }
}

/// Any bytes are valid blocks.
fn dds(size: UVec2) -> Vec<u8> {
    let mut words = [0u32; 32];
    words[..5].copy_from_slice(&[u32::from_le_bytes(*b"DDS "), 124, 0x1007, size.y, size.x]);
    words[19..22].copy_from_slice(&[32, 4, u32::from_le_bytes(*b"DXT5")]);
    words[27] = 0x1000;
    words.into_iter().flat_map(u32::to_le_bytes).chain(art(size.map(|side| side.div_ceil(4) * 2), 0)).collect()
}

/// Rows with no runs. The least values would mark one.
fn hdr(size: UVec2) -> Vec<u8> {
    let mut file = format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n", size.y, size.x).into_bytes();
    file.extend(art(size, 0).as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r.max(3), g, b, 128]));
    file
}

fn add_passes(table: &mut Table) {
    type Pass = fn(&Image, &[u8]) -> Result<Option<Image>>;
    let mut pass = |name: &str, pass: Pass, neighbour: Option<(Id, f64)>| {
        let case = table.add(format!("image of 1024x1024: {name}"), move |scale| {
            let (image, bytes) = (painting(grown(SIZE, scale))?, art(grown(SIZE, scale), 0));
            Job::new(move || pass(&image, &bytes))
        });
        neighbour.into_iter().for_each(|(neighbour, share)| _ = case.beside(neighbour).share(share));
        case.id()
    };
    let copied: Pass = |image, _| {
        let copy = image.duplicate();
        copy.lock(irect(0, 0, 1, 1))?;
        Ok(Some(copy))
    };
    let copy = pass("a copy", copied, None);
    pass(
        "from_rgba",
        |image, bytes| Ok(Some(Image::from_rgba(image.width(), image.height(), bytes)?)),
        Some((copy, 1.0)),
    );
    let from_fn: Pass = |image, _| {
        Ok(Some(Image::from_fn(image.width(), image.height(), |x, y| Argb::new((x ^ y) as u8, x as u8, y as u8, 9))?))
    };
    pass("from_fn", from_fn, Some((copy, 1.0)));
    pass("with_color_key", |image, _| Ok(Some(image.with_color_key(Color::MAGENTA))), Some((copy, 1.0)));
    pass("to_rgba", |image, _| Ok(std::hint::black_box(image.to_rgba())).map(|_| None), Some((copy, 1.0)));
    pass("lock, and its drop", |image, _| Ok(image.lock(image.bounds()).map(|_| None)?), Some((copy, 2.0)));
}
