//! The `Game` builder and its options, with no window.

#[cfg(feature = "gif")]
mod capture;
mod devices;
mod harness;
mod monkey;
mod packed;
mod reload;

use std::path::Path;

use backbuffer::assets::decode_image;
use backbuffer::prelude::*;

/// Draws a random dot for each tick.
#[derive(Default)]
struct Dots(Vec<Vec2>);

impl Scene for Dots {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0.push(vec2(ctx.time.tick as f32, ctx.random.int(0..30) as f32));
        if ctx.args.has("--pop") {
            ctx.scenes.pop();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        for &dot in &self.0 {
            canvas.rect(Rect::new(dot, Vec2::ONE), Color::WHITE);
        }
    }
}

fn game(line: &[&str]) -> Game {
    Game::new("Dots").pixels(700, 30).arg("--pop", "Ends at once").command_line(line)
}

fn start(game: Game) -> Result<Runner> {
    game.start(|_| Ok(Dots::default()))
}

fn refusal(game: Game) -> String {
    start(game).err().expect("the game should not start").to_string()
}

fn screenshot(line: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shot.png");
    game(&[line, &["--headless", "--screenshot", path.to_str().unwrap()]].concat())
        .run(|_| Ok(Dots::default()))
        .unwrap();
    let image = decode_image(&path, &std::fs::read(&path).unwrap()).unwrap();
    assert_eq!(image.size(), vec2(700.0, 30.0));
    image.to_rgba()
}

fn dots(rgba: &[u8]) -> usize {
    rgba.chunks(4).filter(|pixel| *pixel == [255; 4]).count()
}

#[test]
fn the_screenshot_is_the_frame_of_the_last_tick() {
    let mut game = start(game(&[])).unwrap();
    game.step(7).unwrap();
    assert_eq!(screenshot(&["--ticks", "7"]), game.frame().to_rgba());
    assert_eq!([&["--ticks=0"][..], &["--ticks=7"], &["--pop"]].map(|line| dots(&screenshot(line))), [0, 7, 1]);
}

#[test]
fn a_headless_run_ends_even_without_ticks() {
    assert_eq!(dots(&screenshot(&[])), 600);
}

#[test]
fn the_seed_decides_the_game() {
    let shots = ["1", "1", "2"].map(|seed| screenshot(&["--ticks", "50", "--seed", seed]));
    assert!(shots[0] == shots[1] && shots[0] != shots[2]);
    assert_eq!([&[][..], &["--seed", "9"]].map(|line| start(game(line).seed(4)).unwrap().ctx.seed()), [4, 9]);
}

#[test]
fn the_device_can_be_chosen() {
    for (name, expected) in [("", "cpu"), ("CPU", "cpu"), ("reference", "reference")] {
        assert_eq!(start(game(&["--device", name])).unwrap().ctx.device_name(), expected);
    }
}

#[test]
fn mistakes_on_the_command_line_are_explained() {
    for (line, expected) in [
        (&["--device", "glide"][..], "auto, gpu, cpu, reference"),
        (&["--ticks", "soon"], "--ticks <N>"),
        (&["--screenshot", "level.tmx"], "end its name with .png"),
        (&["--screenshot", "no/such/folder/a.png"], "there is no folder"),
        (&["stray"], "unexpected argument 'stray'"),
        (&["--help"], "Ends at once"),
    ] {
        let message = refusal(game(line));
        assert!(message.contains(expected), "{message}");
    }
    assert!(refusal(game(&[]).arg("--seed N", "")).contains("every game already has"));
}

#[test]
fn a_game_takes_arguments_of_its_own() {
    let declare = |line| game(line).arg("FILE", "").arg("[SECOND]", "").arg("--level N", "");
    let game = start(declare(&["--level", "-3", "a.tmx", "--ticks", "5"])).unwrap();
    let args = &game.ctx.args;
    assert_eq!(args.path("FILE").unwrap(), std::env::current_dir().unwrap().join("a.tmx"));
    assert_eq!((args.get("--level").unwrap(), args.has("SECOND"), args.has("--pop")), (Some(-3), false, false));
    assert!(args.get::<u32>("--level").unwrap_err().to_string().contains("'-3' for --level"));
    assert!(refusal(declare(&[])).contains("<FILE>"));
}

#[test]
fn a_game_can_leave_the_command_line_alone() {
    assert!(start(game(&["--nonsense"]).ignore_command_line()).is_ok());
}

#[test]
fn a_missing_asset_lists_the_places_tried() {
    let message = refusal(game(&[]).icon("nothing.png"));
    let program = std::env::current_exe().unwrap();
    for home in [Path::new(env!("CARGO_MANIFEST_DIR")), program.parent().unwrap()] {
        assert!(message.contains(home.join("assets").join("nothing.png").to_str().unwrap()), "{message}");
    }
}

#[test]
fn assets_can_be_embedded() {
    let png = backbuffer::assets::encode_png(&Image::new(3, 2).unwrap()).leak();
    let game = start(game(&[]).files(Files::embedded(&[("icon.png", png)])).icon("icon.png")).unwrap();
    assert_eq!(game.ctx.window.icon.as_ref().map(Image::size), Some(vec2(3.0, 2.0)));
}

#[test]
fn the_prelude_is_enough_to_build_and_draw_a_tile_layer() -> Result {
    let mut game = start(game(&[]))?;
    let (art, surface) = (Image::from_fn(2, 1, |x, _| [Color::RED, Color::BLUE][x as usize])?, Image::new(4, 1)?);
    let mut layer = TileLayer::new(&TileSet::new([Tile::still(art.region(art.bounds()))]), art.size(), 2, 1);
    layer.set(1, 0, Cell::new(1, Orientation::default()));
    game.ctx.paint(&surface, |canvas| {
        canvas.tiles(&layer).filter(Filter::Nearest).blend(Blend::Alpha);
    });
    assert_eq!([1, 3].map(|x| surface.pixel(x, 0)), [Some(Argb(0)), Some(Color::BLUE.into())]);
    Ok(())
}

#[test]
fn a_warning_about_a_file_is_printed_by_the_end_of_the_tick() -> Result {
    let mut game = start(game(&[]))?;
    game.ctx.assets.files().warn(backbuffer::assets::Error::new("level.tmx", "a ramp", "flatten it"));
    game.step(1)?;
    assert!(game.ctx.assets.warnings()[0].contains("a ramp"));
    Ok(())
}
