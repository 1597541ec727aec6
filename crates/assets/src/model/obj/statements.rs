//! The lines of OBJ and MTL files.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

use crate::{Error, Result};

/// A keyword and what follows it.
pub(super) struct Statement<'a> {
    pub file: &'a Path,
    pub line: usize,
    /// In small letters.
    pub keyword: &'a str,
    pub rest: &'a str,
}

/// A file's text, with LF at the end of each line, and plain spaces for those pasted from a web page.
pub(super) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let text = crate::model::text_of(bytes);
    let has_lone_return = text.split('\r').skip(1).any(|after| !after.is_empty() && !after.starts_with('\n'));
    let text = if has_lone_return { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text };
    if text.contains('\u{a0}') { text.replace('\u{a0}', " ").into() } else { text }
}

/// Calls `take` for each statement of what [`text_of`] gives. A backslash carries a line on.
pub(super) fn for_each(file: &Path, text: &str, mut take: impl FnMut(&Statement) -> Result<()>) -> Result<()> {
    // DOS ended a file with control-Z.
    let mut lines = text.trim_end_matches(['\0', '\x1a']).split('\n').map(str::trim_ascii).zip(1..);
    while let Some((first, line)) = lines.next() {
        if first.is_empty() || first.starts_with('#') {
            continue;
        }
        let mut whole = Cow::Borrowed(first);
        while whole.ends_with('\\') {
            whole.to_mut().pop();
            whole.to_mut().extend([" ", lines.next().map_or("", |next| next.0)]);
        }
        let (keyword, rest) = first_word(&whole);
        let has_capitals = keyword.bytes().any(|letter| letter.is_ascii_uppercase());
        let keyword = if has_capitals { Cow::Owned(keyword.to_ascii_lowercase()) } else { keyword.into() };
        take(&Statement { file, line, keyword: &keyword, rest })?;
    }
    Ok(())
}

/// The first word, and what follows the space after it.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.bytes().position(|it| it.is_ascii_whitespace()).unwrap_or(text.len()));
    (word, rest.trim_ascii())
}

/// Exporters that follow the system's language write a comma, and old ones write `-1.#IND` for what is no number.
#[inline]
pub(super) fn number(word: &str) -> Option<f32> {
    let is_undefined = || word.contains(".#") || word.contains("nan(");
    word.parse().or_else(|_| word.replace(',', ".").parse()).ok().or_else(|| is_undefined().then_some(f32::NAN))
}

impl Statement<'_> {
    pub fn fault(&self, cause: impl Display, mend: &str) -> Error {
        Error::new(self.file, cause, mend).at(format_args!("line {}", self.line))
    }

    /// Up to any comment. Names are read from `rest`, since they may hold a `#`.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.rest.split_ascii_whitespace().take_while(|word| !word.starts_with('#'))
    }

    /// Its first `N` numbers, with zeros past the last, and how many of them there are.
    #[inline]
    pub fn numbers<const N: usize>(&self, least: usize) -> Result<([f32; N], usize)> {
        let (mut numbers, mut count) = ([0.0; N], 0);
        for (slot, word) in numbers.iter_mut().zip(self.words()) {
            let value = number(word).or_else(|| number(word.split_once('#')?.0));
            *slot = value.ok_or_else(|| self.fault(format_args!("\"{word:.40}\" is not a number"), "correct it"))?;
            count += 1;
        }
        if count < least {
            let cause = format!("\"{}\" takes at least {least} numbers, but has {count}", self.keyword);
            return Err(self.fault(cause, "add the rest; if the file is cut short, export it again"));
        }
        Ok((numbers, count))
    }
}
