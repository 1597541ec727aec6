//! Putting off composing, so that many strips go through the kernels with no other work in between.
//!
//! Composing fills the processor's queue of stores and empties its nearest cache, and other work would wait for both.

#![allow(unsafe_code, reason = "a job is checked once, when it is queued")]

use super::compose::{Job, loops_for};
use super::layer_modes::compose_layer;
use super::packed::{Packed, PackedJob};
use super::{Op, Rows, Target};
use fearless_simd::prelude::*;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;

enum Waiting<'a, S> {
    Strip(Job<S, Rows<'a>>),
    Packed(PackedJob<'a, S>),
}

/// Draws that wait to be composed on some pixels, in order.
pub struct Queue<'a, S: Simd> {
    simd: S,
    /// The first `count` are set.
    jobs: [MaybeUninit<Waiting<'a, S>>; 128],
    count: usize,
    /// Jobs point into these, so they are lent out only once the jobs have run.
    pixels: *mut [u32],
    pitch: usize,
    borrow: PhantomData<&'a mut [u32]>,
}

impl<'a, S: Simd> Queue<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, pixels: &'a mut [u32], pitch: usize) -> Self {
        Self { simd, jobs: [const { MaybeUninit::uninit() }; _], count: 0, pixels, pitch, borrow: PhantomData }
    }

    /// Will [`compose`](super::compose) a strip of so many columns and rows, from the pixel `at`.
    #[inline(always)]
    pub fn push(
        &mut self,
        op: Op,
        tint: u32,
        Rows { values, pitch: step }: Rows<'a>,
        at: usize,
        [columns, rows]: [usize; 2],
    ) {
        let (simd, pitch) = (self.simd, self.pitch);
        if let Op::Layer(mode) = op {
            // Each way has its own rows. Lending one pair here would keep it out of registers below.
            let source = Rows { values, pitch: step };
            return compose_layer(
                simd,
                mode,
                tint,
                source,
                Target { pixels: &mut self.flush()[at..], pitch, columns, rows },
            );
        }
        let source = Rows { values, pitch: step };
        self.add(Waiting::Strip(Job::on(
            loops_for(op, tint, columns),
            tint,
            source,
            self.from(at),
            [pitch, columns, rows],
        )));
    }

    /// Will compose some rows of a picture from the pixel `at`, by an operation that it [takes](Packed::takes).
    #[inline(always)]
    pub fn push_packed(&mut self, op: Op, tint: u32, picture: &'a Packed, rows: Range<usize>, at: usize) {
        self.add(Waiting::Packed(picture.job(op, tint, rows, self.from(at), self.pitch)));
    }

    /// Composes all that wait, and lends the pixels.
    #[inline(never)]
    pub fn flush(&mut self) -> &mut [u32] {
        // SAFETY: that many jobs are set, the queue still borrows their pixels, and afterwards none is left.
        unsafe {
            for job in &self.jobs[..std::mem::take(&mut self.count)] {
                match job.assume_init_ref() {
                    Waiting::Strip(job) => job.run(self.simd),
                    Waiting::Packed(job) => job.run(self.simd),
                }
            }
            &mut *self.pixels
        }
    }

    #[inline(always)]
    fn add(&mut self, job: Waiting<'a, S>) {
        self.jobs[self.count].write(job);
        self.count += 1;
        if self.count == self.jobs.len() {
            self.flush();
        }
    }

    #[inline(always)]
    fn from(&self, at: usize) -> *mut [u32] {
        let length = self.pixels.len().checked_sub(at).expect("a draw starts in its band");
        std::ptr::slice_from_raw_parts_mut(self.pixels.cast::<u32>().wrapping_add(at), length)
    }
}
