//! From a graph to a program: drops what is unused, fuses products with sums, and shares out registers.

use backbuffer_draw::shader::{Op, Operand, Program, Read, Setup, Step, input};
use rustc_hash::FxHashMap;

use crate::graph::{Event, Graph, Node, Value, ZERO};

const MOST_STEPS: usize = 30_000;
/// A guard round fewer steps costs more than it saves.
const LEAST_GUARDED: usize = 8;
/// How far a product may move down to its sum. Further, it would keep two registers busy in place of one.
const FUSING_REACH: u32 = 24;

/// `None` if it is too large.
pub fn schedule(mut graph: Graph, outputs: &[Value]) -> Option<Program> {
    // An output needs a register, even if it is the same for all pixels.
    let own = |&value: &Value| if graph.varies(value) { value } else { graph.carried(value) };
    let outputs: Vec<_> = outputs.iter().map(own).collect();
    fuse(&mut graph, &outputs);
    let events = needed(&graph, &outputs);
    let mut writer =
        Writer { graph: &graph, program: Program::default(), places: Default::default(), words: Default::default() };
    (events.len() <= MOST_STEPS).then(|| writer.write(&events, &outputs))??;
    Some(writer.program)
}

fn operands(graph: &Graph, event: Event) -> Vec<Value> {
    match event {
        Event::Compute(value) => match graph.nodes[value.0 as usize].0 {
            Node::Compute(op, operands) => operands[..op.arity()].into(),
            Node::Read(_, at) => at.into(),
            Node::Carried(first) => vec![first],
            Node::Constant(_) | Node::Uniform(_) | Node::Input(_) => Vec::new(),
        },
        Event::Carry(carried, next) => vec![carried, next],
        Event::Guard(mask) | Event::Repeat(mask) => vec![mask],
        Event::EndGuard | Event::Loop => Vec::new(),
    }
}

/// The events that the outputs depend on.
fn needed(graph: &Graph, outputs: &[Value]) -> Vec<Event> {
    // Each carried value needs its next, and the mask that ends its loop.
    let (mut carries, mut mask) = (FxHashMap::default(), ZERO);
    for event in graph.events.iter().rev() {
        match *event {
            Event::Repeat(its_mask) => mask = its_mask,
            Event::Carry(carried, next) => _ = carries.insert(carried, [next, mask]),
            _ => {}
        }
    }
    let (mut is_live, mut waiting) = (vec![false; graph.nodes.len()], outputs.to_vec());
    loop {
        while let Some(value) = waiting.pop() {
            if graph.varies(value) && !std::mem::replace(&mut is_live[value.0 as usize], true) {
                waiting.extend(
                    operands(graph, Event::Compute(value)).iter().chain(carries.get(&value).into_iter().flatten()),
                );
            }
        }
        let (mut events, mut opened) = (Vec::new(), Vec::new());
        for &event in &graph.events {
            match event {
                Event::Compute(value) | Event::Carry(value, _) => {
                    events.extend(is_live[value.0 as usize].then_some(event))
                }
                Event::Guard(_) | Event::Loop => {
                    opened.push(events.len());
                    events.push(event);
                }
                Event::EndGuard | Event::Repeat(_) => {
                    let start = opened.pop().expect("events nest");
                    match (events[start], events.len() - start - 1) {
                        (_, 0) | (Event::Guard(_), ..LEAST_GUARDED) => _ = events.remove(start),
                        (opener, _) => {
                            waiting.extend(
                                operands(graph, opener)
                                    .into_iter()
                                    .filter(|it| graph.varies(*it) && !is_live[it.0 as usize]),
                            );
                            events.push(event);
                        }
                    }
                }
            }
        }
        if waiting.is_empty() {
            return events;
        }
    }
}

fn fuse(graph: &mut Graph, outputs: &[Value]) {
    let (events, mut uses) = (needed(graph, outputs), vec![0_u32; graph.nodes.len()]);
    let used = events.iter().flat_map(|&event| operands(graph, event)).chain(outputs.iter().copied());
    used.for_each(|value| uses[value.0 as usize] += 1);
    // A product never moves into or out of a guard or a loop, where its operands may have changed.
    let mut first_movable = ZERO;
    for event in events {
        let Event::Compute(sum) = event else {
            first_movable = Value(u32::MAX);
            continue;
        };
        first_movable = first_movable.min(sum);
        let Node::Compute(Op::Add, [a, b, _]) = graph.nodes[sum.0 as usize].0 else { continue };
        for (product, rest) in [(b, a), (a, b)] {
            if let (Node::Compute(Op::Multiply, [x, y, _]), true) = graph.nodes[product.0 as usize]
                && (uses[product.0 as usize] == 1 && product >= first_movable && sum.0 - product.0 <= FUSING_REACH)
            {
                graph.nodes[sum.0 as usize].0 = Node::Compute(Op::MultiplyAdd, [x, y, rest]);
                break;
            }
        }
    }
}

/// For each event, the values whose registers are free after it.
fn last_uses(graph: &Graph, events: &[Event], outputs: &[Value]) -> Vec<Vec<Value>> {
    let (mut born, mut last, mut loops) =
        (FxHashMap::default(), FxHashMap::default(), Vec::<(usize, Vec<Value>)>::new());
    for (place, &event) in events.iter().enumerate() {
        let mut used = operands(graph, event);
        match event {
            Event::Compute(value) => _ = born.insert(value, place),
            Event::Loop => loops.push((place, Vec::new())),
            Event::Repeat(_) => used.extend(loops.pop().expect("events nest").1),
            _ => {}
        }
        for value in used.into_iter().filter(|&value| graph.varies(value)) {
            last.insert(value, place);
            // What comes from before a loop is needed again in its next round.
            if let Some((_, kept)) = loops.last_mut().filter(|(start, _)| born[&value] < *start) {
                kept.push(value);
            }
        }
    }
    let mut freed = vec![Vec::new(); events.len()];
    last.into_iter().filter(|(value, _)| !outputs.contains(value)).for_each(|(value, place)| freed[place].push(value));
    freed.iter_mut().for_each(|values| values.sort_unstable());
    freed
}

struct Writer<'a> {
    graph: &'a Graph,
    program: Program,
    places: FxHashMap<Value, Operand>,
    /// Where the values that do not vary are in the setup.
    words: FxHashMap<Value, u32>,
}

impl Writer<'_> {
    fn write(&mut self, events: &[Event], outputs: &[Value]) -> Option<()> {
        let (graph, mut free, mut opened) = (self.graph, Vec::new(), Vec::new());
        self.program.inputs = vec![None; input::COUNT];
        for (&event, freed) in events.iter().zip(last_uses(graph, events, outputs)) {
            let from =
                operands(graph, event).into_iter().map(|value| self.operand(value)).collect::<Option<Vec<_>>>()?;
            // A step reads each pixel's operands before it writes, so its result may take their place.
            free.extend(freed.iter().map(|&value| self.register(value)));
            let operand = |number: usize| from[number.min(from.len() - 1)];
            let (here, steps) = (self.program.steps.len(), &mut self.program.steps);
            let step = match event {
                Event::Compute(value) => {
                    let to = free.pop().unwrap_or(self.program.registers as u16);
                    self.program.registers = self.program.registers.max(usize::from(to) + 1);
                    self.places.insert(value, Operand::Register(to));
                    match graph.nodes[value.0 as usize].0 {
                        Node::Compute(op, _) => Step::Compute { op, to, from: [0, 1, 2].map(operand) },
                        Node::Read(read, _) => Step::Read { read, to, at: [0, 1].map(operand) },
                        Node::Input(number) => {
                            self.program.inputs[number] = Some(to);
                            continue;
                        }
                        _ => Step::Compute { op: Op::Copy, to, from: [operand(0); 3] },
                    }
                }
                Event::Carry(carried, _) => {
                    Step::Compute { op: Op::Copy, to: self.register(carried), from: [operand(1); 3] }
                }
                Event::Guard(_) | Event::Loop => {
                    opened.push(here);
                    if from.is_empty() { Step::Loop } else { Step::Guard { mask: from[0], end: 0 } }
                }
                Event::EndGuard => {
                    if let Step::Guard { end, .. } = &mut steps[opened.pop()?] {
                        *end = here as u32;
                    }
                    Step::EndGuard
                }
                Event::Repeat(_) => Step::Repeat { mask: from[0], start: opened.pop()? as u32 },
            };
            self.program.steps.push(step);
        }
        self.program.outputs = outputs.iter().map(|&output| self.register(output)).collect();
        self.place_tables()
    }

    /// Puts the tables that are read after the shared values.
    fn place_tables(&mut self) -> Option<()> {
        self.program.shared = self.program.values.len();
        let (mut starts, mut steps) = (FxHashMap::default(), std::mem::take(&mut self.program.steps));
        for step in &mut steps {
            if let Step::Read { read: Read::Table(table), .. } = step {
                let start = *starts.entry(*table).or_insert(self.program.values.len());
                if start == self.program.values.len() {
                    self.graph.tables[usize::from(*table)].iter().for_each(|&entry| self.export(entry));
                }
                *table = start.try_into().ok()?;
            }
        }
        self.program.steps = steps;
        (self.program.setup.len() + self.program.values.len() <= 2 * MOST_STEPS).then_some(())
    }

    fn register(&self, value: Value) -> u16 {
        let Operand::Register(number) = self.places[&value] else { unreachable!("the value varies") };
        number
    }

    fn operand(&mut self, value: Value) -> Option<Operand> {
        if !self.places.contains_key(&value) {
            self.places.insert(value, Operand::Shared(self.program.values.len().try_into().ok()?));
            self.export(value);
        }
        Some(self.places[&value])
    }

    /// Adds a value that does not vary to those of a draw, and all that it needs to the setup.
    fn export(&mut self, value: Value) {
        let mut waiting = vec![value];
        while let Some(&next) = waiting.last() {
            let step = match self.graph.nodes[next.0 as usize].0 {
                _ if self.words.contains_key(&next) => None,
                Node::Constant(bits) => Some(Setup::Constant(bits)),
                Node::Uniform(number) => Some(Setup::Uniform(number)),
                Node::Compute(op, operands) => {
                    match operands.iter().find(|operand| !self.words.contains_key(operand)) {
                        Some(&missing) => {
                            waiting.push(missing);
                            continue;
                        }
                        None => Some(Setup::Compute(op, operands.map(|operand| self.words[&operand]))),
                    }
                }
                _ => unreachable!("the value does not vary"),
            };
            self.words.entry(next).or_insert(self.program.setup.len() as u32);
            self.program.setup.extend(step);
            waiting.pop();
        }
        self.program.values.push(self.words[&value]);
    }
}
