//! Colours as editors write them.

use serde_core::de::{Deserialize, Deserializer, Error, Unexpected};

use crate::{Argb, Color};

impl Argb {
    /// Reads `#rrggbb` or `#aarrggbb`. The `#` may be left out.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let number = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some(Self(0xff00_0000 | number)),
            8 => Some(Self(number)),
            _ => None,
        }
    }
}

/// From the text that [`Argb::from_hex`] reads. Empty text is transparent, as is a colour left unset in an editor.
impl<'a> Deserialize<'a> for Argb {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let color = if text.is_empty() { Some(Self(0)) } else { Self::from_hex(&text) };
        color.ok_or_else(|| Error::invalid_value(Unexpected::Str(&text), &"a colour, such as #ff8800"))
    }
}

impl<'a> Deserialize<'a> for Color {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        Argb::deserialize(deserializer).map(Self::from)
    }
}
