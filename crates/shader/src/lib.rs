//! Compiles a WGSL file's `pixel` and `vertex` functions, once for every device.
//!
//! naga parses and checks the text. Its functions are then inlined and taken apart into single words, with branches
//! turned into masks. The CPU runs the result, and the GPU device writes it back as WGSL, so both accept one language.

mod advice;
mod entries;
mod error;
mod graph;
mod interface;
mod lower;
mod schedule;
mod types;

use backbuffer_draw::Shader;
use backbuffer_draw::shader::Compiled;
use naga::Span;
use naga::valid::{Capabilities, ValidationFlags, Validator};

use error::Fault;
pub use error::ShaderError;

/// How often all the loops of one pixel or vertex may go round together. After that each ends, as if by `break`.
///
/// Loops that the compiler unrolls do not count.
pub const MOST_ROUNDS: u32 = 4096;

/// The longest text, in bytes.
pub const LONGEST_TEXT: usize = 256 << 10;

const PRELUDE: &str = include_str!("prelude.wgsl");

/// Compiles `text`. Errors call it `file`.
pub fn compile(file: &str, text: &str) -> Result<Shader, ShaderError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    compile_clean(file, &text).map(Shader::from).map_err(|fault| fault.placed(file, &text))
}

fn compile_clean(file: &str, text: &str) -> error::Result<Compiled> {
    if text.len() > LONGEST_TEXT {
        let cause = format!("it has {} bytes, and the limit is {LONGEST_TEXT}", text.len());
        return Err(Fault::new(Span::UNDEFINED, cause, "move tables into a texture"));
    }
    let module =
        naga::front::wgsl::parse_str(&format!("{text}\n{PRELUDE}")).map_err(|it| Fault::of_parser(&it, text))?;
    let mut compiled =
        Compiled { name: file.into(), hash: xxhash_rust::xxh3::xxh3_64(text.as_bytes()), ..Compiled::default() };
    let interface = interface::interface(&module, &mut compiled)?;
    // Uniforms need no binding and no padding here, and no function has derivatives.
    let flags = ValidationFlags::EXPRESSIONS | ValidationFlags::BLOCKS | ValidationFlags::CONSTANTS;
    let info = Validator::new(flags, Capabilities::empty()).validate(&module).map_err(|it| Fault::of_validator(&it))?;
    entries::compile(&lower::Source { module: &module, info: &info, interface: &interface }, &mut compiled)?;
    Ok(compiled)
}
