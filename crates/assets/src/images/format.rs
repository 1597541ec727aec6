//! Tells picture formats apart.

use std::path::Path;

/// A format of picture files. All but PNG are behind cargo features.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImageFormat {
    /// Windows bitmap.
    Bmp,
    /// DirectDraw surface.
    Dds,
    /// A Windows bitmap with no file header.
    Dib,
    /// Graphics Interchange Format.
    Gif,
    /// Radiance RGBE.
    Hdr,
    /// JPEG, baseline or progressive.
    Jpeg,
    /// Portable float map.
    Pfm,
    /// Portable Network Graphics.
    Png,
    /// Netpbm: PBM, PGM, PPM and PAM.
    Ppm,
    /// Truevision Targa.
    Tga,
    /// WebP, lossy or lossless.
    WebP,
}

impl ImageFormat {
    /// The format of a file that starts with these bytes. The first 18 are enough.
    pub fn of_contents(bytes: &[u8]) -> Option<Self> {
        Some(match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [b'G', b'I', b'F', b'8', ..] => Self::Gif,
            [b'D', b'D', b'S', b' ', 124 | 24, ..] => Self::Dds,
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Self::WebP,
            [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, _, _, 0, 0, 0, ..] => Self::Bmp,
            [b'P', b'F' | b'f', b'\t'..=b'\r' | b' ', ..] => Self::Pfm,
            [b'P', b'1'..=b'7', b'\t'..=b'\r' | b' ' | b'#', ..] => Self::Ppm,
            _ if bytes.starts_with(b"#?RADIANCE") || bytes.starts_with(b"#?RGBE") => Self::Hdr,
            // The last two have no signature, but few values are allowed in their headers.
            // A DIB gives its header's length, and later its one plane.
            [12, 0, 0, 0, _, _, _, _, 1, 0, ..]
            | [40 | 52 | 56 | 108 | 124, 0, 0, 0, _, _, _, _, _, _, _, _, 1, 0, ..] => Self::Dib,
            [_, 0 | 1, 1..=3 | 9..=11, _, _, _, _, 0 | 15 | 16 | 24 | 32, rest @ ..]
                if matches!(rest.get(8), Some(8 | 15 | 16 | 24 | 32)) =>
            {
                Self::Tga
            }
            _ => return None,
        })
    }

    /// The format that a file's extension claims.
    pub fn of_name(path: impl AsRef<Path>) -> Option<Self> {
        Some(match &*path.as_ref().extension()?.to_str()?.to_ascii_lowercase() {
            "bmp" => Self::Bmp,
            "dds" => Self::Dds,
            "dib" => Self::Dib,
            "gif" => Self::Gif,
            "hdr" => Self::Hdr,
            "jpg" | "jpeg" | "jpe" | "jfif" => Self::Jpeg,
            "pfm" => Self::Pfm,
            "png" => Self::Png,
            "ppm" | "pgm" | "pbm" | "pam" | "pnm" => Self::Ppm,
            "tga" => Self::Tga,
            "webp" => Self::WebP,
            _ => return None,
        })
    }

    /// Its usual name, such as `PNG`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bmp => "BMP",
            Self::Dds => "DDS",
            Self::Dib => "DIB",
            Self::Gif => "GIF",
            Self::Hdr => "HDR",
            Self::Jpeg => "JPEG",
            Self::Pfm => "PFM",
            Self::Png => "PNG",
            Self::Ppm => "PPM",
            Self::Tga => "TGA",
            Self::WebP => "WebP",
        }
    }
}
