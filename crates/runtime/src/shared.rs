//! State that outlives scenes.

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

/// One value of each type, for all the scenes of a game: a score, the options, a font.
#[derive(Default)]
pub struct Shared {
    values: FxHashMap<TypeId, Box<dyn Any>>,
    /// How to copy the types that rewinding keeps.
    copiers: FxHashMap<TypeId, Copier>,
    /// Counts the chances that the game had to change a value of any other type.
    untracked_changes: u64,
}

type Copier = fn(&dyn Any) -> Option<Box<dyn Any>>;

impl Shared {
    /// Stores `value`, and returns the one of its type that it replaces.
    pub fn insert<T: Any>(&mut self, value: T) -> Option<T> {
        self.touch::<T>();
        Some(*self.values.insert(TypeId::of::<T>(), Box::new(value))?.downcast().ok()?)
    }

    /// The value of type `T`, if there is one.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.values.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// The value of type `T` to change, if there is one.
    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.touch::<T>();
        self.values.get_mut(&TypeId::of::<T>())?.downcast_mut()
    }

    /// The value of type `T` to change. The first use makes it.
    pub fn get_or_default<T: Any + Default>(&mut self) -> &mut T {
        self.touch::<T>();
        let value = self.values.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        value.downcast_mut().expect("each value is filed under its own type")
    }

    /// Takes the value of type `T` out.
    pub fn remove<T: Any>(&mut self) -> Option<T> {
        self.touch::<T>();
        Some(*self.values.remove(&TypeId::of::<T>())?.downcast().ok()?)
    }

    /// Lets [snapshots](crate::Scene::snapshot) hold the value of type `T`. Without this, none is used that is older
    /// than the value's latest change.
    pub fn snapshots<T: Any + Clone>(&mut self) {
        let copy: Copier = |value| Some(Box::new(value.downcast_ref::<T>()?.clone()));
        self.untracked_changes += u64::from(self.copiers.insert(TypeId::of::<T>(), copy).is_none());
    }

    fn touch<T: Any>(&mut self) {
        self.untracked_changes += u64::from(!self.copiers.contains_key(&TypeId::of::<T>()));
    }

    /// A copy of the values that can be copied.
    pub(crate) fn snapshot(&self) -> Self {
        let copy = |(kind, value): (&TypeId, &Box<dyn Any>)| Some((*kind, self.copiers.get(kind)?(&**value)?));
        Self { values: self.values.iter().filter_map(copy).collect(), copiers: self.copiers.clone(), ..*self }
    }

    /// Whether the values that `snapshot` lacks are as they were then.
    pub(crate) fn can_restore(&self, snapshot: &Self) -> bool {
        self.untracked_changes == snapshot.untracked_changes
    }

    pub(crate) fn restore(&mut self, snapshot: &Self) {
        self.values.retain(|kind, _| !self.copiers.contains_key(kind));
        self.values.extend(snapshot.snapshot().values);
    }
}
