//! Games without a window, through the public API.

mod actions;
mod assets;
#[cfg(feature = "sound")]
mod audio;
mod clock;
mod context;
mod demo;
mod graphics;
mod input;
mod inspector;
mod loading;
mod random;
mod replay;
mod rewind;
mod saves;
mod scenes;
mod transitions;

use std::cell::RefCell;
use std::rc::Rc;

use backbuffer_draw::{Canvas, ReferenceDevice};
use backbuffer_geom::uvec2;
use backbuffer_runtime::{Context, Result, Runner, Scene, Settings};

fn settings() -> Settings {
    let mut settings = Settings::default();
    settings.size = uvec2(32, 16);
    settings
}

fn start_with<S: Scene>(settings: Settings, first: impl FnOnce(&mut Context) -> Result<S>) -> Result<Runner> {
    Runner::new(settings, Box::new(ReferenceDevice), first)
}

fn start(scene: impl Scene) -> Runner {
    start_with(settings(), |_| Ok(scene)).unwrap()
}

/// A scene that is only an update.
struct Each<F>(F);

fn each(update: impl FnMut(&mut Context) + 'static) -> impl Scene {
    Each(update)
}

impl<F: FnMut(&mut Context) + 'static> Scene for Each<F> {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0(ctx);
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}

type Log<T> = Rc<RefCell<Vec<T>>>;

/// A game that notes what `look` sees in each tick.
fn watch<T: 'static>(mut look: impl FnMut(&mut Context) -> T + 'static) -> (Runner, Log<T>) {
    let log = Log::default();
    let notes = log.clone();
    (start(each(move |ctx| notes.borrow_mut().push(look(ctx)))), log)
}
