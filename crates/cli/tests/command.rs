//! The `backbuffer` command, run as a user runs it.

use std::fs;
use std::process::Command;

use backbuffer::assets::decode_image;
use backbuffer::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;

const RED: Argb = Argb(0xffff_0000);
const BLUE: Argb = Argb(0xff00_00ff);
const TILESET: &str = "<tileset name='t' tilewidth='1' tileheight='1'><image source='hero.png'/></tileset>";
const MAP: &str = "<map width='2' height='1' tilewidth='1' tileheight='1' backgroundcolor='#00ff00'>
    <tileset firstgid='1' source='t.tsx'/><layer name='Ground'><data encoding='csv'>2,0</data></layer></map>";
const ATLAS: &str = r#"{"meta": {"image": "hero.png"}, "frames": {
    "1": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}, "blue": {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}}}}"#;

struct Folder(TempDir);

impl Folder {
    /// One file of each kind, in `art`.
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("art/hero.png", backbuffer::assets::encode_png(&Image::from_argb(2, 1, &[RED, BLUE]).unwrap()));
        folder.write("art/hero.json", ATLAS);
        folder.write("art/t.tsx", TILESET);
        folder.write("art/bản đồ.tmx", MAP);
        folder.write("art/o.tx", "<template><tileset firstgid='1' source='t.tsx'/><object gid='1'/></template>");
        let at = |x| json!({ "fileName": "bản đồ.tmx", "x": x, "y": 0 });
        folder.write("art/w.world", json!({ "type": "world", "maps": [at(-2), at(0)] }).to_string());
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// Runs the command, which must exit with `status`. Gives its output and its error output.
    fn run(&self, status: i32, args: &[&str]) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_backbuffer"));
        for display in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(display);
        }
        let output = command.args(args).current_dir(&self.0).env_remove("BACKBUFFER_DEVICE").output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{args:?}: {out}{errors}");
        (out, errors)
    }

    fn render(&self, args: &[&str]) -> Vec<Argb> {
        self.run(0, &[&["render", "-o", "out.png"], args].concat());
        let image = decode_image("out.png", &self.read("out.png")).unwrap();
        (0..image.width() as i32).flat_map(|x| image.pixel(x, 0)).collect()
    }

    fn info(&self, file: &str) -> Value {
        serde_json::from_str(&self.run(0, &["info", file, "--json"]).0).unwrap()
    }
}

#[test]
fn render_draws_each_kind_on_each_device() {
    let (folder, clear) = (Folder::new(), Argb(0));
    for device in ["cpu", "reference"] {
        assert_eq!(folder.render(&["art/hero.png", "--device", device]), [RED, BLUE]);
        assert_eq!(folder.render(&["art/bản đồ.tmx", "--device", device]), [BLUE, clear]);
        assert_eq!(folder.render(&["art/w.world", "--device", device]), [BLUE, clear, BLUE, clear]);
    }
}

#[test]
fn a_frame_is_chosen_by_name_before_number() {
    let folder = Folder::new();
    for (frame, color) in [("blue", BLUE), ("0", RED), ("1", RED)] {
        assert_eq!(folder.render(&["art/hero.json", "--frame", frame]), [color]);
    }
    for (choice, message) in
        [(["--frame", "2"], "0 to 1"), (["--frame", "red"], "\"blue\""), (["--level", "a"], "LDtk")]
    {
        assert!(
            folder.run(1, &[&["render", "art/hero.json", "-o", "out.png"][..], &choice].concat()).1.contains(message)
        );
    }
}

#[test]
fn render_never_replaces_a_file_that_it_read() {
    let folder = Folder::new();
    let before = folder.read("art/hero.png");
    fs::hard_link(folder.0.path().join("art/hero.png"), folder.0.path().join("link.png")).unwrap();
    for input in ["art/hero.png", "art/hero.json", "art/w.world"] {
        for output in ["art/../art/hero.png", "link.png"] {
            assert!(folder.run(1, &["render", input, "-o", output]).1.contains("would replace"));
        }
    }
    folder.run(2, &["render", "art/hero.png", "-o", "art/hero.json"]);
    assert_eq!(folder.read("art/hero.png"), before);
}

#[test]
fn info_goes_by_contents() {
    let folder = Folder::new();
    folder.write("art/wrong.tmx", ATLAS);
    folder.write("art/wrong.json", MAP);
    assert_eq!(folder.info("art/wrong.tmx")["frames"], 2);
    let map = folder.info("art/wrong.json");
    assert_eq!(map["layers"], json!([{ "name": "Ground", "kind": "tiles", "count": 1, "visible": true }]));
    assert_eq!(map["needs"].as_array().unwrap().len(), 2);
    assert_eq!(folder.info("art/t.tsx")["tiles"], 2);
    assert_eq!(folder.info("art/o.tx")["kind"], "template");
    assert!(folder.run(0, &["info", "art/hero.png"]).0.contains("width: 2\nheight: 1\nformat: PNG\n"));
}

#[test]
fn a_bad_file_exits_with_status_1_in_every_command() {
    let folder = Folder::new();
    folder.write("art/cut.json", &ATLAS[..80]);
    for command in [&["info"][..], &["check"], &["view"], &["render", "-o", "out.png"]] {
        let (out, errors) = folder.run(1, &[command, &["art/cut.json"]].concat());
        assert!((out + &errors).contains("cut.json, line 2"), "{errors}");
        folder.run(1, &[command, &["absent.png"]].concat());
    }
    assert!(!folder.0.path().join("out.png").exists());
}

#[test]
fn check_passes_over_other_files_and_goes_on_after_an_error() {
    let folder = Folder::new();
    folder.write("art/settings.json", r#"{"frames": 60, "maps": ["one"]}"#);
    folder.write("art/.cache/a.png", "");
    folder.write("art/App.tsx", "export const App = () => <div/>;");
    let (out, progress) = folder.run(0, &["check", "--strict", "art"]);
    assert_eq!(out, "checked 6 assets: 0 errors, 0 warnings\n");
    assert!(progress.contains("8 of 8"), "{progress}");
    folder.write("art/a.png", "");
    folder.write("art/z.tmx", MAP.replace("t.tsx", "gone.tsx"));
    let out = folder.run(1, &["check", "art"]).0;
    assert!(out.contains("a.png") && out.contains("gone.tsx") && out.contains("8 assets: 2 errors"), "{out}");
}

#[cfg(target_os = "linux")]
#[test]
fn check_warns_of_what_would_break_elsewhere() {
    let picture = Folder::new().read("art/hero.png");
    for (name, picture_named, warning) in [
        ("art/a.json", Some("HERO.png"), "capitals"),
        ("art/a.json", Some("../outside.png"), "outside the checked folders"),
        ("art/a.json", Some("FOLDER/art/hero.png"), "absolute path"),
        ("art/a.tsx", Some("FOLDER/art/hero.png"), "absolute path"),
        ("art/Hero.png", None, "for one file"),
        ("art/aux.png", None, "device"),
        ("art/what?.png", None, "Windows allows no"),
        ("art/photo.jpg", None, "PNG under the extension of JPEG"),
    ] {
        let folder = Folder::new();
        folder.write("outside.png", &picture);
        let text = if name.ends_with("tsx") { TILESET } else { ATLAS };
        let naming = |path: &str| text.replace("hero.png", &path.replace("FOLDER", folder.0.path().to_str().unwrap()));
        folder.write(name, picture_named.map_or(picture.clone(), |path| naming(path).into()));
        let out = folder.run(0, &["check", "art"]).0;
        assert!(out.contains(warning) && out.ends_with("0 errors, 1 warning\n"), "{out}");
        folder.run(1, &["check", "art", "--strict"]);
    }
}

#[test]
fn an_ldtk_level_is_chosen_by_name_and_every_level_is_checked() {
    let (folder, values) =
        (Folder::new(), json!([{ "value": 1, "color": "#ff0000" }, { "value": 2, "color": "#0000ff" }]));
    let save = |second: Value| {
        let level = |name: &str, cells: Value| {
            let layer = json!({
                "__identifier": "G", "__type": "IntGrid", "__cWid": 1, "__cHei": 1, "__gridSize": 1, "layerDefUid": 1,
                "intGridCsv": cells,
            });
            json!({ "identifier": name, "pxWid": 1, "pxHei": 1, "layerInstances": [layer] })
        };
        let defs = json!({ "layers": [{ "uid": 1, "intGridValues": values }], "tilesets": [] });
        let project =
            json!({ "jsonVersion": "1.5.3", "defs": defs, "levels": [level("A", json!([1])), level("B", second)] });
        folder.write("p.ldtk", project.to_string());
    };
    save(json!([2]));
    assert_eq!([folder.render(&["p.ldtk"]), folder.render(&["p.ldtk", "--level", "B"])], [[RED], [BLUE]]);
    assert_eq!(folder.info("p.ldtk")["levels"], 2);
    save(json!([2, 2]));
    let (out, errors) = folder.run(1, &["check", "p.ldtk"]);
    assert!((out + &errors).contains("level \"B\", layer \"G\""));
    folder.run(1, &["info", "p.ldtk"]);
    assert_eq!(folder.render(&["p.ldtk"]), [RED]);
}

#[cfg(target_os = "linux")]
#[test]
fn view_with_no_display_points_to_render() {
    let errors = Folder::new().run(1, &["view", "art/hero.png"]).1;
    assert!(errors.contains("backbuffer render") && !errors.contains("--headless"), "{errors}");
}

#[cfg(target_os = "linux")]
#[test]
fn check_writes_paths_as_they_were_given() {
    let folder = Folder::new();
    let top = folder.0.path().canonicalize().unwrap().display().to_string();
    folder.write("out.png", folder.read("art/hero.png"));
    folder.write("art/a.json", ATLAS.replace("hero.png", "../OUT.png"));
    folder.write("art/b.json", ATLAS.replace("hero.png", &format!("{top}/art/hero.png")));
    folder.write("art/z.tmx", MAP.replace("t.tsx", "gone.tsx"));
    for above in ["", "./", &format!("{top}/")] {
        let out = folder.run(1, &["check", &format!("{above}art")]).0;
        for part in [
            format!("warning: {above}art/a.json: in \"../OUT.png\", the capitals"),
            format!("warning: {above}art/a.json: it needs {above}out.png,"),
            format!("warning: {above}art/b.json: \"{top}/art/hero.png\" is an absolute path"),
            format!("error: {above}art/z.tmx, line 2"),
            format!("    {above}art/gone.tsx\n"),
        ] {
            assert!(out.contains(&part), "{part} is not in {out}");
        }
    }
}

#[test]
fn devices_lists_what_can_draw_and_render_draws_on_it() {
    let folder = Folder::new();
    let all: Value = serde_json::from_str(&folder.run(0, &["devices", "--json"]).0).unwrap();
    let text = folder.run(0, &["devices"]).0;
    assert!(text.contains(&format!(
        "SIMD level {}, threads {}",
        all["cpu"]["simd"].as_str().unwrap(),
        all["cpu"]["threads"]
    )));
    if cfg!(target_os = "linux") {
        assert!(text.contains("Displays\n  none: ") && all["display_error"].is_string(), "{text}");
    }
    assert_eq!(folder.render(&["art/hero.png", "--device", "auto"]), [RED, BLUE]);
    let Some(adapter) = all["adapters"].get(0) else {
        assert!(std::env::var("BACKBUFFER_REQUIRE_GPU").as_deref() != Ok("1"), "there is no graphics adapter");
        assert!(folder.run(1, &["render", "art/hero.png", "-o", "out.png", "--device", "gpu"]).1.contains("help: "));
        // The test harness would hide `eprintln!`.
        let notice = b"no graphics adapter: `render --device gpu` is NOT tested\n";
        return std::io::Write::write_all(&mut std::io::stderr(), notice).unwrap();
    };
    assert!(text.contains(adapter["name"].as_str().unwrap()) && adapter["max_texture_side"].as_u64() >= Some(2048));
    assert_eq!(folder.render(&["art/bản đồ.tmx", "--device", "gpu"]), [BLUE, Argb(0)]);
}

#[cfg(feature = "gpu")]
#[test]
fn with_no_back_end_auto_says_why_and_draws_and_gpu_is_an_error() {
    let folder = Folder::new();
    for (device, status) in [("gpu", 1), ("auto", 0)] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_backbuffer"));
        command.current_dir(folder.0.path()).env("WGPU_BACKEND", "glide");
        let output = command.args(["render", "art/hero.png", "-o", "out.png", "--device", device]).output().unwrap();
        assert_eq!((output.status.code(), folder.0.path().join("out.png").exists()), (Some(status), status == 0));
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains("WGPU_BACKEND names none of"), "{said}");
        assert_eq!(said.contains("help: unset WGPU_BACKEND"), device == "gpu", "{said}");
    }
    let listed = Command::new(env!("CARGO_BIN_EXE_backbuffer")).arg("devices").env("WGPU_BACKEND", "glide").output();
    assert!(String::from_utf8_lossy(&listed.unwrap().stdout).contains("none: WGPU_BACKEND leaves out"));
}

const NEWT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/assets/newt.glb");

#[test]
fn models_are_described_checked_and_rendered_framed_and_lit() {
    let folder = Folder::new();
    folder.write("art/far.obj", "mtllib far.mtl\nusemtl red\nv 900 0 0\nv 901 0 0\nv 901 1 0\nv 900 1 0\nf 1 2 3 4");
    folder.write("art/far.mtl", "newmtl red\nKd 1 0 0");
    folder.write("art/compiled.obj", b"\x64\x86\x03\0\0\0");
    let info = folder.info("art/far.obj");
    assert_eq!(
        [&info["kind"], &info["triangles"], &info["max"]],
        [&json!("model"), &json!(2), &json!([901.0, 1.0, 0.0])]
    );
    assert!(folder.run(0, &["check", "art", "--strict"]).0.contains("checked 7 assets"));
    let picture = |args: &[&str]| {
        folder.render(&[args, &["--size", "40x30"]].concat());
        decode_image("out.png", &folder.read("out.png")).unwrap()
    };
    let square = picture(&["art/far.obj", "--yaw", "0", "--pitch", "0"]);
    let middle = square.pixel(20, 15).unwrap();
    assert!((150..250).contains(&middle.r()) && middle.g() == 0 && square.size() == vec2(40.0, 30.0), "{middle:?}");
    assert_eq!([0, 2, 27, 29].map(|y| square.pixel(20, y).unwrap().a()), [0, 255, 255, 0]);

    let walking = |name, time| picture(&[NEWT, "--animation", name, "--time", time]).to_rgba();
    assert!(walking("Walk", "0.2") == walking("1", "0.2") && walking("Walk", "0.2") != walking("Walk", "0.6"));
    let refused = |args: &[&str]| folder.run(1, &[&["render", "-o", "out.png"], args].concat()).1;
    assert!(refused(&[NEWT, "--animation", "Fly"]).contains("\"Walk\""));
    assert!(refused(&["art/far.obj", "--time", "1"]).contains("no animations"));
    assert!(refused(&["art/hero.png", "--size", "9x9"]).contains("no model"));
    assert!(refused(&["art/far.mtl"]).contains("OBJ"));
}

#[test]
fn a_comment_that_hides_the_kind_of_a_json_file_is_named() {
    let folder = Folder::new();
    folder.write("noted.json", format!("// mine\n{ATLAS}"));
    let errors = folder.run(1, &["info", "noted.json"]).1;
    assert!(errors.contains("line 1") && errors.contains("comment"), "{errors}");
}

#[test]
fn sounds_are_described_and_checked_but_not_drawn() {
    let folder = Folder::new();
    folder.write("art/theme.dat", include_bytes!("../../sound/tests/files/stereo.ogg"));
    let facts: Value = serde_json::from_str(&folder.run(0, &["info", "--json", "art/theme.dat"]).0).unwrap();
    let told = ["kind", "rate", "channels", "seconds", "loop"].map(|key| facts[key].clone());
    assert_eq!(json!(told), json!(["sound", 44100, 2, 0.294807, [3001, 10001]]));
    assert!(folder.run(1, &["render", "art/theme.dat", "-o", "out.png"]).1.contains("a sound has no picture"));

    folder.write("art/short.FLAC", &include_bytes!("../../sound/tests/files/low.flac")[..2000]);
    folder.write("art/page.mp3", "<html>Not found</html>");
    let findings = folder.run(1, &["check", "art"]).0;
    assert!(findings.contains("1 error, 1 warning") && findings.contains("cut short"), "{findings}");
}

#[test]
fn fonts_are_described_checked_and_drawn() {
    const FONT: &str = "info face=\"Dots\" size=2\ncommon lineHeight=1 base=1\npage id=0 file=\"hero.png\"\n\
                        char id=65 x=0 y=0 width=2 height=1 xoffset=0 yoffset=-1 xadvance=2 page=0\n";
    let folder = Folder::new();
    folder.write("art/dots.fnt", FONT);
    folder.write("art/sans.dat", dejavu::sans::regular());
    let told = |file: &str| {
        let facts: Value = serde_json::from_str(&folder.run(0, &["info", "--json", file]).0).unwrap();
        json!(["kind", "format", "size", "name", "characters"].map(|key| facts[key].clone()))
    };
    assert_eq!(told("art/dots.fnt"), json!(["font", "BMFont", 2, "Dots", 1]));
    assert_eq!(told("art/sans.dat"), json!(["font", "OpenType", 32, null, null]));
    assert_eq!(folder.render(&["art/dots.fnt"])[1..3], [RED, BLUE]);
    folder.render(&["art/sans.dat"]);
    let drawn = decode_image("out.png", &folder.read("out.png")).unwrap().to_rgba();
    assert!(drawn.chunks(4).filter(|pixel| pixel[3] == 255).count() > 1000);

    folder.write("art/short.TTF", &dejavu::sans::regular()[..2000]);
    folder.write("art/lost.fnt", FONT.replace("hero", "gone"));
    folder.write("art/flag.json", "true");
    folder.write("art/style.xml", "<font family='serif'/>");
    let findings = folder.run(1, &["check", "art"]).0;
    assert!(["2 errors", "cut short", "gone.png"].iter().all(|part| findings.contains(part)), "{findings}");
}

#[test]
fn shaders_are_checked_described_and_applied() {
    let folder = Folder::new();
    let shifted = "source(vec2f(uv.x + globals.time / globals.size.x, uv.y))";
    folder.write(
        "art/shift.wgsl",
        format!("override k = 1.0;\nfn pixel(uv: vec2f, tint: vec4f) -> vec4f {{ return {shifted} * k; }}"),
    );
    assert_eq!(folder.render(&["art/hero.png", "--shader", "art/shift.wgsl"]), [RED, BLUE]);
    assert_eq!(folder.render(&["art/hero.png", "--shader", "art/shift.wgsl", "--time", "1"]), [BLUE, BLUE]);
    assert_eq!(folder.info("art/shift.wgsl")["uniforms"], json!(["k"]));
    folder.run(0, &["check", "--strict", "art"]);
    folder.write("art/shift.wgsl", "fn pixel(uv: vec2f, tint: vec4f) -> vec4f {\r\n  return tnit;\r\n}");
    assert!(folder.run(1, &["check", "art"]).0.contains("shift.wgsl, line 2, column 10: "));
    assert!(
        folder.run(1, &["render", "art/hero.png", "--shader", "art/shift.wgsl", "-o", "out.png"]).1.contains("line 2")
    );
}
