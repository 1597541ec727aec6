use std::path::Path;
use std::thread::{self, ThreadId};
use std::time::Duration;

use backbuffer_assets::{Files, save_png};
use backbuffer_draw::Image;
use backbuffer_runtime::{Asset, Assets, Loading, Result, Runner};

use crate::{each, settings, start_with};

/// Its file names the file that it waits for.
struct Slow {
    picture: Image,
    thread: ThreadId,
}

impl Asset for Slow {
    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        let awaited = String::from_utf8(assets.files().read(path)?.into())?;
        assert_ne!(awaited, "panic");
        while !path.with_file_name(&awaited).exists() {
            thread::sleep(Duration::from_millis(1));
        }
        Ok(Self { picture: assets.load("A.png")?, thread: thread::current().id() })
    }
}

fn game(real_time: bool) -> (Runner, tempfile::TempDir) {
    let (folder, mut settings) = (tempfile::tempdir().unwrap(), settings());
    save_png(&Image::new(2, 2).unwrap(), folder.path().join("a.png")).unwrap();
    for (name, text) in [("slow", "go"), ("quick", "a.png"), ("fatal", "panic"), ("bad.png", "no picture")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    (settings.files, settings.real_time) = (Files::in_folders([&folder]), real_time);
    let mut game = start_with(settings, |_| Ok(each(|_| ()))).unwrap();
    game.ctx.assets.print_warnings(false);
    (game, folder)
}

#[test]
fn ticks_go_on_while_another_thread_loads_and_its_pictures_are_shared() {
    let (mut game, folder) = game(true);
    let mut loading = Loading::new().with::<Image>("a.png").with::<Slow>("slow");
    while loading.progress() == 0.0 {
        assert!(!loading.update(&mut game.ctx).unwrap());
    }
    assert_eq!((loading.update(&mut game.ctx).unwrap(), loading.progress()), (false, 0.5));
    std::fs::write(folder.path().join("go"), "").unwrap();
    while !loading.update(&mut game.ctx).unwrap() {}
    let (slow, again): (Slow, Slow) = (game.ctx.load("slow").unwrap(), game.ctx.load("slow").unwrap());
    assert!(slow.thread != thread::current().id() && again.thread == thread::current().id());
    assert_eq!(slow.picture.id(), game.ctx.load::<Image>("a.png").unwrap().id());
    assert!(game.ctx.assets.warnings()[0].contains("capitals"));
}

#[test]
fn with_no_player_each_tick_takes_in_one_file() {
    let (mut game, _folder) = game(false);
    let mut loading = (0..4).fold(Loading::new(), |list, _| list.with::<Slow>("quick"));
    let steps = [(); 5].map(|()| (loading.update(&mut game.ctx).unwrap(), loading.progress()));
    assert_eq!(steps, [(false, 0.25), (false, 0.5), (false, 0.75), (true, 1.0), (true, 1.0)]);
}

#[test]
fn a_file_that_fails_is_an_error_that_names_it() {
    let (mut game, _folder) = game(true);
    let lists = [
        Loading::new().with::<Image>("bad.png"),
        Loading::new().with::<Image>("gone.png"),
        Loading::new().with::<Slow>("fatal"),
    ];
    for (mut list, name) in lists.into_iter().zip(["bad.png", "gone.png", "fatal"]) {
        let error = std::iter::repeat_with(|| list.update(&mut game.ctx)).find(|it| !matches!(it, Ok(false))).unwrap();
        assert!(error.unwrap_err().to_string().contains(name));
    }
}
