//! What one tick's calls leave of a menu, for laying it out, drawing it, and reading the next tick's input.

use std::ops::Range;

use backbuffer_geom::Rect;

#[derive(Clone, Debug)]
pub(super) struct Item {
    pub label: String,
    pub kind: Kind,
    pub is_enabled: bool,
    /// From the top left corner of all items, before scrolling and scaling.
    pub area: Rect,
    /// The part of that which shows its value.
    pub value_area: Rect,
    /// Whether it shares a row with an item that takes left and right for itself.
    pub is_hemmed_in: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Label,
    Heading,
    Gap(f32),
    Button,
    Toggle(bool),
    /// How far along it is, from 0 to 1.
    Slider(f32),
    /// The option that shows, and the width of the widest.
    Choice(String, f32),
    Field(FieldView),
    Binding(String),
}

/// What a text field shows.
#[derive(Clone, Debug, Default)]
pub(super) struct FieldView {
    /// With what is being composed.
    pub text: String,
    pub caret: Option<usize>,
    pub composed: Range<usize>,
    /// How much of the text has gone out at the left.
    pub scroll: f32,
}

impl Item {
    pub fn takes_focus(&self) -> bool {
        self.is_enabled && !matches!(self.kind, Kind::Label | Kind::Heading | Kind::Gap(_))
    }

    pub fn takes_sideways(&self) -> bool {
        matches!(self.kind, Kind::Slider(_) | Kind::Choice(..))
    }
}

/// How items are arranged.
#[derive(Clone, Debug)]
pub(super) enum Node {
    Item(usize),
    Row(Vec<Node>),
    Column(Vec<Node>),
}
