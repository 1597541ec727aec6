use backbuffer_draw::{Canvas, ReferenceDevice};
use backbuffer_geom::{Rect, Vec2, irect, rect, uvec2, vec2};
use backbuffer_kit::prelude::*;
use backbuffer_runtime::{
    Button, Context, Event, Key, MouseButton, Pad, PadAxis, PadButton, Result, Runner, Scene, Settings, Typed,
};

use crate::{drawn, image, letters};

#[derive(Default)]
struct Values {
    name: String,
    volume: f32,
    mode: usize,
    is_on: bool,
    pressed: Vec<String>,
    caret: Option<Rect>,
    jumps: bool,
}

impl Values {
    fn button(&mut self, ui: &mut Ui, label: &str) {
        self.pressed.extend(ui.button(label).then(|| label.to_owned()));
    }
}

type Items = Box<dyn Fn(&mut Ui, &mut Values)>;

struct Screen {
    menu: Menu,
    values: Values,
    items: Items,
}

impl Scene for Screen {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.menu.update(ctx, |ui| {
            (self.items)(ui, &mut self.values);
            self.values.pressed.extend(ui.cancelled().then(|| "cancel".to_owned()));
            self.values.pressed.extend(ui.submitted().then(|| "submit".to_owned()));
        });
        (self.values.caret, self.values.jumps) = (ctx.input.caret(), ctx.input.pressed(Button::A));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.menu(&self.menu);
    }
}

struct Rig(Runner);

impl Rig {
    fn new(items: impl Fn(&mut Ui, &mut Values) + 'static) -> Self {
        let screen = Screen { menu: Menu::new(), values: Values::default(), items: Box::new(items) };
        let mut settings = Settings::default();
        (settings.size, settings.pixel_art) = (uvec2(320, 180), true);
        let mut rig = Self(Runner::new(settings, Box::new(ReferenceDevice), |_| Ok(screen)).unwrap());
        rig.wait(1);
        rig
    }

    fn options() -> Self {
        Self::new(|ui, values| {
            ui.heading("Options");
            values.button(ui, "Start");
            ui.enabled(false, |ui| values.button(ui, "Locked"));
            ui.toggle("Toggle", &mut values.is_on);
            ui.slider("Volume", &mut values.volume, 0.0..=1.0);
            ui.choice("Mode", &mut values.mode, &["a", "b", "c"]);
            ui.text_field("Name", &mut values.name, 4);
            ui.binding("Jump", 0, Button::A);
            ui.binding("Down", 0, Button::Down);
        })
    }

    fn screen(&mut self) -> &mut Screen {
        self.0.scene_mut().unwrap()
    }

    fn values(&mut self) -> &mut Values {
        &mut self.screen().values
    }

    fn focused(&mut self) -> String {
        self.screen().menu.focused().unwrap_or_default().to_owned()
    }

    fn wait(&mut self, ticks: u64) -> &mut Self {
        self.0.step(ticks).unwrap();
        self
    }

    fn send(&mut self, events: &[Event]) -> &mut Self {
        events.iter().for_each(|&event| self.0.send(event));
        self.wait(1)
    }

    fn keys(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().fold(self, |rig, &key| rig.send(&[Event::KeyDown(key), Event::KeyUp(key)]))
    }

    fn pad(&mut self, buttons: &[PadButton]) -> &mut Self {
        buttons.iter().fold(self, |rig, &it| rig.send(&[Event::PadDown(Pad(0), it), Event::PadUp(Pad(0), it)]))
    }

    fn typed(&mut self, steps: &[Typed]) -> &mut Self {
        steps.iter().for_each(|step| self.0.send_typed(step.clone()));
        self.wait(1)
    }

    /// The point this far across an item.
    fn on(&mut self, label: &str, share: f32) -> Vec2 {
        let area = self.screen().menu.bounds_of(label).unwrap();
        area.min() + area.size() * vec2(share, 0.5)
    }

    fn drag(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.send(&[Event::MouseMove(from), Event::MouseDown(MouseButton::Left)]);
        self.send(&[Event::MouseMove(to)]).send(&[Event::MouseUp(MouseButton::Left)])
    }

    fn click(&mut self, label: &str, share: f32) -> &mut Self {
        let point = self.on(label, share);
        self.send(&[Event::MouseMove(point), Event::MouseDown(MouseButton::Left), Event::MouseUp(MouseButton::Left)])
    }

    fn shows(&mut self, label: &str) -> bool {
        let menu = &self.screen().menu;
        let area = menu.bounds_of(label).unwrap();
        menu.bounds().intersection(area) == Some(area)
    }
}

fn text(text: &str) -> Typed {
    Typed::Text(text.to_owned())
}

#[test]
fn keys_and_gamepads_work_each_item() {
    use Key::*;
    let mut rig = Rig::options();
    rig.keys(&[Enter, Down, Space, S, Right, D, Right, Left, Tab, Left, Escape]);
    let Values { is_on, volume, mode, pressed, .. } = rig.values();
    assert_eq!((*is_on, *volume, *mode, &pressed[..]), (true, 0.1, 2, &["Start".into(), "cancel".into()][..]));
    rig.pad(&[PadButton::South, PadButton::Up, PadButton::Right]);
    assert_eq!((rig.values().mode, rig.values().volume), (0, 0.15));
    assert_eq!(rig.screen().menu.event(), Some(MenuEvent::Changed));
    assert_eq!(rig.keys(&[Up, Up, Up]).focused(), "Down");
}

#[test]
fn a_held_direction_repeats_and_stops_at_the_end() {
    let mut rig = Rig::options();
    assert_eq!(rig.send(&[Event::PadAxis(Pad(0), PadAxis::LeftY, 1.0)]).wait(15).focused(), "Toggle");
    assert_eq!(rig.wait(8).focused(), "Volume");
    assert_eq!(rig.wait(200).focused(), "Down");
    rig.send(&[Event::PadAxis(Pad(0), PadAxis::LeftY, 0.0)]).click("Volume", 0.1);
    assert_eq!(rig.send(&[Event::KeyDown(Key::Right)]).wait(200).values().volume, 1.0);
}

#[test]
fn the_pointer_hovers_clicks_and_drags_at_any_scale() {
    for scale in [1.0, 1.25] {
        let mut rig = Rig::options();
        rig.screen().menu.style.scale = scale;
        let [start, toggle, volume] = ["Start", "Toggle", "Volume"].map(|label| rig.wait(1).on(label, 0.7));
        assert_eq!(rig.send(&[Event::MouseMove(toggle)]).focused(), "Toggle");
        assert_eq!(rig.keys(&[Key::Down]).wait(2).focused(), "Volume");
        rig.drag(start, toggle).click("Locked", 0.5).drag(volume, vec2(999.0, 0.0)).click("Toggle", 0.1);
        rig.click("Mode", 0.95).click("Mode", 0.95).click("Mode", 0.45).click("Start", 0.5);
        let Values { is_on, volume, mode, pressed, .. } = rig.values();
        assert_eq!((*is_on, *volume, *mode, &pressed[..]), (true, 1.0, 1, &["Start".to_owned()][..]));
    }
}

#[test]
fn a_slider_stays_where_it_was_let_go() {
    let mut rig = Rig::options();
    let start = rig.on("Volume", 0.9);
    rig.send(&[Event::MouseMove(start), Event::MouseDown(MouseButton::Left)]).send(&[Event::MouseMove(start * 2.0)]);
    assert_eq!(rig.send(&[Event::MouseUp(MouseButton::Left), Event::MouseMove(Vec2::ZERO)]).values().volume, 1.0);
}

#[test]
fn a_text_field_edits_whole_characters_up_to_its_limit() {
    let mut rig = Rig::options();
    assert_eq!(rig.typed(&[text("no")]).values().caret, None);
    rig.click("Name", 0.9).typed(&[text("a👩‍👩‍👧e\u{302}se"), text("\u{301}")]);
    assert_eq!(rig.values().name, "a👩‍👩‍👧e\u{302}s\u{301}");
    rig.typed(&[Typed::Left, Typed::Backspace, Typed::Home, Typed::Right, Typed::Delete, text("[b")]);
    assert_eq!(rig.keys(&[Key::S, Key::Space, Key::X]).values().name, "a[bs\u{301}");
    assert!(rig.screen().menu.is_busy());
    rig.typed(&[Typed::Enter]).keys(&[Key::Enter]).typed(&[Typed::Backspace]).keys(&[Key::Escape]).wait(2);
    let Values { name, pressed, caret, .. } = rig.values();
    assert_eq!((&name[..], &pressed[..], *caret), ("a[bs\u{301}", &["submit".to_owned()][..], None));
}

#[test]
fn composed_text_shows_at_the_caret_and_counts_only_when_finished() {
    let mut rig = Rig::options();
    let (empty, start) = (rig.click("Name", 0.9).0.frame().to_rgba(), rig.values().caret.unwrap());
    rig.typed(&[Typed::Composing { text: "vie".into(), caret: 2 }]).keys(&[Key::Down]);
    assert_eq!((rig.values().caret.unwrap().x - start.x, rig.values().name.len()), (16.0, 0));
    assert!(rig.0.frame().to_rgba() != empty && rig.focused() == "Name");
    assert_eq!(rig.typed(&[text("việt")]).keys(&[Key::Down]).values().name, "việt");
    assert_eq!(rig.focused(), "Jump");
}

#[test]
fn a_long_text_scrolls_under_its_caret_and_the_game_may_change_it() {
    let mut rig = Rig::new(|ui, values| _ = ui.text_field("Name", &mut values.name, 99));
    rig.keys(&[Key::Enter]).typed(&[text(&"ж".repeat(60))]);
    let caret = rig.values().caret.unwrap();
    assert!(rig.screen().menu.bounds().contains(caret.center()));
    rig.values().name = "aж".into();
    assert_eq!(rig.typed(&[Typed::Backspace]).values().name, "a");
    assert_eq!(rig.click("Name", 0.34).typed(&[text("b")]).values().name, "ba");
}

#[test]
fn a_gamepad_can_enter_a_name() {
    use PadButton::*;
    let mut rig = Rig::options();
    rig.pad(&[Up, Up, Up, South, Down, Down, Right, Right, Down, Down, Right, West, South]);
    assert_eq!((&rig.values().name.clone()[..], rig.values().pressed.len()), ("BAC", 1));
}

#[test]
fn a_binding_row_takes_the_next_press_or_gives_up() {
    let mut rig = Rig::options();
    assert!(rig.click("Jump", 0.5).keys(&[Key::J, Key::Up, Key::Up, Key::Up, Key::Up, Key::J]).values().jumps);
    assert!(rig.values().is_on);
    rig.click("Jump", 0.5).keys(&[Key::Escape]).click("Jump", 0.5).wait(302);
    assert!(!rig.screen().menu.is_busy() && rig.values().pressed.is_empty());
    assert!(!rig.keys(&[Key::K]).values().jumps && rig.keys(&[Key::J]).values().jumps);
}

#[test]
fn no_rebinding_locks_a_player_out() {
    let mut rig = Rig::options();
    rig.click("Jump", 0.5).keys(&[Key::Down]).click("Down", 0.5).keys(&[Key::Enter]);
    rig.click("Jump", 0.5).pad(&[PadButton::Down]).click("Down", 0.5).pad(&[PadButton::South]);
    assert_eq!(rig.keys(&[Key::Down, Key::Enter]).focused(), "Start");
    assert_eq!(rig.pad(&[PadButton::South, PadButton::Down]).focused(), "Toggle");
    assert_eq!((rig.values().pressed.len(), rig.values().is_on), (2, false));
}

#[test]
fn a_long_menu_scrolls_by_focus_wheel_drag_and_bar() {
    let mut rig = Rig::new(|ui, values| (0..40).for_each(|number| values.button(ui, &number.to_string())));
    for _ in 0..41 {
        let focused = rig.keys(&[Key::Up]).focused();
        assert!(rig.shows(&focused), "{focused}");
    }
    assert!(!rig.shows("0") && rig.send(&[Event::Wheel(vec2(0.0, -99.0))]).shows("0"));
    let (from, panel) = (rig.on("9", 0.5), rig.screen().menu.bounds());
    assert!(rig.drag(from, from - vec2(0.0, 100.0)).shows("16") && !rig.shows("0"));
    assert!(rig.drag(vec2(panel.right() - 3.0, 90.0), vec2(0.0, 179.0)).shows("39"));
    assert!(rig.values().pressed.is_empty());
}

#[test]
fn keys_scroll_through_long_labels() {
    let mut rig = Rig::new(|ui, values| {
        values.button(ui, "Top");
        (0..40).for_each(|number| ui.label(&number.to_string()));
        values.button(ui, "Back");
    });
    let mut unread: Vec<_> = (0..40).map(|number| number.to_string()).collect();
    for _ in 0..40 {
        unread.retain(|label| !rig.shows(label));
        if rig.keys(&[Key::Down]).focused() == "Back" {
            break;
        }
    }
    unread.retain(|label| !rig.shows(label));
    assert_eq!((unread.len(), &rig.focused()[..]), (0, "Back"));
}

#[test]
fn the_focus_follows_its_item_and_starts_afresh_on_a_new_page() {
    let mut rig = Rig::new(|ui, values| {
        let pages: [&[&str]; 3] = [&["a", "b", "c"], &["new", "a", "b", "c"], &["x", "y", "z"]];
        pages[values.mode].iter().for_each(|label| values.button(ui, label));
    });
    rig.keys(&[Key::Down]).values().mode = 1;
    assert_eq!(rig.keys(&[Key::Enter]).focused(), "b");
    rig.values().mode = 2;
    assert_eq!((rig.wait(1).focused(), &rig.values().pressed[..]), ("x".to_owned(), &["b".to_owned()][..]));
}

/// Rows and columns of random items, numbered from `*next`.
fn random_items(ui: &mut Ui, random: &mut fastrand::Rng, next: &mut usize, depth: u32) {
    for _ in 0..random.usize(1..4) {
        let (label, kind) = (next.to_string(), random.u8(if depth < 2 { 0..8 } else { 3..8 }));
        *next += usize::from(kind > 3);
        match kind {
            0..3 if depth.is_multiple_of(2) => ui.row(|ui| random_items(ui, random, next, depth + 1)),
            0..3 => ui.column(|ui| random_items(ui, random, next, depth + 1)),
            3 => ui.label("a\nb"),
            4 => drop(ui.slider(&label, &mut 0.0, 0.0..=1.0)),
            _ => drop(ui.button(&label)),
        }
    }
}

#[test]
fn four_directions_reach_every_item_of_any_arrangement() {
    for seed in 0..200 {
        let mut rig = Rig::new(move |ui, values| {
            values.mode = 0;
            random_items(ui, &mut fastrand::Rng::with_seed(seed), &mut values.mode, 0);
        });
        let (mut seen, mut waiting) = (vec![rig.focused()], vec![rig.screen().menu.clone()]);
        while let Some(menu) = waiting.pop() {
            for key in [Key::Up, Key::Down, Key::Left, Key::Right] {
                rig.screen().menu = menu.clone();
                if !seen.contains(&rig.keys(&[key]).focused()) {
                    seen.push(rig.focused());
                    waiting.push(rig.screen().menu.clone());
                }
            }
        }
        assert_eq!(seen.len(), rig.values().mode.max(1), "seed {seed}");
    }
}

#[test]
fn a_grid_is_walked_as_it_looks() {
    let mut rig = Rig::new(|ui, values| {
        for row in ["abc", "def", "ghi"] {
            ui.row(|ui| row.chars().for_each(|label| values.button(ui, &label.to_string())));
        }
    });
    let path = [Key::Right, Key::Down, Key::Right, Key::Down, Key::Up, Key::Left, Key::Left, Key::Up];
    assert_eq!(path.map(|key| rig.keys(&[key]).focused()).concat(), "befifeda");
}

#[test]
fn odd_values_and_styles_are_left_alone() {
    for scale in [1.0, 0.0, -1.0, f32::NAN, 1e9] {
        let mut rig = Rig::new(|ui, values| {
            ui.slider("flat", &mut values.volume, 3.0..=3.0);
            ui.slider_by("nan", &mut { f32::NAN }, 1.0..=0.0, 0.0);
            ui.choice("none", &mut values.mode, &[""; 0]);
            ui.text_field("full", &mut values.name, 0);
            ui.row(|_| ());
        });
        (rig.screen().menu.style.scale, rig.values().mode) = (scale, 7);
        for _ in 0..4 {
            rig.keys(&[Key::Right, Key::Enter]).pad(&[PadButton::Right]).keys(&[Key::Tab]).0.frame();
        }
        assert_eq!((rig.values().volume, rig.values().mode, rig.values().name.len()), (0.0, 7, 0));
    }
}

#[test]
fn the_style_colours_the_picture() {
    let mut rig = Rig::options();
    let style = &mut rig.screen().menu.style;
    (style.panel, style.focused_item) = (Skin::Fill(crate::RED.into()), Skin::Fill(crate::BLUE.into()));
    let points = ["Options", "Start"].map(|label| rig.on(label, 0.01).as_ivec2());
    assert_eq!(points.map(|at| rig.0.frame().pixel(at.x, at.y).unwrap()), [crate::RED, crate::BLUE]);
}

#[test]
fn a_nine_slice_keeps_its_corners_and_stretches_or_repeats_the_rest() {
    let sheet = image("wwwww wrgbr wbw.b wrggr");
    let panel = NineSlice::new(sheet.region(irect(1, 1, 4, 3)), 1).unwrap();
    let shown =
        |panel: &NineSlice, w, h| letters(&drawn(7, 4, |canvas| drop(canvas.nine_slice(panel, rect(0.0, 0.0, w, h)))));
    assert_eq!(shown(&panel, 6.0, 4.0), "rggbbr. bww..b. bww..b. rggggr.");
    assert_eq!(shown(&panel.clone().tiled(), 7.0, 3.0), "rgbgbgr bw.w.wb rgggggr .......");
    assert_eq!(shown(&panel.clone().tiled(), 1e9, 2.0), "rgbgbgb rgggggg ....... .......");
    assert_eq!(shown(&panel, 2.0, 2.0), "rr..... rr..... ....... .......");
    assert!(NineSlice::new(sheet, 2).unwrap_err().to_string().contains("no middle"));
}

#[test]
fn the_game_can_open_a_text_field_before_the_menu_has_items() {
    let mut rig = Rig::new(|ui, values| {
        if ui.ctx.time.tick > 3 {
            ui.text_field("Name", &mut values.name, 8);
        }
    });
    rig.0.scene_mut::<Screen>().unwrap().menu.confirm();
    rig.wait(4);
    rig.0.type_text("Lan");
    rig.0.send_typed(Typed::Enter);
    rig.wait(3);
    let screen = rig.0.scene::<Screen>().unwrap();
    assert!(screen.values.name == "Lan" && screen.values.pressed == ["submit"] && !screen.menu.is_busy());
}
