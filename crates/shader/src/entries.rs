//! The three programs that a shader's two functions give.

use std::sync::Arc;

use backbuffer_draw::shader::{Compiled, Op, Program, input};
use naga::{Function, Handle, Span};

use crate::error::{Fault, Result};
use crate::graph::{Value, ZERO};
use crate::lower::{Lowering, Source};
use crate::schedule::schedule;
use crate::types::plain_name;

const PIXEL: &str = "fn pixel(uv: vec2f, tint: vec4f) -> vec4f";
const VERTEX: &str = "fn vertex(v: Vertex) -> Vertex";

pub fn compile(source: &Source, compiled: &mut Compiled) -> Result<()> {
    let (pixel, vertex) =
        (entry(source, "pixel", "vec2f vec4f vec4f", PIXEL)?, entry(source, "vertex", "Vertex Vertex", VERTEX)?);
    if let Some(stage) = source.module.entry_points.first() {
        let span = stage.function.body.span_iter().next().map_or(Span::UNDEFINED, |statement| *statement.1);
        return Err(Fault::unsupported(
            span,
            &format!("the entry point `{}`", stage.name),
            &format!("write a plain `{PIXEL}`"),
        ));
    }
    if pixel.is_none() && vertex.is_none() {
        return Err(Fault::new(
            Span::UNDEFINED,
            "it has no function to run",
            format!("write `{PIXEL}`, `{VERTEX}` or both"),
        ));
    }
    Lowering::new(source)?.put_defaults(&mut compiled.defaults)?;
    if let Some(pixel) = pixel {
        let [color, place] = [input::COLOR..input::COLOR + 4, input::PIXEL..input::PIXEL + 2];
        let [position, normal] = [input::POSITION, input::NORMAL].map(|first| first..first + 3);
        let surface = [color.clone(), position, normal, input::PASSED..input::PASSED + 4, place.clone()];
        compiled.flat = Some(pixel_program(source, pixel, "backbuffer_picture", &[color, place])?);
        compiled.surface = Some(pixel_program(source, pixel, "backbuffer_surface", &surface)?);
    }
    compiled.vertex = vertex.map(|vertex| vertex_program(source, vertex)).transpose()?;
    Ok(())
}

/// The function of this name, whose arguments and result must have these types.
fn entry(source: &Source, name: &str, types: &str, usage: &str) -> Result<Option<Handle<Function>>> {
    let Some(handle) = source.function(name) else { return Ok(None) };
    let (module, function) = (source.module, &source.module.functions[handle]);
    let given = function.arguments.iter().map(|argument| argument.ty).chain(function.result.as_ref().map(|it| it.ty));
    let given =
        given.map(|ty| plain_name(&module.types[ty].inner).or(module.types[ty].name.clone()).unwrap_or_default());
    if function.result.is_none() || !given.eq(types.split(' ')) {
        return Err(Fault::new(
            module.functions.get_span(handle),
            format!("`{name}` has the wrong form"),
            format!("write `{usage}`"),
        ));
    }
    Ok(Some(handle))
}

fn pixel_program(
    source: &Source,
    pixel: Handle<Function>,
    enter: &str,
    inputs: &[std::ops::Range<usize>],
) -> Result<Arc<Program>> {
    let mut lowering = Lowering::new(source)?;
    let mut take =
        |numbers: &std::ops::Range<usize>| numbers.clone().map(|number| lowering.graph.input(number)).collect();
    let (uv, arguments): (Vec<_>, Vec<_>) = (take(&(input::UV..input::UV + 2)), inputs.iter().map(take).collect());
    let tint = lowering.call_with(source.function(enter).expect("the prelude has it"), arguments)?;
    let color = lowering.call_with(pixel, vec![uv, tint])?;
    let (discards, graph) = (lowering.discards(), &mut lowering.graph);
    // No channel may be above alpha, or blending would overflow.
    let (at_least_zero, one) = (graph.binary(Op::Max, color[3], ZERO), graph.float(1.0));
    let alpha = graph.binary(Op::Min, at_least_zero, one);
    let append = |packed: Value, channel: &Value| graph.compute(Op::AppendChannel, [*channel, alpha, packed]);
    let packed = [alpha, color[0], color[1], color[2]].iter().fold(ZERO, append);
    finish(source, pixel, lowering, &[packed, discards], discards != ZERO)
}

fn vertex_program(source: &Source, vertex: Handle<Function>) -> Result<Arc<Program>> {
    let mut lowering = Lowering::new(source)?;
    let members = [(input::POSITION, 3), (input::NORMAL, 3), (input::UV, 2), (input::COLOR, 4), (input::PASSED, 4)];
    let numbers: Vec<_> = members.into_iter().flat_map(|(first, count)| first..first + count).collect();
    let given = numbers.iter().map(|&number| if number < input::PASSED { lowering.graph.input(number) } else { ZERO });
    let (given, mut outputs) = (given.collect(), vec![ZERO; numbers.len()]);
    for (number, value) in numbers.into_iter().zip(lowering.call_with(vertex, vec![given])?) {
        outputs[number] = value;
    }
    if lowering.discards() != ZERO {
        return Err(Fault::new(
            source.module.functions.get_span(vertex),
            "a vertex cannot be discarded",
            "discard in `pixel`",
        ));
    }
    finish(source, vertex, lowering, &outputs, false)
}

fn finish(
    source: &Source,
    entry: Handle<Function>,
    lowering: Lowering,
    outputs: &[Value],
    may_discard: bool,
) -> Result<Arc<Program>> {
    let program = schedule(lowering.graph, outputs)
        .ok_or_else(|| crate::lower::too_large(source.module.functions.get_span(entry)))?;
    Ok(Arc::new(Program { may_discard, ..program }))
}
