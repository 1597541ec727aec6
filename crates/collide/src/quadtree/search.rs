//! Questions to a [`QuadTree`], and their answers.

use std::ops::Range;

use backbuffer_geom::{Rect, Vec2};

use super::block::Lane;
use super::bounds::Bounds;
use super::join::Join;
use super::probe::{Along, Around, OnLayers};
use super::walk::{Answers, Frontier};
use super::{Handle, QuadTree};
use crate::{Ray, RayHit};

/// The objects of a [`QuadTree`] that are on some layers. It answers as the tree does.
#[derive(Debug)]
pub struct Search<'a, T> {
    tree: &'a QuadTree<T>,
    layers: Option<u32>,
}

/// Gives both the tree and a [`Search`] each question, with its docs written once.
macro_rules! questions {
    ($($(#[$doc:meta])* fn $name:ident($search:ident, $($argument:ident: $kind:ty),*) -> $answer:ty $body:block)*) => {
        impl<'a, T> Search<'a, T> {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(&self, $($argument: $kind),*) -> $answer {
                let $search = self;
                $body
            }
        )*}

        #[allow(clippy::needless_lifetimes, reason = "the answers name it")]
        impl<T> QuadTree<T> {$(
            $(#[$doc])*
            #[inline]
            pub fn $name<'a>(&'a self, $($argument: $kind),*) -> $answer {
                Search { tree: self, layers: None }.$name($($argument),*)
            }
        )*}
    };
}

questions! {
    /// The objects that overlap `area`. Those that only touch it do not.
    fn in_rect(search, area: Rect) -> Found<'a, T> {
        Found::new(search.tree, Question::InBox(OnLayers(Bounds::of(area), search.layers)))
    }

    /// The objects that hold `point`, as [`Rect::contains`] has it.
    fn at_point(search, point: Vec2) -> Found<'a, T> {
        search.in_rect(Rect::new(point, Vec2::ZERO))
    }

    /// The objects with any part nearer than `radius` to `center`.
    fn in_circle(search, center: Vec2, radius: f32) -> Found<'a, T> {
        Found::new(search.tree, Question::Around(OnLayers(Around::circle(center, radius), search.layers)))
    }

    /// The first object that `ray` meets, and where.
    fn cast_ray(search, ray: Ray) -> Option<(Handle, &'a T, RayHit)> {
        let along = Along::new(ray);
        Some(search.tree.ray_hit(&along, search.tree.index.nearest_along(&OnLayers(along, search.layers))?))
    }

    /// Each object that `ray` meets, and where, from the first on. Stopping early saves the rest of the work.
    fn along_ray(search, ray: Ray) -> impl Iterator<Item = (Handle, &'a T, RayHit)> + use<'a, T> {
        let (tree, probe) = (search.tree, OnLayers(Along::new(ray), search.layers));
        let mut frontier = Frontier::new(&tree.index);
        std::iter::from_fn(move || Some(tree.ray_hit(&probe.0, tree.index.next_along(&probe, &mut frontier)?)))
    }

    /// The object nearest to `point`, and the distance to its rectangle.
    fn nearest(search, point: Vec2) -> Option<(Handle, &'a T, f32)> {
        let probe = OnLayers(Around::everywhere(point), search.layers);
        Some(search.tree.with_distance(search.tree.index.nearest_around(&probe)?))
    }

    /// Each object and its distance from `point`, from the nearest on. Stopping early saves the rest of the work.
    fn by_distance(search, point: Vec2) -> impl Iterator<Item = (Handle, &'a T, f32)> + use<'a, T> {
        let (tree, probe) = (search.tree, OnLayers(Around::everywhere(point), search.layers));
        let mut frontier = Frontier::new(&tree.index);
        std::iter::from_fn(move || Some(tree.with_distance(tree.index.next_around(&probe, &mut frontier)?)))
    }
}

impl<T> QuadTree<T> {
    /// Narrows questions to the objects that share a bit with `layers`: `tree.on(ENEMIES).nearest(point)`.
    #[inline]
    pub fn on(&self, layers: u32) -> Search<'_, T> {
        Search { tree: self, layers: Some(layers) }
    }

    /// Each pair of objects that overlap, once.
    pub fn pairs(&self) -> Pairs<'_, T> {
        Pairs { tree: self, join: Join::new(&self.index, None), unread: 0..0 }
    }

    /// Each overlapping pair, once, whose first is on the layers `first` and whose second is on `second`.
    pub fn pairs_between(&self, first: u32, second: u32) -> Pairs<'_, T> {
        Pairs { tree: self, join: Join::new(&self.index, Some([first, second])), unread: 0..0 }
    }

    #[inline]
    fn ray_hit(&self, along: &Along, (object, distance): (Lane, f32)) -> (Handle, &T, RayHit) {
        let (handle, value) = self.entry(object.child as usize);
        (handle, value, along.hit(object.bounds, distance))
    }

    #[inline]
    fn with_distance(&self, (object, squared): (Lane, f32)) -> (Handle, &T, f32) {
        let (handle, value) = self.entry(object.child as usize);
        (handle, value, squared.sqrt())
    }
}

#[derive(Debug)]
enum Question {
    InBox(OnLayers<Bounds>),
    Around(OnLayers<Around>),
}

/// The objects that a question to a [`QuadTree`] finds.
#[derive(Debug)]
#[must_use = "nothing is searched until this is read"]
pub struct Found<'a, T> {
    tree: &'a QuadTree<T>,
    /// Asked on the first read. By then the iterator is in its place, so the answers are never copied.
    question: Option<Question>,
    answers: Answers,
    unread: Range<usize>,
}

impl<'a, T> Found<'a, T> {
    #[inline(always)]
    fn new(tree: &'a QuadTree<T>, question: Question) -> Self {
        Self { tree, question: Some(question), answers: Answers::NONE, unread: 0..0 }
    }
}

impl<'a, T> Iterator for Found<'a, T> {
    type Item = (Handle, &'a T);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.unread.is_empty() {
            self.unread.end = match self.question.as_ref()? {
                Question::InBox(probe) => self.tree.index.all_in_box(probe, &mut self.answers),
                Question::Around(probe) => self.tree.index.all_around(probe, &mut self.answers),
            };
            self.question = None;
        }
        Some(self.tree.entry(self.answers.get(self.unread.next()?)))
    }
}

/// The overlapping pairs of a [`QuadTree`]. They are found as they are read, in little memory.
#[derive(Debug)]
pub struct Pairs<'a, T> {
    tree: &'a QuadTree<T>,
    join: Box<Join>,
    unread: Range<usize>,
}

impl<'a, T> Iterator for Pairs<'a, T> {
    type Item = [(Handle, &'a T); 2];

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.unread.is_empty() {
            self.unread = 0..self.join.advance(&self.tree.index);
        }
        let [a, b] = self.join.pair(self.unread.next()?);
        Some([self.tree.entry(a), self.tree.entry(b)])
    }
}
