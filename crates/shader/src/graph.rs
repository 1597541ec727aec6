//! The values of a function as it is being compiled. Asking for one folds constants and reuses what is there.

use backbuffer_draw::shader::{Op, Read};
use rustc_hash::FxHashMap;

/// One word, by its number in the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(pub u32);

/// Also false.
pub const ZERO: Value = Value(0);
pub const TRUE: Value = Value(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Constant(u32),
    Uniform(u32),
    Input(usize),
    Compute(Op, [Value; 3]),
    /// A table's number here is its place in [`Graph::tables`].
    Read(Read, [Value; 2]),
    /// What a loop changes, with its first value.
    Carried(Value),
}

/// Something that happens for each pixel. Values that are the same for all have no event.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    Compute(Value),
    Guard(Value),
    EndGuard,
    Loop,
    /// Gives a carried value its next.
    Carry(Value, Value),
    Repeat(Value),
}

/// A point to go back to.
#[derive(Clone, Copy)]
pub struct Mark {
    pub events: usize,
    scoped: usize,
}

pub struct Graph {
    /// Each, and whether it differs between pixels.
    pub nodes: Vec<(Node, bool)>,
    pub events: Vec<Event>,
    pub tables: Vec<Vec<Value>>,
    known: FxHashMap<Node, Value>,
    /// The varying ones of those, in order, since they cannot be used after their guard or loop.
    scoped: Vec<Node>,
}

impl Graph {
    pub fn new() -> Self {
        let (nodes, events, tables, known, scoped) = Default::default();
        let mut graph = Self { nodes, events, tables, known, scoped };
        assert_eq!([graph.word(0), graph.word(!0)], [ZERO, TRUE]);
        graph
    }

    pub fn word(&mut self, bits: u32) -> Value {
        self.find(Node::Constant(bits), false)
    }

    pub fn float(&mut self, number: f32) -> Value {
        self.word(number.to_bits())
    }

    pub fn uniform(&mut self, number: usize) -> Value {
        self.find(Node::Uniform(number as u32), false)
    }

    pub fn input(&mut self, number: usize) -> Value {
        self.find(Node::Input(number), true)
    }

    pub fn read(&mut self, read: Read, at: [Value; 2]) -> Value {
        self.find(Node::Read(read, at), true)
    }

    pub fn carried(&mut self, first: Value) -> Value {
        self.add(Node::Carried(first), true)
    }

    pub fn constant(&self, value: Value) -> Option<u32> {
        if let (Node::Constant(bits), _) = self.nodes[value.0 as usize] { Some(bits) } else { None }
    }

    pub fn varies(&self, value: Value) -> bool {
        self.nodes[value.0 as usize].1
    }

    pub fn unary(&mut self, op: Op, a: Value) -> Value {
        self.compute(op, [a, ZERO, ZERO])
    }

    pub fn binary(&mut self, op: Op, a: Value, b: Value) -> Value {
        self.compute(op, [a, b, ZERO])
    }

    /// An operation whose second operand has these bits.
    pub fn with_word(&mut self, op: Op, a: Value, bits: u32) -> Value {
        let b = self.word(bits);
        self.binary(op, a, b)
    }

    pub fn with_float(&mut self, op: Op, a: Value, number: f32) -> Value {
        self.with_word(op, a, number.to_bits())
    }

    pub fn select(&mut self, mask: Value, then: Value, otherwise: Value) -> Value {
        self.compute(Op::Select, [mask, then, otherwise])
    }

    pub fn not(&mut self, a: Value) -> Value {
        self.binary(Op::Xor, a, TRUE)
    }

    pub fn compute(&mut self, op: Op, operands @ [a, b, c]: [Value; 3]) -> Value {
        const ONE: Option<u32> = Some(1.0_f32.to_bits());
        let [x, y, z] = operands.map(|operand| self.constant(operand));
        if let (Some(x), Some(y), Some(z)) = (x, y, z) {
            return self.word(op.apply(x, y, z));
        }
        let commutes = matches!(op, Op::Add | Op::Multiply | Op::IntAdd | Op::IntMultiply | Op::And | Op::Or | Op::Xor);
        match op {
            // One order, with any constant second.
            _ if commutes && (x.is_some(), a) > (y.is_some(), b) => return self.binary(op, b, a),
            Op::Select if a == TRUE || b == c => return b,
            Op::Select if a == ZERO => return c,
            Op::Select if c == ZERO => return self.binary(Op::And, a, b),
            Op::Select if b == TRUE => return self.binary(Op::Or, a, c),
            _ => {}
        }
        match (op, b) {
            (Op::Multiply | Op::Divide, _) if y == ONE => a,
            (Op::And, TRUE) | (Op::Or | Op::Xor | Op::IntAdd | Op::IntSubtract | Op::Add | Op::Subtract, ZERO) => a,
            (Op::And | Op::Or, _) if a == b => a,
            (Op::And, ZERO) | (Op::Or, TRUE) => b,
            _ => self.find(Node::Compute(op, operands), operands.iter().any(|&operand| self.varies(operand))),
        }
    }

    /// The one of `candidates` that the unsigned `index` names, or the last.
    pub fn choose(&mut self, index: Value, candidates: &[Value]) -> Value {
        let (&last, others) = candidates.split_last().expect("no array is empty");
        if self.varies(index) && others.len() > 1 && !candidates.iter().any(|&candidate| self.varies(candidate)) {
            let table = self.tables.iter().position(|table| table == candidates).unwrap_or(self.tables.len());
            self.tables.extend((table == self.tables.len()).then(|| candidates.into()));
            let index = self.within(index, candidates.len());
            return self.read(Read::Table(table as u16), [index, ZERO]);
        }
        others.iter().zip(0..).fold(last, |chosen, (&candidate, number)| {
            let is_it = self.with_word(Op::Same, index, number);
            self.select(is_it, candidate, chosen)
        })
    }

    /// The unsigned `index`, or the last one below `length`.
    pub fn within(&mut self, index: Value, length: usize) -> Value {
        let last = self.word(length as u32 - 1);
        let fits = self.binary(Op::UnsignedLess, index, last);
        self.select(fits, index, last)
    }

    pub fn mark(&self) -> Mark {
        Mark { events: self.events.len(), scoped: self.scoped.len() }
    }

    /// Keeps the varying values since `mark` from being used again.
    pub fn close(&mut self, mark: Mark) {
        self.scoped.drain(mark.scoped..).for_each(|node| _ = self.known.remove(&node));
    }

    pub fn undo(&mut self, mark: Mark) {
        self.close(mark);
        self.events.truncate(mark.events);
    }

    fn find(&mut self, node: Node, varies: bool) -> Value {
        self.known.get(&node).copied().unwrap_or_else(|| {
            let value = self.add(node, varies);
            self.known.insert(node, value);
            self.scoped.extend(varies.then_some(node));
            value
        })
    }

    fn add(&mut self, node: Node, varies: bool) -> Value {
        let value = Value(self.nodes.len() as u32);
        self.nodes.push((node, varies));
        self.events.extend(varies.then_some(Event::Compute(value)));
        value
    }
}
