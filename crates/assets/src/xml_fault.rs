//! The XML parser's errors, in the words of someone who has only the file.

use quick_xml::Error;
use quick_xml::errors::{IllFormedError, SyntaxError};
use quick_xml::escape::EscapeError;

/// The cause, and a mend if there is a better one than saving again. `rest` is the text from the fault on.
pub(crate) fn explained(error: &Error, rest: &str) -> (String, Option<&'static str>) {
    let cause = match error {
        Error::Syntax(SyntaxError::InvalidBangMarkup) => "`<!` starts no comment, CDATA or DOCTYPE".to_owned(),
        // All the others are something left open.
        Error::Syntax(_) => {
            let start = rest.split_whitespace().next().unwrap_or_default();
            format!("the file ends before `{start:.20}` is closed: it is cut short, or lacks a quote")
        }
        Error::Escape(EscapeError::UnrecognizedEntity(_, name)) => {
            let cause = format!("`&{name:.40};` is not one of XML's own entities, and those of a DOCTYPE are not read");
            return (cause, Some("write the text that it stands for"));
        }
        Error::Escape(EscapeError::UnterminatedEntity(_)) | Error::IllFormed(IllFormedError::UnclosedReference) => {
            return ("broken XML: an `&` has no `;` after it".to_owned(), Some("write it as `&amp;`"));
        }
        Error::InvalidAttr(cause) => format!("a bad attribute: in its tag, {cause}"),
        // Its own message is only a heading.
        other => std::error::Error::source(other).unwrap_or(other).to_string(),
    };
    (format!("broken XML: {cause}"), None)
}
