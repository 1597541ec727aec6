//! Where warnings and notes go.

/// Prints a line for the developer: to standard error, or to the browser's console.
#[doc(hidden)]
pub fn print_line(line: impl std::fmt::Display) {
    #[cfg(not(target_family = "wasm"))]
    eprintln!("{line}");
    #[cfg(target_family = "wasm")]
    web_sys::console::warn_1(&line.to_string().into());
}
