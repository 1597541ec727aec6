//! Shortens the input of a run that failed.

use std::time::Duration;

use web_time::Instant;

use crate::{Event, Typed};

/// A run is a list of these. Leaving out a tick hands its input to the next one.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
    Event(Event),
    Typed(Typed),
    Tick,
}

/// Leaves out ever smaller parts, for as long as that helps. `fails` gives the steps that ran, if they still fail.
pub(super) fn shrink(mut steps: Vec<Step>, budget: Duration, mut fails: impl FnMut(&[Step]) -> Option<Vec<Step>>) {
    // Whole stretches, then input with the timing kept, then waiting with the input kept.
    let kinds: [fn(&Step) -> bool; 3] = [|_| true, |step| *step != Step::Tick, |step| *step == Step::Tick];
    let (began, mut share) = (Instant::now(), 1);
    // Large cuts come first, and again after any gain: each one that works prints the game's panic once more.
    while share < 2 * steps.len() {
        let before = steps.len();
        for is_cut in kinds {
            let places = |steps: &[Step]| (0..steps.len()).filter(|&at| is_cut(&steps[at])).collect::<Vec<_>>();
            let (mut candidates, mut first) = (places(&steps), 0);
            let size = candidates.len().div_ceil(share);
            while first < candidates.len() {
                if began.elapsed() >= budget {
                    return;
                }
                let cut = candidates[first]..=candidates[(first + size).min(candidates.len()) - 1];
                let kept = steps.iter().enumerate().filter(|(at, step)| !(cut.contains(at) && is_cut(step)));
                let mut shorter: Vec<_> = kept.map(|(_, step)| step.clone()).collect();
                if shorter.last().is_some_and(|last| *last != Step::Tick) {
                    shorter.push(Step::Tick);
                }
                match (shorter.len() < steps.len()).then(|| fails(&shorter)).flatten() {
                    Some(ran) => (candidates, steps) = (places(&ran), ran),
                    None => first += size,
                }
            }
        }
        share = if steps.len() < before { (share / 2).max(2).min(steps.len().max(1)) } else { share * 2 };
    }
}
