//! Which item the focus goes to.

use std::mem::discriminant;

use backbuffer_geom::Rect;

use super::item::Item;

fn others(items: &[Item], from: usize) -> impl DoubleEndedIterator<Item = (usize, &Item)> {
    items.iter().enumerate().filter(move |(index, item)| *index != from && item.takes_focus())
}

/// The next item in the order of the calls, or the one before. It stops at the ends.
pub(super) fn in_order(items: &[Item], from: usize, step: i32) -> Option<usize> {
    let mut indices = others(items, from).map(|other| other.0);
    if step > 0 { indices.find(|&index| index > from) } else { indices.rfind(|&index| index < from) }
}

/// Where a step past the end comes back in.
pub(super) fn at_end(items: &[Item], step: i32) -> Option<usize> {
    if step > 0 { items.iter().position(Item::takes_focus) } else { items.iter().rposition(Item::takes_focus) }
}

/// The nearest item to the left or right in the same band, or the nearest above or below.
pub(super) fn towards(items: &[Item], from: usize, axis: usize, step: i32) -> Option<usize> {
    let here = items.get(from)?;
    // Left and right cannot leave a slider, so up and down go through all of its row.
    let next = in_order(items, from, step);
    if axis == 1 && (here.is_hemmed_in || next.is_some_and(|next| items[next].is_hemmed_in)) {
        return next;
    }
    let apart = |a: Rect, b: Rect, axis: usize| b.min()[axis] - a.max()[axis];
    let distance = |(index, item): (usize, &Item)| {
        let (near, far) = if step > 0 { (here.area, item.area) } else { (item.area, here.area) };
        let (ahead, aside) = (apart(near, far, axis), apart(near, far, 1 - axis).max(apart(far, near, 1 - axis)));
        (ahead >= 0.0).then_some((index, ahead, aside))
    };
    let ahead = || others(items, from).filter_map(distance);
    let nearest =
        |a: &(usize, f32, f32), b: &(usize, f32, f32)| a.1.total_cmp(&b.1).then(a.2.max(0.0).total_cmp(&b.2.max(0.0)));
    let in_band = ahead().filter(|other| other.2 < 0.0).min_by(nearest);
    // An item that would be passed over comes first, unless it belongs to a column beside this one.
    let passed = ahead()
        .min_by(nearest)
        .filter(|any| axis == 1 && in_band.is_none_or(|best| any.1 < best.1 && Some(any.0) == next));
    passed.or(in_band).map(|found| found.0)
}

/// The item that has the focus after the calls have changed from `old` to `new`, and whether it is a new page.
pub(super) fn carried(old: &[Item], new: &[Item], from: usize) -> (usize, bool) {
    let is_alike = |a: &Item, b: &Item| discriminant(&a.kind) == discriminant(&b.kind);
    let is_same = |a: &Item, b: &Item| is_alike(a, b) && a.label == b.label;
    let (mut index, mut is_new_page) = (from, false);
    // With the same kinds of item, only the words have changed: a count, or the language.
    if old.len() != new.len() || !old.iter().zip(new).all(|(a, b)| is_alike(a, b)) {
        let labels: rustc_hash::FxHashSet<_> = new.iter().map(|item| &item.label).collect();
        is_new_page = 2 * old.iter().filter(|item| labels.contains(&item.label)).count() < old.len().min(new.len());
        let kept = (0..new.len()).filter(|&at| old.get(from).is_some_and(|was| is_same(was, &new[at])));
        index = if is_new_page { 0 } else { kept.min_by_key(|at| at.abs_diff(from)).unwrap_or(from) };
    }
    let is_fit = new.get(index).is_some_and(Item::takes_focus);
    let nearest = || in_order(new, index, 1).or_else(|| in_order(new, index, -1));
    (if is_fit { index } else { nearest().unwrap_or(0) }, is_new_page)
}
