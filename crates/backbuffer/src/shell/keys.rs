//! Our names for winit's keys and mouse buttons.

use backbuffer_runtime::{Key, MouseButton};
use winit::event::MouseButton as Theirs;
use winit::keyboard::KeyCode;

macro_rules! table {
    ($($theirs:ident: $ours:ident),*; $($same:ident),*) => {
        pub(super) const KEYS: &[(KeyCode, Key)] =
            &[$((KeyCode::$theirs, Key::$ours),)* $((KeyCode::$same, Key::$same),)*];
    };
}

table! {
    KeyA: A, KeyB: B, KeyC: C, KeyD: D, KeyE: E, KeyF: F, KeyG: G, KeyH: H, KeyI: I, KeyJ: J, KeyK: K, KeyL: L,
    KeyM: M, KeyN: N, KeyO: O, KeyP: P, KeyQ: Q, KeyR: R, KeyS: S, KeyT: T, KeyU: U, KeyV: V, KeyW: W, KeyX: X,
    KeyY: Y, KeyZ: Z, ArrowUp: Up, ArrowDown: Down, ArrowLeft: Left, ArrowRight: Right;
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, F1, F2, F3, F4, F5, F6, F7,
    F8, F9, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24, Space, Enter, Escape,
    Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown, ShiftLeft, ShiftRight, ControlLeft,
    ControlRight, AltLeft, AltRight, SuperLeft, SuperRight, ContextMenu, CapsLock, NumLock, ScrollLock,
    PrintScreen, Pause, Backquote, Minus, Equal, BracketLeft, BracketRight, Backslash, Semicolon, Quote, Comma,
    Period, Slash, IntlBackslash, IntlRo, IntlYen, KanaMode, Convert, NonConvert, Numpad0, Numpad1, Numpad2,
    Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, NumpadAdd, NumpadSubtract, NumpadMultiply,
    NumpadDivide, NumpadDecimal, NumpadComma, NumpadEqual, NumpadEnter
}

pub(super) fn key(code: KeyCode) -> Option<Key> {
    KEYS.iter().find(|pair| pair.0 == code).map(|pair| pair.1)
}

pub(super) fn mouse_button(button: Theirs) -> MouseButton {
    match button {
        Theirs::Left => MouseButton::Left,
        Theirs::Right => MouseButton::Right,
        Theirs::Middle => MouseButton::Middle,
        Theirs::Back => MouseButton::Back,
        Theirs::Forward => MouseButton::Forward,
        Theirs::Other(number) => MouseButton::Other(number),
    }
}
