//! What a shader declares: its uniforms, textures and variables.

use backbuffer_draw::shader::{Compiled, MOST_TEXTURES, Uniform, words};
use naga::{AddressSpace, Handle, ImageClass, ImageDimension, Module, ScalarKind, Span, Type, TypeInner};

use crate::error::{Fault, Result};
use crate::types::{elements, plain_name, size_of};

/// The most words in any type, and in all uniforms together.
const MOST_WORDS: usize = 4096;

/// What a global variable is to the compiler.
#[derive(Clone, Copy)]
pub enum Global {
    /// With its first word.
    Uniform(usize),
    Private,
    Texture(u8),
}

pub struct Interface {
    pub globals: Vec<Global>,
    /// The word of each `override`.
    pub overrides: Vec<usize>,
}

/// Lays out the module's uniforms and textures, and lists them in `compiled`.
pub fn interface(module: &Module, compiled: &mut Compiled) -> Result<Interface> {
    let declared = module.global_variables.iter().map(|(handle, it)| (it.ty, module.global_variables.get_span(handle)));
    let locals = module.functions.iter().map(|it| &it.1.local_variables);
    declared
        .chain(locals.flat_map(|all| all.iter().map(|(handle, it)| (it.ty, all.get_span(handle)))))
        .chain(module.types.iter().map(|(ty, _)| (ty, module.types.get_span(ty))))
        .try_for_each(|(ty, span)| check(module, ty, span))?;
    compiled.defaults = vec![0; words::OWN];
    let mut interface = Interface { globals: Vec::new(), overrides: Vec::new() };
    for (handle, variable) in module.global_variables.iter() {
        let (name, span) = (variable.name.as_deref().unwrap_or_default(), module.global_variables.get_span(handle));
        interface.globals.push(match (variable.space, name) {
            (AddressSpace::Private, _) => Global::Private,
            (AddressSpace::Uniform, "globals") => Global::Uniform(words::GLOBALS),
            (AddressSpace::Uniform, "backbuffer_space") => Global::Uniform(words::SPACE),
            (AddressSpace::Uniform, _) => Global::Uniform(add(module, compiled, name, variable.ty, span)?),
            (AddressSpace::Handle, _) if compiled.textures.len() < MOST_TEXTURES => {
                compiled.textures.push(name.into());
                Global::Texture(compiled.textures.len() as u8)
            }
            (AddressSpace::Handle, _) => {
                return Err(Fault::new(
                    span,
                    format!("there are over {MOST_TEXTURES} textures"),
                    "put several in one image",
                ));
            }
            _ => return Err(Fault::unsupported(span, "this address space", "use var<uniform> or var<private>")),
        });
    }
    for (handle, it) in module.overrides.iter() {
        let name = it.name.as_deref().unwrap_or_default();
        interface.overrides.push(add(module, compiled, name, it.ty, module.overrides.get_span(handle))?);
    }
    Ok(interface)
}

fn check(module: &Module, ty: Handle<Type>, span: Span) -> Result<()> {
    let colors = ImageClass::Sampled { kind: ScalarKind::Float, multi: false };
    let (what, mend) = match &module.types[ty].inner {
        TypeInner::Image { dim: ImageDimension::D2, arrayed: false, class } if *class == colors => return Ok(()),
        TypeInner::Image { .. } => ("this kind of texture", "use texture_2d<f32>"),
        TypeInner::Sampler { .. } => ("a sampler", "call sample(texture, uv), and choose the filter with set_texture"),
        TypeInner::Array { size: naga::ArraySize::Pending(_) | naga::ArraySize::Dynamic, .. } => {
            ("an array with no constant length", "give it one")
        }
        _ if size_of(module, ty) > MOST_WORDS => ("a type of over 4,096 numbers", "use a texture"),
        TypeInner::Array { .. } | TypeInner::Struct { .. } | TypeInner::Pointer { .. } => return Ok(()),
        TypeInner::Scalar(_) | TypeInner::Vector { .. } | TypeInner::Matrix { .. } => return Ok(()),
        _ => ("this type", "use numbers, vectors, matrices, arrays and structs"),
    };
    Err(Fault::unsupported(span, what, mend))
}

/// Adds a uniform, or each of its members, and returns its first word.
fn add(module: &Module, compiled: &mut Compiled, name: &str, ty: Handle<Type>, span: Span) -> Result<usize> {
    let (inner, first) = (&module.types[ty].inner, compiled.defaults.len());
    let count = elements(module, inner).map(|elements| elements.0);
    let (element, length) = if let TypeInner::Array { base, .. } = *inner { (base, count) } else { (ty, None) };
    if let Some(kind) = plain_name(&module.types[element].inner) {
        compiled.defaults.resize(first + size_of(module, ty), 0);
        compiled.uniforms.push(Uniform { name: name.into(), kind, words: first..compiled.defaults.len(), length });
    } else if let TypeInner::Struct { members, .. } = inner {
        for member in members {
            add(module, compiled, &format!("{name}.{}", member.name.as_deref().unwrap_or_default()), member.ty, span)?;
        }
    } else {
        for number in 0..length.unwrap_or(0) {
            add(module, compiled, &format!("{name}[{number}]"), element, span)?;
        }
    }
    match compiled.defaults.len() - words::OWN {
        ..=MOST_WORDS => Ok(first),
        _ => Err(Fault::new(span, "the uniforms hold over 4,096 numbers", "use a texture")),
    }
}
