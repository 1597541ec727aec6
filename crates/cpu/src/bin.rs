//! Sorting a pass's commands into bands, with turned sprites spelled out. Each thread does that for a run of them.

use crate::kernel::push_if;
use crate::workers::Workers;
use backbuffer_draw::DrawList;
use backbuffer_draw::list::{Command, Kind, Mappings};

/// Set in the number of a command that has been spelled out.
const SPELLED: u32 = 1 << 31;

/// The commands that touch each band.
#[derive(Default)]
pub struct Bins {
    /// Those past the pass's own stay for their memory.
    runs: Vec<Run>,
}

/// Consecutive commands.
#[derive(Default)]
#[repr(align(64))]
pub struct Run {
    /// For each band, their numbers from back to front.
    pub bands: Vec<Vec<u32>>,
    /// What the turned ones come to, and their entries.
    spelled: Vec<Command>,
    mappings: Mappings,
}

impl Bins {
    /// Sorts `commands`, of which so many are `turned`, into `count` bands of so many rows. It gives nothing if each
    /// band may as well look at them all.
    pub fn fill(
        &mut self,
        workers: &mut Workers,
        list: &DrawList,
        commands: &[Command],
        turned: usize,
        [count, rows]: [usize; 2],
    ) -> Option<&[Run]> {
        /// In the time to copy one pixel.
        const COMMAND_COST: usize = 40;
        const TURN_COST: usize = 400;

        if count <= 2 && turned == 0 {
            return None;
        }
        let work = commands.len() * COMMAND_COST + turned * TURN_COST;
        let length = commands.len().div_ceil(workers.threads_for(work)).max(1);
        let runs = commands.len().div_ceil(length);
        self.runs.resize_with(runs.max(self.runs.len()), Run::default);
        let jobs = self.runs.iter_mut().zip(commands.chunks(length).zip((0..).step_by(length)));
        workers.run(work, jobs, |(run, (commands, first)), _| run.fill(list, commands, first, count, rows));
        Some(&self.runs[..runs])
    }
}

impl Run {
    fn fill(&mut self, list: &DrawList, commands: &[Command], first: u32, count: usize, rows: usize) {
        self.bands.resize_with((count + 1).max(self.bands.len()), Vec::new);
        self.bands.iter_mut().for_each(Vec::clear);
        self.spelled.clear();
        self.mappings.clear();
        // Exact for the 16 bits of a row.
        let (per_rows, bands) = ((1u64 << 32).div_ceil(rows as u64), &mut self.bands[..]);
        for (command, mut number) in commands.iter().zip(first..) {
            let mut bounds = command.bounds;
            if command.kind == Kind::Turned {
                let Some(picture) = list.spell_out(command, &mut self.mappings) else { continue };
                (bounds, number) = (picture.bounds, self.spelled.len() as u32 | SPELLED);
                self.spelled.push(picture);
            }
            let [first, last] = [bounds.top, bounds.bottom - 1].map(|row| ((u64::from(row) * per_rows) >> 32) as usize);
            push_to_each(bands, first, last, number);
        }
    }

    /// The command with a number from one of its bands, and the mappings that hold its entry.
    #[inline(always)]
    pub fn command<'a>(
        &'a self,
        number: u32,
        list: &'a DrawList,
        commands: &'a [Command],
    ) -> (&'a Command, &'a Mappings) {
        match number & SPELLED {
            0 => (&commands[number as usize], list.mappings()),
            _ => (&self.spelled[(number ^ SPELLED) as usize], &self.mappings),
        }
    }
}

/// Adds `item` to the lists from `first` to `last`. There must be a list after the first.
#[inline(always)]
pub fn push_to_each<T: Copy>(lists: &mut [Vec<T>], first: usize, last: usize, item: T) {
    let [one, next, rest @ ..] = &mut lists[first..] else { unreachable!("there is a spare list") };
    one.push(item);
    push_if(next, item, last > first);
    if last > first + 1 {
        rest[..last - first - 1].iter_mut().for_each(|list| list.push(item));
    }
}
