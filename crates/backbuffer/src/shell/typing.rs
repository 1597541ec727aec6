//! Turns keys and the input method's events into typing.

use backbuffer_runtime::Typed;
use winit::event::{Ime, KeyEvent};
use winit::keyboard::{Key, ModifiersState, NamedKey};

pub(super) fn from_key(event: &KeyEvent, modifiers: ModifiersState) -> Option<Typed> {
    // Windows reports AltGr as Ctrl and Alt together, and on macOS Alt types accents.
    let (control, alt) = (modifiers.control_key(), modifiers.alt_key());
    let is_shortcut = modifiers.super_key() || if cfg!(target_os = "macos") { control } else { control != alt };
    if !event.state.is_pressed() {
        return None;
    }
    Some(match event.logical_key {
        Key::Named(NamedKey::Backspace) => Typed::Backspace,
        Key::Named(NamedKey::Delete) => Typed::Delete,
        Key::Named(NamedKey::ArrowLeft) => Typed::Left,
        Key::Named(NamedKey::ArrowRight) => Typed::Right,
        Key::Named(NamedKey::Home) => Typed::Home,
        Key::Named(NamedKey::End) => Typed::End,
        Key::Named(NamedKey::Enter) if !alt && !event.repeat => Typed::Enter,
        _ => Typed::Text(event.text.as_ref().filter(|_| !is_shortcut)?.to_string()),
    })
}

pub(super) fn from_ime(ime: &Ime) -> Option<Typed> {
    match ime {
        Ime::Preedit(text, caret) => {
            Some(Typed::Composing { text: text.clone(), caret: caret.map_or(text.len(), |span| span.1) })
        }
        Ime::Commit(text) => Some(Typed::Text(text.clone())),
        Ime::Disabled => Some(Typed::Composing { text: String::new(), caret: 0 }),
        Ime::Enabled => None,
    }
}
