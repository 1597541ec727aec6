//! What is wrong with a shader, and where.

use std::fmt;

use naga::Span;

use crate::advice;

pub(crate) type Result<T> = std::result::Result<T, Fault>;

/// Why a shader does not compile.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShaderError {
    /// The name that it was compiled under.
    pub file: String,
    /// The line and the column, from 1, unless the fault is in the whole.
    pub place: Option<(usize, usize)>,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub mend: String,
}

impl fmt::Display for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.file)?;
        self.place.map_or(Ok(()), |(line, column)| write!(f, ", line {line}, column {column}"))?;
        write!(f, ": {}\n  help: {}", self.cause, self.mend)
    }
}

impl std::error::Error for ShaderError {}

/// The same, before it is placed in the text.
#[derive(Debug)]
pub(crate) struct Fault {
    /// The first of these that is not in the prelude is the place.
    pub spans: Vec<Span>,
    cause: String,
    mend: String,
}

impl Fault {
    pub fn new(span: Span, cause: impl Into<String>, mend: impl Into<String>) -> Self {
        Self { spans: vec![span], cause: cause.into(), mend: mend.into() }
    }

    pub fn unsupported(span: Span, what: &str, mend: &str) -> Self {
        Self::new(span, format!("{what} is not supported, on any device"), mend)
    }

    pub fn of_parser(error: &naga::front::wgsl::ParseError, text: &str) -> Self {
        let (spans, labels): (Vec<_>, Vec<_>) = error.labels().unzip();
        let is_ours = |span: &Span| span.to_range().is_some_and(|range| range.start >= text.len());
        let (cause, mend) = match error.message() {
            message if message.starts_with("redefinition") && spans.iter().any(is_ours) => {
                (message, "every shader has that name already: choose another")
            }
            _ if spans.iter().all(is_ours) && !spans.is_empty() => {
                if let Some((start, name)) = advice::hidden_built_in(text) {
                    let cause = format!("`{name}` hides a built-in function that every shader needs");
                    return Self::new(Span::new(start as u32, start as u32 + 1), cause, "choose another name");
                }
                let end = Span::new(text.trim_end().len().saturating_sub(1) as u32, text.len() as u32);
                return Self::new(
                    end,
                    "the file ends too early",
                    "close its brackets and comments, and end its last statement",
                );
            }
            message => advice::for_message(
                message,
                labels
                    .into_iter()
                    .find(|it| !it.is_empty() && !message.contains(it))
                    .unwrap_or("correct the WGSL there"),
            ),
        };
        Self { spans, cause: cause.into(), mend: mend.into() }
    }

    pub fn of_validator(error: &naga::WithSpan<naga::valid::ValidationError>) -> Self {
        // Both run from the function down to the expression.
        let causes = std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |cause| cause.source());
        let cause = causes.last().map(ToString::to_string).unwrap_or_default();
        let spans = error.spans().map(|span| span.0).collect::<Vec<_>>().into_iter().rev().collect();
        let (cause, mend) = advice::for_message(&cause, "check the types there: WGSL converts none by itself");
        Self { spans, cause: cause.into(), mend: mend.into() }
    }

    pub fn placed(self, file: &str, text: &str) -> ShaderError {
        let mut starts = self.spans.iter().filter_map(|span| span.to_range()).map(|range| range.start);
        let place = starts.find(|&start| start < text.len()).map(|start| {
            let before = &text[..text.floor_char_boundary(start)];
            (before.matches('\n').count() + 1, before.chars().rev().take_while(|&it| it != '\n').count() + 1)
        });
        ShaderError { file: file.into(), place, cause: self.cause, mend: self.mend }
    }
}
