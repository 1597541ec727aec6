//! State that outlives scenes.

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

/// One value of each type, for all the scenes of a game: a score, the options, a font.
#[derive(Default)]
pub struct Shared {
    values: FxHashMap<TypeId, Box<dyn Any>>,
}

impl Shared {
    /// Stores `value`, and returns the one of its type that it replaces.
    pub fn insert<T: Any>(&mut self, value: T) -> Option<T> {
        Some(*self.values.insert(TypeId::of::<T>(), Box::new(value))?.downcast().ok()?)
    }

    /// The value of type `T`, if there is one.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.values.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// The value of type `T` to change, if there is one.
    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.values.get_mut(&TypeId::of::<T>())?.downcast_mut()
    }

    /// The value of type `T` to change. The first use makes it.
    pub fn get_or_default<T: Any + Default>(&mut self) -> &mut T {
        let value = self.values.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        value.downcast_mut().expect("each value is filed under its own type")
    }

    /// Takes the value of type `T` out.
    pub fn remove<T: Any>(&mut self) -> Option<T> {
        Some(*self.values.remove(&TypeId::of::<T>())?.downcast().ok()?)
    }
}
