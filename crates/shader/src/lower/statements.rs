//! Blocks, branches and calls.

use backbuffer_draw::shader::{Op, Read};
use naga::{Block, Function, Handle, Span, Statement, SwitchCase, SwitchValue};

use super::{DEEPEST, DISCARDS, Exit, Frame, Item, Lowering, Path};
use crate::error::{Fault, Result};
use crate::graph::{TRUE, Value, ZERO};
use crate::types::size_of;

impl<'a> Lowering<'a> {
    pub(super) fn call(&mut self, handle: Handle<Function>, arguments: Vec<Item>) -> Result<Vec<Value>> {
        let (module, span) = (self.source.module, self.source.module.functions.get_span(handle));
        let function = &module.functions[handle];
        match (function.name.as_deref(), &arguments[..]) {
            (Some("source"), [Item::Words(uv)]) => return Ok(self.color(Read::Sample(0), uv)),
            (Some("sample"), [Item::Texture(number), Item::Words(uv)]) => {
                return Ok(self.color(Read::Sample(*number), uv));
            }
            _ => self.spend(function.expressions.len() / 4, span)?,
        }
        let size = function.result.as_ref().map_or(0, |result| size_of(module, result.ty));
        let (result, items) = (self.push_slots(vec![ZERO; size], span)?, vec![None; function.expressions.len()]);
        let mut frame =
            Frame { function, info: &self.source.info[handle], arguments, result, locals: Vec::new(), items };
        for (_, local) in function.local_variables.iter() {
            let init = local.init.map(|init| self.words(&mut frame, init));
            let words = init.unwrap_or_else(|| Ok(vec![ZERO; size_of(module, local.ty)]))?;
            frame.locals.push(self.push_slots(words, span)?);
        }
        let (first, before) = (self.exits.len(), self.reach());
        self.block(&mut frame, &function.body)?;
        self.arrive(Exit::Return, first, before);
        Ok(self.slots().drain(result..).take(size).collect())
    }

    pub(super) fn reach(&self) -> Value {
        self.path.as_ref().map_or(ZERO, |path| path.reach)
    }

    pub(super) fn block(&mut self, frame: &mut Frame<'a>, block: &'a Block) -> Result<()> {
        let (mut statements, entered) = (block.span_iter().peekable(), self.reach());
        while let Some(&(_, &span)) = statements.peek().filter(|_| self.path.is_some()) {
            if self.depth >= DEEPEST {
                return Err(Fault::new(span, format!("blocks and calls nest over {DEEPEST} deep"), "flatten them"));
            }
            let reach = self.reach();
            // Up to the next statement at which pixels leave, after which there may be none.
            let mut run = |this: &mut Self| {
                while let Some((statement, &span)) = statements.next_if(|_| this.reach() == reach) {
                    this.statement(frame, statement, span)?;
                }
                Ok(())
            };
            self.depth += 1;
            let outcome = if reach == entered { run(self) } else { self.guarded(run) };
            self.depth -= 1;
            outcome?;
        }
        Ok(())
    }

    fn statement(&mut self, frame: &mut Frame<'a>, statement: &'a Statement, span: Span) -> Result<()> {
        self.spend(1, span)?;
        match statement {
            Statement::Emit(expressions) => {
                for expression in expressions.clone() {
                    frame.items[expression.index()] = Some(self.expression(frame, expression)?);
                }
            }
            Statement::Block(block) => self.block(frame, block)?,
            Statement::If { condition, accept, reject } => {
                let condition = self.words(frame, *condition)?[0];
                self.branch(frame, condition, [accept, reject])?;
            }
            Statement::Switch { selector, cases } => {
                let selector = self.words(frame, *selector)?[0];
                self.switch(frame, selector, cases)?;
            }
            Statement::Loop { body, continuing, break_if } => {
                self.repeat(frame, (body, continuing, *break_if), span)?
            }
            Statement::Break => self.leave(Exit::Break),
            Statement::Continue => self.leave(Exit::Continue),
            Statement::Return { value } => {
                let words = value.map(|value| self.words(frame, value)).transpose()?.unwrap_or_default();
                self.slots()[frame.result..][..words.len()].copy_from_slice(&words);
                self.leave(Exit::Return);
            }
            Statement::Kill => self.slots()[DISCARDS] = TRUE,
            Statement::Store { pointer, value } => {
                let (Item::Pointer(place), words) = (self.item(frame, *pointer)?, self.words(frame, *value)?) else {
                    unreachable!("naga has checked that it is a pointer")
                };
                self.store(place.first, &place.indices, &words, TRUE);
            }
            Statement::Call { function, arguments, result } => {
                let arguments = arguments.iter().map(|&argument| self.item(frame, argument)).collect::<Result<_>>()?;
                let words = self.call(*function, arguments).map_err(|mut fault| {
                    fault.spans.push(span);
                    fault
                })?;
                result.iter().for_each(|result| frame.items[result.index()] = Some(Item::Words(words.clone())));
            }
            _ => return Err(Fault::unsupported(span, "this statement", "leave it out")),
        }
        Ok(())
    }

    fn leave(&mut self, exit: Exit) {
        self.exits.extend(self.path.take().map(|path| (exit, path)));
    }

    fn branch(&mut self, frame: &mut Frame<'a>, condition: Value, blocks: [&'a Block; 2]) -> Result<()> {
        if let Some(bits) = self.graph.constant(condition) {
            return self.block(frame, blocks[usize::from(bits == 0)]);
        }
        let (Some(before), first) = (self.path.take(), self.exits.len()) else { return Ok(()) };
        let mut ends = Vec::new();
        for (condition, block) in [condition, self.graph.not(condition)].into_iter().zip(blocks) {
            self.path = self.narrowed(&before, condition);
            self.guarded(|this| this.block(frame, block))?;
            ends.push(self.path.take());
        }
        self.path = match (ends.remove(0), ends.remove(0)) {
            (Some(accepted), Some(mut rejected)) => {
                self.take_from(&mut rejected, &accepted, condition);
                let none_left = self.exits.len() == first;
                let reach =
                    if none_left { before.reach } else { self.graph.binary(Op::Or, accepted.reach, rejected.reach) };
                Some(Path { reach, ..rejected })
            }
            (accepted, rejected) => accepted.or(rejected),
        };
        Ok(())
    }

    fn switch(&mut self, frame: &mut Frame<'a>, selector: Value, cases: &'a [SwitchCase]) -> Result<()> {
        let (Some(before), first) = (self.path.take(), self.exits.len()) else { return Ok(()) };
        let matches = cases.iter().map(|case| match case.value {
            SwitchValue::I32(value) => Some(self.graph.with_word(Op::Same, selector, value as u32)),
            SwitchValue::U32(value) => Some(self.graph.with_word(Op::Same, selector, value)),
            SwitchValue::Default => None,
        });
        let matches: Vec<_> = matches.collect();
        let any = matches.iter().flatten().fold(ZERO, |any, &one| self.graph.binary(Op::Or, any, one));
        let none = self.graph.not(any);
        for (case, condition) in cases.iter().zip(matches) {
            let paths = [self.path.take(), self.narrowed(&before, condition.unwrap_or(none))];
            self.path = self.merged(paths.into_iter().flatten());
            self.guarded(|this| this.block(frame, &case.body))?;
            if !case.fall_through {
                self.leave(Exit::Break);
            }
        }
        self.arrive(Exit::Break, first, before.reach);
        Ok(())
    }

    /// Stores `words` from the slot `first` plus the indices, where `mask` is true.
    fn store(&mut self, first: usize, indices: &[(Value, usize, usize)], words: &[Value], mask: Value) {
        let Some((&(index, count, stride), rest)) = indices.split_first() else {
            for (slot, &word) in (first..).zip(words) {
                let old = self.slots()[slot];
                self.slots()[slot] = self.graph.select(mask, word, old);
            }
            return;
        };
        let index = self.graph.within(index, count);
        for number in 0..count {
            let is_it = self.graph.with_word(Op::Same, index, number as u32);
            let mask = self.graph.binary(Op::And, mask, is_it);
            self.store(first + number * stride, rest, words, mask);
        }
    }
}
