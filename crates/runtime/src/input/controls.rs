//! The things that a player can press.

/// A key by its place on the keyboard, named for what a US keyboard prints there.
///
/// `W`, `A`, `S` and `D` are the same four keys on every layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name is that of its key")]
#[rustfmt::skip]
pub enum Key {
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

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum MouseButton {
    /// The primary button.
    Left,
    /// The secondary button.
    Right,
    /// The wheel, pressed.
    Middle,
    /// The rear side button.
    Back,
    /// The front side button.
    Forward,
    /// Any further button, by the system's number for it.
    Other(u16),
}

/// A button of a gamepad's layout, which keys stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Button {
    /// Jump or confirm: Space or Z.
    A,
    /// Fire or cancel: X.
    B,
    /// C.
    X,
    /// V.
    Y,
    /// The left shoulder: Q.
    L,
    /// The right shoulder: E.
    R,
    /// Either Enter key.
    Start,
    /// Tab.
    Select,
    /// The up arrow or W.
    Up,
    /// The down arrow or S.
    Down,
    /// The left arrow or A.
    Left,
    /// The right arrow or D.
    Right,
}

impl Button {
    pub(super) fn of(key: Key) -> Option<Self> {
        Some(match key {
            Key::Space | Key::Z => Self::A,
            Key::X => Self::B,
            Key::C => Self::X,
            Key::V => Self::Y,
            Key::Q => Self::L,
            Key::E => Self::R,
            Key::Enter | Key::NumpadEnter => Self::Start,
            Key::Tab => Self::Select,
            Key::Up | Key::W => Self::Up,
            Key::Down | Key::S => Self::Down,
            Key::Left | Key::A => Self::Left,
            Key::Right | Key::D => Self::Right,
            _ => return None,
        })
    }
}

/// Any of the three, so that one function can ask about them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A button, by any of its keys.
    Button(Button),
}

impl Control {
    /// Whether pressing the key or mouse button `physical` presses this.
    pub(super) fn covers(self, physical: Self) -> bool {
        match (self, physical) {
            (Self::Button(button), Self::Key(key)) => Button::of(key) == Some(button),
            _ => self == physical,
        }
    }
}

impl From<Key> for Control {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Control {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<Button> for Control {
    fn from(button: Button) -> Self {
        Self::Button(button)
    }
}
