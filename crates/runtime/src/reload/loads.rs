//! Remembers what was loaded from which files, so that it can be loaded again.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use backbuffer_draw::Argb;

use crate::assets::Identity;
use crate::{Asset, Assets, Result};

pub(crate) type Loads = BTreeMap<Identity, Load>;

/// The latest loading of one asset.
#[derive(Clone)]
pub(crate) struct Load {
    /// The files that it read itself.
    pub files: BTreeSet<PathBuf>,
    /// The assets that it loaded.
    pub parts: Vec<Identity>,
    /// Whether the game has asked for it, and not only another asset.
    pub is_direct: bool,
    pub has_failed: bool,
    /// Whether something was made from it that would not follow a swap.
    pub is_copied: bool,
    /// Whether it loaded in the background, where it may still wait for its first user.
    pub is_background: bool,
    pub only_holds_parts: bool,
    pub leaves_traces: bool,
    pub again: fn(&mut Assets, &Identity) -> Result<Box<dyn Any>>,
    /// Gives the value in use the contents of one from `again`. `None` if nothing uses it.
    pub swap: fn(&Assets, &Identity, &dyn Any) -> Option<bool>,
}

impl Load {
    pub fn of<T: Asset>() -> Self {
        Self {
            files: BTreeSet::new(),
            parts: Vec::new(),
            is_direct: false,
            has_failed: false,
            is_copied: false,
            is_background: false,
            only_holds_parts: T::ONLY_HOLDS_PARTS,
            leaves_traces: T::LEAVES_TRACES,
            again: |assets, (path, _, color_key)| match *color_key {
                Some(key) => Ok(Box::new(assets.load_keyed(path, Argb(key))?)),
                None => Ok(Box::new(assets.load::<T>(path)?)),
            },
            swap: |assets, identity, new| Some(assets.in_use::<T>(identity)?.swap_in(new.downcast_ref()?)),
        }
    }
}

/// What the game has asked for, and all of its parts. Each comes after its parts.
pub(super) fn in_order(loads: &Loads) -> Vec<(&Identity, &Load)> {
    let (mut order, mut seen) = (Vec::new(), BTreeSet::new());
    let mut stack: Vec<_> = loads.iter().filter(|entry| entry.1.is_direct).map(|entry| (entry, false)).collect();
    while let Some((entry @ (identity, load), has_parts_done)) = stack.pop() {
        if has_parts_done {
            order.push(entry);
        } else if seen.insert(identity) {
            stack.push((entry, true));
            stack.extend(load.parts.iter().filter_map(|part| Some((loads.get_key_value(part)?, false))));
        }
    }
    order
}
