//! Operators and conversions.

use backbuffer_draw::shader::Op;
use naga::{BinaryOperator as Binary, ScalarKind, TypeInner, UnaryOperator};

use super::Lowering;
use super::expressions::Operand;
use super::math::{SIGN, dot, truncated};
use crate::graph::{Graph, Value, ZERO};

pub(super) fn kind_of(inner: &TypeInner) -> ScalarKind {
    inner.scalar_kind().expect("naga has checked that it holds numbers")
}

impl Lowering<'_> {
    pub(super) fn unary(&mut self, op: UnaryOperator, (words, inner): Operand) -> Vec<Value> {
        let apply = |word| match (op, kind_of(inner)) {
            (UnaryOperator::Negate, ScalarKind::Float) => self.graph.with_word(Op::Xor, word, SIGN),
            (UnaryOperator::Negate, _) => self.graph.binary(Op::IntSubtract, ZERO, word),
            _ => self.graph.not(word),
        };
        words.into_iter().map(apply).collect()
    }

    pub(super) fn binary(
        &mut self,
        op: Binary,
        (left, left_type): Operand,
        (right, right_type): Operand,
    ) -> Vec<Value> {
        let graph = &mut self.graph;
        match (op, left_type, right_type) {
            (
                Binary::Multiply,
                &TypeInner::Matrix { columns, rows, .. },
                TypeInner::Matrix { .. } | TypeInner::Vector { .. },
            ) => {
                let row = |row: usize| left[row..].iter().step_by(rows as usize).copied().collect::<Vec<_>>();
                let pairs =
                    right.chunks(columns as usize).flat_map(|column| (0..rows as usize).map(move |it| (it, column)));
                pairs.map(|(number, column)| dot(graph, ScalarKind::Float, &row(number), column)).collect()
            }
            (Binary::Multiply, TypeInner::Vector { .. }, TypeInner::Matrix { .. }) => {
                right.chunks(left.len()).map(|column| dot(graph, ScalarKind::Float, &left, column)).collect()
            }
            _ => {
                let pairs = left.iter().cycle().zip(right.iter().cycle()).take(left.len().max(right.len()));
                pairs.map(|(&a, &b)| binary(graph, op, kind_of(left_type), a, b)).collect()
            }
        }
    }

    pub(super) fn convert(&mut self, (words, inner): Operand, to: ScalarKind) -> Vec<Value> {
        use ScalarKind::{Bool, Float, Sint, Uint};
        let graph = &mut self.graph;
        let convert = |word| match (kind_of(inner), to) {
            (Bool, Float) => graph.with_float(Op::And, word, 1.0),
            (Bool, Sint | Uint) => graph.with_word(Op::And, word, 1),
            (from @ (Float | Sint | Uint), Bool) => binary(graph, Binary::NotEqual, from, word, ZERO),
            (Sint, Float) => graph.unary(Op::FromSigned, word),
            (Uint, Float) => graph.unary(Op::FromUnsigned, word),
            (Float, Sint) => graph.unary(Op::ToSigned, word),
            (Float, Uint) => {
                // The part from 2³¹ up is converted by itself.
                let (half, positive) = (graph.float(2_147_483_648.0), graph.binary(Op::Max, word, ZERO));
                let parts = [positive, graph.binary(Op::Subtract, positive, half)];
                let [low, high] = parts.map(|part| graph.unary(Op::ToSigned, part));
                let (is_small, high) = (graph.binary(Op::Less, positive, half), graph.with_word(Op::Or, high, SIGN));
                graph.select(is_small, low, high)
            }
            _ => word,
        };
        words.into_iter().map(convert).collect()
    }
}

/// An operator on two words of one kind.
pub(super) fn binary(graph: &mut Graph, op: Binary, kind: ScalarKind, a: Value, b: Value) -> Value {
    let pick = |float, signed, unsigned| match kind {
        ScalarKind::Float => float,
        ScalarKind::Sint => signed,
        _ => unsigned,
    };
    let (is_float, less) = (kind == ScalarKind::Float, pick(Op::Less, Op::SignedLess, Op::UnsignedLess));
    let plain = match op {
        Binary::Add => pick(Op::Add, Op::IntAdd, Op::IntAdd),
        Binary::Subtract => pick(Op::Subtract, Op::IntSubtract, Op::IntSubtract),
        Binary::Multiply => pick(Op::Multiply, Op::IntMultiply, Op::IntMultiply),
        Binary::Divide => pick(Op::Divide, Op::SignedDivide, Op::UnsignedDivide),
        Binary::Equal => pick(Op::Equal, Op::Same, Op::Same),
        Binary::Less => less,
        Binary::LessEqual if is_float => Op::AtMost,
        Binary::And | Binary::LogicalAnd => Op::And,
        Binary::InclusiveOr | Binary::LogicalOr => Op::Or,
        Binary::ExclusiveOr => Op::Xor,
        Binary::ShiftLeft => Op::ShiftLeft,
        Binary::ShiftRight => pick(Op::ShiftRight, Op::SignedShiftRight, Op::ShiftRight),
        Binary::Greater => return graph.binary(less, b, a),
        Binary::GreaterEqual => return binary(graph, Binary::LessEqual, kind, b, a),
        Binary::NotEqual | Binary::LessEqual => {
            let opposite =
                binary(graph, if op == Binary::NotEqual { Binary::Equal } else { Binary::Greater }, kind, a, b);
            return graph.not(opposite);
        }
        Binary::Modulo => {
            let quotient = binary(graph, Binary::Divide, kind, a, b);
            let quotient = if is_float { truncated(graph, quotient) } else { quotient };
            let taken = binary(graph, Binary::Multiply, kind, quotient, b);
            let (rest, by_zero) = (binary(graph, Binary::Subtract, kind, a, taken), graph.binary(Op::Same, b, ZERO));
            return if is_float { rest } else { graph.select(by_zero, ZERO, rest) };
        }
    };
    graph.binary(plain, a, b)
}
