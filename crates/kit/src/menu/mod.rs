//! Menus. Each update lists the items afresh, and they edit the game's own values.

mod controls;
mod draw;
mod editor;
mod focus;
mod item;
mod layout;
mod nine_slice;
mod steering;
mod style;
mod ui;

use backbuffer_geom::{Rect, Vec2};
use backbuffer_runtime::Context;

use controls::Controls;
pub use draw::DrawMenu;
use editor::Editor;
use item::Item;
use layout::Frame;
pub use nine_slice::{DrawNineSlice, NineSlice, NineSliceDraw};
use steering::Grab;
pub use style::{MenuStyle, Skin};
pub use ui::Ui;

/// A menu's focus, scrolling and look. Call [`Menu::update`] in a scene's update, and `canvas.menu` in its draw.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*; use backbuffer_kit::prelude::*; use backbuffer_runtime::{Context, Result};
/// # fn scene(ctx: &mut Context, canvas: &mut Canvas, mut volume: f32) {
/// let mut menu = Menu::new();
///
/// menu.update(ctx, |ui| {
///     ui.slider("Music", &mut volume, 0.0..=1.0);
///     if ui.button("Back") || ui.cancelled() {
///         ui.ctx.scenes.pop();
///     }
/// });
///
/// canvas.menu(&menu);
/// # }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Menu {
    /// How it looks.
    pub style: MenuStyle,
    /// The part of the screen that it stays in, if not all.
    pub area: Option<Rect>,
    items: Vec<Item>,
    frame: Frame,
    focus: usize,
    scroll: f32,
    mode: Mode,
    controls: Controls,
    grab: Option<Grab>,
    event: Option<MenuEvent>,
    /// The game has asked to confirm, and no item has had the focus since.
    confirms: bool,
}

/// What the player did to a menu, for a game that answers with a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuEvent {
    /// The focus moved.
    Moved,
    /// A button was pressed, or a text field or binding row was opened or closed.
    Chosen,
    /// A value changed.
    Changed,
    /// The player backed out of the menu, a text field or a binding row.
    Cancelled,
}

#[derive(Clone, Debug, Default)]
enum Mode {
    #[default]
    Browsing,
    /// The focused text field takes the keys.
    Editing(Editor),
    /// The focused binding row waits for a press.
    Listening { seconds_left: f32 },
}

impl Menu {
    /// A menu in the default style, in the middle of the screen.
    pub fn new() -> Self {
        Self::default()
    }

    /// A menu in this style.
    pub fn styled(style: MenuStyle) -> Self {
        Self { style, ..Self::default() }
    }

    /// Reads this tick's input, and runs `items`, which lists the menu from top to bottom. Returns what that does.
    pub fn update<R>(&mut self, ctx: &mut Context, items: impl FnOnce(&mut Ui) -> R) -> R {
        self.event = None;
        let mut commands = self.controls.read(&ctx.input, ctx.time.dt, self.is_busy());
        commands.confirm |= self.focused().is_some() && std::mem::take(&mut self.confirms);
        let act = self.steer(&ctx.input, commands);
        let area = self.area.unwrap_or(Rect::new(Vec2::ZERO, ctx.size()));
        let mut ui = Ui::new(ctx, self, act);
        let result = items(&mut ui);
        let (mut items, root, asked) = ui.finish();

        let room = Rect::new(area.min() / self.style.scale, area.size() / self.style.scale);
        self.frame = layout::arrange(&self.style, &root, &mut items, room);
        let (carried, is_new_page) = focus::carried(&self.items, &items, self.focus);
        let focus = asked.unwrap_or(carried);
        if is_new_page || focus != self.focus && asked.is_some() {
            (self.mode, self.grab) = (Mode::Browsing, None);
        }
        self.scroll = if is_new_page { 0.0 } else { self.scroll.min(self.frame.most_scroll()) };
        (self.items, self.focus) = (items, focus);
        if asked.is_some() {
            self.reveal_focus();
        }
        result
    }

    /// Confirms the item in focus as the player would, in the next update that has one. That opens a text field.
    pub fn confirm(&mut self) {
        self.confirms = true;
    }

    /// What the player did in the last update.
    pub fn event(&self) -> Option<MenuEvent> {
        self.event
    }

    /// Whether a text field or a binding row is taking the keys, so that the game's own shortcuts should wait.
    pub fn is_busy(&self) -> bool {
        !matches!(self.mode, Mode::Browsing)
    }

    /// The label of the item that has the focus.
    pub fn focused(&self) -> Option<&str> {
        self.items.get(self.focus).filter(|item| item.takes_focus()).map(|item| item.label.as_str())
    }

    /// Where the panel is on the screen.
    pub fn bounds(&self) -> Rect {
        self.on_screen(self.frame.panel.moved(-self.origin()))
    }

    /// Where the first item with this label is on the screen, even if it has scrolled out of view.
    pub fn bounds_of(&self, label: &str) -> Option<Rect> {
        self.items.iter().find(|item| item.label == label).map(|item| self.on_screen(item.area))
    }

    /// Where the items' own (0, 0) lies, before scaling.
    fn origin(&self) -> Vec2 {
        self.frame.window.min() - Vec2::Y * self.scroll.round()
    }

    fn on_screen(&self, area: Rect) -> Rect {
        Rect::new((area.min() + self.origin()) * self.style.scale, area.size() * self.style.scale)
    }
}
