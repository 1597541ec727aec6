//! Shaders: what a game holds, what a draw list carries, and the machine that runs them with no card.
//!
//! The crate `backbuffer-shader` compiles WGSL into them.

mod call;
mod machine;
mod op;
mod program;
mod texels;
mod uniform;

pub use call::{Call, CallTexture, MOST_LIGHTS, MOST_TEXTURES, words};
pub use machine::Machine;
pub use op::{LOG2_OF_ZERO, Op};
pub use program::{Operand, Program, Read, Setup, Step, input, output};
pub use texels::Texels;
pub use uniform::{Uniform, UniformValue};

use crate::{Filter, Image, Wrap};
use std::sync::{Arc, PoisonError, RwLock, Weak};

/// All that compiling a shader gives.
#[derive(Debug, Default)]
pub struct Compiled {
    /// The file, for messages.
    pub name: String,
    /// A hash of its text.
    pub hash: u64,
    /// The pixel function for pictures.
    pub flat: Option<Arc<Program>>,
    /// The pixel function for meshes.
    pub surface: Option<Arc<Program>>,
    /// The vertex function.
    pub vertex: Option<Arc<Program>>,
    /// A draw's words before anything is set. They start with those of [`words`].
    pub defaults: Vec<u32>,
    /// What a game can set.
    pub uniforms: Vec<Uniform>,
    /// The names of textures 1 and up.
    pub textures: Vec<String>,
}

/// Why a shader refuses a value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{shader}: {cause}\n  help: {mend}")]
pub struct UniformError {
    shader: String,
    cause: String,
    mend: String,
}

/// A shader, and the values that it is drawn with. Clones are cheap, and each has values of its own.
#[derive(Clone, Debug)]
pub struct Shader {
    code: Arc<RwLock<Arc<Compiled>>>,
    given: Arc<Given>,
}

/// By name, so that it outlasts a change of the code.
#[derive(Clone, Debug, Default)]
struct Given {
    /// With the type of each.
    uniforms: Vec<(String, &'static str, Vec<u32>)>,
    textures: Vec<(String, Image, Filter, Wrap)>,
}

/// A handle to a shader's code that lets it be freed.
#[derive(Clone, Debug)]
pub struct WeakShader(Weak<RwLock<Arc<Compiled>>>);

impl WeakShader {
    /// The shader with nothing set, if anything still holds it.
    pub fn upgrade(&self) -> Option<Shader> {
        Some(Shader { code: self.0.upgrade()?, given: Arc::default() })
    }
}

impl From<Compiled> for Shader {
    fn from(compiled: Compiled) -> Self {
        Self { code: Arc::new(RwLock::new(Arc::new(compiled))), given: Arc::default() }
    }
}

impl Shader {
    /// Sets a uniform for later draws. Its name and type are checked. An array may be given in part, from its start.
    pub fn set<T: UniformValue>(&mut self, name: &str, value: T) -> Result<(), UniformError> {
        let compiled = self.compiled();
        let Some(uniform) = compiled.uniforms.iter().find(|uniform| uniform.name == name) else {
            return Err(compiled.unknown("uniform", name, compiled.uniforms.iter().map(|uniform| &uniform.name)));
        };
        let fits = value.length() <= uniform.length && value.length().is_some() == uniform.length.is_some();
        if T::KIND != uniform.kind || !fits {
            let written =
                |kind: &str, length: Option<usize>| length.map_or(kind.into(), |n| format!("array<{kind}, {n}>"));
            let (wanted, given) = (written(&uniform.kind, uniform.length), written(T::KIND, value.length()));
            let (cause, mend) =
                (format!("`{name}` is {wanted}, and was given {given}"), "change one of the two".into());
            return Err(UniformError { shader: compiled.name.clone(), cause, mend });
        }
        let uniforms = &mut Arc::make_mut(&mut self.given).uniforms;
        uniforms.retain(|given| given.0 != name);
        value.write(&mut uniforms.push_mut((name.into(), T::KIND, Vec::new())).2);
        Ok(())
    }

    /// Sets one of the shader's own textures, and how `sample` reads it. One that is not set is white.
    pub fn set_texture(&mut self, name: &str, image: &Image, filter: Filter, wrap: Wrap) -> Result<(), UniformError> {
        let compiled = self.compiled();
        if !compiled.textures.iter().any(|texture| texture == name) {
            return Err(compiled.unknown("texture", name, compiled.textures.iter()));
        }
        let textures = &mut Arc::make_mut(&mut self.given).textures;
        textures.retain(|given| given.0 != name);
        textures.push((name.into(), image.clone(), filter, wrap));
        Ok(())
    }

    /// This shader after [`Shader::set`].
    pub fn with(mut self, name: &str, value: impl UniformValue) -> Result<Self, UniformError> {
        self.set(name, value).map(|()| self)
    }

    /// Gives this and all its clones the code of `other`. They keep the values whose names and types still fit.
    pub fn replace(&self, other: &Self) {
        let compiled = other.compiled();
        *self.code.write().unwrap_or_else(PoisonError::into_inner) = compiled;
    }

    /// Its code, uniforms and textures.
    pub fn compiled(&self) -> Arc<Compiled> {
        self.code.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// A handle that does not keep it alive.
    pub fn downgrade(&self) -> WeakShader {
        WeakShader(Arc::downgrade(&self.code))
    }
}

/// Clones are equal until one of them is changed.
impl PartialEq for Shader {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.code, &other.code) && Arc::ptr_eq(&self.given, &other.given)
    }
}

impl Compiled {
    fn unknown<'a>(&self, what: &str, name: &str, known: impl Iterator<Item = &'a String>) -> UniformError {
        let mend = match known.take(50).collect::<Vec<_>>() {
            known if known.is_empty() => "declare it there".into(),
            known => format!("declare it there, or use one of {known:?}"),
        };
        UniformError { shader: self.name.clone(), cause: format!("there is no {what} `{name}`"), mend }
    }
}
