//! Colours written in the text: `[red]hot[/]` and `[#ff8800]warm[/]`.

use std::ops::Range;

use backbuffer_draw::{Argb, Color};

/// Bytes of a text, and their colour.
pub(super) type Span = (Range<usize>, Argb);

/// `text` as markup that shows just as it is. Use it on a player's name before putting that among tags.
pub fn escape_markup(text: &str) -> String {
    text.replace('[', "[[")
}

/// The text that `markup` shows, for measuring it.
pub fn strip_markup(markup: &str) -> String {
    parse(markup).0
}

/// The text without its tags, and its coloured parts in order. What is no tag stays text.
pub(super) fn parse(markup: &str) -> (String, Vec<Span>) {
    const LONGEST_TAG: usize = "#aarrggbb]".len();
    let (mut text, mut spans, mut open) = (String::with_capacity(markup.len()), Vec::new(), Vec::<Argb>::new());
    let mut rest = markup;
    while !rest.is_empty() {
        let (mut shown, after) = rest.split_at(rest.find('[').unwrap_or(rest.len()));
        rest = after;
        if shown.is_empty() {
            let end = after.bytes().take(LONGEST_TAG + 1).position(|byte| byte == b']');
            let tag = end.map_or("", |end| &after[1..end]);
            if tag == "/" && open.pop().is_some() || color(tag).map(|color| open.push(color)).is_some() {
                rest = &after[tag.len() + 2..];
                continue;
            }
            (shown, rest) = ("[", after.strip_prefix("[[").unwrap_or(&after[1..]));
        }
        spans.extend(open.last().map(|&color| (text.len()..text.len() + shown.len(), color)));
        text.push_str(shown);
    }
    (text, spans)
}

fn color(name: &str) -> Option<Argb> {
    let color = match name {
        "black" => Color::BLACK,
        "gray" | "grey" => Color::GRAY,
        "white" => Color::WHITE,
        "red" => Color::RED,
        "green" => Color::GREEN,
        "blue" => Color::BLUE,
        "yellow" => Color::YELLOW,
        "cyan" => Color::CYAN,
        "magenta" => Color::MAGENTA,
        _ => return Argb::from_hex(name).filter(|_| name.starts_with('#')),
    };
    Some(color.into())
}
