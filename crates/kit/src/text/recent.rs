//! A cache that keeps what was used lately, within a budget of bytes.

use rustc_hash::FxHashMap;

/// The memory that a value holds besides its own.
pub(super) trait Weigh {
    fn bytes(&self) -> usize;
}

/// Two generations of at most `BUDGET` bytes each. When the young one is full, the old one goes.
pub(super) struct Recent<V, const BUDGET: usize> {
    /// With the place of each key's value in it.
    young: (Vec<V>, FxHashMap<u64, usize>),
    old: FxHashMap<u64, V>,
    bytes: usize,
}

impl<V, const BUDGET: usize> Default for Recent<V, BUDGET> {
    fn default() -> Self {
        Self { young: Default::default(), old: FxHashMap::default(), bytes: 0 }
    }
}

impl<V: Weigh, const BUDGET: usize> Recent<V, BUDGET> {
    /// The value under `key`. Where keys are hashes, `fits` tells the right value from another with the same one.
    #[inline(always)]
    pub fn get(&mut self, key: u64, fits: impl Fn(&V) -> bool, make: impl FnOnce() -> V) -> &V {
        match self.young.1.get(&key) {
            Some(&place) if fits(&self.young.0[place]) => &self.young.0[place],
            _ => self.add(key, fits, make),
        }
    }

    #[cold]
    #[inline(never)]
    fn add(&mut self, key: u64, fits: impl Fn(&V) -> bool, make: impl FnOnce() -> V) -> &V {
        let value = self.old.remove(&key).filter(fits).unwrap_or_else(make);
        let (values, places) = &mut self.young;
        if self.bytes > BUDGET {
            let mut values: Vec<_> = values.drain(..).map(Some).collect();
            self.old.clear();
            self.old.extend(places.drain().filter_map(|(key, place)| Some((key, values[place].take()?))));
            self.bytes = 0;
        }
        self.bytes += value.bytes() + size_of::<(u64, usize, V)>();
        places.insert(key, values.len());
        values.push_mut(value)
    }
}
