//! Drawing and loading maps. In drawing, the map and the screen grow together unless the name says otherwise.

use backbuffer::prelude::*;
use base64::prelude::*;
use serde_json::json;

use crate::files::{Folder, deflated};
use crate::frames::{SCREEN, frames, grown, pattern};
use crate::table::{Id, Job, Table};

const KINDS: u32 = 64;
const OBJECTS: usize = 10_000;

/// What a generated map is like.
#[derive(Clone, Copy)]
struct Style {
    layout: &'static str,
    tile: UVec2,
    /// Whether a tile shows at a point, from (-1, -1) to (1, 1).
    shows: fn(Vec2) -> bool,
    is_animated: bool,
    flips: u32,
    layer: &'static str,
}

const PLAIN: Style = Style {
    layout: "orientation='orthogonal'",
    tile: uvec2(32, 32),
    shows: |_| true,
    is_animated: false,
    flips: 0,
    layer: "",
};

impl Style {
    /// A folder with `t.png` and `t.tsx`.
    fn folder(self) -> Result<Folder> {
        let (UVec2 { x: width, y: height }, size) = (self.tile, self.tile.as_vec2());
        let shows = |x, y| (self.shows)(((uvec2(x, y) % self.tile).as_vec2() + 0.5) / size * 2.0 - 1.0);
        let sheet = Image::from_fn(width * 8, height * KINDS / 8, |x, y| pattern(x, y, shows(x, y)))?;
        let animation = |id| {
            let frames: String =
                (0..4).map(|n| format!("<frame tileid='{}' duration='50'/>", (id + n) % KINDS)).collect();
            format!("<tile id='{id}'><animation>{frames}</animation></tile>")
        };
        let tiles: String = (0..KINDS).filter(|_| self.is_animated).map(animation).collect();
        let tileset = format!(
            "<tileset name='t' tilewidth='{width}' tileheight='{height}'><image source='t.png'/>{tiles}</tileset>"
        );
        Folder::new()?.with_png("t.png", &sheet)?.with("t.tsx", tileset)
    }

    fn cells(self, side: u32) -> Vec<u32> {
        let mut random = fastrand::Rng::with_seed(0);
        (0..side * side).map(|_| random.u32(1..=KINDS) | random.u32(..) & self.flips).collect()
    }

    /// The same, and `m.tmx`.
    fn tmx(self, side: u32, body: &str) -> Result<Folder> {
        let size = format!("width='{side}' height='{side}' tilewidth='{}' tileheight='{}'", self.tile.x, self.tile.y);
        let tileset = "<tileset firstgid='1' source='t.tsx'/>";
        self.folder()?.with("m.tmx", format!("<map version='1.10' {} {size}>\n{tileset}\n{body}</map>\n", self.layout))
    }

    fn tiles(self, side: u32, encoding: &str) -> Result<Folder> {
        let cells = self.cells(side);
        let bytes: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
        let packed = |name, bytes| (format!("encoding='base64' compression='{name}'"), BASE64_STANDARD.encode(bytes));
        let (form, data) = match encoding {
            "CSV" => ("encoding='csv'".into(), cells.iter().map(u32::to_string).collect::<Vec<_>>().join(",")),
            "XML" => (String::new(), cells.iter().map(|cell| format!("<tile gid='{cell}'/>\n")).collect()),
            "zlib" => packed("zlib", deflated(&bytes)?),
            "zstd" => {
                use structured_zstd::encoding::{CompressionLevel, compress_to_vec};
                packed("zstd", compress_to_vec(&bytes[..], CompressionLevel::Fastest))
            }
            _ => packed("", bytes),
        };
        self.tmx(
            side,
            &format!(
                "<layer name='Ground' width='{side}' height='{side}' {}><data {form}>{data}</data></layer>",
                self.layer
            ),
        )
    }
}

fn side_of(usual: u32, scale: usize) -> u32 {
    grown(UVec2::splat(usual), scale).x
}

/// The id, tile and place of objects all over a map.
fn objects(count: usize, side: u32) -> impl Iterator<Item = (usize, u32, u32, u32)> {
    let mut random = fastrand::Rng::with_seed(0);
    (1..=count).map(move |id| (id, random.u32(1..=KINDS), random.u32(..side * 32), random.u32(..side * 32)))
}

fn tmx_of_objects(count: usize, side: u32, inside: &str) -> Result<Folder> {
    let object = |(id, gid, x, y)| {
        let end = if inside.is_empty() { "/>".into() } else { format!(">{inside}</object>") };
        format!("  <object id=\"{id}\" gid=\"{gid}\" x=\"{x}\" y=\"{y}\" width=\"32\" height=\"32\"{end}\n")
    };
    PLAIN.tmx(side, &format!("<objectgroup>\n{}</objectgroup>", objects(count, side).map(object).collect::<String>()))
}

fn viewing(folder: Folder, screen: UVec2, zoom: f32) -> Result<Job> {
    let map: Map = folder.load("m.tmx")?;
    frames(screen, move |canvas| {
        canvas.translate(canvas.size() / 2.0);
        canvas.scale(zoom);
        canvas.translate(-map.bounds().center().round() + (canvas.moment().time.tick % 32) as f32);
        canvas.map(&map);
    })
}

pub fn add_drawing(table: &mut Table, tile_layer: Id) {
    let mut map = |name: &str, style: Style, zoom: f32, neighbour: Id| {
        let side = (160.0 / zoom.min(1.0)) as u32;
        let make = move |scale| viewing(style.tiles(side_of(side, scale), "base64")?, grown(SCREEN, scale), zoom);
        table.add(format!("map: {name}"), make).beside(neighbour).id()
    };
    let diamond = Style { tile: uvec2(64, 32), shows: |at| at.abs().element_sum() <= 1.03, ..PLAIN };
    let isometric = Style { layout: "orientation='isometric'", ..diamond };
    let hexagonal = Style {
        layout: "orientation='hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='16'",
        shows: |at| at.x.abs() / 2.0 + at.y.abs() <= 1.03,
        ..PLAIN
    };
    let plain = map("orthogonal", PLAIN, 1.0, tile_layer);
    map("flipped tiles", Style { flips: 0xe000_0000, ..PLAIN }, 1.0, plain);
    map("animated", Style { is_animated: true, ..PLAIN }, 1.0, plain);
    map("tinted and faded", Style { layer: "tintcolor='#ff8040' opacity='0.5'", ..PLAIN }, 1.0, plain);
    map("oblique", Style { layout: "orientation='oblique' skewx='16'", ..PLAIN }, 1.0, plain);
    let diamonds = map("isometric", isometric, 1.0, plain);
    map(
        "staggered",
        Style { layout: "orientation='staggered' staggeraxis='y' staggerindex='odd'", ..diamond },
        1.0,
        plain,
    );
    let hexagons = map("hexagonal", hexagonal, 1.0, plain);
    map("hexagonal, with turned tiles", Style { flips: 0xf000_0000, ..hexagonal }, 1.0, hexagons);
    map("zoomed in to 1.7 times", PLAIN, 1.7, plain);
    let half = map("zoomed out to a half", PLAIN, 0.5, plain);
    map("zoomed out to a tenth", PLAIN, 0.1, half);
    map("isometric, zoomed out to a half", isometric, 0.5, diamonds);
    let larger = table.add("map: orthogonal, on the same screen", |scale| {
        viewing(PLAIN.tiles(side_of(700, scale), "base64")?, SCREEN, 1.0)
    });
    larger.beside(plain).constant();
    let objects = table.add("map: 10,000 tile objects, 2,000 in view on the same screen", |scale| {
        viewing(tmx_of_objects(OBJECTS * scale, side_of(100, scale), "")?, SCREEN, 1.0)
    });
    objects.beside(plain).constant();
}

/// Returns the loading of objects.
pub fn add_loading(table: &mut Table, inflate: Id) -> Id {
    const SIDE: u32 = 512;
    let mut tmx = |encoding: &'static str, neighbour: Id, share: Option<f64>| {
        let make = move |scale| PLAIN.tiles(side_of(SIDE, scale), encoding)?.loading::<Map>("m.tmx");
        let case = table.add(format!("load 512x512 map: TMX, {encoding}"), make).beside(neighbour);
        match share {
            Some(share) => case.share(share).id(),
            None => case.per_byte().id(),
        }
    };
    let zlib = tmx("zlib", inflate, Some(0.25));
    let [_, _, csv] = ["zstd", "base64", "CSV"].map(|encoding| tmx(encoding, zlib, Some(1.0)));
    let xml = tmx("XML", csv, None);
    let tiled_json = |side: u32, layer| {
        let tilesets = json!([{"firstgid": 1, "source": "t.tsx"}]);
        let map = json!({"type": "map", "width": side, "height": side, "tilewidth": 32, "tileheight": 32, "tilesets": tilesets, "layers": [layer]});
        PLAIN.folder()?.with("m.tmj", map.to_string())?.loading::<Map>("m.tmj")
    };
    let json = table.add("load 512x512 map: JSON", move |scale| {
        let side = side_of(SIDE, scale);
        tiled_json(side, json!({"type": "tilelayer", "width": side, "height": side, "data": PLAIN.cells(side)}))
    });
    let json = json.beside(csv).id();
    table.add("load 128x128 map: LDtk", |scale| ldtk(side_of(128, scale))).beside(json).per_byte();

    let plain = table.add("load 10,000 tile objects: TMX", |scale| {
        tmx_of_objects(OBJECTS * scale, SIDE, "")?.loading::<Map>("m.tmx")
    });
    let plain = plain.beside(xml).per_byte().id();
    let properties =
        "<properties><property name='hp' type='int' value='3'/><property name='drop' value='key'/></properties>";
    let make = |scale| tmx_of_objects(OBJECTS * scale, SIDE, properties)?.loading::<Map>("m.tmx");
    table.add("load 10,000 tile objects: TMX, with properties", make).beside(plain).per_byte();
    let in_json = table.add("load 10,000 tile objects: JSON", move |scale| {
        let object = |(id, gid, x, y)| json!({"id": id, "gid": gid, "x": x, "y": y, "width": 32, "height": 32});
        tiled_json(
            SIDE,
            json!({"type": "objectgroup", "objects": objects(OBJECTS * scale, SIDE).map(object).collect::<Vec<_>>()}),
        )
    });
    in_json.beside(plain);
    let solids = table.add("solids of a 512x512 map", |scale| {
        let map: Map = PLAIN.tiles(side_of(SIDE, scale), "base64")?.load("m.tmx")?;
        Job::new(move || map.solids("Ground"))
    });
    solids.beside(zlib);
    plain
}

fn ldtk(side: u32) -> Result<Job> {
    let tile = |(cell, n): (u32, u32)| json!({"px": [n % side * 32, n / side * 32], "src": [(cell - 1) % 8 * 32, (cell - 1) / 8 * 32], "f": 0, "t": cell - 1, "d": [n], "a": 1});
    let layer = json!({
        "__identifier": "Ground", "__type": "Tiles", "__cWid": side, "__cHei": side, "__gridSize": 32, "__opacity": 1,
        "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": 7, "layerDefUid": 1, "visible": true,
        "gridTiles": PLAIN.cells(side).into_iter().zip(0..).map(tile).collect::<Vec<_>>(),
    });
    let level =
        json!({"identifier": "A", "iid": "a", "pxWid": side * 32, "pxHei": side * 32, "layerInstances": [layer]});
    let tileset =
        json!({"uid": 7, "identifier": "Tiles", "relPath": "t.png", "tileGridSize": 32, "spacing": 0, "padding": 0});
    let defs = json!({"layers": [{"uid": 1}], "tilesets": [tileset], "entities": []});
    let project = json!({"jsonVersion": "1.5.3", "defaultGridSize": 32, "levels": [level], "worlds": [], "defs": defs});
    PLAIN.folder()?.with("m.ldtk", project.to_string())?.loading::<Map>("m.ldtk")
}

/// A folder with `m.tmx`, of 1024x1024 pixels times `scale`.
pub fn small_map(scale: usize) -> Result<Folder> {
    PLAIN.tiles(side_of(32, scale), "CSV")
}
