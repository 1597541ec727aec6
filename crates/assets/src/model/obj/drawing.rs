//! What the statements of an OBJ file say.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use backbuffer_draw::{Mesh, Primitive};
use backbuffer_geom::{Vec2, Vec3};

use super::statements::{self, Statement};
use crate::model::Node;
use crate::{Error, Files, Result};

/// In place of the number of a normal or of texture coordinates.
const NONE: u32 = u32::MAX;
/// The most corners in a file: those of the largest mesh, as triangles.
const MAX_CORNERS: usize = 3 * Mesh::MAX_COUNT;
const MAX_PIECES: usize = 1 << 20;
const LISTS: [&str; 3] = ["vertices (v)", "texture coordinates (vt)", "normals (vn)"];

/// The numbers of a position, texture coordinates and a normal, from 0.
pub(super) type Corner = [u32; 3];

/// A polygon, a line through several points, or some points.
pub(super) struct Element {
    pub corners: Range<u32>,
    /// Its smoothing group, which is 0 for none.
    pub smoothing: u32,
    pub line: u32,
}

/// The elements that share a node, a material and a kind.
pub(super) struct Piece {
    pub node: usize,
    pub material: usize,
    pub kind: Primitive,
    pub elements: Vec<Element>,
}

#[derive(Default)]
pub(super) struct Drawing {
    pub positions: Vec<Vec3>,
    /// For the positions up to the last that has one.
    pub colors: Vec<Option<Vec3>>,
    pub uvs: Vec<Vec2>,
    pub normals: Vec<Vec3>,
    pub corners: Vec<Corner>,
    pub pieces: Vec<Piece>,
    pub nodes: Vec<Node>,
    /// The names in use.
    pub materials: Vec<String>,
    /// What follows each `mtllib`.
    pub libraries: Vec<String>,
    /// Whether any statement turns smoothing on or off.
    pub tells_smoothing: bool,
}

#[derive(Default)]
struct Parser {
    drawing: Drawing,
    /// The names in force, and the numbers of the first two and the last once an element has needed them.
    object: String,
    group: String,
    material: String,
    node_number: Option<usize>,
    object_number: Option<usize>,
    material_number: Option<usize>,
    smoothing: u32,
    nodes: HashMap<(Option<usize>, String), usize>,
    materials: HashMap<String, usize>,
    pieces: rustc_hash::FxHashMap<(usize, usize, Primitive), usize>,
    /// For each list, the greatest index so far and its line. It may name what comes later.
    greatest: [(i64, usize); 3],
    /// The line of the latest statement, if that is a face of under three corners.
    short_face: Option<usize>,
}

impl Drawing {
    pub fn parse(path: &Path, bytes: &[u8], files: &Files) -> Result<Self> {
        let (mut parser, text) = (Parser::default(), statements::text_of(bytes));
        let no_model = |cause: &str| Error::new(path, cause, "export it as glTF, GLB or OBJ");
        statements::for_each(path, &text, |statement| parser.take(statement, files)).map_err(|error| {
            let is_binary = text.trim_end_matches('\0').bytes().take(1024).any(|byte| byte == 0);
            if is_binary { no_model("this is a binary file, but OBJ is text") } else { error }
        })?;
        if let Some(line) = parser.short_face.filter(|_| !text.ends_with(['\n', '\r'])) {
            let error = Error::new(path, "the file is cut short, in the middle of a face", "export it again");
            return Err(error.at(format_args!("line {line}")));
        }
        let counts = parser.counts();
        for (((index, line), count), list) in parser.greatest.into_iter().zip(counts).zip(LISTS) {
            // Some exporters number normals or texture coordinates that they leave out altogether.
            if index > count as i64 && (count > 0 || list == LISTS[0]) {
                return Err(stray(path, line, index, count, list));
            }
        }
        if counts[0] == 0 {
            return Err(no_model("this is no model: it has no vertices"));
        }
        if parser.drawing.pieces.is_empty() {
            // A scanner's cloud of points.
            parser.drawing.corners.extend((0..counts[0] as u32).map(|position| [position, NONE, NONE]));
            parser.add(Primitive::Point, 0, 1);
        }
        Ok(parser.drawing)
    }
}

fn stray(file: &Path, line: usize, index: i64, count: usize, list: &str) -> Error {
    let cause = format!("index {index} is out of range: there are {count} {list}, which count from 1");
    Error::new(file, cause, "correct it, or export the model again").at(format_args!("line {line}"))
}

impl Parser {
    fn counts(&self) -> [usize; 3] {
        [self.drawing.positions.len(), self.drawing.uvs.len(), self.drawing.normals.len()]
    }

    fn take(&mut self, statement: &Statement, files: &Files) -> Result<()> {
        let (drawing, rest) = (&mut self.drawing, statement.rest);
        let finite = |number: f32| if number.is_finite() { number } else { 0.0 };
        self.short_face = None;
        match statement.keyword {
            "v" => {
                // A fourth number alone is a weight, which only curves use.
                let ([x, y, z, r, g, b], count) = statement.numbers(3)?;
                if !Vec3::new(x, y, z).is_finite() {
                    return Err(statement.fault("the position is not finite", "correct it"));
                }
                if count == 6 {
                    drawing.colors.resize(drawing.positions.len(), None);
                    drawing.colors.push(Some(Vec3::new(r, g, b)));
                }
                drawing.positions.push(Vec3::new(x, y, z));
            }
            "vt" => {
                let [u, v] = statement.numbers(1)?.0.map(finite);
                drawing.uvs.push(Vec2::new(u, 1.0 - v));
            }
            "vn" => drawing.normals.push(statement.numbers(3)?.0.map(finite).into()),
            "f" | "fo" => self.element(statement, Primitive::Triangle)?,
            "l" => self.element(statement, Primitive::Line)?,
            "p" => self.element(statement, Primitive::Point)?,
            "o" => {
                (self.object, self.group, self.object_number, self.node_number) = (rest.into(), "".into(), None, None)
            }
            "g" => (self.group, self.node_number) = (rest.into(), None),
            "usemtl" => (self.material, self.material_number) = (rest.into(), None),
            "mtllib" => drawing.libraries.push(rest.into()),
            "s" => {
                let group = statement.words().next().unwrap_or("0");
                let is_off = ["off", "null"].iter().any(|off| group.eq_ignore_ascii_case(off));
                (self.smoothing, drawing.tells_smoothing) = (group.parse().unwrap_or(u32::from(!is_off)), true);
            }
            "curv" | "surf" => {
                let cause = "its free-form curves and surfaces are left out";
                files.warn(Error::new(statement.file, cause, "export them as polygons"));
            }
            _ => {}
        }
        Ok(())
    }

    fn element(&mut self, statement: &Statement, kind: Primitive) -> Result<()> {
        let (first, counts) = (self.drawing.corners.len(), self.counts());
        for word in statement.words() {
            let broken =
                || statement.fault(format_args!("\"{word:.40}\" is no corner"), "write it as in 1, 1/2 or 1/2/3");
            let mut corner = [NONE; 3];
            for (list, index) in indices(word).ok_or_else(broken)?.into_iter().enumerate() {
                let Some(index) = index.filter(|&index| index != 0 || list == 0) else { continue };
                let number = if index < 0 { counts[list] as i64 + index } else { index - 1 };
                if number < 0 {
                    return Err(stray(statement.file, statement.line, index, counts[list], LISTS[list]));
                }
                if index > self.greatest[list].0 {
                    self.greatest[list] = (index, statement.line);
                }
                corner[list] = number as u32;
            }
            if self.drawing.corners.len() == MAX_CORNERS || self.drawing.pieces.len() > MAX_PIECES {
                let cause = format!("the model has more than {MAX_CORNERS} corners, or {MAX_PIECES} parts");
                return Err(statement.fault(cause, "split it into smaller models"));
            }
            self.drawing.corners.push(corner);
        }
        let count = self.drawing.corners.len() - first;
        self.short_face = (kind == Primitive::Triangle && count < 3).then_some(statement.line);
        match count {
            0 => return Err(statement.fault("it has no corners", "remove the line")),
            1 => self.add(Primitive::Point, first, statement.line),
            2 if kind == Primitive::Triangle => self.add(Primitive::Line, first, statement.line),
            _ => self.add(kind, first, statement.line),
        }
        Ok(())
    }

    /// Makes an element of the corners from `first` on.
    fn add(&mut self, kind: Primitive, first: usize, line: usize) {
        let Drawing { nodes, materials, pieces, corners, .. } = &mut self.drawing;
        let mut node_named = |parent: Option<usize>, name: &String| {
            *self.nodes.entry((parent, name.clone())).or_insert_with(|| {
                nodes.push(Node { name: name.clone(), parent, ..Node::default() });
                nodes.len() - 1
            })
        };
        let node = *self.node_number.get_or_insert_with(|| {
            let has_object = !self.object.is_empty() || self.group.is_empty();
            let object = has_object.then(|| *self.object_number.get_or_insert_with(|| node_named(None, &self.object)));
            object.filter(|_| self.group.is_empty()).unwrap_or_else(|| node_named(object, &self.group))
        });
        let material = *self.material_number.get_or_insert_with(|| {
            *self.materials.entry(self.material.clone()).or_insert_with(|| {
                materials.push(self.material.clone());
                materials.len() - 1
            })
        });
        let piece = *self.pieces.entry((node, material, kind)).or_insert_with(|| {
            pieces.push(Piece { node, material, kind, elements: Vec::new() });
            pieces.len() - 1
        });
        let corners = first as u32..corners.len() as u32;
        pieces[piece].elements.push(Element { corners, smoothing: self.smoothing, line: line as u32 });
    }
}

/// The numbers of `1`, `1/2`, `1//3` or `1/2/3`.
#[inline]
fn indices(word: &str) -> Option<[Option<i64>; 3]> {
    let (mut numbers, mut rest) = ([None; 3], word);
    for number in &mut numbers {
        // Most are plain digits, which are read while their end is sought.
        let (mut end, mut value, mut is_plain) = (0, 0i64, true);
        for letter in rest.bytes().take_while(|&letter| letter != b'/') {
            is_plain &= letter.is_ascii_digit();
            (end, value) = (end + 1, value.wrapping_mul(10).wrapping_add(i64::from(letter & 15)));
        }
        if end > 0 {
            *number = Some(if is_plain && end <= 18 { value } else { rest[..end].parse().ok()? });
        }
        rest = rest.get(end + 1..).unwrap_or_default();
    }
    (rest.is_empty() && numbers[0].is_some()).then_some(numbers)
}
