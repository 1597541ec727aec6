//! Giving each item its rectangle.

use backbuffer_geom::{Rect, Vec2, rect, vec2};

use super::MenuStyle;
use super::item::{Item, Kind, Node};

/// Where a menu is, in pixels before the style's scale.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Frame {
    pub panel: Rect,
    /// Where the items show.
    pub window: Rect,
    /// The height of all the items.
    pub height: f32,
}

impl Frame {
    pub fn most_scroll(&self) -> f32 {
        (self.height - self.window.h).max(0.0)
    }
}

/// Lays out the items of `root`, and fits a panel round them inside `room`.
pub(super) fn arrange(style: &MenuStyle, root: &Node, items: &mut [Item], room: Rect) -> Frame {
    let most = (room.size() - 2.0 * style.margin).max(Vec2::ONE).floor();
    let mut arranger = Arranger { style, items };
    let width = arranger.width(root).max(style.min_width).ceil().min(most.x);
    let height = arranger.place(root, Vec2::ZERO, width, false);
    let inner = vec2(width, height.min(most.y));
    let size = inner + 2.0 * style.margin;
    let corner = (room.min() + (room.size() - size) * style.anchor).floor();
    Frame { panel: Rect::new(corner, size), window: Rect::new(corner + style.margin, inner), height }
}

struct Arranger<'a> {
    style: &'a MenuStyle,
    items: &'a mut [Item],
}

impl Arranger<'_> {
    fn value_width(&self, kind: &Kind) -> f32 {
        let MenuStyle { font, value_width, .. } = self.style;
        match kind {
            Kind::Label | Kind::Heading | Kind::Gap(_) | Kind::Button => 0.0,
            Kind::Toggle(_) => self.style.line(),
            Kind::Slider(_) | Kind::Field(_) => *value_width,
            Kind::Choice(_, widest) => value_width.max(widest + 2.0 * self.style.line()),
            Kind::Binding(text) => value_width.max(font.measure(text).x).max(font.measure(&self.style.prompt).x),
        }
    }

    /// The width that a node would like.
    fn width(&self, node: &Node) -> f32 {
        let MenuStyle { padding, gap, .. } = self.style;
        match node {
            Node::Item(index) => match &self.items[*index] {
                Item { kind: Kind::Gap(length), .. } => *length,
                Item { label, kind, .. } => {
                    let label = self.style.font_for(matches!(kind, Kind::Heading)).measure(label).x;
                    let value = self.value_width(kind);
                    label + value + padding.x * if label > 0.0 && value > 0.0 { 4.0 } else { 2.0 }
                }
            },
            Node::Row(nodes) => nodes.iter().map(|node| self.width(node) + gap.x).sum::<f32>().max(gap.x) - gap.x,
            Node::Column(nodes) => nodes.iter().map(|node| self.width(node)).fold(0.0, f32::max),
        }
    }

    fn has_sideways(&self, node: &Node) -> bool {
        match node {
            Node::Item(index) => self.items[*index].takes_sideways(),
            Node::Row(nodes) | Node::Column(nodes) => nodes.iter().any(|node| self.has_sideways(node)),
        }
    }

    /// Puts a node at `corner` with this width, and returns its height.
    fn place(&mut self, node: &Node, corner: Vec2, width: f32, is_hemmed_in: bool) -> f32 {
        let gap = self.style.gap;
        match node {
            Node::Item(index) => self.place_item(*index, corner, width, is_hemmed_in),
            Node::Column(nodes) => {
                let below = |y: f32, node| y + self.place(node, corner + Vec2::Y * y, width, is_hemmed_in) + gap.y;
                (nodes.iter().fold(0.0, below) - gap.y).max(0.0)
            }
            Node::Row(nodes) => {
                let (is_hemmed_in, count) = (is_hemmed_in || self.has_sideways(node), nodes.len() as f32);
                let wishes: Vec<_> = nodes.iter().map(|node| self.width(node) + gap.x).collect();
                let (room, wished) = (width + gap.x, wishes.iter().sum::<f32>());
                let is_even = wishes.iter().all(|wish| wish * count <= room);
                let (mut x, mut height) = (0f32, 0f32);
                for (node, wish) in nodes.iter().zip(&wishes) {
                    let next = x + if is_even { room / count } else { room * wish / wished };
                    let (left, right) = (x.round(), next.round() - gap.x);
                    height = height.max(self.place(node, corner + Vec2::X * left, right - left, is_hemmed_in));
                    x = next;
                }
                height
            }
        }
    }

    fn place_item(&mut self, index: usize, corner: Vec2, width: f32, is_hemmed_in: bool) -> f32 {
        let (style, padding) = (self.style, self.style.padding);
        let (item, inner) = (&self.items[index], (width - 2.0 * padding.x).max(0.0));
        let font = style.font_for(matches!(item.kind, Kind::Heading));
        // Short of room, the label keeps up to half, and wraps.
        let kept = if item.label.is_empty() { 0.0 } else { font.measure(&item.label).x + 2.0 * padding.x };
        let value = self.value_width(&item.kind).min(inner - kept.min(inner / 2.0)).floor();
        let item = &mut self.items[index];
        item.area = Rect::new(corner, vec2(width, 0.0));
        item.value_area = rect(corner.x + padding.x + inner - value, corner.y, value, style.line());
        item.area.h = match item.kind {
            Kind::Gap(length) => length,
            _ => font.layout(&item.label, label_area(style, item).w).size().y.max(style.line()) + 2.0 * padding.y,
        };
        item.value_area.y += ((item.area.h - style.line()) / 2.0).floor();
        item.is_hemmed_in = is_hemmed_in;
        item.area.h
    }
}

pub(super) fn label_area(style: &MenuStyle, item: &Item) -> Rect {
    let Item { area, value_area, .. } = item;
    let (left, right) =
        (area.x + style.padding.x, value_area.x - if value_area.w > 0.0 { style.padding.x } else { 0.0 });
    rect(left, area.y, right - left, area.h)
}
