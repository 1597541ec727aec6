//! Hot reload, told by hand which files have changed.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use backbuffer::Machine;
use backbuffer::assets::encode_png;
use backbuffer::prelude::*;
use backbuffer::runtime::{Keep, Reloader, Session, Settings};

const RED: Argb = Argb(0xffff_0000);
const GREEN: Argb = Argb(0xff00_ff00);
const BLUE: Argb = Argb(0xff00_00ff);

type Painter = Box<dyn Fn(&mut Canvas)>;
type Load = fn(&mut Context) -> Result<Painter>;

/// Loads and draws. Enter starts another of its kind.
struct Show(Painter, Load);

impl Scene for Show {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed(Key::Enter) {
            self.0 = Box::new(|_| {});
            let next = Show(self.1(ctx)?, self.1);
            ctx.scenes.replace(next);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0(canvas);
    }
}

struct Rig {
    folder: tempfile::TempDir,
    session: Session<'static>,
    reloader: Reloader,
    starts: Rc<Cell<u32>>,
}

impl Rig {
    fn new(files: &[(&str, &[u8])], load: Load) -> Self {
        Self::with(OnReload::PlayAgain, files, load)
    }

    /// A game that has run for 10 ticks.
    fn with(on_reload: OnReload, files: &[(&str, &[u8])], load: Load) -> Self {
        let (folder, mut settings) = (tempfile::tempdir().unwrap(), Settings::default());
        files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
        (settings.size, settings.keep, settings.real_time) = (uvec2(32, 32), Keep::SomeHashes, true);
        settings.files = Files::in_folders([folder.path()]);
        let (reloader, starts) = (Reloader::new(&settings.files, on_reload), Rc::new(Cell::new(0)));
        let counter = starts.clone();
        let first = move |ctx: &mut Context| {
            counter.set(counter.get() + 1);
            Ok(Show(load(ctx)?, load))
        };
        let mut session = Session::new(settings, Machine::new().unwrap(), DeviceChoice::Cpu, first).unwrap();
        session.runner.ctx.assets.print_warnings(false);
        let mut rig = Self { folder, session, reloader, starts };
        rig.step(10);
        rig
    }

    fn step(&mut self, ticks: u64) {
        if self.session.failure().is_none() {
            self.session.guard(|runner| runner.step(ticks));
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn save(&mut self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::write(&path, bytes).unwrap();
        self.reloader.reload(&mut self.session, [path]);
    }

    fn delete(&mut self, name: &str) {
        let path = self.path(name);
        std::fs::remove_file(&path).unwrap();
        self.reloader.reload(&mut self.session, [path]);
    }

    /// The corner's colour, how often the game has started, its tick, and how many files are refused.
    fn state(&mut self) -> (Argb, u32, u64, usize) {
        assert!(self.session.failure().is_none(), "{:?}", self.session.failure());
        let runner = &mut self.session.runner;
        (
            runner.frame().pixel(0, 0).unwrap(),
            self.starts.get(),
            runner.ticks(),
            runner.ctx.assets.reload_errors().len(),
        )
    }

    fn picture(&mut self) -> Vec<u8> {
        self.session.runner.frame().to_rgba()
    }
}

fn png(side: u32, color: Argb) -> Vec<u8> {
    encode_png(&Image::from_fn(side, side, |_, _| color).unwrap())
}

fn sprite(picture: impl Picture + 'static) -> Result<Painter> {
    Ok(Box::new(move |canvas| _ = canvas.sprite(&picture, Vec2::ZERO)))
}

fn image(ctx: &mut Context) -> Result<Painter> {
    sprite(ctx.load::<Image>("a.png")?)
}

fn map(ctx: &mut Context) -> Result<Painter> {
    let map: Map = ctx.load("a.tmx")?;
    map.layer("ground")?;
    Ok(Box::new(move |canvas| _ = canvas.map(&map)))
}

fn tmx(picture: &str, layer: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
        <tileset firstgid="1" tilewidth="4" tileheight="4"><image source="{picture}"/></tileset>
        <layer name="{layer}" width="1" height="1"><data encoding="csv">1</data></layer></map>"#
    )
}

fn map_rig(on_reload: OnReload) -> Rig {
    let tmx = tmx("a.png", "ground");
    Rig::with(on_reload, &[("a.png", &png(4, RED)), ("b.png", &png(4, BLUE)), ("a.tmx", tmx.as_bytes())], map)
}

#[test]
fn an_image_is_swapped_in_place_unless_its_size_changes() {
    let mut rig = Rig::new(&[("a.png", &png(4, RED))], image);
    rig.save("a.png", png(4, GREEN));
    assert_eq!(rig.state(), (GREEN, 1, 10, 0));
    rig.save("a.png", png(5, BLUE));
    assert_eq!(rig.state(), (BLUE, 2, 10, 0));
    rig.save("a.png", png(5, BLUE));
    rig.save("unused.png", png(5, RED));
    assert_eq!(rig.state(), (BLUE, 2, 10, 0));
    assert!(rig.session.is_running());
}

#[test]
fn a_keyed_image_stays_keyed() {
    let mut rig = Rig::new(&[("a.png", &png(4, RED))], |ctx| sprite(ctx.assets.load_keyed("a.png", BLUE)?));
    rig.save("a.png", png(4, BLUE));
    assert_eq!(rig.state(), (Argb(0xff00_0000), 1, 10, 0));
    rig.save("a.png", png(4, GREEN));
    assert_eq!(rig.state(), (GREEN, 1, 10, 0));
}

#[test]
fn what_was_made_from_an_image_is_made_again() {
    struct Baked(Image);
    impl Asset for Baked {
        fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
            Ok(Self(assets.load::<Image>(path)?.duplicate()))
        }
    }
    let loads: [Load; 3] = [
        |ctx| sprite(ctx.load::<Image>("a.png")?.duplicate()),
        |ctx| sprite(ctx.load::<Arc<Baked>>("a.png")?.0.clone()),
        |ctx| {
            let image: Image = ctx.load("a.png")?;
            ctx.assets.note_copied(&image);
            let both = [image.duplicate(), image];
            Ok(Box::new(move |canvas| _ = canvas.sprite(&both[0], Vec2::ZERO)))
        },
    ];
    for load in loads {
        let mut rig = Rig::new(&[("a.png", &png(4, RED))], load);
        rig.save("a.png", png(4, GREEN));
        assert_eq!(rig.state(), (GREEN, 2, 10, 0));
    }
}

#[test]
fn a_broken_or_deleted_file_keeps_its_last_good_version_through_rewinds_and_scenes() {
    let (mut rig, green) = (Rig::new(&[("a.png", &png(4, RED))], image), png(4, GREEN));
    for length in 0..green.len() - 20 {
        rig.save("a.png", &green[..length]);
        assert_eq!(rig.state(), (RED, 1, 10, 1), "{length} bytes");
    }
    assert!(rig.session.runner.ctx.assets.reload_errors()[0].contains("a.png"));
    rig.session.play_again();
    assert_eq!(rig.state(), (RED, 2, 10, 1));
    rig.delete("a.png");
    rig.session.runner.tap(Key::Enter);
    rig.step(2);
    assert_eq!(rig.state(), (RED, 2, 12, 1));
    rig.save("a.png", png(4, RED));
    assert_eq!(rig.state(), (RED, 2, 12, 0));
}

#[test]
fn a_game_that_could_not_start_comes_back() {
    let mut rig = Rig::new(&[], map);
    let says = |rig: &Rig, words: &str| {
        let error = rig.session.failure().expect("it should have failed").error.to_string();
        assert!(error.contains(words), "{error}");
    };
    says(&rig, "no such file");
    rig.save("a.tmx", "<map");
    says(&rig, "a.tmx");
    rig.save("a.tmx", tmx("a.png", "ground"));
    rig.save("a.png", "no picture");
    says(&rig, "a.png");
    rig.save("a.png", png(4, GREEN));
    assert_eq!(rig.state(), (GREEN, 5, 0, 0));
    assert!(rig.session.is_running());
}

#[test]
fn a_map_plays_the_input_again_or_restarts_its_scene_but_its_pictures_swap() {
    for (on_reload, tick) in [(OnReload::PlayAgain, 15), (OnReload::RestartScene, 11)] {
        let mut rig = map_rig(on_reload);
        rig.session.runner.tap(Key::Enter);
        rig.step(5);
        rig.save("a.png", png(4, GREEN));
        assert_eq!(rig.state(), (GREEN, 1, 15, 0));
        rig.save("a.tmx", tmx("b.png", "ground"));
        assert_eq!(rig.state(), (BLUE, 2, tick, 0));
        rig.delete("a.png");
        assert_eq!(rig.state(), (BLUE, 2, tick, 0));
    }
}

#[test]
fn a_map_waits_for_a_picture_that_is_still_broken() {
    let mut rig = map_rig(OnReload::PlayAgain);
    rig.save("c.png", "");
    rig.save("a.tmx", tmx("c.png", "ground"));
    assert_eq!(rig.state(), (RED, 1, 10, 1));
    rig.save("a.png", png(4, BLUE));
    assert_eq!(rig.state(), (BLUE, 1, 10, 1));
    rig.save("c.png", png(4, GREEN));
    assert_eq!(rig.state(), (GREEN, 2, 10, 0));
}

#[test]
fn a_map_that_the_game_fails_on_costs_no_play() {
    let mut rig = map_rig(OnReload::PlayAgain);
    rig.save("a.tmx", tmx("a.png", "grond"));
    assert_eq!(rig.session.failure().map(|failure| failure.tick), Some(0));
    rig.save("a.tmx", tmx("b.png", "ground"));
    assert_eq!(rig.state(), (BLUE, 3, 10, 0));
    assert!(rig.session.is_running());
}

#[test]
fn trimmed_frames_of_an_atlas_swap_in_place() {
    let atlas = |width: u32| {
        format!(
            r#"<TextureAtlas imagePath="a.png"><SubTexture name="a" x="0" y="0" width="2" height="2"
            frameX="0" frameY="0" frameWidth="{width}" frameHeight="3"/></TextureAtlas>"#
        )
    };
    let load: Load = |ctx| sprite(Animator::new(&ctx.load("a.xml")?));
    let mut rig = Rig::new(&[("a.png", &png(4, RED)), ("a.xml", atlas(3).as_bytes())], load);
    for color in [GREEN, BLUE] {
        rig.save("a.png", png(4, color));
        assert_eq!(rig.state(), (color, 1, 10, 0));
    }
    rig.save("a.xml", atlas(5));
    assert_eq!(rig.state(), (BLUE, 2, 10, 0));
}

#[test]
fn an_aseprite_file_swaps_in_place_unless_its_times_change() {
    let ase = |color: Argb, milliseconds: u16| {
        let words = |values: &[u16]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
        let sized = |body: &[Vec<u8>]| [(body.concat().len() as u32 + 4).to_le_bytes().into(), body.concat()].concat();
        let layer = sized(&[words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0])]);
        let cel = sized(&[
            words(&[0x2005, 0, 0, 0, 255]),
            vec![0; 8],
            words(&[1, 1]),
            vec![color.r(), color.g(), color.b(), 255],
        ]);
        let frame = sized(&[words(&[0xf1fa, 2, milliseconds, 0, 2, 0]), layer, cel]);
        sized(&[words(&[0xa5e0, 1, 1, 1, 32, 1]), vec![0; 112], frame])
    };
    let mut rig = Rig::new(&[("a.ase", &ase(RED, 100))], |ctx| sprite(Animator::new(&ctx.load("a.ase")?)));
    rig.save("a.ase", ase(GREEN, 100));
    assert_eq!(rig.state(), (GREEN, 1, 10, 0));
    rig.save("a.ase", ase(BLUE, 50));
    assert_eq!(rig.state(), (BLUE, 2, 10, 0));
}

#[test]
fn a_bmfont_and_its_page_swap_in_place() {
    let fnt = |offset: u32| {
        format!(
            "info size=4\ncommon lineHeight=4 base=4 pages=1\npage id=0 file=\"a.png\"\n\
             char id=65 x=0 y=0 width=4 height=4 xoffset={offset} yoffset=0 xadvance=4 page=0\n"
        )
    };
    let mut rig = Rig::new(&[("a.png", &png(4, RED)), ("a.fnt", fnt(0).as_bytes())], |ctx| {
        let font: Font = ctx.load("a.fnt")?;
        Ok(Box::new(move |canvas| _ = canvas.text("A", Vec2::ZERO).font(&font)))
    });
    for color in [GREEN, BLUE, RED] {
        rig.save("a.png", png(4, color));
        assert_eq!(rig.state(), (color, 1, 10, 0));
    }
    rig.save("a.fnt", fnt(2));
    assert_eq!(rig.state(), (Argb(0xff00_0000), 1, 10, 0));
}

#[test]
fn a_small_repeating_picture_of_a_map_is_repeated_again() {
    let tmx = br#"<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
        <imagelayer name="ground" repeatx="1"><image source="a.png"/></imagelayer></map>"#;
    let mut rig = Rig::new(&[("a.png", &png(4, RED)), ("a.tmx", tmx)], map);
    rig.save("a.png", png(4, GREEN));
    assert_eq!(rig.state(), (GREEN, 2, 10, 0));
}

#[cfg(feature = "obj")]
#[test]
fn the_texture_of_a_model_swaps_in_place() {
    let obj = b"mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    let mut rig = Rig::new(&[("a.png", &png(4, RED)), ("a.obj", obj), ("a.mtl", b"newmtl m\nmap_Kd a.png\n")], |ctx| {
        let model: Model = ctx.load("a.obj")?;
        Ok(Box::new(move |canvas| {
            for texture in model.data().materials.iter().filter_map(|named| named.1.texture.as_ref()) {
                canvas.sprite(texture, Vec2::ZERO);
            }
        }))
    });
    rig.save("a.png", png(4, GREEN));
    assert_eq!(rig.state(), (GREEN, 1, 10, 0));
}

#[test]
fn what_loaded_in_the_background_is_reloaded_too() {
    let mut rig = Rig::new(&[("a.png", &png(4, RED)), ("a.tmx", tmx("a.png", "ground").as_bytes())], |ctx| {
        let mut loading = Loading::new().with::<Map>("a.tmx");
        while !loading.update(ctx)? {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        map(ctx)
    });
    rig.save("a.png", png(4, GREEN));
    assert_eq!(rig.state(), (GREEN, 1, 10, 0));
    rig.save("a.tmx", "<map");
    assert_eq!(rig.state(), (GREEN, 1, 10, 1));
}

#[cfg(feature = "truetype")]
#[test]
fn fonts_swap_in_place_also_as_fallbacks() {
    let load: Load = |ctx| {
        let grid = Font::grid(&ctx.load("a.png")?, 4, 4, "#")?;
        let font = grid.with_fallback(&ctx.load("a.ttf")?).with_size(12.0);
        Ok(Box::new(move |canvas| _ = canvas.text("#Ag", vec2(2.0, 2.0)).font(&font).outline(1.0, Color::RED)))
    };
    let dot = encode_png(&Image::from_fn(4, 4, |x, y| if x + y == 0 { GREEN } else { Argb(0) }).unwrap());
    let mut rig = Rig::new(&[("a.png", &png(4, GREEN)), ("a.ttf", dejavu::sans::regular())], load);
    for ttf in [dejavu::sans::bold(), dejavu::sans::regular()] {
        let before = rig.picture();
        rig.save("a.ttf", ttf);
        assert!(rig.picture() != before);
        rig.save("a.png", &dot);
        assert!(rig.picture() == Rig::new(&[("a.png", &dot), ("a.ttf", ttf)], load).picture());
    }
    assert_eq!(rig.starts.get(), 1);
}

#[cfg(feature = "sound")]
#[test]
fn sounds_and_music_swap_in_place() {
    let wav = |frames: u32| {
        let numbers = [16, 0x1_0001, 8000, 8000, 0x8_0001].map(u32::to_le_bytes).concat();
        let head = [&b"RIFF"[..], &(36 + frames).to_le_bytes(), b"WAVEfmt ", &numbers, b"data", &frames.to_le_bytes()];
        [head.concat(), vec![200; frames as usize]].concat()
    };
    let mut rig = Rig::new(&[("a.png", &png(4, RED)), ("a.wav", &wav(100))], image);
    let ctx = &mut rig.session.runner.ctx;
    let (sound, music): (Sound, Music) = (ctx.load("a.wav").unwrap(), ctx.load("a.wav").unwrap());
    rig.save("a.wav", wav(300));
    assert_eq!((sound.frames(), music.frames(), rig.state()), (300, 300, (RED, 1, 10, 0)));
    rig.save("a.wav", &wav(900)[..500]);
    assert_eq!((sound.frames(), music.frames(), rig.state()), (300, 300, (RED, 1, 10, 1)));
}

#[test]
fn a_shader_is_swapped_in_place_with_its_values_and_a_broken_one_is_refused() {
    let text = |color: &str| {
        format!("override k = 0.0;\nfn pixel(uv: vec2f, tint: vec4f) -> vec4f {{ return vec4f({color}, 1.0); }}")
    };
    let mut rig = Rig::new(&[("fx.wgsl", text("k, 0.0, 0.0").as_bytes())], |ctx| {
        let shader = ctx.load::<Shader>("fx.wgsl")?.with("k", 1.0_f32)?;
        Ok(Box::new(move |canvas| canvas.effect(&shader)))
    });
    assert_eq!(rig.state(), (RED, 1, 10, 0));
    rig.save("fx.wgsl", text("0.0, k, 0.0"));
    assert_eq!(rig.state(), (GREEN, 1, 10, 0));
    rig.save("fx.wgsl", text("0.0, 0.0, q"));
    assert_eq!(rig.state(), (GREEN, 1, 10, 1));
    rig.save("fx.wgsl", text("0.0, 0.0, k"));
    assert_eq!(rig.state(), (BLUE, 1, 10, 0));
}
