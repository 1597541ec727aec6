//! Custom properties into a game's own types, with serde.

use std::fmt;

use backbuffer_draw::Argb;
use serde_core::de::value::{BorrowedStrDeserializer, MapAccessDeserializer, SeqDeserializer};
use serde_core::de::{self, Deserialize, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, Visitor};
use serde_core::forward_to_deserialize_any;

use super::{Properties, Value};

/// Why properties do not fit a type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PropertyError {
    /// The names from the outermost class inwards, parted by dots.
    path: String,
    cause: String,
}

impl fmt::Display for PropertyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.path {
            "" => write!(f, "custom properties: {}", self.cause),
            path => write!(f, "the custom property `{path}`: {}", self.cause),
        }
    }
}

impl std::error::Error for PropertyError {}

impl de::Error for PropertyError {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self { path: String::new(), cause: cause.to_string() }
    }

    fn missing_field(name: &'static str) -> Self {
        let mend = "Tiled does not save a class's defaults, so set it there or give the field `#[serde(default)]`";
        Self::custom(format_args!("`{name}` is missing\n  help: {mend}"))
    }
}

type Result<T> = std::result::Result<T, PropertyError>;

impl Properties {
    /// These properties as a type that derives serde's `Deserialize`.
    ///
    /// A class fills a struct, and a list a `Vec`. An enum takes a name or a number, and a `Vec` of enums a set
    /// of flags. A file or an object that was left unset is `None` in an `Option`.
    pub fn deserialize<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        T::deserialize(MapAccessDeserializer::new(Members { rest: self.iter(), current: None }))
    }
}

struct Members<'a, I> {
    rest: I,
    current: Option<(&'a str, &'a Value)>,
}

impl<'a, I: Iterator<Item = (&'a str, &'a Value)>> MapAccess<'a> for Members<'a, I> {
    type Error = PropertyError;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.current = self.rest.next();
        self.current.map(|(name, _)| seed.deserialize(BorrowedStrDeserializer::new(name))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value> {
        let (name, value) = self.current.take().ok_or_else(|| de::Error::custom("a value was asked for twice"))?;
        seed.deserialize(Reader(value)).map_err(|PropertyError { path, cause }| PropertyError {
            path: if path.is_empty() { name.to_owned() } else { format!("{name}.{path}") },
            cause,
        })
    }
}

struct Reader<'a>(&'a Value);

impl<'a> IntoDeserializer<'a, PropertyError> for Reader<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Before Tiled 0.16 every property was text, and JSON does not tell 2.0 from 2.
macro_rules! parsed {
    ($($($method:ident)* => $visit:ident: $type:ty;)*) => {$($(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
            let parsed = match self.0 {
                Value::Text(text) => text.trim().parse::<$type>().ok(),
                Value::Float(number) => number.to_string().parse().ok(),
                Value::Color(color) => Argb::from(*color).0.to_string().parse().ok(),
                _ => None,
            };
            match parsed {
                Some(value) => visitor.$visit(value),
                None => self.deserialize_any(visitor),
            }
        }
    )*)*};
}

impl<'a> Deserializer<'a> for Reader<'a> {
    type Error = PropertyError;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Bool(truth) => visitor.visit_bool(*truth),
            Value::Int(number) => visitor.visit_i64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::Color(color) => visitor.visit_string(format!("#{:08x}", Argb::from(*color).0)),
            Value::File(path) => visitor.visit_str(&path.to_string_lossy()),
            Value::Object(id) => visitor.visit_u32(*id),
            Value::Class(members) => visitor.visit_map(Members { rest: members.iter(), current: None }),
            Value::List(items) => SeqDeserializer::new(items.iter().map(Reader)).deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Object(0) => visitor.visit_none(),
            Value::File(path) if path.as_os_str().is_empty() => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match *self.0 {
            // Tiled saves a set of flags as their names with commas between, or as one bit for each.
            Value::Text(ref names) => {
                let names = names.split(',').filter(|name| !name.is_empty()).map(BorrowedStrDeserializer::new);
                SeqDeserializer::new(names).deserialize_any(visitor)
            }
            Value::Int(bits) => {
                SeqDeserializer::new((0..u32::BITS).filter(|bit| bits >> bit & 1 == 1)).deserialize_any(visitor)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Text(name) => visitor.visit_enum(BorrowedStrDeserializer::new(name)),
            Value::Int(index) if let Ok(index) = u32::try_from(*index) => visitor.visit_enum(index.into_deserializer()),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    parsed! {
        deserialize_bool => visit_bool: bool;
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 => visit_i64: i64;
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 => visit_u64: u64;
        deserialize_f32 deserialize_f64 => visit_f64: f64;
    }

    forward_to_deserialize_any! {
        <V: Visitor<'a>>
        char str string bytes byte_buf unit unit_struct tuple tuple_struct map struct identifier ignored_any
    }
}
