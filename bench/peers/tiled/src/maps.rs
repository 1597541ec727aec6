//! Writes the maps that are timed.

use std::io::{self, Write};
use std::path::Path;

use backbuffer_draw::{Argb, Image};
use base64::prelude::*;

const SIDE: usize = 1000;
pub const ORIENTATIONS: [(&str, &str); 5] = [
    ("orthogonal", ""),
    ("isometric", ""),
    ("staggered", r#"staggeraxis="y" staggerindex="odd""#),
    ("hexagonal", r#"staggeraxis="x" staggerindex="odd" hexsidelength="8""#),
    ("oblique", r#"skewx="8""#),
];

/// SplitMix64.
fn random() -> impl Iterator<Item = u64> {
    (1..).map(|n: u64| {
        let state = n.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    })
}

fn cells(random: impl Iterator<Item = u64>, count: usize, percent: u64, kinds: u64) -> Vec<u32> {
    random.take(count).map(|r| if r % 100 < percent { (1 + (r >> 32) % kinds) as u32 } else { 0 }).collect()
}

fn layer(side: usize, cells: &[u32], encoding: &str) -> io::Result<String> {
    let bytes = || cells.iter().flat_map(|cell| cell.to_le_bytes()).collect::<Vec<u8>>();
    let text = match encoding {
        "csv" => {
            let row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
            cells.chunks(side).map(row).collect::<Vec<_>>().join(",\n")
        }
        "zstd" => BASE64_STANDARD.encode(zstd::encode_all(&bytes()[..], 3)?),
        _ => {
            let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
            encoder.write_all(&bytes())?;
            BASE64_STANDARD.encode(encoder.finish()?)
        }
    };
    let form = if encoding == "csv" { "\"csv\"".into() } else { format!(r#""base64" compression="{encoding}""#) };
    Ok(format!("<layer width=\"{side}\" height=\"{side}\"><data encoding={form}>\n{text}\n</data></layer>\n"))
}

fn tmx(side: usize, (orientation, more): (&str, &str), body: &str) -> String {
    let size = format!(r#"width="{side}" height="{side}" tilewidth="16" tileheight="16""#);
    let tileset = r#"<tileset firstgid="1" source="tiles.tsx"/>"#;
    format!("<map version=\"1.10\" orientation=\"{orientation}\" {more} {size}>\n{tileset}\n{body}</map>\n")
}

/// Writes a tileset, and maps of 1000x1000. Returns the maps' names.
pub fn write_for_loading(folder: &Path) -> Result<Vec<String>, Box<dyn std::error::Error>> {
    let sheet = Image::from_fn(256, 256, |x, y| Argb::new(255, x as u8, y as u8, 128))?;
    backbuffer_assets::save_png(&sheet, folder.join("tiles.png"))?;
    let tileset = r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="256" columns="16">
        <image source="tiles.png" width="256" height="256"/></tileset>"#;
    std::fs::write(folder.join("tiles.tsx"), tileset)?;

    let stream = &mut random();
    let layers = [(100, 16), (30, 256), (5, 256)].map(|(full, kinds)| cells(&mut *stream, SIDE * SIDE, full, kinds));
    let mut bodies = Vec::new();
    for encoding in ["csv", "zlib", "zstd"] {
        bodies.push((encoding, layers.iter().map(|cells| layer(SIDE, cells, encoding)).collect::<io::Result<_>>()?));
    }
    let object = |(r, id): (u64, u32)| {
        let (gid, x, y) = (1 + r % 256, (r >> 16) % 16_000, (r >> 40) % 16_000);
        format!("  <object id=\"{id}\" gid=\"{gid}\" x=\"{x}\" y=\"{y}\" width=\"16\" height=\"16\"/>\n")
    };
    let objects: String = stream.zip(1..=100_000).map(object).collect();
    bodies.push(("objects", format!("<objectgroup>\n{objects}</objectgroup>\n")));
    for (name, body) in &bodies {
        std::fs::write(folder.join(format!("{name}.tmx")), tmx(SIDE, ORIENTATIONS[0], body))?;
    }
    Ok(bodies.iter().map(|(name, _)| format!("{name}.tmx")).collect())
}

/// Writes a map of one full layer in each orientation, as `ORIENTATION-SIDE.tmx`.
pub fn write_for_drawing(folder: &Path, side: usize) -> io::Result<()> {
    let body = layer(side, &cells(random(), side * side, 100, 16), "zstd")?;
    let write = |kind: (&str, _)| std::fs::write(folder.join(format!("{}-{side}.tmx", kind.0)), tmx(side, kind, &body));
    ORIENTATIONS.into_iter().try_for_each(write)
}
