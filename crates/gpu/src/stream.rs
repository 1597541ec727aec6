//! Buffers that each list fills afresh.

use std::marker::PhantomData;
use std::ops::Range;

use crate::card::Card;

/// More items than fill this many bytes go in further buffers.
const LARGEST_BUFFER: u64 = 32 << 20;

/// Any number of items, in as many buffers as that takes.
pub(crate) struct Stream<T> {
    pub buffers: Vec<wgpu::Buffer>,
    pub per_buffer: usize,
    usage: wgpu::BufferUsages,
    items: PhantomData<T>,
}

impl<T: bytemuck::Pod> Stream<T> {
    pub fn new(card: &Card, usage: wgpu::BufferUsages) -> Self {
        let per_buffer = card.limits.max_buffer_size.min(LARGEST_BUFFER) as usize / size_of::<T>();
        Self { buffers: Vec::new(), per_buffer, usage, items: PhantomData }
    }

    pub fn upload(&mut self, card: &Card, items: &[T]) {
        for (number, part) in items.chunks(self.per_buffer).enumerate() {
            if self.buffers.get(number).is_none_or(|buffer| buffer.size() < size_of_val(part) as u64) {
                let room = part.len().next_power_of_two().min(self.per_buffer) * size_of::<T>();
                self.buffers.truncate(number);
                self.buffers.push(card.buffer("stream", room as u64, self.usage));
            }
            card.write(&self.buffers[number], 0, part);
        }
    }

    /// Where some items are: in each buffer that has any, the first and how many.
    pub fn slices(&self, mut items: Range<usize>) -> impl Iterator<Item = (wgpu::BufferSlice<'_>, u32)> {
        std::iter::from_fn(move || {
            let (buffer, first) = (items.start / self.per_buffer, items.start % self.per_buffer);
            let count = items.len().min(self.per_buffer - first);
            items.start += count;
            (count > 0).then(|| (self.buffers[buffer].slice((first * size_of::<T>()) as u64..), count as u32))
        })
    }
}
