//! The custom properties that an editor lets people put on anything.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::sync::Arc;

use backbuffer_draw::{Argb, Color};

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Text.
    Text(String),
    /// A colour. One left unset in the editor is transparent.
    Color(Color),
    /// A path that [`Files`](crate::Files) takes. One left unset in the editor is empty.
    File(std::path::PathBuf),
    /// The id of an object, or 0 for none.
    Object(u32),
    /// The members of a class.
    Class(Properties),
    /// Several values in order.
    List(Vec<Value>),
}

/// What a shared property takes in each set that has it.
const SHARED_BYTES: usize = 24;

/// Custom properties by name. The typed getters give `None` for a property that is absent or of another type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(
    /// Shared, since the instances of a template seldom change it.
    Option<Arc<Members>>,
);

#[derive(Clone, Debug, Default)]
struct Members {
    values: BTreeSet<Property>,
    /// While a Tiled file loads: the class of its project whose defaults these still lack.
    unfilled: Option<usize>,
}

/// Ordered by name. Shared, so that an object which overrides one default does not copy the others.
#[derive(Clone, Debug)]
struct Property(Arc<(String, Value)>);

impl Property {
    fn new(name: &str, value: Value) -> Self {
        Self(Arc::new((name.to_owned(), value)))
    }

    fn name(&self) -> &str {
        &self.0.0
    }

    fn value(&self) -> &Value {
        &self.0.1
    }
}

impl Borrow<str> for Property {
    fn borrow(&self) -> &str {
        self.name()
    }
}

impl Ord for Property {
    fn cmp(&self, other: &Self) -> Ordering {
        self.name().cmp(other.name())
    }
}

impl PartialOrd for Property {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Property {}

impl PartialEq for Members {
    fn eq(&self, other: &Self) -> bool {
        self.values.iter().map(|it| &*it.0).eq(other.values.iter().map(|it| &*it.0))
    }
}

impl Properties {
    /// The property of this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.as_ref()?.values.get(name).map(Property::value)
    }

    /// A true-or-false property.
    pub fn bool(&self, name: &str) -> Option<bool> {
        if let Value::Bool(truth) = self.get(name)? { Some(*truth) } else { None }
    }

    /// A whole number.
    pub fn int(&self, name: &str) -> Option<i64> {
        if let Value::Int(number) = self.get(name)? { Some(*number) } else { None }
    }

    /// Any number, whole or not.
    pub fn float(&self, name: &str) -> Option<f32> {
        if let Value::Float(number) = self.get(name)? { Some(*number as f32) } else { Some(self.int(name)? as f32) }
    }

    /// A text property.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Value::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    /// A colour property.
    pub fn color(&self, name: &str) -> Option<Color> {
        match self.get(name)? {
            Value::Color(color) => Some(*color),
            // JSON does not save the types of a class's members.
            Value::Text(text) if text.starts_with('#') => Argb::from_hex(text).map(Color::from),
            _ => None,
        }
    }

    /// The path in a property that is a file, ready to load. One left unset in the editor gives `None` too.
    pub fn file(&self, name: &str) -> Option<&std::path::Path> {
        match self.get(name)? {
            Value::File(path) if !path.as_os_str().is_empty() => Some(path),
            _ => None,
        }
    }

    /// The members of a property that is a class.
    pub fn class(&self, name: &str) -> Option<&Self> {
        if let Value::Class(members) = self.get(name)? { Some(members) } else { None }
    }

    /// All properties, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().flat_map(|members| members.values.iter()).map(|it| (it.name(), it.value()))
    }

    /// These, and each of `defaults` that they lack, within classes too.
    #[must_use]
    pub fn or(mut self, defaults: &Self) -> Self {
        self.inherit(defaults);
        self
    }

    pub(crate) fn insert(&mut self, name: &str, value: Value) {
        Arc::make_mut(self.0.get_or_insert_default()).values.replace(Property::new(name, value));
    }

    /// The class whose defaults these members lack.
    pub(crate) fn unfilled(&self) -> Option<usize> {
        self.0.as_ref()?.unfilled
    }

    pub(crate) fn set_unfilled(&mut self, class: Option<usize>) {
        if self.unfilled() != class {
            Arc::make_mut(self.0.get_or_insert_default()).unfilled = class;
        }
    }

    /// What these and their clones have in common, if they have any clones.
    pub(crate) fn shared_address(&self) -> Option<usize> {
        self.0.as_ref().filter(|members| Arc::strong_count(members) > 1).map(|members| Arc::as_ptr(members).addr())
    }

    /// About how many bytes the next change copies, since these may be shared.
    pub(crate) fn cost_of_change(&self) -> usize {
        let shared = self.0.as_ref().filter(|members| Arc::strong_count(members) > 1);
        shared.map_or(0, |members| members.values.len() * SHARED_BYTES)
    }

    /// Takes from `defaults` each property that these lack, within classes too. Returns about how many bytes it copied.
    pub(crate) fn inherit(&mut self, defaults: &Self) -> usize {
        let unshared = self.cost_of_change();
        let Some(own) = self.0.as_mut().filter(|_| defaults.0.is_some()).map(|own| &mut Arc::make_mut(own).values)
        else {
            self.0 = self.0.take().or_else(|| defaults.0.clone());
            return 0;
        };
        let inherit = |default: &Property| match (own.get(default.name()).map(Property::value), default.value()) {
            (Some(Value::Class(members)), Value::Class(defaults)) => {
                let mut members = members.clone();
                let copied = members.inherit(defaults);
                own.replace(Property::new(default.name(), Value::Class(members)));
                copied + default.name().len()
            }
            (Some(_), _) => 0,
            (None, value) => {
                own.insert(default.clone());
                // A list is shared too, but is searched for classes once for each owner.
                SHARED_BYTES + if matches!(value, Value::List(_)) { value.weight() } else { 0 }
            }
        };
        unshared + defaults.0.iter().flat_map(|members| &members.values).map(inherit).sum::<usize>()
    }
}

impl Value {
    /// About how many bytes a clone takes in a map.
    pub(crate) fn weight(&self) -> usize {
        let held = match self {
            Self::Text(text) => text.len(),
            Self::File(path) => path.as_os_str().len(),
            Self::List(items) => items.iter().map(Self::weight).sum(),
            _ => 0,
        };
        held + size_of::<Self>()
    }
}
