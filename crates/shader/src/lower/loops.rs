//! Loops: unrolled where their count is known and small, and otherwise repeated while any pixel is in them.

use backbuffer_draw::shader::Op;
use naga::{Block, Expression, Handle, Span};

use super::{Exit, FUEL, Frame, Lowering, Path};
use crate::error::{Fault, Result};
use crate::graph::{Event, ZERO};

const MOST_UNROLLED_ROUNDS: usize = 129;
/// In values made and statements followed, with the loops inside it.
const MOST_UNROLLED_WORK: usize = 16_000;
/// In steps so far. Past it loops stay loops, since cards are slow to compile long code.
const UNROLLS_UP_TO: usize = 3_000;
const DEEPEST: usize = 12;

/// The body, the `continuing` block and its `break if`.
type Loop<'a> = (&'a Block, &'a Block, Option<Handle<Expression>>);

impl<'a> Lowering<'a> {
    pub(super) fn repeat(&mut self, frame: &mut Frame<'a>, parts: Loop<'a>, span: Span) -> Result<()> {
        if !self.rolled.contains(&(parts.0 as *const _)) && self.graph.events.len() < UNROLLS_UP_TO {
            let (path, mark, first, patience) = (self.path.clone(), self.graph.mark(), self.exits.len(), self.patience);
            self.patience = patience.min(self.work + self.graph.nodes.len() + MOST_UNROLLED_WORK);
            let outcome = self.unroll(frame, parts);
            let ran_out = self.is_exhausted();
            self.patience = patience;
            // A loop round this one may be the one to give up.
            if outcome.as_ref().map_or(!ran_out || self.is_exhausted(), |&ended| ended) {
                return outcome.map(drop);
            }
            self.graph.undo(mark);
            self.exits.truncate(first);
            self.path = path;
            self.rolled.insert(parts.0);
        }
        if self.loops >= DEEPEST {
            return Err(Fault::new(span, format!("loops nest over {DEEPEST} deep"), "flatten them"));
        }
        self.loops += 1;
        let outcome = self.roll(frame, parts);
        self.loops -= 1;
        outcome
    }

    /// False if it has not ended after the most rounds, or holds a loop that is not unrolled.
    fn unroll(&mut self, frame: &mut Frame<'a>, parts: Loop<'a>) -> Result<bool> {
        let (first, before) = (self.exits.len(), self.reach());
        for _ in 0..MOST_UNROLLED_ROUNDS {
            let (is_whole, start) = (self.reach() == before, self.graph.events.len());
            let mut round = |this: &mut Self| this.round(frame, parts);
            if is_whole { round(self) } else { self.guarded(round) }?;
            // At once, or each round's values would keep their registers to the end.
            for kind in [Exit::Break, Exit::Return] {
                let path = self.gathered(kind, first);
                self.exits.extend(path.map(|path| (kind, path)));
            }
            if self.path.is_none() {
                self.arrive(Exit::Break, first, before);
                return Ok(true);
            }
            // Some drivers take twice as long to compile for each loop in a row.
            if self.graph.events[start..].iter().any(|event| matches!(event, Event::Loop)) {
                break;
            }
        }
        Ok(false)
    }

    /// Leaves the path with the pixels that go round again.
    fn round(&mut self, frame: &mut Frame<'a>, (body, continuing, break_if): Loop<'a>) -> Result<()> {
        let (first, before) = (self.exits.len(), self.reach());
        self.block(frame, body)?;
        self.arrive(Exit::Continue, first, before);
        self.block(frame, continuing)?;
        if let Some(condition) = break_if.filter(|_| self.path.is_some()) {
            let (ends, path) = (self.words(frame, condition)?[0], self.path.take().expect("it was just there"));
            let (goes_on, left) = (self.graph.not(ends), self.narrowed(&path, ends));
            self.path = self.narrowed(&path, goes_on);
            self.exits.extend(left.map(|path| (Exit::Break, path)));
        }
        Ok(())
    }

    fn roll(&mut self, frame: &mut Frame<'a>, parts: Loop<'a>) -> Result<()> {
        let Some(entry) = self.path.take() else { return Ok(()) };
        let (key, first) = ((parts.0 as *const _, entry.slots.len()), self.exits.len());
        // Only a round tells which slots change, so it is followed until it finds no more.
        loop {
            let (attempt, mut carried) = (self.graph.mark(), self.carried.get(&key).cloned().unwrap_or_default());
            let [goes_on, has_returned] = [entry.reach, ZERO].map(|first| self.graph.carried(first));
            let mut start = Path { reach: goes_on, slots: entry.slots.clone() };
            carried.iter().for_each(|&slot| start.slots[slot] = self.graph.carried(entry.slots[slot]));
            let inside = self.graph.mark();
            self.graph.events.push(Event::Loop);
            self.path = Some(start.clone());
            self.round(frame, parts)?;

            let (again, returned) = (self.reach(), self.gathered(Exit::Return, first));
            let returns = returned.as_ref().map_or(ZERO, |path| path.reach);
            let paths = [self.path.take(), self.gathered(Exit::Break, first), returned];
            let mut end = self.merged(paths.into_iter().flatten()).expect("each pixel leaves a round somehow");
            end.slots[FUEL] = self.graph.with_word(Op::IntSubtract, end.slots[FUEL], 1);
            let known = carried.len();
            let is_new =
                |slot: &usize| end.slots[*slot] != start.slots[*slot] && start.slots[*slot] == entry.slots[*slot];
            carried.extend((0..entry.slots.len()).filter(is_new));
            if carried.len() > known {
                self.graph.undo(attempt);
                self.carried.insert(key, carried);
                continue;
            }

            // The pixels that have left keep what they had.
            let next =
                |&slot: &usize| (start.slots[slot], self.graph.select(goes_on, end.slots[slot], start.slots[slot]));
            let mut carries: Vec<_> = carried.iter().map(next).collect();
            let has_fuel = self.graph.binary(Op::SignedLess, ZERO, end.slots[FUEL]);
            carries.push((has_returned, self.graph.binary(Op::Or, has_returned, returns)));
            carries.push((goes_on, self.graph.binary(Op::And, again, has_fuel)));
            self.graph.events.extend(carries.into_iter().map(|(carried, next)| Event::Carry(carried, next)));
            self.graph.events.push(Event::Repeat(goes_on));
            self.graph.close(inside);

            start.reach = entry.reach;
            if returns != ZERO {
                let (stays, left) = (self.graph.not(has_returned), self.narrowed(&start, has_returned));
                self.exits.extend(left.map(|path| (Exit::Return, path)));
                start.reach = self.graph.binary(Op::And, entry.reach, stays);
            }
            self.path = Some(start);
            return Ok(());
        }
    }
}
