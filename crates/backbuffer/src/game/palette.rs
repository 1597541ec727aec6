//! Gives the changed pixels of a GIF's frame their colours: exactly if there are few, and else by splitting boxes.

use backbuffer_geom::glam::{DVec3, dvec3};
use rustc_hash::{FxHashMap, FxHashSet};

const MOST_COLORS: usize = 256;

pub(super) struct Dot {
    /// `0xRRGGBB`.
    pub color: u32,
    /// Whether it differs from the frame before.
    pub is_new: bool,
}

pub(super) struct Indexed {
    /// Red, green and blue for each index.
    pub colors: Vec<u8>,
    pub indices: Vec<u8>,
    /// The index of the dots that stay as they were.
    pub transparent: Option<u8>,
    pub is_exact: bool,
}

/// Whether one palette holds all of these colours.
pub(super) fn fits(mut colors: impl Iterator<Item = u32>) -> bool {
    let mut seen = FxHashSet::default();
    colors.all(|color| !seen.insert(color) || seen.len() <= MOST_COLORS)
}

/// A colour, and how many dots have it.
type Share = (u32, u32);

pub(super) fn index(dots: &[Dot]) -> Indexed {
    let mut counts = FxHashMap::<u32, u32>::default();
    for run in dots.chunk_by(|a, b| (a.color, a.is_new) == (b.color, b.is_new)).filter(|run| run[0].is_new) {
        *counts.entry(run[0].color).or_default() += run.len() as u32;
    }
    // A full palette has no room for transparency, and needs none if it has the old dots' colours too.
    let has_all = |counts: &FxHashMap<_, _>| dots.iter().all(|dot| counts.contains_key(&dot.color));
    let is_full = counts.len() == MOST_COLORS && has_all(&counts);
    let mut shares: Vec<Share> = counts.into_iter().collect();
    shares.sort_unstable();
    let boxes = split(&mut shares, MOST_COLORS - usize::from(!is_full));

    let (mut colors, mut numbers) = (Vec::new(), FxHashMap::default());
    for (members, number) in boxes.iter().zip(0..=u8::MAX) {
        colors.extend(spread(members).0.round().to_array().map(|channel| channel as u8));
        numbers.extend(members.iter().map(|share| (share.0, number)));
    }
    let transparent = (!is_full).then_some(boxes.len() as u8);
    colors.extend(transparent.map(|_| [0; 3]).into_iter().flatten());
    // Long runs compress best, so a dot that may be either continues the run that it is in.
    let mut before = (u32::MAX, 0);
    let is_exact = numbers.len() == boxes.len();
    let index_of = |dot: &Dot| {
        before = match transparent {
            _ if dot.color == before.0 && (dot.is_new || is_exact) => before,
            Some(transparent) if !dot.is_new => (u32::MAX, transparent),
            _ => (dot.color, numbers[&dot.color]),
        };
        before.1
    };
    Indexed { indices: dots.iter().map(index_of).collect(), colors, transparent, is_exact }
}

fn channels(color: u32) -> DVec3 {
    let [_, red, green, blue] = color.to_be_bytes().map(f64::from);
    dvec3(red, green, blue)
}

/// The mean colour, and the sum of squared distances from it along each channel.
fn spread(shares: &[Share]) -> (DVec3, DVec3) {
    let sum = |of: &dyn Fn(DVec3) -> DVec3| shares.iter().map(|it| of(channels(it.0)) * f64::from(it.1)).sum::<DVec3>();
    let mean = sum(&|color| color) / sum(&|_| DVec3::ONE);
    (mean, sum(&|color| (color - mean) * (color - mean)))
}

/// Cuts the box with the greatest error at its mean, until there are `most` or each has one colour.
fn split(shares: &mut [Share], most: usize) -> Vec<&mut [Share]> {
    if shares.len() <= most {
        return shares.chunks_mut(1).collect();
    }
    let mut boxes = vec![(spread(shares), shares)];
    while boxes.len() < most {
        boxes.sort_by(|a, b| a.0.1.max_element().total_cmp(&b.0.1.max_element()));
        let Some(((mean, error), members)) = boxes.pop() else { break };
        let axis = error.max_position();
        let is_high = |share: &Share| channels(share.0)[axis] > mean[axis];
        members.sort_by_key(is_high);
        let (low, high) = members.split_at_mut(members.partition_point(|share| !is_high(share)));
        boxes.extend([low, high].map(|half| (spread(half), half)));
    }
    boxes.into_iter().map(|entry| entry.1).collect()
}
