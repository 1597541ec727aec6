//! Reads a layer's objects: side by side where they need no other file and give no warning, and the rest in order.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use backbuffer_geom::Vec2;

use super::document::{Element, Node};
use super::loader::Loader;
use super::threads::side_by_side;
use super::{objects, xml};
use crate::Result;
use crate::map::Object;

/// The objects that a thread takes at once.
const BATCH: usize = 512;
const BATCHES_A_THREAD: usize = 2;
/// Past so many bytes of copies, the rest is read in order, so that the limit names the object that passes it.
const MOST_COPIED: usize = 1 << 24;

pub(super) fn read<'a>(loader: &mut Loader, layer: Element<'a>, offset: Vec2) -> Result<Vec<Object>> {
    let elements: Vec<_> =
        layer.children().filter(|child| xml::is_object(child.node)).map(|child| child.node).collect();
    let mut all = vec![Object::default(); elements.len()];
    let (source, tilesets, projection, copied) =
        (layer.source, &loader.tilesets[..], loader.projection, AtomicUsize::new(0));
    let batches = elements.chunks(BATCH).zip(all.chunks_mut(BATCH));
    let read_start = |(elements, all): (&[&'a Node<'a>], &mut [Object])| {
        let mut scratch = Node::default();
        for (done, (&node, slot)) in elements.iter().zip(all).enumerate() {
            if copied.load(Relaxed) > MOST_COPIED {
                return Ok(done);
            }
            let element = xml::unfolded(Element { source, node }, &mut scratch)?;
            let Some((object, bytes)) = objects::read_alone(tilesets, projection, element, offset)? else {
                return Ok(done);
            };
            *slot = object;
            if bytes > 0 {
                copied.fetch_add(bytes, Relaxed);
            }
        }
        Ok(elements.len())
    };
    // An error comes again below, in its turn.
    let done: Vec<_> =
        side_by_side(batches, elements.len() / BATCH / BATCHES_A_THREAD, read_start).map_while(Result::ok).collect();
    loader.count_copy(layer, copied.into_inner())?;

    let (mut scratch, done) = (Node::default(), done.into_iter().chain(std::iter::repeat(0)));
    for ((elements, all), done) in elements.chunks(BATCH).zip(all.chunks_mut(BATCH)).zip(done) {
        for (&node, slot) in elements[done..].iter().zip(&mut all[done..]) {
            *slot = objects::read(loader, xml::unfolded(Element { source, node }, &mut scratch)?, offset)?;
        }
    }
    Ok(all)
}
