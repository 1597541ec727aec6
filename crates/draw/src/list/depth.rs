//! Ordering draws by depth. A frame that uses none pays nothing.

use super::Command;

/// Sorts the commands of the current layer, deepest first, keeping the order of equals.
#[derive(Debug, Default)]
pub(super) struct DepthSorter {
    /// The first command of the layer.
    start: usize,
    /// For each command up to the last with a depth: its rank above its place in the layer.
    keys: Vec<u64>,
    unsorted: Vec<Command>,
}

impl DepthSorter {
    pub fn restart(&mut self, start: usize) {
        self.start = start;
        self.keys.clear();
    }

    /// Gives command `index` a depth. Those that get none have depth 0, as does NaN.
    pub fn note(&mut self, index: usize, depth: f32) {
        self.fill_to(index);
        self.push(if depth.is_nan() { 0.0 } else { depth });
    }

    pub fn sort(&mut self, commands: &mut [Command]) {
        if !self.keys.is_empty() {
            self.fill_to(commands.len());
            self.keys.sort_unstable();
            let layer = &mut commands[self.start..];
            self.unsorted.clear();
            self.unsorted.extend_from_slice(layer);
            for (command, &key) in layer.iter_mut().zip(&self.keys) {
                *command = self.unsorted[key as u32 as usize];
            }
        }
        self.restart(commands.len());
    }

    fn fill_to(&mut self, index: usize) {
        while self.start + self.keys.len() < index {
            self.push(0.0);
        }
    }

    fn push(&mut self, depth: f32) {
        // Makes the bits of a float fall as its value rises.
        let rank = if depth < 0.0 { depth.to_bits() } else { !depth.to_bits() & !(1 << 31) };
        self.keys.push(u64::from(rank) << 32 | self.keys.len() as u64);
    }
}
