//! Finds out what the keyboard's layout prints on each key.

use backbuffer_runtime::{Key, Runner};
use winit::event::KeyEvent;

/// Notes the label of a key that is being pressed, which every desktop reports.
#[cfg(not(target_family = "wasm"))]
pub(super) fn learn(key: Key, event: &KeyEvent, runner: &mut Runner) {
    use winit::keyboard::Key::{Character, Dead};
    use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
    let label = match event.key_without_modifiers() {
        Character(text) => text.chars().next(),
        Dead(accent) => accent,
        _ => None,
    };
    label.into_iter().for_each(|label| runner.set_key_label(key, label));
}

#[cfg(target_family = "wasm")]
pub(super) fn learn(_: Key, _: &KeyEvent, _: &mut Runner) {}

/// Tells the game of all labels before any key is pressed. winit cannot, so this asks the system.
#[cfg(any(target_os = "linux", windows))]
pub(super) fn tell(runner: &mut Runner) {
    use winit::platform::scancode::PhysicalKeyExtScancode;
    let Some(label_of) = system_layout() else { return };
    for &(code, key) in super::keys::KEYS.iter().filter(|pair| pair.1.follows_layout()) {
        if let Some(label) = code.to_scancode().and_then(&label_of) {
            runner.set_key_label(key, label);
        }
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
pub(super) fn tell(_: &mut Runner) {}

/// The first layout of the X server. Under Wayland, asking would start one, and it need not know the layout.
#[cfg(target_os = "linux")]
fn system_layout() -> Option<impl Fn(u32) -> Option<char>> {
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::ConnectionExt;
    /// X11 numbers keys from here, where the kernel starts at 0.
    const FIRST_KEYCODE: u32 = 8;
    let xkb = xkbcommon_dl::xkbcommon_option().filter(|_| !super::display::has_wayland())?;
    let (server, _) = x11rb::connect(None).ok()?;
    let (low, high) = (server.setup().min_keycode, server.setup().max_keycode);
    let map = server.get_keyboard_mapping(low, high.checked_sub(low)?.saturating_add(1)).ok()?.reply().ok()?;
    Some(move |scancode: u32| {
        let row = (scancode + FIRST_KEYCODE).checked_sub(low.into())?;
        let symbol = *map.keysyms.get(row as usize * usize::from(map.keysyms_per_keycode))?;
        #[expect(unsafe_code, reason = "a call into libxkbcommon")]
        // SAFETY: the function maps one number to another, and takes any.
        char::from_u32(unsafe { (xkb.xkb_keysym_to_utf32)(symbol) })
    })
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "a call into Windows")]
fn system_layout() -> Option<impl Fn(u32) -> Option<char>> {
    #[link(name = "user32")]
    // SAFETY: the function maps one number to another, and takes any.
    unsafe extern "system" {
        safe fn MapVirtualKeyW(code: u32, kind: u32) -> u32;
    }
    const SCANCODE_TO_KEY: u32 = 1;
    const KEY_TO_CHARACTER: u32 = 2;
    // The top bit marks a dead key.
    Some(|scancode| {
        char::from_u32(MapVirtualKeyW(MapVirtualKeyW(scancode, SCANCODE_TO_KEY), KEY_TO_CHARACTER) & 0xFFFF)
    })
}
