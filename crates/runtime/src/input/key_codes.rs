//! Keys by the numbers that Windows gives them, for people who port a game.

use super::Key::{self, *};

#[rustfmt::skip]
const DIRECT_INPUT: &[(Key, u8)] = &[
    (Escape, 0x01), (Digit1, 0x02), (Digit2, 0x03), (Digit3, 0x04), (Digit4, 0x05), (Digit5, 0x06), (Digit6, 0x07),
    (Digit7, 0x08), (Digit8, 0x09), (Digit9, 0x0A), (Digit0, 0x0B), (Minus, 0x0C), (Equal, 0x0D), (Backspace, 0x0E),
    (Tab, 0x0F), (Q, 0x10), (W, 0x11), (E, 0x12), (R, 0x13), (T, 0x14), (Y, 0x15), (U, 0x16), (I, 0x17), (O, 0x18),
    (P, 0x19), (BracketLeft, 0x1A), (BracketRight, 0x1B), (Enter, 0x1C), (ControlLeft, 0x1D), (A, 0x1E), (S, 0x1F),
    (D, 0x20), (F, 0x21), (G, 0x22), (H, 0x23), (J, 0x24), (K, 0x25), (L, 0x26), (Semicolon, 0x27), (Quote, 0x28),
    (Backquote, 0x29), (ShiftLeft, 0x2A), (Backslash, 0x2B), (Z, 0x2C), (X, 0x2D), (C, 0x2E), (V, 0x2F), (B, 0x30),
    (N, 0x31), (M, 0x32), (Comma, 0x33), (Period, 0x34), (Slash, 0x35), (ShiftRight, 0x36), (NumpadMultiply, 0x37),
    (AltLeft, 0x38), (Space, 0x39), (CapsLock, 0x3A), (F1, 0x3B), (F2, 0x3C), (F3, 0x3D), (F4, 0x3E), (F5, 0x3F),
    (F6, 0x40), (F7, 0x41), (F8, 0x42), (F9, 0x43), (F10, 0x44), (NumLock, 0x45), (ScrollLock, 0x46), (Numpad7, 0x47),
    (Numpad8, 0x48), (Numpad9, 0x49), (NumpadSubtract, 0x4A), (Numpad4, 0x4B), (Numpad5, 0x4C), (Numpad6, 0x4D),
    (NumpadAdd, 0x4E), (Numpad1, 0x4F), (Numpad2, 0x50), (Numpad3, 0x51), (Numpad0, 0x52), (NumpadDecimal, 0x53),
    (IntlBackslash, 0x56), (F11, 0x57), (F12, 0x58), (F13, 0x64), (F14, 0x65), (F15, 0x66), (KanaMode, 0x70),
    (IntlRo, 0x73), (Convert, 0x79), (NonConvert, 0x7B), (IntlYen, 0x7D), (NumpadEqual, 0x8D), (NumpadEnter, 0x9C),
    (ControlRight, 0x9D), (NumpadComma, 0xB3), (NumpadDivide, 0xB5), (PrintScreen, 0xB7), (AltRight, 0xB8),
    (Pause, 0xC5), (Home, 0xC7), (Up, 0xC8), (PageUp, 0xC9), (Left, 0xCB), (Right, 0xCD), (End, 0xCF), (Down, 0xD0),
    (PageDown, 0xD1), (Insert, 0xD2), (Delete, 0xD3), (SuperLeft, 0xDB), (SuperRight, 0xDC), (ContextMenu, 0xDD),
];

/// The last four repeat a key or a code, and the first match wins.
#[rustfmt::skip]
const VIRTUAL_KEYS: &[(Key, u8)] = &[
    (Backspace, 0x08), (Tab, 0x09), (Enter, 0x0D), (Pause, 0x13), (CapsLock, 0x14), (KanaMode, 0x15), (Escape, 0x1B),
    (Convert, 0x1C), (NonConvert, 0x1D), (Space, 0x20), (PageUp, 0x21), (PageDown, 0x22), (End, 0x23), (Home, 0x24),
    (Left, 0x25), (Up, 0x26), (Right, 0x27), (Down, 0x28), (PrintScreen, 0x2C), (Insert, 0x2D), (Delete, 0x2E),
    (Digit0, 0x30), (Digit1, 0x31), (Digit2, 0x32), (Digit3, 0x33), (Digit4, 0x34), (Digit5, 0x35), (Digit6, 0x36),
    (Digit7, 0x37), (Digit8, 0x38), (Digit9, 0x39), (A, 0x41), (B, 0x42), (C, 0x43), (D, 0x44), (E, 0x45), (F, 0x46),
    (G, 0x47), (H, 0x48), (I, 0x49), (J, 0x4A), (K, 0x4B), (L, 0x4C), (M, 0x4D), (N, 0x4E), (O, 0x4F), (P, 0x50),
    (Q, 0x51), (R, 0x52), (S, 0x53), (T, 0x54), (U, 0x55), (V, 0x56), (W, 0x57), (X, 0x58), (Y, 0x59), (Z, 0x5A),
    (SuperLeft, 0x5B), (SuperRight, 0x5C), (ContextMenu, 0x5D), (Numpad0, 0x60), (Numpad1, 0x61), (Numpad2, 0x62),
    (Numpad3, 0x63), (Numpad4, 0x64), (Numpad5, 0x65), (Numpad6, 0x66), (Numpad7, 0x67), (Numpad8, 0x68),
    (Numpad9, 0x69), (NumpadMultiply, 0x6A), (NumpadAdd, 0x6B), (NumpadComma, 0x6C), (NumpadSubtract, 0x6D),
    (NumpadDecimal, 0x6E), (NumpadDivide, 0x6F), (F1, 0x70), (F2, 0x71), (F3, 0x72), (F4, 0x73), (F5, 0x74),
    (F6, 0x75), (F7, 0x76), (F8, 0x77), (F9, 0x78), (F10, 0x79), (F11, 0x7A), (F12, 0x7B), (F13, 0x7C), (F14, 0x7D),
    (F15, 0x7E), (F16, 0x7F), (F17, 0x80), (F18, 0x81), (F19, 0x82), (F20, 0x83), (F21, 0x84), (F22, 0x85),
    (F23, 0x86), (F24, 0x87), (NumLock, 0x90), (ScrollLock, 0x91), (ShiftLeft, 0xA0), (ShiftRight, 0xA1),
    (ControlLeft, 0xA2), (ControlRight, 0xA3), (AltLeft, 0xA4), (AltRight, 0xA5), (Semicolon, 0xBA), (Equal, 0xBB),
    (Comma, 0xBC), (Minus, 0xBD), (Period, 0xBE), (Slash, 0xBF), (Backquote, 0xC0), (BracketLeft, 0xDB),
    (Backslash, 0xDC), (BracketRight, 0xDD), (Quote, 0xDE), (IntlBackslash, 0xE2), (NumpadEnter, 0x0D),
    (ShiftLeft, 0x10), (ControlLeft, 0x11), (AltLeft, 0x12),
];

fn key_in(table: &[(Key, u8)], code: u32) -> Option<Key> {
    table.iter().find(|entry| u32::from(entry.1) == code).map(|entry| entry.0)
}

fn code_in(table: &[(Key, u8)], key: Key) -> Option<u32> {
    table.iter().find(|entry| entry.0 == key).map(|entry| entry.1.into())
}

impl Key {
    /// The key of a DirectInput code, such as 0x1E for `DIK_A`.
    pub fn from_direct_input(code: u32) -> Option<Self> {
        key_in(DIRECT_INPUT, code)
    }

    /// This key's DirectInput code. F16 to F24 have none.
    pub fn to_direct_input(self) -> Option<u32> {
        code_in(DIRECT_INPUT, self)
    }

    /// The key that a Windows virtual-key code has on a US keyboard, such as 0x41 for the letter A.
    ///
    /// `VK_SHIFT`, `VK_CONTROL` and `VK_MENU` give the left key.
    pub fn from_virtual_key(code: u32) -> Option<Self> {
        key_in(VIRTUAL_KEYS, code)
    }

    /// This key's virtual-key code on a US keyboard. Both Enter keys give `VK_RETURN`.
    pub fn to_virtual_key(self) -> Option<u32> {
        code_in(VIRTUAL_KEYS, self)
    }
}
