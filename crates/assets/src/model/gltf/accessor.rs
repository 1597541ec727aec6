//! Typed runs of numbers in a buffer.

use std::fmt::Display;

use ::gltf::json::accessor::{ComponentType, Type};
use ::gltf::json::buffer::View;
use ::gltf::json::{self, Index};
use backbuffer_draw::Mesh;

use super::buffers::within;
use super::{Gltf, entry};
use crate::Result;

/// Three indices for each triangle of the largest mesh.
const MAX_COUNT: u64 = 3 * Mesh::MAX_COUNT as u64;

/// An accessor whose elements all lie inside its buffer.
pub(super) struct Accessor<'a> {
    pub count: usize,
    /// The numbers in an element.
    pub width: usize,
    component: ComponentType,
    is_normalized: bool,
    /// With a stride of 0 where it has no view.
    bytes: &'a [u8],
    stride: usize,
    /// The rising numbers of the elements that a sparse one replaces, and their bytes.
    replaced: Vec<u32>,
    replacements: &'a [u8],
}

impl<'a> Gltf<'a> {
    /// The accessor that `place` refers to, which needs one of `types`.
    pub(super) fn accessor(
        &self,
        index: Index<json::Accessor>,
        types: &[Type],
        place: impl Display,
    ) -> Result<Accessor<'a>> {
        let json = entry(self.path, &self.root.accessors, "accessors", index, &place)?;
        let here = format_args!("accessors[{index}]");
        let component = self.valid(json.component_type, format_args!("{here}.componentType"))?.0;
        let kind = self.valid(json.type_, format_args!("{here}.type"))?;
        if !types.contains(&kind) {
            return Err(self.fault(place, format_args!("this takes {:?}, but {here} holds {kind:?}", types[0])));
        }
        let (count, size) = (json.count.0, kind.multiplicity() * component.size());
        if count > MAX_COUNT {
            return Err(self.fault(here, format_args!("it has {count} elements, and the limit is {MAX_COUNT}")));
        }
        let (bytes, stride) = match json.buffer_view {
            Some(view) => self.elements(view, json.byte_offset.unwrap_or_default().0, count, size, here)?,
            None => (&[0; 64][..], 0),
        };
        let (mut replaced, mut replacements) = (Vec::new(), &[][..]);
        if let Some(json::accessor::sparse::Sparse { count: some, indices, values, .. }) = &json.sparse {
            let here = format_args!("{here}.sparse");
            let kind = self.valid(indices.component_type, format_args!("{here}.indices.componentType"))?.0;
            let (numbers, step) =
                self.elements(indices.buffer_view, indices.byte_offset.0, some.0, kind.size(), here)?;
            replacements = self.elements(values.buffer_view, values.byte_offset.0, some.0, size, here)?.0;
            self.spend::<u32>(some.0 as usize, here)?;
            replaced.extend(numbers.chunks(step).map(|bytes| whole(kind, bytes)));
            if let Some(stray) = replaced.iter().find(|&&number| u64::from(number) >= count) {
                let cause = format!("index {stray} is out of range: the accessor has {count} elements");
                return Err(self.fault(here, cause));
            }
            if !replaced.is_sorted() {
                return Err(self.fault(here, "its indices do not rise"));
            }
        }
        let (count, width, is_normalized) = (count as usize, kind.multiplicity(), json.normalized);
        Ok(Accessor { count, width, component, is_normalized, bytes, stride, replaced, replacements })
    }

    /// The bytes from the first of `count` elements to the end of the last, and the stride.
    fn elements(
        &self,
        view: Index<View>,
        start: u64,
        count: u64,
        size: usize,
        place: impl Display,
    ) -> Result<(&'a [u8], usize)> {
        let (bytes, stride) = self.view(view, &place)?;
        let stride = stride.unwrap_or(size);
        if stride < size {
            return Err(self.fault(place, format_args!("its elements take {size} bytes, but the stride is {stride}")));
        }
        let length = count.checked_sub(1).map_or(0, |it| it.saturating_mul(stride as u64).saturating_add(size as u64));
        let cause =
            || format!("{count} elements from byte {start} run past the {} of bufferViews[{view}]", bytes.len());
        Ok((within(bytes, start, length).ok_or_else(|| self.fault(place, cause()))?, stride))
    }
}

#[inline]
fn whole(component: ComponentType, bytes: &[u8]) -> u32 {
    match component.size() {
        1 => bytes[0].into(),
        2 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
        _ => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
    }
}

/// The compiler reads the `N` numbers as one vector.
#[inline(always)]
fn each<const N: usize, const SIZE: usize>(bytes: &[u8], read: impl Fn([u8; SIZE]) -> f32) -> [f32; N] {
    let mut numbers = [0.0; N];
    numbers.iter_mut().zip(&bytes.as_chunks().0[..N]).for_each(|(number, &bytes)| *number = read(bytes));
    numbers
}

impl Accessor<'_> {
    #[inline(always)]
    fn element(&self, number: usize) -> &[u8] {
        if self.replaced.is_empty() { &self.bytes[number * self.stride..] } else { self.sparse_element(number) }
    }

    fn sparse_element(&self, number: usize) -> &[u8] {
        match self.replaced.binary_search(&(number as u32)) {
            Ok(place) => &self.replacements[place * self.width * self.component.size()..],
            Err(_) => &self.bytes[number * self.stride..],
        }
    }

    /// The first `N` numbers of an element. What is not finite is 0.
    #[inline(always)]
    pub fn get<const N: usize>(&self, number: usize) -> [f32; N] {
        let bytes = self.element(number);
        match self.component {
            ComponentType::F32 => each(bytes, |bytes| {
                let bits = u32::from_le_bytes(bytes);
                f32::from_bits(if bits & f32::INFINITY.to_bits() == f32::INFINITY.to_bits() { 0 } else { bits })
            }),
            ComponentType::I8 => self.scaled(each(bytes, |bytes| i8::from_le_bytes(bytes).into()), 127.0),
            ComponentType::U8 => self.scaled(each(bytes, |bytes| u8::from_le_bytes(bytes).into()), 255.0),
            ComponentType::I16 => self.scaled(each(bytes, |bytes| i16::from_le_bytes(bytes).into()), 32767.0),
            ComponentType::U16 => self.scaled(each(bytes, |bytes| u16::from_le_bytes(bytes).into()), 65535.0),
            ComponentType::U32 => self.scaled(each(bytes, |bytes| u32::from_le_bytes(bytes) as f32), u32::MAX as f32),
        }
    }

    #[inline(always)]
    fn scaled<const N: usize>(&self, mut values: [f32; N], most: f32) -> [f32; N] {
        if self.is_normalized {
            values.iter_mut().for_each(|value| *value = (*value / most).max(-1.0));
        }
        values
    }

    /// For colours and weights, whose whole numbers can only be shares, though some exporters do not say so.
    pub fn normalized(self) -> Self {
        Self { is_normalized: true, ..self }
    }

    /// All its numbers.
    pub fn floats(&self) -> Vec<f32> {
        let elements = 0..self.count;
        match self.width {
            1 => elements.flat_map(|number| self.get::<1>(number)).collect(),
            3 => elements.flat_map(|number| self.get::<3>(number)).collect(),
            _ => elements.flat_map(|number| self.get::<4>(number)).collect(),
        }
    }

    /// Its elements as indices, unless they are floats.
    pub fn indices(&self) -> Option<Vec<u32>> {
        let is_packed = self.replaced.is_empty() && self.stride == self.component.size();
        Some(match self.component.size() {
            _ if self.component == ComponentType::F32 => return None,
            2 if is_packed => self.bytes.as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes).into()).collect(),
            4 if is_packed => self.bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect(),
            _ => (0..self.count).map(|number| whole(self.component, self.element(number))).collect(),
        })
    }
}
