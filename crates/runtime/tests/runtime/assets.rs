use std::path::Path;
use std::sync::Arc;

use backbuffer_assets::{Files, save_png};
use backbuffer_draw::{Canvas, Color, Image};
use backbuffer_geom::Vec2;
use backbuffer_runtime::{Asset, Assets, Result, Scene};
use tempfile::TempDir;

use crate::{each, settings, start_with};

/// A folder with `Hero.png`: one magenta pixel and one red.
fn folder() -> (TempDir, Files) {
    let folder = TempDir::new().unwrap();
    let image = Image::from_argb(2, 1, &[Color::MAGENTA.into(), Color::RED.into()]).unwrap();
    save_png(&image, folder.path().join("Hero.png")).unwrap();
    let files = Files::in_folders([folder.path()]);
    (folder, files)
}

#[test]
fn a_file_loads_once_however_it_is_spelled() {
    let (folder, files) = folder();
    let mut assets = Assets::new(files);
    let first: Image = assets.load("Hero.png").unwrap();
    std::fs::write(folder.path().join("Hero.png"), "not read again").unwrap();
    for path in [Path::new(".\\Hero.png"), Path::new("maps/../Hero.png"), &folder.path().join("Hero.png")] {
        assert_eq!(assets.load::<Image>(path).unwrap().id(), first.id());
    }
    assert!(assets.warnings().is_empty());
}

#[test]
fn wrong_capitals_load_and_one_warning_gives_the_right_spelling() {
    let (_folder, files) = folder();
    let mut assets = Assets::new(files);
    for _ in 0..3 {
        assert_eq!(assets.load::<Image>("hero.PNG").unwrap().width(), 2);
    }
    assert!(matches!(assets.warnings(), [warning] if warning.contains("write Hero.png")));
}

#[test]
fn a_colour_key_makes_an_image_of_its_own() {
    let (_folder, files) = folder();
    let mut assets = Assets::new(files);
    let plain: Image = assets.load("Hero.png").unwrap();
    let [keyed, again] = [(); 2].map(|()| assets.load_keyed("Hero.png", Color::MAGENTA).unwrap());
    let alphas = |image: &Image| [0, 1].map(|x| image.pixel(x, 0).unwrap().a());
    assert_eq!((alphas(&plain), alphas(&keyed), keyed.id()), ([255, 255], [0, 255], again.id()));
}

#[test]
fn a_replaced_scene_frees_what_it_held() {
    struct Holder(Image);
    impl Scene for Holder {
        fn draw(&self, canvas: &mut Canvas) {
            canvas.sprite(&self.0, Vec2::ZERO);
        }
    }
    let ((_folder, files), mut settings) = (folder(), settings());
    settings.files = files;
    let mut game = start_with(settings, |ctx| Ok(Holder(ctx.load("Hero.png")?))).unwrap();
    let held = game.scene::<Holder>().unwrap().0.downgrade();
    game.frame();
    assert!(held.is_alive());
    game.ctx.scenes.replace(each(|_| ()));
    game.step(1).unwrap();
    assert!(!held.is_alive());
}

#[test]
fn any_asset_is_shared_as_an_arc() {
    let mut assets = Assets::new(Files::embedded(&[("data.bin", b"abc")]));
    let [one, other] = [(); 2].map(|()| assets.load::<Arc<Vec<u8>>>("data.bin").unwrap());
    assert!(Arc::ptr_eq(&one, &other) && **one == *b"abc");
}

#[test]
fn files_that_load_each_other_are_an_error() {
    #[derive(Debug)]
    struct Link;
    impl Asset for Link {
        fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
            assets.load(String::from_utf8(assets.files().read(path)?.into_owned())?)
        }
    }
    let error = Assets::new(Files::embedded(&[("a", b"b"), ("b", b"a")])).load::<Link>("a").unwrap_err();
    assert!(error.to_string().starts_with("a: loading this file loads it again"), "{error}");
}
