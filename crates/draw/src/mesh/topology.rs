//! How vertices join into points, lines and triangles.

use crate::Identity;
use std::sync::Arc;

/// How a mesh's vertices, or its indices, are joined.
///
/// In a strip, a fan or a loop, the greatest index that the type can hold ends one and starts the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// Each is a point.
    PointList,
    /// Each two are a line.
    LineList,
    /// A line runs from each to the next.
    LineStrip,
    /// A strip that returns to its start.
    LineLoop,
    /// Each three are a triangle.
    #[default]
    TriangleList,
    /// Each makes a triangle with the two before it. All face as the first does.
    TriangleStrip,
    /// Each makes a triangle with the first and the one before it.
    TriangleFan,
    /// Of each four, the middle two are a line.
    LineListAdjacency,
    /// A line strip without its first and last.
    LineStripAdjacency,
    /// Of each six, the first, third and fifth are a triangle.
    TriangleListAdjacency,
    /// The first, third, fifth and so on are a triangle strip.
    TriangleStripAdjacency,
    /// Bézier triangles. The control points of each come in rows of 1, 2, 3 and so on, from its first corner.
    /// The last row runs from its second corner to its third.
    TrianglePatches {
        /// 1 for three control points, 2 for six, 3 for ten.
        degree: u8,
        /// Into how many parts each side is cut.
        level: u16,
    },
    /// Bézier quads. The control points of each come in rows. It faces as the triangle of its first two points and
    /// the first of its second row does.
    QuadPatches {
        /// 1 for four control points, 2 for nine, 3 for sixteen.
        degree: u8,
        /// Into how many parts each side is cut.
        level: u16,
    },
}

impl Topology {
    /// The number of vertices or indices must be a multiple of this.
    pub fn group(self) -> usize {
        match self {
            Self::LineList | Self::TriangleStripAdjacency => 2,
            Self::TriangleList => 3,
            Self::LineListAdjacency => 4,
            Self::TriangleListAdjacency => 6,
            Self::TrianglePatches { degree, .. } => (usize::from(degree) + 1) * (usize::from(degree) + 2) / 2,
            Self::QuadPatches { degree, .. } => (usize::from(degree) + 1).pow(2),
            _ => 1,
        }
    }

    /// What it draws.
    pub fn primitive(self) -> Primitive {
        match self {
            Self::PointList => Primitive::Point,
            Self::LineList | Self::LineStrip | Self::LineLoop => Primitive::Line,
            Self::LineListAdjacency | Self::LineStripAdjacency => Primitive::Line,
            _ => Primitive::Triangle,
        }
    }

    pub(super) fn is_chain(self) -> bool {
        use Topology::*;
        matches!(self, LineStrip | LineLoop | TriangleStrip | TriangleFan | LineStripAdjacency | TriangleStripAdjacency)
    }

    /// Adds the primitives of one unbroken run of vertices.
    pub(super) fn assemble(self, run: &[u32], corners: &mut Vec<[u32; 3]>) {
        let line = |pair: &[u32]| [pair[0], pair[1], pair[0]];
        let turned = |[a, b, c]: [u32; 3], number: usize| if number.is_multiple_of(2) { [a, b, c] } else { [a, c, b] };
        match self {
            Self::PointList => corners.extend(run.iter().map(|&point| [point; 3])),
            Self::LineList => corners.extend(run.chunks_exact(2).map(line)),
            Self::LineStrip => corners.extend(run.windows(2).map(line)),
            Self::LineLoop => {
                corners.extend(run.windows(2).map(line));
                if let [first, _, .., last] = *run {
                    corners.push(line(&[last, first]));
                }
            }
            Self::TriangleList => corners.extend_from_slice(run.as_chunks().0),
            Self::TriangleStrip => corners.extend(run.array_windows().zip(0..).map(|(&it, number)| turned(it, number))),
            Self::TriangleFan => corners.extend(run.windows(2).skip(1).map(|pair| [pair[0], pair[1], run[0]])),
            Self::LineListAdjacency => corners.extend(run.chunks_exact(4).map(|four| line(&four[1..]))),
            Self::LineStripAdjacency => corners.extend(run.windows(4).map(|four| line(&four[1..]))),
            Self::TriangleListAdjacency => corners.extend(run.chunks_exact(6).map(|six| [six[0], six[2], six[4]])),
            Self::TriangleStripAdjacency => {
                let triangles = run.windows(6).step_by(2).map(|six| [six[0], six[2], six[4]]);
                corners.extend(triangles.zip(0..).map(|(triangle, number)| turned(triangle, number)));
            }
            // They are tessellated into another mesh.
            Self::TrianglePatches { .. } | Self::QuadPatches { .. } => {}
        }
    }
}

/// The numbers of the vertices to join.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Indices {
    /// All vertices, in order.
    #[default]
    None,
    /// 16 bits each.
    U16(Vec<u16>),
    /// 32 bits each.
    U32(Vec<u32>),
}

macro_rules! indices_from {
    ($($number:ty => $variant:ident),*) => {$(
        impl From<Vec<$number>> for Indices {
            fn from(numbers: Vec<$number>) -> Self {
                Self::$variant(numbers)
            }
        }

        impl From<&[$number]> for Indices {
            fn from(numbers: &[$number]) -> Self {
                Self::$variant(numbers.into())
            }
        }
    )*};
}
indices_from!(u16 => U16, u32 => U32);

impl<const N: usize> From<[u32; N]> for Indices {
    fn from(numbers: [u32; N]) -> Self {
        Self::U32(numbers.into())
    }
}

impl Indices {
    /// All of them in 32 bits, and the one that cuts a strip.
    pub(super) fn widened(&self, vertices: usize) -> (std::borrow::Cow<'_, [u32]>, u32) {
        match self {
            Self::None => ((0..vertices as u32).collect(), u32::MAX),
            Self::U16(numbers) => (numbers.iter().map(|&number| u32::from(number)).collect(), u16::MAX.into()),
            Self::U32(numbers) => (numbers.into(), u32::MAX),
        }
    }
}

/// The three things that devices draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    /// A square round its first corner.
    Point,
    /// From its first corner to its second. As a side of a wireframe, it faces as all three do. Otherwise the third
    /// is the first again.
    Line,
    /// All three corners.
    Triangle,
}

/// A mesh's indices once strips and the like are taken apart. They never change.
#[derive(Debug)]
pub struct Primitives {
    /// What each is.
    pub kind: Primitive,
    /// The numbers of the vertices of each. All are in range.
    pub corners: Vec<[u32; 3]>,
    token: Arc<()>,
}

impl Primitives {
    pub(super) fn new(kind: Primitive, corners: Vec<[u32; 3]>) -> Self {
        Self { kind, corners, token: Arc::default() }
    }

    /// What devices cache by.
    pub fn identity(&self) -> Identity {
        Identity::of(&self.token)
    }
}
