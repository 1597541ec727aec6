//! What tells the pieces of a level apart.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use backbuffer_geom::IVec2;

/// A name for a [`Piece`](crate::Piece), with any value of its maker's. Clones share both.
#[derive(Clone, Default)]
pub struct Label(Option<Arc<Named<dyn Any + Send + Sync>>>);

struct Named<T: ?Sized> {
    name: Box<str>,
    value: T,
}

impl Label {
    /// A label that carries `value`. For a name alone, use `"water".into()`.
    pub fn new(name: &str, value: impl Any + Send + Sync) -> Self {
        Self(Some(Arc::new(Named { name: name.into(), value })))
    }

    /// The name, which is empty for a piece with no label.
    pub fn name(&self) -> &str {
        self.0.as_ref().map_or("", |named| &named.name)
    }

    /// The value, if it is a `T`.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.as_ref()?.value.downcast_ref()
    }
}

impl From<&str> for Label {
    fn from(name: &str) -> Self {
        Self::new(name, ())
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Label").field(&self.name()).finish()
    }
}

/// Names a piece or a grid of one [`Solids`](crate::Solids). Once that is removed it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId {
    pub(super) number: u32,
    pub(super) generation: u32,
}

/// The piece that a body, a ray or a question met.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Touched {
    /// The piece, or the grid that holds it.
    pub id: PieceId,
    /// Its cell, if it is in a grid.
    pub cell: Option<IVec2>,
    /// What its maker put on it.
    pub label: Label,
}

impl Touched {
    /// What all cells of one sensor have in common.
    pub(crate) fn zone(&self) -> (PieceId, &str) {
        (self.id, self.label.name())
    }
}
