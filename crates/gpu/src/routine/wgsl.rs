//! Writes a program back as WGSL.

use backbuffer_draw::shader::{LOG2_OF_ZERO, Op, Operand, Program, Read, Step};
use backbuffer_draw::{Filter, Wrap};
use rustc_hash::FxHashMap;

use super::{Home, Routine, variables};

/// What the written functions call, beside `common.wgsl`.
pub(crate) const HELPERS: &str =
    concat!(include_str!("../shaders/routine/numbers.wgsl"), include_str!("../shaders/routine/texels.wgsl"));

/// Guards inside more blocks are left out, as compilers limit nesting.
const DEEPEST_GUARD: usize = 16;
const PARTS: [char; 4] = ['x', 'y', 'z', 'w'];

/// The function round a program, and the expressions by which it finds what it reads.
pub(crate) struct Frame<'a> {
    /// The name and the parameters. One must be `zero: u32`, which is 0 though no compiler can tell.
    pub head: &'a str,
    /// Floats, in the order of the program's inputs.
    pub inputs: &'a [&'a str],
    /// The source's [texel](super::texture_texel).
    pub source: &'a str,
    /// The number in the table of the first texel of the [words](super::Prepared::words).
    pub first_texel: &'a str,
    /// That one of those texels, if it is nearer to hand than the table.
    pub near: &'a dyn Fn(usize) -> Option<String>,
}

struct Writer<'a> {
    routine: &'a Routine,
    program: &'a Program,
    frame: &'a Frame<'a>,
    /// The expression for each shared value.
    shared: Vec<String>,
    /// Where the tables start among the words.
    tables: usize,
    /// The registers that hold a texel, and the step whose variable has it as four bytes.
    unpacked: FxHashMap<u16, usize>,
    lines: Vec<String>,
}

impl Routine {
    /// How many texels its textures and shared values fill.
    pub fn shared_texels(&self) -> usize {
        let values = self.program.upgrade().map_or(0, |program| variables(&program).count());
        self.textures_before(self.readings.len()) + values.div_ceil(4)
    }

    fn textures_before(&self, number: usize) -> usize {
        self.readings[1..number].iter().flatten().count()
    }

    /// A function that returns the outputs as an array of words.
    pub fn function(&self, frame: &Frame) -> String {
        let program = &*self.program.upgrade().expect("the list that is being drawn holds it");
        let (shared, unpacked, lines) = Default::default();
        let tables = self.textures_before(self.readings.len()) * 4;
        let mut writer = Writer { routine: self, program, frame, shared, tables, unpacked, lines };
        writer.declare();
        writer.steps();
        let outputs: Vec<_> = program.outputs.iter().map(|register| format!("r{register}")).collect();
        let (head, array, body) = (frame.head, format!("array<u32, {}>", outputs.len()), writer.lines.join("\n"));
        format!("fn {head} -> {array} {{\n{body}\nreturn {array}({});\n}}\n", outputs.join(", "))
    }
}

impl Writer<'_> {
    fn declare(&mut self) {
        for number in 0..self.program.shared {
            let expression = if let Some(bits) = self.program.constant(number as u16) {
                // As a variable, since WGSL refuses a constant expression that overflows or is not finite.
                self.lines.push(format!("var k{number} = {bits}u;"));
                format!("k{number}")
            } else {
                self.tables += 1;
                format!("{}.{}", self.texel((self.tables - 1) / 4), PARTS[(self.tables - 1) % 4])
            };
            self.shared.push(expression);
        }
        self.lines.extend((0..self.program.registers).map(|register| format!("var r{register} = 0u;")));
        for (register, input) in self.program.inputs.iter().zip(self.frame.inputs) {
            self.lines.extend(register.map(|register| format!("r{register} = bitcast<u32>({input});")));
        }
    }

    fn texel(&self, number: usize) -> String {
        (self.frame.near)(number).unwrap_or_else(|| format!("table_texel({} + {number}u)", self.frame.first_texel))
    }

    fn word(&self, operand: Operand) -> String {
        match operand {
            Operand::Register(number) => format!("r{number}"),
            Operand::Shared(number) => self.shared[usize::from(number)].clone(),
        }
    }

    fn constant(&self, operand: Operand) -> Option<u32> {
        if let Operand::Shared(number) = operand { self.program.constant(number) } else { None }
    }

    fn steps(&mut self) {
        let mut depth = 0;
        for (number, &step) in self.program.steps.iter().enumerate() {
            // Masks are compared with `zero`: lavapipe compiles a shader again for each value of a uniform that steers it.
            let line = match step {
                Step::Compute { op, to, from } => {
                    let value = self.byte(op, from).unwrap_or_else(|| self.computed(op, from));
                    self.unpacked.remove(&to);
                    format!("r{to} = {value};")
                }
                Step::Read { read, to, at } => self.read(number, read, to, at.map(|it| self.word(it))),
                Step::Guard { mask, .. } => {
                    depth += 1;
                    if depth > DEEPEST_GUARD { continue } else { format!("if {} != zero {{", self.word(mask)) }
                }
                Step::EndGuard => {
                    depth -= 1;
                    if depth >= DEEPEST_GUARD { continue } else { "}".into() }
                }
                Step::Loop => "loop {".into(),
                Step::Repeat { mask, .. } => format!("if {} == zero {{ break; }}\n}}", self.word(mask)),
            };
            if matches!(step, Step::EndGuard | Step::Loop | Step::Repeat { .. }) {
                self.unpacked.clear();
            }
            self.lines.push(line);
        }
    }

    /// A channel of a texel that need not be packed first.
    fn byte(&self, op: Op, [word, shift, _]: [Operand; 3]) -> Option<String> {
        let (Op::Channel, Operand::Register(register)) = (op, word) else { return None };
        let (step, shift) = (self.unpacked.get(&register)?, self.constant(shift).filter(|shift| shift & !24 == 0)?);
        Some(format!("bitcast<u32>(share_of(t{step}.{}))", PARTS[shift as usize / 8]))
    }

    fn computed(&self, op: Op, from: [Operand; 3]) -> String {
        let words = from.map(|operand| self.word(operand));
        let [[x, y, z], [i, j, _]] =
            ["f32", "i32"].map(|kind| words.each_ref().map(|word| format!("bitcast<{kind}>({word})")));
        let [a, b, c] = words;
        let bits = |value: String| format!("bitcast<u32>({value})");
        let mask = |test: String| format!("select(0u, 0xffffffffu, {test})");
        // A compiler would make a plain minimum of it, which never gives a NaN.
        let may_be_nan = self.constant(from[1]).is_none_or(|bits| f32::from_bits(bits).is_nan());
        let or_second =
            |test: &str| format!("select({b}{}, {a}, {x} {test} {y})", ["", " | zero"][may_be_nan as usize]);
        match op {
            Op::Copy => a,
            Op::Select => format!("({a} & {b}) | (~{a} & {c})"),
            Op::Add => bits(format!("{x} + {y}")),
            Op::Subtract => bits(format!("{x} - {y}")),
            Op::Multiply => bits(format!("{x} * {y}")),
            Op::MultiplyAdd => bits(format!("{x} * {y} + {z}")),
            Op::Divide => bits(format!("{x} / {y}")),
            Op::Min => or_second("<"),
            Op::Max => or_second(">"),
            Op::Floor => bits(format!("floor({x})")),
            Op::Round => bits(format!("round({x})")),
            Op::Sqrt => bits(format!("sqrt({x})")),
            Op::SinTurns => bits(format!("sin_turns({x})")),
            Op::Exp2 => bits(format!("exp2(kept({x}, -127.0, 128.0))")),
            Op::Log2 => bits(format!("select({LOG2_OF_ZERO:?}f, min(log2({x}), 128.0), {x} > 0.0)")),
            Op::Atan => bits(format!("atan({x})")),
            Op::Less => mask(format!("{x} < {y}")),
            Op::AtMost => mask(format!("{x} <= {y}")),
            Op::Equal => mask(format!("{x} == {y}")),
            Op::IntAdd => format!("{a} + {b}"),
            Op::IntSubtract => format!("{a} - {b}"),
            Op::IntMultiply => format!("{a} * {b}"),
            Op::SignedDivide => format!("signed_quotient({a}, {b})"),
            Op::UnsignedDivide => format!("{a} / max({b}, 1u)"),
            Op::SignedLess => mask(format!("{i} < {j}")),
            Op::UnsignedLess => mask(format!("({a}) < ({b})")),
            Op::Same => mask(format!("{a} == {b}")),
            Op::And => format!("{a} & {b}"),
            Op::Or => format!("{a} | {b}"),
            Op::Xor => format!("{a} ^ {b}"),
            Op::ShiftLeft => format!("{a} << ({b} & 31u)"),
            Op::ShiftRight => format!("{a} >> ({b} & 31u)"),
            Op::SignedShiftRight => bits(format!("{i} >> ({b} & 31u)")),
            Op::ToSigned => bits(format!("i32(kept({x}, -2147483648.0, 2147483520.0))")),
            Op::FromSigned => bits(format!("f32({i})")),
            Op::FromUnsigned => bits(format!("f32({a})")),
            Op::Channel => bits(format!("share_of(({a} >> ({b} & 31u)) & 255u)")),
            Op::AppendChannel => format!("({c} << 8u) | byte_of({x}, {y})"),
        }
    }

    fn read(&mut self, step: usize, read: Read, to: u16, [a, b]: [String; 2]) -> String {
        self.unpacked.remove(&to);
        let number = match read {
            Read::Sample(number) | Read::Texel(number) => usize::from(number),
            Read::Table(first) => {
                let (first, table) = (usize::from(first), self.frame.first_texel);
                let (start, last) = (self.tables + first - self.program.shared, self.program.values.len() - first - 1);
                return format!("r{to} = table_word({table} * 4u + {start}u + min({a}, {last}u));");
            }
        };
        let Some(reading) = self.routine.readings[number] else { return format!("r{to} = 0xffffffffu;") };
        let texture =
            if number == 0 { self.frame.source.into() } else { self.texel(self.routine.textures_before(number)) };
        self.lines.push(format!("let d{step} = {texture};"));
        let home = match reading.home {
            Home::Spot => "spot_bytes",
            Home::Grid => "grid_bytes",
            Home::Backdrop => "backdrop_bytes",
        };
        let fetch = |at: String| format!("{home}(d{step}, {at})");
        let [u, v] = [(&a, reading.wrap[0]), (&b, reading.wrap[1])].map(|(word, wrap)| match wrap {
            Wrap::Clamp => format!("bitcast<f32>({word})"),
            Wrap::Repeat => format!("repeated(bitcast<f32>({word}))"),
            Wrap::Mirror => format!("mirrored(bitcast<f32>({word}))"),
        });
        let bytes = match (read, reading.filter) {
            (Read::Texel(_), _) => fetch(format!("kept_inside(d{step}, bitcast<vec2i>(vec2u({a}, {b})))")),
            (_, Filter::Nearest) => fetch(format!("nearest(d{step}, {u}, {v})")),
            _ => {
                let [across, down] = reading.wrap.map(|wrap| wrap == Wrap::Repeat);
                self.lines.push(format!("let n{step} = neighbours(d{step}, {u}, {v}, vec2({across}, {down}));"));
                let corners = ["xy", "xw", "zy", "zw"].map(|corner| fetch(format!("n{step}.sides.{corner}")));
                format!("filtered({}, n{step}.weight)", corners.join(", "))
            }
        };
        self.unpacked.insert(to, step);
        format!("let t{step} = {bytes};\nr{to} = packed_bytes(t{step});")
    }
}
