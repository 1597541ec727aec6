//! WGSL's numeric built-ins, from the few operations that programs have.

use std::f32::consts::{FRAC_PI_2, LN_2, LOG2_E, PI, TAU};

use backbuffer_draw::shader::Op;
use naga::{BinaryOperator as Binary, MathFunction as Math, ScalarKind, TypeInner};

use super::expressions::Operand;
use super::operators::{binary, kind_of};
use crate::graph::{Graph, TRUE, Value, ZERO};

pub const SIGN: u32 = 1 << 31;

/// Nested operations as one expression: `calculate!(graph, Add(Multiply(x, x), 1.0))`. An `f32` is a float, and a
/// `u32` is bits.
macro_rules! calculate {
    ($graph:ident, $op:ident($($operand:tt $(($($inner:tt)*))?),+)) => {{
        let given = [$(calculate!($graph, $operand $(($($inner)*))?)),+];
        $graph.compute(Op::$op, [0, 1, 2].map(|number| given.get(number).copied().unwrap_or(ZERO)))
    }};
    ($graph:ident, $leaf:expr) => {
        Leaf::value($leaf, $graph)
    };
}

trait Leaf {
    fn value(self, graph: &mut Graph) -> Value;
}

impl Leaf for Value {
    fn value(self, _: &mut Graph) -> Value {
        self
    }
}

impl Leaf for f32 {
    fn value(self, graph: &mut Graph) -> Value {
        graph.float(self)
    }
}

impl Leaf for u32 {
    fn value(self, graph: &mut Graph) -> Value {
        graph.word(self)
    }
}

pub fn dot(graph: &mut Graph, kind: ScalarKind, a: &[Value], b: &[Value]) -> Value {
    a.iter().zip(b).fold(ZERO, |sum, (&a, &b)| {
        let product = binary(graph, Binary::Multiply, kind, a, b);
        binary(graph, Binary::Add, kind, sum, product)
    })
}

pub fn truncated(graph: &mut Graph, x: Value) -> Value {
    calculate!(graph, Or(Floor(And(x, { !SIGN })), And(x, SIGN)))
}

/// `None` for a function that is not supported.
pub fn apply(g: &mut Graph, function: Math, arguments: &[Operand]) -> Option<Vec<Value>> {
    let argument = |number: usize| arguments.get(number).map_or(&[ZERO][..], |argument| &argument.0);
    let (a, b, c, kind) = (argument(0), argument(1), argument(2), kind_of(arguments[0].1));
    let each = |g: &mut Graph, work: &dyn Fn(&mut Graph, [Value; 4]) -> Option<Value>| -> Option<Vec<_>> {
        let part = |place: usize| [0, 1, 2, 3].map(|number| argument(number)[place % argument(number).len()]);
        (0..a.len()).map(|place| work(g, part(place))).collect()
    };
    match function {
        Math::Dot => Some(vec![dot(g, kind, a, b)]),
        Math::Length => Some(vec![length(g, a)]),
        Math::Distance => {
            each(g, &|g, [x, y, ..]| Some(g.binary(Op::Subtract, x, y))).map(|apart| vec![length(g, &apart)])
        }
        Math::Normalize => {
            let length = length(g, a);
            each(g, &|g, [x, ..]| Some(calculate!(g, Multiply(x, Divide(1.0, length)))))
        }
        Math::Cross => Some([[1, 2], [2, 0], [0, 1]].map(|[i, j]| determinant(g, &[a[i], a[j], b[i], b[j]], 2)).into()),
        Math::FaceForward => {
            let facing = dot(g, kind, b, c);
            each(g, &|g, [x, ..]| Some(calculate!(g, Select(Less(facing, 0.0), x, Xor(x, SIGN)))))
        }
        Math::Reflect => {
            let along = dot(g, kind, a, b);
            each(g, &|g, [x, normal, ..]| Some(calculate!(g, Subtract(x, Multiply(Multiply(along, 2.0), normal)))))
        }
        Math::Refract => {
            let (along, ratio) = (dot(g, kind, a, b), c[0]);
            let k =
                calculate!(g, Subtract(1.0, Multiply(Multiply(ratio, ratio), Subtract(1.0, Multiply(along, along)))));
            let bend = calculate!(g, Add(Multiply(ratio, along), Sqrt(Max(k, 0.0))));
            each(g, &|g, [x, normal, ..]| {
                Some(calculate!(g, And(AtMost(0.0, k), Subtract(Multiply(ratio, x), Multiply(bend, normal)))))
            })
        }
        Math::Transpose | Math::Determinant => {
            let &TypeInner::Matrix { rows, .. } = arguments[0].1 else { return None };
            let transposed = (0..rows as usize).flat_map(|row| a[row..].iter().step_by(rows as usize).copied());
            Some(if function == Math::Transpose {
                transposed.collect()
            } else {
                vec![determinant(g, a, rows as usize)]
            })
        }
        Math::Modf => {
            let fractions = each(g, &|g, [x, ..]| Some(truncated(g, x)).map(|whole| g.binary(Op::Subtract, x, whole)))?;
            Some([fractions, each(g, &|g, [x, ..]| Some(truncated(g, x)))?].concat())
        }
        Math::Frexp => {
            let exponent = |g: &mut Graph, x| calculate!(g, And(x, 0x7f80_0000_u32));
            let unless_zero = |g: &mut Graph, x, value| {
                Some(exponent(g, x)).map(|bits| calculate!(g, And(UnsignedLess(ZERO, bits), value)))
            };
            let fraction = |g: &mut Graph, x| calculate!(g, Or(And(x, 0x807f_ffff_u32), 0.5));
            let power = |g: &mut Graph, x| calculate!(g, IntSubtract(ShiftRight({ exponent(g, x) }, 23_u32), 126_u32));
            let parts = [&fraction as &dyn Fn(&mut Graph, Value) -> Value, &power];
            let parts =
                parts.map(|part| each(g, &|g, [x, ..]| Some(part(g, x)).and_then(|value| unless_zero(g, x, value))));
            Some(parts.into_iter().collect::<Option<Vec<_>>>()?.concat())
        }
        Math::Pack4x8unorm => {
            Some(vec![a.iter().rev().fold(ZERO, |packed, &x| calculate!(g, AppendChannel(x, 1.0, packed)))])
        }
        Math::Unpack4x8unorm => Some([0, 8, 16, 24].map(|bit| g.with_word(Op::Channel, a[0], bit)).into()),
        _ if kind == ScalarKind::Float => each(g, &|g, parts| of_floats(g, function, parts)),
        _ => each(g, &|g, parts| of_integers(g, function, kind, parts)),
    }
}

fn length(g: &mut Graph, vector: &[Value]) -> Value {
    let square = dot(g, ScalarKind::Float, vector, vector);
    g.unary(Op::Sqrt, square)
}

fn determinant(g: &mut Graph, matrix: &[Value], side: usize) -> Value {
    let Some(rest) = matrix.get(side..).filter(|_| side > 1) else { return matrix[0] };
    (0..side).fold(ZERO, |sum, row| {
        let minor: Vec<_> = rest.iter().zip(0..).filter(|it| it.1 % side != row).map(|it| *it.0).collect();
        let term = calculate!(g, Multiply({ matrix[row] }, { determinant(g, &minor, side - 1) }));
        g.binary(if row % 2 == 0 { Op::Add } else { Op::Subtract }, sum, term)
    })
}

fn of_floats(g: &mut Graph, function: Math, [x, y, z, _]: [Value; 4]) -> Option<Value> {
    let call = |g: &mut Graph, function, x, y| of_floats(g, function, [x, y, ZERO, ZERO]).unwrap_or(ZERO);
    let other_side = |g: &mut Graph| calculate!(g, Sqrt(Multiply(Subtract(1.0, x), Add(1.0, x))));
    Some(match function {
        Math::Abs => calculate!(g, And(x, { !SIGN })),
        Math::Min => calculate!(g, Min(x, y)),
        Math::Max => calculate!(g, Max(x, y)),
        Math::Clamp => calculate!(g, Min(Max(x, y), z)),
        Math::Saturate => calculate!(g, Min(Max(x, 0.0), 1.0)),
        Math::Sign => calculate!(g, Or(And(Less(0.0, x), 1.0), And(Less(x, 0.0), { -1.0 }))),
        Math::Floor => calculate!(g, Floor(x)),
        Math::Ceil => calculate!(g, Xor(Floor(Xor(x, SIGN)), SIGN)),
        Math::Round => calculate!(g, Round(x)),
        Math::Trunc => truncated(g, x),
        Math::Fract => calculate!(g, Subtract(x, Floor(x))),
        Math::Fma => calculate!(g, Add(Multiply(x, y), z)),
        Math::Mix => calculate!(g, Add(Multiply(Subtract(y, x), z), x)),
        Math::Step => calculate!(g, And(AtMost(x, y), 1.0)),
        Math::SmoothStep => {
            let t = calculate!(g, Min(Max(Multiply(Subtract(z, x), Divide(1.0, Subtract(y, x))), 0.0), 1.0));
            calculate!(g, Multiply(Multiply(t, t), Add(Multiply(t, { -2.0 }), 3.0)))
        }
        Math::Sqrt => calculate!(g, Sqrt(x)),
        Math::InverseSqrt => calculate!(g, Divide(1.0, Sqrt(x))),
        Math::Radians => calculate!(g, Multiply(x, { PI / 180.0 })),
        Math::Degrees => calculate!(g, Multiply(x, { 180.0 / PI })),
        Math::Sin => calculate!(g, SinTurns(Multiply(x, { 1.0 / TAU }))),
        Math::Cos => calculate!(g, SinTurns(Add(Multiply(x, { 1.0 / TAU }), 0.25))),
        Math::Tan => calculate!(g, Divide({ call(g, Math::Sin, x, y) }, { call(g, Math::Cos, x, y) })),
        Math::Atan => calculate!(g, Atan(x)),
        Math::Atan2 => {
            // Cards need not give infinity for a division by zero.
            let [rise, run] = [x, y].map(|part| calculate!(g, And(part, { !SIGN })));
            let angle = calculate!(g, Atan(Divide(Min(rise, run), Max(Max(rise, run), 1e-37))));
            let angle = calculate!(g, Select(Less(run, rise), Subtract(FRAC_PI_2, angle), angle));
            calculate!(g, Xor(Select(Less(y, 0.0), Subtract(PI, angle), angle), And(Less(x, 0.0), SIGN)))
        }
        Math::Asin => Some(other_side(g)).map(|run| call(g, Math::Atan2, x, run))?,
        Math::Acos => Some(other_side(g)).map(|rise| call(g, Math::Atan2, rise, x))?,
        Math::Exp2 => calculate!(g, Exp2(x)),
        Math::Exp => calculate!(g, Exp2(Multiply(x, LOG2_E))),
        Math::Log2 => calculate!(g, Log2(x)),
        Math::Log => calculate!(g, Multiply(Log2(x), LN_2)),
        Math::Pow if g.constant(y) == Some(2.0_f32.to_bits()) => calculate!(g, Multiply(x, x)),
        Math::Pow => calculate!(g, Exp2(Multiply(Log2(x), y))),
        Math::Ldexp => calculate!(g, Multiply(x, Exp2(FromSigned(y)))),
        Math::Sinh | Math::Cosh => {
            let [up, down] = [LOG2_E, -LOG2_E].map(|factor| calculate!(g, Exp2(Multiply(x, factor))));
            calculate!(
                g,
                Multiply({ g.binary(if function == Math::Sinh { Op::Subtract } else { Op::Add }, up, down) }, 0.5)
            )
        }
        Math::Tanh => {
            calculate!(g, Subtract(1.0, Divide(2.0, Add(Exp2(Multiply(Min(x, 20.0), { 2.0 * LOG2_E })), 1.0))))
        }
        Math::Asinh => calculate!(
            g,
            Xor(Multiply(Log2(Add(And(x, { !SIGN }), Sqrt(Add(Multiply(x, x), 1.0)))), LN_2), And(x, SIGN))
        ),
        Math::Acosh => calculate!(g, Multiply(Log2(Add(x, Sqrt(Subtract(Multiply(x, x), 1.0)))), LN_2)),
        Math::Atanh => calculate!(g, Multiply(Log2(Divide(Add(1.0, x), Subtract(1.0, x))), { LN_2 / 2.0 })),
        _ => return None,
    })
}

fn of_integers(g: &mut Graph, function: Math, kind: ScalarKind, [a, b, c, d]: [Value; 4]) -> Option<Value> {
    let is_signed = kind == ScalarKind::Sint;
    let call = |g: &mut Graph, function, a, b| of_integers(g, function, kind, [a, b, ZERO, ZERO]).unwrap_or(ZERO);
    let less = |g: &mut Graph, a, b| binary(g, Binary::Less, kind, a, b);
    // All ones from the highest one down.
    let smeared =
        |g: &mut Graph, a| [1_u32, 2, 4, 8, 16].into_iter().fold(a, |a, by| calculate!(g, Or(a, ShiftRight(a, by))));
    let low_ones = |g: &mut Graph, count| {
        calculate!(g, Select(UnsignedLess(count, 32_u32), IntSubtract(ShiftLeft(1_u32, count), 1_u32), TRUE))
    };
    let field = |g: &mut Graph, offset, count| {
        let offset = g.within(offset, 33);
        (
            offset,
            calculate!(
                g,
                And({ low_ones(g, count) }, {
                    Some(calculate!(g, IntSubtract(32_u32, offset))).map_or(ZERO, |room| low_ones(g, room))
                })
            ),
        )
    };
    Some(match function {
        Math::Abs if is_signed => calculate!(g, Select(SignedLess(a, ZERO), IntSubtract(ZERO, a), a)),
        Math::Abs => a,
        Math::Min => calculate!(g, Select({ less(g, a, b) }, a, b)),
        Math::Max => calculate!(g, Select({ less(g, a, b) }, b, a)),
        Math::Clamp => Some(call(g, Math::Max, a, b)).map(|raised| call(g, Math::Min, raised, c))?,
        Math::Sign => calculate!(g, IntSubtract(SignedLess(a, ZERO), SignedLess(ZERO, a))),
        Math::CountOneBits => {
            let pairs = calculate!(g, IntSubtract(a, And(ShiftRight(a, 1_u32), 0x5555_5555_u32)));
            let fours =
                calculate!(g, IntAdd(And(pairs, 0x3333_3333_u32), And(ShiftRight(pairs, 2_u32), 0x3333_3333_u32)));
            calculate!(
                g,
                ShiftRight(
                    IntMultiply(And(IntAdd(fours, ShiftRight(fours, 4_u32)), 0x0f0f_0f0f_u32), 0x0101_0101_u32),
                    24_u32
                )
            )
        }
        Math::CountLeadingZeros => {
            Some(calculate!(g, Xor({ smeared(g, a) }, TRUE))).map(|zeros| call(g, Math::CountOneBits, zeros, b))?
        }
        Math::CountTrailingZeros => Some(calculate!(g, And(Xor(a, TRUE), IntSubtract(a, 1_u32))))
            .map(|zeros| call(g, Math::CountOneBits, zeros, b))?,
        Math::FirstTrailingBit => calculate!(g, Or({ call(g, Math::CountTrailingZeros, a, b) }, Same(a, ZERO))),
        Math::FirstLeadingBit => {
            let unlike_sign = if is_signed { calculate!(g, Xor(a, SignedLess(a, ZERO))) } else { a };
            calculate!(g, IntSubtract(31_u32, { call(g, Math::CountLeadingZeros, unlike_sign, b) }))
        }
        Math::ReverseBits => [1_u32, 2, 4, 8, 16].into_iter().fold(a, |a, by| {
            let low = u32::MAX / ((1 << by) + 1);
            calculate!(g, Or(And(ShiftRight(a, by), low), ShiftLeft(And(a, low), by)))
        }),
        Math::ExtractBits => {
            let (offset, mask) = field(g, b, c);
            let bits = calculate!(g, And(ShiftRight(a, offset), mask));
            let sign = if is_signed { calculate!(g, Xor(mask, ShiftRight(mask, 1_u32))) } else { ZERO };
            calculate!(g, IntSubtract(Xor(bits, sign), sign))
        }
        Math::InsertBits => {
            let (offset, mask) = field(g, c, d);
            calculate!(g, Xor(a, And(Xor(a, ShiftLeft(b, offset)), ShiftLeft(mask, offset))))
        }
        _ => return None,
    })
}
