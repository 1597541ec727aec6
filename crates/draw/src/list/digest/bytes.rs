//! Values as the same bytes on every processor.

use backbuffer_geom::{DVec2, Vec2, Vec3};

#[derive(Debug, Default)]
pub(super) struct Bytes(Vec<u8>);

impl Bytes {
    #[inline(always)]
    pub fn put(&mut self, value: impl Put) {
        value.put(&mut self.0);
    }

    pub fn put_words(&mut self, words: impl ExactSizeIterator<Item = u32>) {
        let start = self.0.len();
        self.0.resize(start + 4 * words.len(), 0);
        self.0[start..].as_chunks_mut().0.iter_mut().zip(words).for_each(|(to, word)| *to = word.to_le_bytes());
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn hash(&self) -> u128 {
        xxhash_rust::xxh3::xxh3_128(&self.0)
    }

    /// Replaces the bytes with their hash, to bound the memory that a large thing takes.
    pub fn fold(&mut self) {
        let hash = self.hash();
        self.clear();
        self.0.extend(hash.to_le_bytes());
    }
}

pub(super) trait Put {
    fn put(self, bytes: &mut Vec<u8>);
}

macro_rules! put {
    ($($kind:ty: |$value:ident, $bytes:ident| $body:expr;)*) => {$(
        impl Put for $kind {
            #[inline(always)]
            fn put(self, $bytes: &mut Vec<u8>) {
                let $value = self;
                $body
            }
        }
    )*};
}

// Processors differ in the bits of a NaN, and in the sign that `min` and `max` give to zero. Adding zero drops that.
put! {
    u16: |value, bytes| bytes.extend_from_slice(&value.to_le_bytes());
    u32: |value, bytes| bytes.extend_from_slice(&value.to_le_bytes());
    i32: |value, bytes| bytes.extend_from_slice(&value.to_le_bytes());
    u64: |value, bytes| bytes.extend_from_slice(&value.to_le_bytes());
    f32: |value, bytes| if value.is_nan() { u32::MAX } else { (value + 0.0).to_bits() }.put(bytes);
    f64: |value, bytes| if value.is_nan() { u64::MAX } else { (value + 0.0).to_bits() }.put(bytes);
    Vec2: |value, bytes| value.to_array().put(bytes);
    DVec2: |value, bytes| value.to_array().put(bytes);
    Vec3: |value, bytes| value.to_array().put(bytes);
}

impl<T: Put, const N: usize> Put for [T; N] {
    #[inline(always)]
    fn put(self, bytes: &mut Vec<u8>) {
        self.into_iter().for_each(|value| value.put(bytes));
    }
}

impl<A: Put, B: Put> Put for (A, B) {
    #[inline(always)]
    fn put(self, bytes: &mut Vec<u8>) {
        self.0.put(bytes);
        self.1.put(bytes);
    }
}

impl<T: Put> Put for Option<T> {
    fn put(self, bytes: &mut Vec<u8>) {
        bytes.push(self.is_some().into());
        self.into_iter().for_each(|value| value.put(bytes));
    }
}
