//! Reads a layer's objects: side by side where they need no other file and give no warning, and the rest in order.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use backbuffer_draw::with_huge_pages;
use backbuffer_geom::Vec2;

use super::document::{Element, Node};
use super::loader::Loader;
use super::objects;
use super::threads::side_by_side;
use crate::Result;
use crate::map::Object;

/// The objects that a thread takes at once.
const BATCH: usize = 512;
const BATCHES_A_THREAD: usize = 2;
/// Past so many bytes of copies, the rest is read in order, so that the limit names the object that passes it.
const MOST_COPIED: usize = 1 << 24;

/// The objects of a layer: nodes from JSON, or else text from XML.
struct Listed<'a> {
    layer: Element<'a>,
    nodes: Vec<&'a Node<'a>>,
}

impl<'a> Listed<'a> {
    fn get<'b>(&self, number: usize, scratch: &'b mut Node<'a>) -> Result<Element<'b>> {
        let source = self.layer.source;
        if let Some(node) = self.nodes.get(number) {
            return Ok(Element { source, node });
        }
        self.layer.node.unread[number].read(source, scratch)?;
        Ok(Element { source, node: scratch })
    }
}

pub(super) fn read(loader: &mut Loader, layer: Element, offset: Vec2) -> Result<Vec<Object>> {
    let listed = Listed { layer, nodes: layer.all("object").map(|object| object.node).collect() };
    let count = listed.nodes.len().max(layer.node.unread.len());
    let batches = (0..count).step_by(BATCH).map(|first| first..count.min(first + BATCH));
    let (tilesets, projection) = (&loader.tilesets[..], loader.projection);
    let (all, copied) = (Mutex::new(with_huge_pages(Vec::with_capacity(count))), AtomicUsize::new(0));
    // It returns how many it has read.
    let read_start = |batch: std::ops::Range<usize>| {
        let (first, mut scratch, mut made) = (batch.start, Node::default(), Vec::with_capacity(batch.len()));
        for number in batch.take_while(|_| copied.load(Relaxed) <= MOST_COPIED) {
            let element = listed.get(number, &mut scratch)?;
            let Some((object, bytes)) = objects::read_alone(tilesets, projection, element, offset)? else { break };
            made.push(object);
            if bytes > 0 {
                copied.fetch_add(bytes, Relaxed);
            }
        }
        // The list grows a batch at a time, so that other threads work while the system finds its memory.
        let (done, all) = (made.len(), &mut *all.lock().unwrap_or_else(PoisonError::into_inner));
        if all.len() <= first {
            all.resize_with(first, Object::default);
            all.append(&mut made);
        } else {
            all[first..][..done].swap_with_slice(&mut made);
        }
        Ok(done)
    };
    // An error comes again below, in its turn.
    let done: Vec<_> =
        side_by_side(batches.clone(), count / BATCH / BATCHES_A_THREAD, read_start).map_while(Result::ok).collect();
    loader.count_copy(layer, copied.into_inner())?;

    let (mut all, mut scratch) = (all.into_inner().unwrap_or_else(PoisonError::into_inner), Node::default());
    all.resize_with(count, Object::default);
    for (batch, done) in batches.zip(done.into_iter().chain(std::iter::repeat(0))) {
        for number in batch.skip(done) {
            all[number] = objects::read(loader, listed.get(number, &mut scratch)?, offset)?;
        }
    }
    Ok(all)
}
