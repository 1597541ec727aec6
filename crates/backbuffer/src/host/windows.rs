//! A packed game for Windows has no console of its own.

use std::ffi::c_void;
use std::os::windows::io::AsRawHandle;

#[expect(unsafe_code, reason = "a call into Windows")]
#[link(name = "kernel32")]
// SAFETY: it takes any number.
unsafe extern "system" {
    safe fn AttachConsole(process: u32) -> i32;
}

#[expect(unsafe_code, reason = "a call into Windows")]
#[link(name = "user32")]
unsafe extern "system" {
    fn MessageBoxW(owner: *mut c_void, text: *const u16, title: *const u16, kind: u32) -> i32;
}

fn can_print() -> bool {
    !std::io::stderr().as_raw_handle().is_null()
}

/// Prints to the terminal that started the game, if one did.
pub fn join_console() {
    const PARENT: u32 = u32::MAX;
    if !can_print() {
        AttachConsole(PARENT);
    }
}

pub fn show_if_unseen(title: &str, message: &str) {
    const ERROR_ICON: u32 = 0x10;
    if !can_print() {
        let [message, title]: [Vec<u16>; 2] = [message, title].map(|text| text.encode_utf16().chain([0]).collect());
        #[expect(unsafe_code, reason = "a call into Windows")]
        // SAFETY: both texts end in a zero, and outlive the call.
        unsafe {
            MessageBoxW(std::ptr::null_mut(), message.as_ptr(), title.as_ptr(), ERROR_ICON)
        };
    }
}
