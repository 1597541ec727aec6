//! The keys of a keyboard.

use serde::{Deserialize, Serialize};

macro_rules! keys {
    ($($key:ident,)*) => {
        /// A key by its place on the keyboard, named for what a US keyboard prints there.
        ///
        /// `W`, `A`, `S` and `D` are the same four keys on every layout.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "each name is that of its key")]
        pub enum Key {
            $($key,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Self] = &[$(Self::$key,)*];
        }
    };
}

// Recordings store a key as its place in this list, so new ones go at the end.
keys! {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Digit0, Digit1, Digit2, Digit3,
    Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14,
    F15, F16, F17, F18, F19, F20, F21, F22, F23, F24, Up, Down, Left, Right, Space, Enter, Escape, Tab, Backspace,
    Insert, Delete, Home, End, PageUp, PageDown, ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft,
    AltRight, SuperLeft, SuperRight, ContextMenu, CapsLock, NumLock, ScrollLock, PrintScreen, Pause, Backquote,
    Minus, Equal, BracketLeft, BracketRight, Backslash, Semicolon, Quote, Comma, Period, Slash, IntlBackslash,
    IntlRo, IntlYen, KanaMode, Convert, NonConvert, Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6,
    Numpad7, Numpad8, Numpad9, NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadComma,
    NumpadEqual, NumpadEnter,
}

/// The keys that print a sign on a US keyboard.
#[rustfmt::skip]
const SIGNS: [(Key, char); 12] = [
    (Key::Space, ' '), (Key::Backquote, '`'), (Key::Minus, '-'), (Key::Equal, '='), (Key::BracketLeft, '['),
    (Key::BracketRight, ']'), (Key::Backslash, '\\'), (Key::Semicolon, ';'), (Key::Quote, '\''), (Key::Comma, ','),
    (Key::Period, '.'), (Key::Slash, '/'),
];

impl Key {
    /// The key of a letter in either case, a digit or an unshifted sign, on a US keyboard.
    pub fn from_char(character: char) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.to_char() == Some(character.to_ascii_uppercase()))
    }

    /// The capital letter, digit or sign that a US keyboard prints on this key, outside the number pad.
    pub fn to_char(self) -> Option<char> {
        if (Self::A..=Self::Z).contains(&self) {
            Some((b'A' + (self as u8 - Self::A as u8)).into())
        } else if (Self::Digit0..=Self::Digit9).contains(&self) {
            Some((b'0' + (self as u8 - Self::Digit0 as u8)).into())
        } else {
            SIGNS.iter().find(|sign| sign.0 == self).map(|sign| sign.1)
        }
    }

    /// Whether the layout decides what is printed on this key.
    pub fn follows_layout(self) -> bool {
        matches!(self, Self::IntlBackslash | Self::IntlRo | Self::IntlYen)
            || (self != Self::Space && self.to_char().is_some())
    }

    /// Whether a text field has a use for this key.
    pub(super) fn types(self) -> bool {
        self.follows_layout()
            || (Self::Numpad0..=Self::NumpadEqual).contains(&self)
            || matches!(self, Self::Space | Self::Backspace | Self::Delete | Self::ShiftLeft | Self::ShiftRight)
    }

    /// The name to show a player who has a US keyboard.
    pub(super) fn name(self) -> String {
        if let Some(character) = self.to_char().filter(|_| self != Self::Space) {
            return character.into();
        }
        let name = format!("{self:?}").replace("Control", "Ctrl");
        if let Some(rest) = name.strip_prefix("Numpad") {
            return format!("Num {rest}");
        }
        let sided = |side| Some(format!("{side} {}", name.strip_suffix(side).filter(|rest| !rest.is_empty())?));
        sided("Left").or_else(|| sided("Right")).unwrap_or(name)
    }
}
