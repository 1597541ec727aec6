//! The custom properties that an editor lets people put on anything.

use std::collections::BTreeMap;

use backbuffer_draw::Color;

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
    /// Those members of a class that differ from its defaults.
    Class(Properties),
    /// Several values in order.
    List(Vec<Value>),
}

/// Custom properties by name. The typed getters give `None` for a property that is absent or of another type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(BTreeMap<String, Value>);

impl Properties {
    /// The property of this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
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
        if let Value::Color(color) = self.get(name)? { Some(*color) } else { None }
    }

    /// All properties, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    pub(crate) fn insert(&mut self, name: &str, value: Value) {
        self.0.insert(name.to_owned(), value);
    }

    /// Takes from `defaults` each property that these lack.
    pub(crate) fn inherit(&mut self, defaults: &Self) {
        for (name, value) in &defaults.0 {
            self.0.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }
}
