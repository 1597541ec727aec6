//! Follows a function as it would run, but on values of the graph, for all pixels at once.
//!
//! A path is the pixels that get to a statement, and what their variables hold there. A branch splits a path, and
//! paths that meet again select between their values. So a variable stays a known constant for as long as it can.

mod expressions;
mod loops;
mod math;
mod operators;
mod statements;

use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{Block, Function, Handle, Module, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Fault, Result};
use crate::graph::{Event, Graph, TRUE, Value, ZERO};
use crate::interface::{Global, Interface};
use crate::types::size_of;
use backbuffer_draw::shader::Op;

/// The first slots: whether the pixel is discarded, and how many rounds its loops have left.
const DISCARDS: usize = 0;
const FUEL: usize = 1;

/// In values made and statements followed: about a second.
const MOST_WORK: usize = 3_000_000;
const MOST_SLOTS: usize = 1 << 15;
/// Of blocks and calls together.
const DEEPEST: usize = 120;
/// Cards' compilers limit how deep blocks nest.
const MOST_GUARDS_DEEP: usize = 16;

pub struct Source<'a> {
    pub module: &'a Module,
    pub info: &'a ModuleInfo,
    pub interface: &'a Interface,
}

impl Source<'_> {
    pub fn function(&self, name: &str) -> Option<Handle<Function>> {
        self.module.functions.iter().find(|(_, function)| function.name.as_deref() == Some(name)).map(|it| it.0)
    }
}

#[derive(Clone)]
struct Path {
    /// True for the pixels that are on it. For others, its slots hold anything.
    reach: Value,
    slots: Vec<Value>,
}

#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Break,
    Continue,
    Return,
}

/// What an expression gives.
#[derive(Clone)]
enum Item {
    Words(Vec<Value>),
    Pointer(Place),
    Texture(u8),
}

/// Some words among others.
#[derive(Clone)]
struct Place {
    /// Whether those are the draw's words, and not slots.
    is_uniform: bool,
    first: usize,
    size: usize,
    /// Each index that is not constant, with its count and its stride.
    indices: Vec<(Value, usize, usize)>,
}

/// One call of a function.
struct Frame<'a> {
    function: &'a Function,
    info: &'a FunctionInfo,
    arguments: Vec<Item>,
    /// The first slots of its result, and of each local variable.
    result: usize,
    locals: Vec<usize>,
    items: Vec<Option<Item>>,
}

pub struct Lowering<'a> {
    pub graph: Graph,
    source: &'a Source<'a>,
    /// The first slot of each private variable, by its number among the globals.
    privates: Vec<usize>,
    /// None after all pixels have left.
    path: Option<Path>,
    /// The paths that are on their way to the end of a loop, a switch or a function.
    exits: Vec<(Exit, Path)>,
    /// The loops that could not be unrolled, and the slots that each changes.
    rolled: FxHashSet<*const Block>,
    carried: FxHashMap<(*const Block, usize), Vec<usize>>,
    work: usize,
    /// While a loop is being unrolled, the work at which that is given up.
    patience: usize,
    depth: usize,
    guards: usize,
    loops: usize,
}

pub fn too_large(span: Span) -> Fault {
    Fault::new(
        span,
        "the shader is too large once its functions are inlined",
        "do less for each pixel, or draw it in two passes",
    )
}

impl<'a> Lowering<'a> {
    pub fn new(source: &'a Source) -> Result<Self> {
        let (privates, exits, rolled, carried, work, depth, guards, loops) = Default::default();
        let mut graph = Graph::new();
        let path = Some(Path { reach: TRUE, slots: vec![ZERO, graph.word(crate::MOST_ROUNDS)] });
        let mut lowering = Self {
            graph,
            source,
            privates,
            path,
            exits,
            rolled,
            carried,
            work,
            patience: MOST_WORK,
            depth,
            guards,
            loops,
        };
        for ((handle, variable), global) in source.module.global_variables.iter().zip(&source.interface.globals) {
            let words = match (global, variable.init) {
                (Global::Private, Some(init)) => lowering.global_expression(init, None)?,
                (Global::Private, None) => vec![ZERO; size_of(source.module, variable.ty)],
                _ => Vec::new(),
            };
            let first = lowering.push_slots(words, source.module.global_variables.get_span(handle))?;
            lowering.privates.push(first);
        }
        Ok(lowering)
    }

    /// Gives each `override` the value that it is declared with.
    pub fn put_defaults(&mut self, defaults: &mut [u32]) -> Result<()> {
        for ((_, it), &word) in self.source.module.overrides.iter().zip(&self.source.interface.overrides) {
            if let Some(init) = it.init {
                let value = self.global_expression(init, Some(defaults))?[0];
                defaults[word] = self.graph.constant(value).unwrap_or(0);
            }
        }
        Ok(())
    }

    pub fn call_with(&mut self, function: Handle<Function>, arguments: Vec<Vec<Value>>) -> Result<Vec<Value>> {
        self.call(function, arguments.into_iter().map(Item::Words).collect())
    }

    /// True for the pixels that have been discarded.
    pub fn discards(&self) -> Value {
        self.path.as_ref().map_or(ZERO, |path| path.slots[DISCARDS])
    }

    fn slots(&mut self) -> &mut Vec<Value> {
        &mut self.path.as_mut().expect("statements that no pixel reaches are left out").slots
    }

    fn push_slots(&mut self, words: Vec<Value>, span: Span) -> Result<usize> {
        let (first, slots) = (self.slots().len(), self.slots());
        slots.extend(words);
        if slots.len() <= MOST_SLOTS { Ok(first) } else { Err(too_large(span)) }
    }

    fn spend(&mut self, work: usize, span: Span) -> Result<()> {
        self.work += work;
        if self.is_exhausted() { Err(too_large(span)) } else { Ok(()) }
    }

    fn is_exhausted(&self) -> bool {
        self.work + self.graph.nodes.len() > self.patience
    }

    /// The pixels of `path` for which `condition` holds, if there can be any.
    fn narrowed(&mut self, path: &Path, condition: Value) -> Option<Path> {
        self.work += path.slots.len() / 16;
        let reach = self.graph.binary(Op::And, path.reach, condition);
        (reach != ZERO).then(|| Path { reach, slots: path.slots.clone() })
    }

    /// One path for the pixels of all these, which have none in common.
    fn merged(&mut self, paths: impl IntoIterator<Item = Path>) -> Option<Path> {
        paths.into_iter().reduce(|mut all, path| {
            self.take_from(&mut all, &path, path.reach);
            Path { reach: self.graph.binary(Op::Or, all.reach, path.reach), ..all }
        })
    }

    /// Gives `path` the variables of `other`, where `mask` is true.
    fn take_from(&mut self, path: &mut Path, other: &Path, mask: Value) {
        self.work += path.slots.len() / 16;
        for (slot, &theirs) in path.slots.iter_mut().zip(&other.slots).filter(|(ours, theirs)| **ours != **theirs) {
            *slot = self.graph.select(mask, theirs, *slot);
        }
    }

    /// Takes out the exits of this kind from number `first` on, as one path.
    fn gathered(&mut self, kind: Exit, first: usize) -> Option<Path> {
        let paths: Vec<_> = self.exits.extract_if(first.., |exit| exit.0 == kind).map(|exit| exit.1).collect();
        self.merged(paths)
    }

    /// Lets those exits rejoin the path. `before` is the reach at the time when there were `first` exits.
    fn arrive(&mut self, kind: Exit, first: usize, before: Value) {
        let paths = [self.path.take(), self.gathered(kind, first)];
        self.path = self.merged(paths.into_iter().flatten());
        if let Some(path) = self.path.as_mut().filter(|_| self.exits.len() == first) {
            path.reach = before;
        }
    }

    /// Follows `steps` so that they can be left out when no pixel is on the path.
    fn guarded(&mut self, steps: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let Some(mask) = self.path.as_ref().map(|path| path.reach) else { return Ok(()) };
        if mask == TRUE || self.guards >= MOST_GUARDS_DEEP {
            return steps(self);
        }
        let (mark, first) = (self.graph.mark(), self.exits.len());
        self.graph.events.push(Event::Guard(mask));
        self.guards += 1;
        let outcome = steps(self);
        self.guards -= 1;
        self.graph.close(mark);
        self.graph.events.push(Event::EndGuard);
        // What was left out holds anything, and a reach must not.
        for path in self.path.iter_mut().chain(self.exits[first..].iter_mut().map(|exit| &mut exit.1)) {
            path.reach = self.graph.binary(Op::And, mask, path.reach);
        }
        outcome
    }
}
