//! Plain words for the mistakes that naga describes in its own terms, or with no mend.

const UNIFORMS: &str =
    "write `override k = 1.0;` for one number or bool, `var<uniform> k: vec4f;` for more, or `var<private>`";
const TEXTURES: &str = "declare it as `var name: texture_2d<f32>;`, and use it by that name";

/// A part of naga's message, a cause to say in its place if that is unclear, and the mend.
const KNOWN: [(&str, &str, &str); 27] = [
    ("found \"/*", "this comment is never closed", "end it with */"),
    ("found \"#\"", "WGSL has no preprocessor", "write `const NAME = 1.0;`"),
    ("found \"?\"", "WGSL has no ? operator", "write select(if_false, if_true, condition)"),
    ("expected assignment or increment", "", "declare a variable as in `var color = vec4f();`"),
    ("identifier: `mod`", "", "write a % b, or a - b * floor(a / b) to keep the sign of b"),
    ("identifier: `iTime`", "", "write globals.time"),
    ("no definition in scope", "", "check its spelling, or declare it"),
    ("reserved keyword", "", "choose another name"),
    ("invalid left-hand side", "", "copy it into a `var`, and assign one component or the whole vector"),
    ("operation overflowed", "", "keep constants in range, and do not divide by zero"),
    ("inconsistent type passed", "", "give all the arguments one type, as in max(v, vec3f(0.0))"),
    ("internal WGSL front end", "it nests too deeply", "split long expressions with `let`"),
    ("`return` expression None", "not every path returns a value", "end the function with `return`"),
    ("can't work with", "the operator does not take these two types", "convert one, as in f32(i) or v.xy"),
    ("is not a boolean scalar", "the condition is not one bool", "compare it, and use any() or all() on a vector"),
    ("valid destination for a store", "this cannot be changed", "copy it into a `var`"),
    ("used outside of a `loop`", "", "use `return` or `discard`"),
    ("Accessing index", "the index is past the end", "count from 0"),
    ("arguments, but", "", "pass one value for each parameter"),
    ("compatible with address space Handle", "a plain `var` outside a function is for textures", UNIFORMS),
    ("Initializer can't be used", "a var<uniform> has no default", UNIFORMS),
    ("The type is not a scalar", "an override is one number or bool", UNIFORMS),
    ("HOST_SHAREABLE", "a var<uniform> cannot hold a bool or a texture", UNIFORMS),
    ("TypeFlags", "this type cannot be used here", TEXTURES),
    ("Base type", "an array cannot hold this type", TEXTURES),
    ("Expected data type", "a struct cannot hold this type", TEXTURES),
    ("can't be stored in a local", "a variable cannot hold this type", TEXTURES),
];

/// The cause and the mend for one of naga's messages, with `otherwise` as the mend for an unknown one.
pub fn for_message<'a>(message: &'a str, otherwise: &'a str) -> (&'a str, &'a str) {
    match KNOWN.iter().find(|known| message.contains(known.0)) {
        Some(&(_, cause, mend)) => (if cause.is_empty() { message } else { cause }, mend),
        None => (message, otherwise),
    }
}

/// A name that `text` declares, although the prelude needs the built-in function, and where it starts.
pub fn hidden_built_in(text: &str) -> Option<(usize, &str)> {
    let words: Vec<_> = text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty()).collect();
    let declares = ["fn", "const", "override", "uniform", "private", "alias", "struct"];
    let needed = ["dot", "max", "min", "pow", "select", "sqrt"];
    let name = words.windows(2).find(|pair| declares.contains(&pair[0]) && needed.contains(&pair[1]))?[1];
    Some((name.as_ptr().addr() - text.as_ptr().addr(), name))
}
