//! One function of a shader, compiled: what the CPU runs, and what a card's shader is written from.
//!
//! All branches have become masks, and all work that is the same for every pixel has moved to the setup.

use super::Op;

/// Where a step finds a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// A register, which has a word for each pixel or vertex.
    Register(u16),
    /// One of the [`Program::shared`] values.
    Shared(u16),
}

/// What a [`Step::Read`] reads. Texels are premultiplied and packed, as in [`Pixels`](crate::Pixels).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Read {
    /// The texture of this number, at two floats from 0 to 1, by `Texels::sample`.
    Sample(u8),
    /// Its texel at two signed numbers, which are kept inside it.
    Texel(u8),
    /// The value of this number, plus the first operand.
    Table(u16),
}

/// One step of a [`Program`]. The steps that open and close nest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "`to` is a register")]
pub enum Step {
    Compute {
        op: Op,
        to: u16,
        from: [Operand; 3],
    },
    Read {
        read: Read,
        to: u16,
        at: [Operand; 2],
    },
    /// What comes before the step `end` matters only where `mask` is true, and may be left out elsewhere.
    Guard {
        mask: Operand,
        end: u32,
    },
    EndGuard,
    Loop,
    /// Goes back to the step `start` while `mask` is true. Going back where it is false changes nothing that matters.
    Repeat {
        mask: Operand,
        start: u32,
    },
}

/// A step of the setup, which adds one word to those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Setup {
    /// These bits.
    Constant(u32),
    /// The draw's word of this number: see [`Compiled`](super::Compiled).
    Uniform(u32),
    /// An operation on earlier words of the setup.
    Compute(Op, [u32; 3]),
}

/// A compiled function. [`input`] and [`output`] number what it takes and gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Program {
    /// What is worked out once for each draw.
    pub setup: Vec<Setup>,
    /// The words of the setup that a draw carries as its values.
    pub values: Vec<u32>,
    /// How many of the values, from the first, are [`Operand::Shared`]. The rest are tables.
    pub shared: usize,
    /// What is worked out for each pixel or vertex.
    pub steps: Vec<Step>,
    /// How many registers the steps use. All start with any bits.
    pub registers: usize,
    /// The register that each input must be put in first, if it is read.
    pub inputs: Vec<Option<u16>>,
    /// The register that holds each output afterwards.
    pub outputs: Vec<u16>,
    /// Whether [`output::DISCARDS`] can be true.
    pub may_discard: bool,
}

/// The first number of each input of a [`Program`]. All are floats.
pub mod input {
    /// Two: the texture coordinates.
    pub const UV: usize = 0;
    /// Four, from 0 to 1: a sprite's premultiplied tint, a vertex's colour, or for a mesh's pixel their product
    /// with the mesh's tint, as it is interpolated for pixels that are lit.
    pub const COLOR: usize = 2;
    /// Three: of a vertex in its mesh, or of a mesh's pixel in eye space.
    pub const POSITION: usize = 6;
    /// Three, in the same space. A pixel's may have any length.
    pub const NORMAL: usize = 9;
    /// Four: what the vertex function passed on to a pixel.
    pub const PASSED: usize = 12;
    /// Two: the centre of a pixel in its target.
    pub const PIXEL: usize = 16;
    /// How many there are.
    pub const COUNT: usize = 18;
}

/// The number of each output of a pixel's [`Program`]. A vertex's are numbered as its [`input`]s, up to `PASSED`.
pub mod output {
    /// The premultiplied colour, packed.
    pub const COLOR: usize = 0;
    /// True if the pixel is left alone.
    pub const DISCARDS: usize = 1;
}

impl Program {
    /// The bits of the shared value of this number, if they are the same in every draw.
    pub fn constant(&self, number: u16) -> Option<u32> {
        if let Setup::Constant(bits) = self.setup[self.values[usize::from(number)] as usize] {
            Some(bits)
        } else {
            None
        }
    }

    /// Runs the setup.
    pub(crate) fn values_for(&self, uniforms: &[u32]) -> Vec<u32> {
        let mut words: Vec<u32> = Vec::with_capacity(self.setup.len());
        for &step in &self.setup {
            words.push(match step {
                Setup::Constant(bits) => bits,
                Setup::Uniform(number) => uniforms[number as usize],
                Setup::Compute(op, [a, b, c]) => op.apply(words[a as usize], words[b as usize], words[c as usize]),
            });
        }
        self.values.iter().map(|&word| words[word as usize]).collect()
    }
}
