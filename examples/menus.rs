//! A title menu and an options screen, for keys, a gamepad, a mouse or a finger.

use backbuffer::prelude::*;

#[derive(Default)]
struct Options {
    name: String,
    music: f32,
    difficulty: usize,
    is_wooden: bool,
}

#[derive(Default)]
enum Page {
    #[default]
    Title,
    Options,
    Levels,
}

struct Menus {
    menu: Menu,
    page: Page,
    options: Options,
    wood: MenuStyle,
    level: Option<usize>,
}

impl Scene for Menus {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let Self { menu, page, options, level, .. } = self;
        menu.update(ctx, |ui| match page {
            Page::Title => title(ui, page, options, *level),
            Page::Options => options_page(ui, page, options),
            Page::Levels => levels(ui, page, level),
        });
        if menu.event() == Some(MenuEvent::Changed) {
            menu.style = if options.is_wooden { self.wood.clone() } else { MenuStyle::default() };
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x27324a));
        canvas.menu(&self.menu);
    }
}

fn title(ui: &mut Ui, page: &mut Page, options: &Options, level: Option<usize>) {
    ui.heading(&format!("Hello, {}", options.name));
    ui.gap(4.0);
    ui.enabled(level.is_some(), |ui| ui.button(&format!("Continue level {}", level.unwrap_or(1))));
    if ui.button("Levels") {
        *page = Page::Levels;
    }
    if ui.button("Options") {
        *page = Page::Options;
    }
    if ui.button("Quit") {
        ui.ctx.quit();
    }
}

fn options_page(ui: &mut Ui, page: &mut Page, options: &mut Options) {
    ui.heading("Options");
    ui.text_field("Name", &mut options.name, 16);
    ui.slider("Music", &mut options.music, 0.0..=1.0);
    ui.choice("Difficulty", &mut options.difficulty, &["Easy", "Normal", "Hard"]);
    ui.toggle("Wooden menus", &mut options.is_wooden);
    for (label, button) in [("Jump", Button::A), ("Fire", Button::B), ("Left", Button::Left), ("Right", Button::Right)]
    {
        ui.binding(label, 0, button);
    }
    ui.row(|ui| {
        if ui.button("Reset keys") {
            ui.ctx.input.player(0).reset_bindings();
        }
        if ui.button("Back") || ui.cancelled() {
            *page = Page::Title;
        }
    });
}

fn levels(ui: &mut Ui, page: &mut Page, level: &mut Option<usize>) {
    for world in 0..8 {
        ui.heading(&format!("World {}", world + 1));
        ui.row(|ui| {
            for number in world * 5 + 1..=world * 5 + 5 {
                if ui.button(&format!("{number:02}")) {
                    (*level, *page) = (Some(number), Page::Title);
                }
            }
        });
    }
    if ui.cancelled() {
        *page = Page::Title;
    }
}

/// A board with a dark rim, a light bevel and a nail in each corner.
fn board(face: u32) -> Result<Skin> {
    let picture = Image::from_fn(12, 12, |x, y| match (x.min(11 - x), y.min(11 - y)) {
        (0, 0) => Color::TRANSPARENT,
        (0, _) | (_, 0) | (3, 3) => Color::hex(0x2b1608),
        (1, _) | (_, 1) => Color::hex(0xc08a4a),
        _ => Color::hex(face),
    })?;
    Ok(Skin::Panel(NineSlice::new(picture, 4)?))
}

fn main() -> Result {
    Game::new("Menus").pixels(320, 180).run(|_| {
        let wood = MenuStyle {
            panel: board(0x5c3a1c)?,
            focused_item: board(0x94602c)?,
            padding: vec2(6.0, 3.0),
            text: Color::hex(0xf0dcb8),
            dim: Color::hex(0xa07c50),
            shadow: Some(Color::hex(0x2b1608)),
            ..MenuStyle::default()
        };
        let options = Options { name: "player".to_owned(), music: 0.7, ..Options::default() };
        Ok(Menus { menu: Menu::new(), page: Page::Title, options, wood, level: None })
    })
}
