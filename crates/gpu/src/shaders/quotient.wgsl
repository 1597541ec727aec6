// `top / bottom`, exactly, for a `bottom` below 2³⁰ and a result below 2²⁰. The guess is then off by at most 1.
// A software driver divides integers one pixel at a time, but floats a vector at a time.
fn quotient(top: vec2u, bottom: vec2u) -> vec2u {
    let guess = vec2u(vec2i(vec2f(top) / vec2f(vec2i(bottom))));
    let rest = bitcast<vec2i>(top - guess * bottom);
    return guess + vec2u(rest >= vec2i(bottom)) - vec2u(rest < vec2i(0));
}
