//! Shaders as assets.

use std::path::Path;

use backbuffer_assets::Error as FileError;
use backbuffer_draw::Shader;

use crate::{Asset, Assets, Result, WeakAsset};

/// Loads of one file share its code, and each has values of its own.
impl Asset for Shader {
    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        let bytes = assets.files().read(path)?;
        // Only a comment could hold what is not UTF-8.
        let compiled = backbuffer_shader::compile(&path.display().to_string(), &encoding_rs::UTF_8.decode(&bytes).0);
        Ok(compiled.map_err(|error| {
            let fault = FileError::new(path, error.cause, error.mend);
            error
                .place
                .into_iter()
                .fold(fault, |it, (line, column)| it.at(format_args!("line {line}, column {column}")))
        })?)
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        let weak = Shader::downgrade(self);
        Some(Box::new(move || weak.upgrade()))
    }

    fn swap_in(&self, new: &Self) -> bool {
        self.replace(new);
        true
    }
}
