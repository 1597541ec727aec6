//! Expressions, as runs of words.

use backbuffer_draw::shader::{Op, Read, words};
use naga::{Expression, Handle, ImageQuery, Literal, RelationalFunction, Span, TypeInner};

use super::{Frame, Item, Lowering, Place};
use crate::error::{Fault, Result};
use crate::graph::{TRUE, Value, ZERO};
use crate::interface::Global;
use crate::types::{elements, size_of};

/// The words and the type of an operand.
pub(super) type Operand<'a> = (Vec<Value>, &'a TypeInner);

impl<'a> Lowering<'a> {
    /// What an expression gave when it was emitted, or gives now if it needs no emitting.
    pub(super) fn item(&mut self, frame: &mut Frame<'a>, handle: Handle<Expression>) -> Result<Item> {
        frame.items[handle.index()].clone().map_or_else(|| self.expression(frame, handle), Ok)
    }

    pub(super) fn words(&mut self, frame: &mut Frame<'a>, handle: Handle<Expression>) -> Result<Vec<Value>> {
        let Item::Words(words) = self.item(frame, handle)? else { unreachable!("naga has checked that it is a value") };
        self.spend(words.len() / 16, frame.function.expressions.get_span(handle))?;
        Ok(words)
    }

    /// The four channels of a texel.
    pub(super) fn color(&mut self, read: Read, at: &[Value]) -> Vec<Value> {
        let texel = self.graph.read(read, [at[0], at[1]]);
        [16, 8, 0, 24].map(|bit| self.graph.with_word(Op::Channel, texel, bit)).into()
    }

    /// The value of a `const`, an `override` or a variable's start. With `defaults`, overrides have those.
    pub(super) fn global_expression(
        &mut self,
        handle: Handle<Expression>,
        defaults: Option<&[u32]>,
    ) -> Result<Vec<Value>> {
        let (source, arena) = (self.source, &self.source.module.global_expressions);
        if let (Expression::Override(it), Some(defaults)) = (&arena[handle], defaults) {
            return Ok(vec![self.graph.word(defaults[source.interface.overrides[it.index()]])]);
        }
        self.value(&arena[handle], arena.get_span(handle), &mut |this, handle| {
            Ok((this.global_expression(handle, defaults)?, source.info[handle].inner_with(&source.module.types)))
        })
    }

    pub(super) fn expression(&mut self, frame: &mut Frame<'a>, handle: Handle<Expression>) -> Result<Item> {
        let (module, function, info) = (self.source.module, frame.function, frame.info);
        let type_of = |handle: Handle<Expression>| info[handle].ty.inner_with(&module.types);
        let whole = |is_uniform, first, ty| {
            Item::Pointer(Place { is_uniform, first, size: size_of(module, ty), indices: Vec::new() })
        };
        Ok(match function.expressions[handle] {
            Expression::FunctionArgument(number) => frame.arguments[number as usize].clone(),
            Expression::LocalVariable(it) => whole(false, frame.locals[it.index()], function.local_variables[it].ty),
            Expression::GlobalVariable(it) => match self.source.interface.globals[it.index()] {
                Global::Uniform(first) => whole(true, first, module.global_variables[it].ty),
                Global::Private => whole(false, self.privates[it.index()], module.global_variables[it].ty),
                Global::Texture(number) => Item::Texture(number),
            },
            Expression::Access { base, index } if type_of(base).pointer_space().is_some() => {
                let (index, place) = (self.words(frame, index)?[0], self.place(frame, base)?);
                Item::Pointer(self.part(place, type_of(base), index))
            }
            Expression::AccessIndex { base, index } if type_of(base).pointer_space().is_some() => {
                let (index, place) = (self.graph.word(index), self.place(frame, base)?);
                Item::Pointer(self.part(place, type_of(base), index))
            }
            Expression::Load { pointer } => {
                let place = self.place(frame, pointer)?;
                Item::Words(self.load(&place, &|this, word| {
                    if place.is_uniform { this.graph.uniform(word) } else { this.slots()[word] }
                }))
            }
            Expression::ImageLoad { image, coordinate, .. } => {
                let (number, at) = (self.texture(frame, image)?, self.words(frame, coordinate)?);
                Item::Words(self.color(Read::Texel(number), &at))
            }
            Expression::ImageQuery { image, query: ImageQuery::Size { .. } } => {
                let first = words::SIZES + 2 * (usize::from(self.texture(frame, image)?) - 1);
                let size = [first, first + 1].map(|word| self.graph.uniform(word));
                Item::Words(size.map(|side| self.graph.unary(Op::ToSigned, side)).into())
            }
            ref other => {
                let operand = &mut |this: &mut Self, handle| Ok((this.words(frame, handle)?, type_of(handle)));
                Item::Words(self.value(other, function.expressions.get_span(handle), operand)?)
            }
        })
    }

    /// An expression that needs no function round it.
    fn value(
        &mut self,
        expression: &Expression,
        span: Span,
        operand: &mut dyn FnMut(&mut Self, Handle<Expression>) -> Result<Operand<'a>>,
    ) -> Result<Vec<Value>> {
        let module = self.source.module;
        self.spend(1, span)?;
        Ok(match *expression {
            Expression::Literal(Literal::F32(number)) => vec![self.graph.float(number)],
            Expression::Literal(Literal::I32(number)) => vec![self.graph.word(number as u32)],
            Expression::Literal(Literal::U32(number)) => vec![self.graph.word(number)],
            Expression::Literal(Literal::Bool(is_true)) => vec![if is_true { TRUE } else { ZERO }],
            Expression::Constant(it) => self.global_expression(module.constants[it].init, None)?,
            Expression::Override(it) => vec![self.graph.uniform(self.source.interface.overrides[it.index()])],
            Expression::ZeroValue(ty) => vec![ZERO; size_of(module, ty)],
            Expression::Compose { ref components, .. } => {
                components.iter().map(|&part| Ok(operand(self, part)?.0)).collect::<Result<Vec<_>>>()?.concat()
            }
            Expression::Splat { size, value } => operand(self, value)?.0.repeat(size as usize),
            Expression::Swizzle { size, vector, pattern } => {
                let words = operand(self, vector)?.0;
                pattern[..size as usize].iter().map(|&part| words[part as usize]).collect()
            }
            Expression::Access { base, index } => {
                let (base, index) = (operand(self, base)?, operand(self, index)?.0[0]);
                self.element(base, index)
            }
            Expression::AccessIndex { base, index } => {
                let (base, index) = (operand(self, base)?, self.graph.word(index));
                self.element(base, index)
            }
            Expression::Unary { op, expr } => {
                let value = operand(self, expr)?;
                self.unary(op, value)
            }
            Expression::Binary { op, left, right } => {
                let (left, right) = (operand(self, left)?, operand(self, right)?);
                self.binary(op, left, right)
            }
            Expression::Select { condition, accept, reject } => {
                let (masks, then, otherwise) =
                    (operand(self, condition)?.0, operand(self, accept)?.0, operand(self, reject)?.0);
                let parts = masks.iter().cycle().zip(then).zip(otherwise);
                parts.map(|((&mask, then), otherwise)| self.graph.select(mask, then, otherwise)).collect()
            }
            Expression::Relational { fun: fun @ (RelationalFunction::All | RelationalFunction::Any), argument } => {
                let (op, masks) =
                    (if fun == RelationalFunction::All { Op::And } else { Op::Or }, operand(self, argument)?.0);
                masks.into_iter().reduce(|all, mask| self.graph.binary(op, all, mask)).into_iter().collect()
            }
            Expression::As { expr, target } => {
                let value = operand(self, expr)?;
                self.convert(value, target.kind)
            }
            Expression::Bitcast { expr, .. } => operand(self, expr)?.0,
            Expression::Math { fun, arg, arg1, arg2, arg3 } => {
                let arguments = [Some(arg), arg1, arg2, arg3].into_iter().flatten().map(|it| operand(self, it));
                let arguments = arguments.collect::<Result<Vec<_>>>()?;
                let unsupported =
                    || Fault::unsupported(span, "this built-in function", "write it with other arithmetic");
                super::math::apply(&mut self.graph, fun, &arguments).ok_or_else(unsupported)?
            }
            Expression::Derivative { .. } => {
                return Err(Fault::unsupported(span, "a derivative", "work out the step from globals.size"));
            }
            _ => {
                return Err(Fault::unsupported(
                    span,
                    "this expression",
                    "use f32, i32, u32 and bool, and sample(texture, uv)",
                ));
            }
        })
    }

    fn place(&mut self, frame: &mut Frame<'a>, handle: Handle<Expression>) -> Result<Place> {
        let Item::Pointer(place) = self.item(frame, handle)? else {
            unreachable!("naga has checked that it is a pointer")
        };
        Ok(place)
    }

    fn texture(&mut self, frame: &mut Frame<'a>, handle: Handle<Expression>) -> Result<u8> {
        let Item::Texture(number) = self.item(frame, handle)? else {
            unreachable!("naga has checked that it is a texture")
        };
        Ok(number)
    }

    /// A member or an element of what is at `place`. An index past the end, or below zero, finds the last.
    fn part(&self, mut place: Place, inner: &TypeInner, index: Value) -> Place {
        let module = self.source.module;
        let inner = if let TypeInner::Pointer { base, .. } = *inner { &module.types[base].inner } else { inner };
        let number = self.graph.constant(index).map(|number| number as usize);
        if let (TypeInner::Struct { members, .. }, Some(number)) = (inner, number) {
            let before: usize = members[..number].iter().map(|member| size_of(module, member.ty)).sum();
            return Place { first: place.first + before, size: size_of(module, members[number].ty), ..place };
        }
        let (count, stride) = elements(module, inner).expect("naga has checked that it can be indexed");
        place.indices.extend(number.is_none().then_some((index, count, stride)));
        Place { first: place.first + number.unwrap_or(0).min(count - 1) * stride, size: stride, ..place }
    }

    fn element(&mut self, (words, inner): Operand, index: Value) -> Vec<Value> {
        let whole = Place { is_uniform: false, first: 0, size: words.len(), indices: Vec::new() };
        self.load(&self.part(whole, inner, index), &|_, word| words[word])
    }

    fn load(&mut self, place: &Place, word: &dyn Fn(&mut Self, usize) -> Value) -> Vec<Value> {
        (place.first..place.first + place.size).map(|first| self.load_word(first, &place.indices, word)).collect()
    }

    fn load_word(
        &mut self,
        first: usize,
        indices: &[(Value, usize, usize)],
        word: &dyn Fn(&mut Self, usize) -> Value,
    ) -> Value {
        let Some((&(index, count, stride), rest)) = indices.split_first() else { return word(self, first) };
        let candidates: Vec<_> = (0..count).map(|number| self.load_word(first + number * stride, rest, word)).collect();
        self.work += count / 16;
        self.graph.choose(index, &candidates)
    }
}
