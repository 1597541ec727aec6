//! Runs a program on many pixels or vertices at once.
//!
//! Each step is one short loop over arrays, which the compiler turns into the vectors of its caller's instruction set.

use super::op::ForOp;
use super::texels::gather;
use super::{Op, Operand, Program, Read, Step, Texels};
use bytemuck::{Pod, Zeroable};

/// The widest vector of any processor.
pub(super) const LANES: usize = 16;
/// Enough that choosing a step costs little beside doing it, and few enough that registers stay in the first cache.
const CHUNKS: usize = 16;

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Chunk(pub [u32; LANES]);

/// The registers of one thread.
#[derive(Debug, Default)]
pub struct Machine {
    /// A chunk for each shared value, and then the registers.
    memory: Vec<Chunk>,
    values: Vec<u32>,
    shared: usize,
}

/// The chunks of an operand. A shared value has a stride of zero.
#[derive(Clone, Copy)]
struct Row {
    first: usize,
    stride: usize,
}

impl Machine {
    /// The most pixels or vertices in one run.
    pub const BATCH: usize = CHUNKS * LANES;

    /// Gets ready to run `program` with a draw's values.
    #[inline(always)]
    pub fn load(&mut self, program: &Program, values: &[u32]) {
        self.memory.resize(self.memory.len().max(program.shared + program.registers * CHUNKS), Chunk::default());
        for (chunk, &value) in self.memory.iter_mut().zip(&values[..program.shared]) {
            *chunk = Chunk([value; LANES]);
        }
        self.shared = program.shared;
        self.values.clear();
        self.values.extend_from_slice(values);
    }

    /// Where the [input](super::input) of this number goes, if the program reads it. A run may overwrite it.
    #[inline(always)]
    pub fn input(&mut self, program: &Program, number: usize) -> Option<&mut [f32]> {
        let first = self.row(Operand::Register(program.inputs[number]?)).first;
        Some(bytemuck::cast_slice_mut(&mut self.memory[first..first + CHUNKS]))
    }

    /// The bits of the [output](super::output) of this number.
    #[inline(always)]
    pub fn output(&self, program: &Program, number: usize) -> &[u32] {
        let first = self.row(Operand::Register(program.outputs[number])).first;
        bytemuck::cast_slice(&self.memory[first..first + CHUNKS])
    }

    /// Runs the loaded program on the first `count` inputs. Texture 0 is the source.
    #[inline(always)]
    pub fn run(&mut self, program: &Program, count: usize, textures: &[Texels]) {
        let (chunks, mut next) = (count.div_ceil(LANES).clamp(1, CHUNKS), 0);
        while let Some(&step) = program.steps.get(next) {
            next += 1;
            match step {
                Step::Compute { op, to, from: [a, b, c] } => {
                    let rows = [self.row(Operand::Register(to)), self.row(a), self.row(b), self.row(c)];
                    op.specialise(Computation { memory: &mut self.memory, rows, chunks });
                }
                Step::Read { read, to, at: [x, y] } => {
                    let (to, x, y) = (self.row(Operand::Register(to)), self.row(x), self.row(y));
                    let texture = match read {
                        Read::Sample(number) | Read::Texel(number) => textures.get(usize::from(number)),
                        Read::Table(_) => None,
                    };
                    let texture = *texture.unwrap_or(&Texels::WHITE);
                    for chunk in 0..chunks {
                        let (x, y) = (&self.memory[x.at(chunk)], &self.memory[y.at(chunk)]);
                        self.memory[to.at(chunk)] = match read {
                            Read::Sample(_) => texture.sample(x, y),
                            Read::Texel(_) => texture.texel(x, y),
                            Read::Table(first) => gather(&self.values[first.into()..], x),
                        };
                    }
                }
                Step::Guard { mask, end } if !self.any(mask, count) => next = end as usize,
                Step::Repeat { mask, start } if self.any(mask, count) => next = start as usize,
                Step::Guard { .. } | Step::EndGuard | Step::Loop | Step::Repeat { .. } => {}
            }
        }
    }

    /// The same, with the instructions that every processor has.
    #[inline(never)]
    pub fn run_plainly(&mut self, program: &Program, count: usize, textures: &[Texels]) {
        self.run(program, count, textures);
    }

    #[inline(always)]
    fn any(&self, mask: Operand, count: usize) -> bool {
        let Row { first, stride } = self.row(mask);
        let words: &[u32] = bytemuck::cast_slice(&self.memory[first..]);
        let mut any = 0;
        for word in &words[..if stride == 0 { 1 } else { count.min(Self::BATCH) }] {
            any |= word;
        }
        any != 0
    }

    #[inline(always)]
    fn row(&self, operand: Operand) -> Row {
        match operand {
            Operand::Register(number) => Row { first: self.shared + usize::from(number) * CHUNKS, stride: 1 },
            Operand::Shared(number) => Row { first: number.into(), stride: 0 },
        }
    }
}

impl Row {
    #[inline(always)]
    fn at(self, chunk: usize) -> usize {
        self.first + chunk * self.stride
    }
}

struct Computation<'a> {
    memory: &'a mut [Chunk],
    /// The result's, and the operands'.
    rows: [Row; 4],
    chunks: usize,
}

impl ForOp for Computation<'_> {
    #[inline(always)]
    #[expect(unsafe_code, reason = "checks for each chunk would take as long as the arithmetic")]
    fn run(self, op: Op) {
        let Self { memory, rows: [to, a, b, c], chunks } = self;
        assert!(to.at(chunks - 1).max(a.at(chunks - 1)).max(b.at(chunks - 1)).max(c.at(chunks - 1)) < memory.len());
        // Knowing that a stride is 0 or 1, the compiler would choose between them for each chunk instead of adding.
        let strides = std::hint::black_box([a.stride, b.stride, c.stride]);
        let (memory, mut from) = (memory.as_mut_ptr(), [a.first, b.first, c.first]);
        for to in to.first..to.first + chunks {
            // SAFETY: the last chunk of each row was checked above.
            let [a, b, c] = unsafe { [*memory.add(from[0]), *memory.add(from[1]), *memory.add(from[2])] };
            let mut result = Chunk::default();
            for lane in 0..LANES {
                result.0[lane] = op.apply(a.0[lane], b.0[lane], c.0[lane]);
            }
            // SAFETY: as above, and a result is a register.
            unsafe { *memory.add(to) = result };
            from =
                [from[0].wrapping_add(strides[0]), from[1].wrapping_add(strides[1]), from[2].wrapping_add(strides[2])];
        }
    }
}
