//! The faces of a font, and all that is cached for them.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use super::face::{Face, GlyphId};
use super::layout::Layouts;
use super::sprites::Sprites;

/// Faces in the order to try them. The last is the built-in one.
pub(super) struct Chain {
    pub faces: Vec<Face>,
    caches: Mutex<Caches>,
    /// What hot reload has put in its place.
    newer: OnceLock<Arc<Self>>,
    /// The font and the fallback that it joins, each with the address of the version that was used.
    parts: Option<[(Arc<Self>, usize); 2]>,
}

#[derive(Default)]
pub(super) struct Caches {
    pub layouts: Layouts,
    pub sprites: Sprites,
    /// The sum of the versions of the grid fonts' images, when the outlines in `sprites` were made.
    grid_versions: u64,
}

impl Chain {
    pub fn new(faces: impl IntoIterator<Item = Face>) -> Self {
        let faces = faces.into_iter().take(GlyphId::MOST_FACES - 1).chain([Face::BuiltIn]).collect();
        Self { faces, caches: Mutex::default(), newer: OnceLock::new(), parts: None }
    }

    pub fn joining(parts: [Arc<Self>; 2]) -> Self {
        let faces =
            parts.each_ref().map(|part| &part.latest().faces).map(|all| &all[..(all.len() - 1).max(1)]).concat();
        Self { parts: Some(parts.map(|part| (part.clone(), part.latest_address()))), ..Self::new(faces) }
    }

    /// Itself, unless it or one of its parts has been reloaded.
    #[inline]
    pub fn latest(&self) -> &Self {
        let mut chain = self;
        while let Some(newer) = chain.newer.get() {
            chain = newer;
        }
        match &chain.parts {
            Some(parts) if parts.iter().any(|(part, used)| part.latest_address() != *used) => {
                chain.followed_by(Arc::new(Self::joining(parts.each_ref().map(|part| part.0.clone()))))
            }
            _ => chain,
        }
    }

    pub fn give_way_to(&self, newer: Arc<Self>) {
        self.latest().followed_by(newer);
    }

    pub fn caches(&self) -> MutexGuard<'_, Caches> {
        // A panic cannot leave a wrong entry, only a missing one.
        let mut caches = self.caches.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let version =
            |face: &Face| if let Face::Pictures(face) = face { Some(face.grid.as_ref()?.version()) } else { None };
        let versions = self.faces.iter().filter_map(version).sum();
        if caches.grid_versions != versions {
            (caches.sprites, caches.grid_versions) = (Sprites::default(), versions);
        }
        caches
    }

    fn latest_address(&self) -> usize {
        std::ptr::from_ref(self.latest()).addr()
    }

    #[cold]
    fn followed_by(&self, newer: Arc<Self>) -> &Self {
        *self.caches() = Caches::default();
        self.newer.get_or_init(|| newer)
    }
}

impl Default for Chain {
    fn default() -> Self {
        Self::new([])
    }
}
