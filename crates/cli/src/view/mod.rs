//! `backbuffer view`.

mod layers;
mod model;
mod player;

use backbuffer::NoWindow;
use backbuffer::prelude::*;
use layers::Layers;
use model::ModelViewer;
use player::Player;

use crate::Choice;
use crate::subject::{Subject, assets_here};

const SIZE: UVec2 = uvec2(1280, 720);
/// Screen pixels a second.
const SPEED: f32 = 720.0;
const MARGIN: f32 = 8.0;
const BACKGROUND: Argb = Argb(0xff28_282e);
const MARK: Color = Color::MAGENTA;

struct Viewer {
    subject: Subject,
    camera: Camera,
    layers: Layers,
    player: Option<Player>,
    shows_shapes: bool,
    shows_help: bool,
    /// The point of the world that the pointer holds.
    grip: Option<Vec2>,
}

pub fn view(choice: &Choice) -> Result {
    // Loaded first, so that a bad file opens no window.
    let (subject, path) = Subject::open_to_draw(&mut assets_here(), choice)?;
    let title = format!("{} - Backbuffer", path.file_name().unwrap_or_default().display());
    let device = choice.named_device().unwrap_or_default();
    let game = Game::new(title).size(SIZE.x, SIZE.y).device(device).dev(false).ignore_command_line();
    let outcome = match subject {
        Subject::Model(model) => game.run(|ctx| Ok(ModelViewer::new(model.clone(), ctx))),
        subject => {
            let mut subject = Some(subject);
            game.run(|ctx| Ok(Viewer::new(subject.take().expect("only development starts a game twice"), ctx)))
        }
    };
    outcome.map_err(advising_render)
}

/// A game that cannot open a window advises `--headless`, which this command has not.
fn advising_render(error: Error) -> Error {
    let Some(NoWindow { cause, mend, .. }) = error.downcast_ref() else { return error };
    let render = "draw the file with `backbuffer render FILE -o out.png`";
    Error::new(format!("cannot open a window: {cause}\n  help: {mend}, or {render}"))
}

impl Viewer {
    fn new(subject: Subject, ctx: &Context) -> Self {
        let player = if let Subject::Sprite(sheet) = &subject { Some(Player::new(sheet)) } else { None };
        let (layers, camera) = (Layers::of(&subject), Camera::new());
        let mut viewer = Self { subject, camera, layers, player, shows_shapes: false, shows_help: true, grip: None };
        viewer.fit(ctx);
        viewer
    }

    fn area(&self) -> Rect {
        self.subject.area(self.player.as_ref().map_or(0, Player::frame)).as_rect()
    }

    /// Shows as much as it can, at a zoom that keeps pixels even.
    fn fit(&mut self, ctx: &Context) {
        let area = self.area();
        let mut zoom = 16.0;
        while zoom > self.least_zoom() && (area.size() * zoom).cmpgt(ctx.size()).any() {
            zoom /= 2.0;
        }
        self.camera.set_zoom(zoom);
        self.camera.teleport(area.center());
    }

    /// A frame costs as much as there are cells in it, so the view of a vast map stays near.
    fn least_zoom(&self) -> f32 {
        const MOST_CELLS_ACROSS: f32 = 640.0;
        let vast = self.subject.maps().into_iter().filter(|(map, _)| map.data().area.size().max_element() > 1024);
        vast.map(|(map, _)| SIZE.x as f32 / MOST_CELLS_ACROSS / map.cell_size().max_element())
            .fold(1.0 / 64.0, f32::max)
    }

    fn steer(&mut self, ctx: &Context) {
        let input = &ctx.input;
        let from_center = input.mouse() - ctx.size() / 2.0;
        let pointed = self.camera.center() + from_center / self.camera.zoom();
        let keys = f32::from(input.pressed(Key::Equal)) - f32::from(input.pressed(Key::Minus));
        let zoom = self.camera.zoom() * math::pow(2.0, (keys - input.wheel().y) / 2.0);
        let zoom = zoom.clamp(self.least_zoom().min(64.0), 64.0);
        self.camera.set_zoom(zoom);
        if input.wheel().y != 0.0 || self.grip.is_some() {
            self.camera.teleport(self.grip.unwrap_or(pointed) - from_center / zoom);
        } else {
            self.camera.move_to(self.camera.center() + input.stick() * SPEED * ctx.time.dt / zoom, ctx.time);
        }
        if !input.held(MouseButton::Left) && !input.held(MouseButton::Middle) {
            self.grip = None;
        }
    }

    fn help(&self) -> String {
        let own = self.player.as_ref().map_or_else(|| self.layers.help(), Player::help);
        let zoom = self.camera.zoom() * 100.0;
        format!("Arrows, drag: move   Wheel, + -: zoom ({zoom:.0}%)   Home: fit   H: help   Esc: quit\n{own}")
    }
}

impl Scene for Viewer {
    fn event(&mut self, ctx: &mut Context, event: Event) -> Result {
        match event {
            Event::MouseDown(MouseButton::Left | MouseButton::Middle) => {
                self.grip = Some(self.camera.center() + (ctx.input.mouse() - ctx.size() / 2.0) / self.camera.zoom());
            }
            Event::KeyDown(Key::Escape) => ctx.quit(),
            Event::KeyDown(Key::Home) => self.fit(ctx),
            Event::KeyDown(Key::C) => self.shows_shapes ^= true,
            Event::KeyDown(Key::H) => self.shows_help ^= true,
            Event::KeyDown(key) => match &mut self.player {
                Some(player) => player.press(key, ctx.time),
                None => self.layers.press(key, &mut self.subject),
            },
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.steer(ctx);
        self.player.as_mut().map_or(Ok(()), |player| player.update(ctx.time))
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.camera(&self.camera);
        canvas.rect(self.area(), Argb(0xff50_5058));
        match &self.subject {
            // Shapes lie in the world, where parallax would slide their tiles away from them.
            Subject::Map(map) if self.shows_shapes => drop(canvas.map(map).without_parallax()),
            Subject::World(world) if self.shows_shapes => drop(canvas.world(world).as_exported()),
            Subject::Map(map) => drop(canvas.map(map)),
            Subject::World(world) => drop(canvas.world(world)),
            subject => subject.draw(canvas, self.player.as_ref().map_or(0, Player::frame)),
        }
        if self.shows_shapes {
            let line = 1.5 / self.camera.zoom();
            self.player.iter().for_each(|player| player.draw_slices(canvas, line));
            layers::draw_shapes(canvas, &self.subject, line);
        }
        if self.shows_help {
            canvas.screen();
            canvas.text(self.help().as_str(), Vec2::splat(MARGIN)).shadow(Color::BLACK);
        }
    }

    fn background(&self) -> Color {
        BACKGROUND.into()
    }
}
