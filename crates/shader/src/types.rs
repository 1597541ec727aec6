//! Types as runs of words, with no padding.

use naga::{ArraySize, Handle, Module, ScalarKind, Type, TypeInner};

/// How many words a value has. An absurd count is cut short, and refused where room is made for it.
pub fn size(module: &Module, inner: &TypeInner) -> usize {
    match inner {
        TypeInner::Struct { members, .. } => {
            members.iter().map(|member| size_of(module, member.ty)).fold(0, usize::saturating_add)
        }
        _ => elements(module, inner).map_or(1, |(count, stride)| count.saturating_mul(stride)),
    }
}

pub fn size_of(module: &Module, ty: Handle<Type>) -> usize {
    size(module, &module.types[ty].inner)
}

/// For what can be indexed, how many elements it has and the size of each.
pub fn elements(module: &Module, inner: &TypeInner) -> Option<(usize, usize)> {
    match *inner {
        TypeInner::Vector { size, .. } | TypeInner::ValuePointer { size: Some(size), .. } => Some((size as usize, 1)),
        TypeInner::Matrix { columns, rows, .. } => Some((columns as usize, rows as usize)),
        TypeInner::Array { base, size: ArraySize::Constant(count), .. } => {
            Some((count.get() as usize, size_of(module, base)))
        }
        _ => None,
    }
}

/// The type as WGSL writes it, for a number, a vector or a matrix.
pub fn plain_name(inner: &TypeInner) -> Option<String> {
    let (scalar, letter) = match inner.scalar_kind()? {
        ScalarKind::Float => ("f32", "f"),
        ScalarKind::Sint => ("i32", "i"),
        ScalarKind::Uint => ("u32", "u"),
        _ => ("bool", "<bool>"),
    };
    Some(match *inner {
        TypeInner::Vector { size, .. } => format!("vec{}{letter}", size as u8),
        TypeInner::Matrix { columns, rows, .. } => format!("mat{}x{}f", columns as u8, rows as u8),
        _ => scalar.into(),
    })
}
