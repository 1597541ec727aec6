//! `backbuffer pack`, on a program with no dependencies, which builds in a moment. `.ci/platforms` packs a real game.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use backbuffer::assets::{Pack, encode_png};
use backbuffer::prelude::*;
use tempfile::TempDir;

const MANIFEST: &str = "[package]\nname = 'tiny'\nversion = '0.1.0'\nedition = '2024'\n[workspace]\n";

/// A folder that holds the project `game`, and is the user's home.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(TempDir::new().unwrap());
        home.write("game/Cargo.toml", MANIFEST);
        home.write("game/src/main.rs", "fn main() { print!(\"runs\") }");
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// A map whose one tile is `image`, with a property that names `file`.
    fn write_map(&self, name: &str, image: &str, file: &str) {
        let properties = format!("<properties><property name='next' type='file' value='{file}'/></properties>");
        let tileset = format!("<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='{image}'/></tileset>");
        let objects = format!("<objectgroup name='things'><object id='1' gid='1'>{properties}</object></objectgroup>");
        self.write(name, format!("<map width='1' height='1' tilewidth='1' tileheight='1'>{tileset}{objects}</map>"));
    }

    /// Runs the command, which must exit with `status`, and gives all that it prints.
    fn run(&self, status: i32, args: &[&str]) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_backbuffer"));
        // The real compiler, since rustup would look for its own files in the new home.
        command.env("RUSTC", PathBuf::from(env!("CARGO")).with_file_name("rustc")).env("CARGO", env!("CARGO"));
        command.env("HOME", self.0.path()).env_remove("CARGO_TARGET_DIR").env_remove("CARGO_UNSTABLE_BUILD_STD");
        let output = command.arg("pack").args(args).current_dir(self.path("game")).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{printed}");
        printed
    }

    fn pack(&self) -> (Pack, &'static [u8]) {
        self.run(0, &[]);
        let bytes = &*fs::read(self.path("game/dist/tiny")).unwrap().leak();
        (Pack::find("tiny".as_ref(), bytes).unwrap().unwrap(), bytes)
    }
}

fn picture() -> Vec<u8> {
    encode_png(&Image::from_argb(1, 1, &[Argb(0xffff_0000)]).unwrap())
}

fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|part| part == text.as_bytes())
}

#[test]
fn a_pack_has_the_assets_and_all_that_they_lead_to_and_nothing_else() {
    let home = Home::new();
    home.write_map("game/assets/levels/một.tmx", "..\\..\\..\\art\\Tiles.png", "../../extra/two.tmx");
    home.write_map("game/extra/two.tmx", "../assets/hero.png", "words.txt");
    home.write_map("game/assets/far.tmx", home.path("stock/far.png").to_str().unwrap(), "");
    for name in ["art/tiles.png", "game/assets/hero.png", "stock/far.png"] {
        home.write(name, picture());
    }
    home.write("game/extra/words.txt", "words");
    home.write("game/assets/data.json", "{}");
    for name in ["assets/.env", "assets/.git/config", "assets/levels/Thumbs.db", "extra/plan.txt", "../art/plan.txt"] {
        home.write(&format!("game/{name}"), "not for players");
    }
    let level = "{\"identifier\": \"A\", \"pxWid\": 1, \"pxHei\": 1, \"layerInstances\": []}";
    let defs = "{\"layers\": [], \"tilesets\": []}";
    home.write(
        "game/assets/w.ldtk",
        format!("{{\"jsonVersion\": \"1.5.3\", \"defs\": {defs}, \"levels\": [{level}]}}"),
    );
    for name in ["w/backups/backup_1/w.ldtk", "far.tmx~", "#far.tmx#", "game.tiled-session"] {
        home.write(&format!("game/assets/{name}"), "not for players");
    }
    std::os::unix::fs::symlink("nowhere", home.path("game/assets/.#far.tmx")).unwrap();
    let own_data =
        [("attack.json", r#"{"frames": [{"frame": 1}]}"#), ("rooms.xml", "<map><room/></map>"), ("over.world", "#..#")];
    own_data.iter().for_each(|(name, text)| home.write(&format!("game/assets/{name}"), text));
    let (pack, bytes) = home.pack();
    assert!(own_data.iter().all(|(name, text)| *pack.files.read(name).unwrap() == *text.as_bytes()));
    assert_eq!(Command::new(home.path("game/dist/tiny")).output().unwrap().stdout, b"runs");
    assert!(!holds(bytes, "not for players"));
    drop(home);

    let mut assets = Assets::new(pack.files);
    let next = |map: &Map| map.objects("things").unwrap()[0].properties.file("next").unwrap().to_owned();
    let first: Map = assets.load("levels/một.tmx").unwrap();
    let second: Map = assets.load(next(&first)).unwrap();
    assert_eq!(assets.load::<Vec<u8>>(next(&second)).unwrap(), b"words");
    assert_eq!(assets.load::<Vec<u8>>("assets/data.json").unwrap(), b"{}");
    assets.load::<Map>("far.tmx").unwrap();
}

#[test]
fn the_notices_are_those_of_the_linked_libraries_and_the_developers_home_stays_private() {
    let home = Home::new();
    let needs = "[dependencies]\nfonts.path = '../fonts'\n[build-dependencies]\ntool.path = '../tool'\n";
    home.write("game/Cargo.toml", format!("{MANIFEST}{needs}"));
    home.write("game/build.rs", "fn main() {}");
    home.write("game/src/main.rs", "fn main() { print!(\"{}\", fonts::PLACE) }");
    for name in ["fonts", "tool"] {
        home.write(&format!("{name}/Cargo.toml"), format!("[package]\nname = '{name}'\nlicense = 'Zlib'"));
        home.write(&format!("{name}/src/lib.rs"), "pub const PLACE: &str = file!();");
        home.write(&format!("{name}/LICENSE.md"), format!("\u{feff}The terms\r\nof {name}"));
    }
    home.write("fonts/assets/serif/OFL.txt", "The terms of the font");
    for name in ["src/license.rs", "notes/steam_license_key.txt", "license-key.txt", "licenses/keys.txt"] {
        home.write(&format!("fonts/{name}"), "// The terms of nothing");
    }
    let (Pack { licences, .. }, bytes) = home.pack();
    for wanted in ["fonts 0.0.0: Zlib", "For fonts:\n\nThe terms\nof fonts", "The terms of the font"] {
        assert!(licences.contains(wanted), "{licences}");
    }
    assert!(!licences.contains("tool") && !licences.contains("nothing"), "{licences}");
    assert!(holds(bytes, "~/fonts/src/lib.rs") && !holds(bytes, home.0.path().to_str().unwrap()));
}

#[test]
fn what_would_not_work_in_a_pack_stops_it_before_the_build() {
    for (image, file, expected) in [
        ("absent.png", "", "nothing was packed"),
        ("hero.png", "../.secret", "hidden files are never packed"),
        ("hero.png", "$HOME/game/words.txt", "holds only on this computer"),
    ] {
        let home = Home::new();
        home.write_map("game/assets/a.tmx", image, &file.replace("$HOME", home.0.path().to_str().unwrap()));
        for name in ["assets/hero.png", ".secret", "words.txt"] {
            home.write(&format!("game/{name}"), picture());
        }
        let printed = home.run(1, &[]);
        assert!(printed.contains(expected) && printed.contains("a.tmx"), "{printed}");
        assert!(!home.path("game/dist").exists() && !printed.contains("Compiling"), "{printed}");
    }
}

#[test]
fn a_missing_toolchain_gets_the_command_that_installs_it() {
    let home = Home::new();
    for (target, tuple) in [("web", "wasm32-unknown-unknown"), ("windows", "x86_64-pc-windows-gnu")] {
        if PathBuf::from(env!("CARGO")).with_file_name("../lib/rustlib").join(tuple).exists() {
            eprintln!("{tuple} is installed, so its message is NOT tested");
            continue;
        }
        let printed = home.run(1, &["--target", target]);
        assert!(printed.contains(&format!("\n    rustup target add {tuple}")), "{printed}");
    }
}

#[test]
fn a_member_packs_its_workspaces_assets_and_keeps_its_flags() {
    let home = Home::new();
    home.write("Cargo.toml", "[workspace]\nmembers = ['game']\nresolver = '3'");
    home.write("game/Cargo.toml", MANIFEST.replace("[workspace]", ""));
    home.write("game/.cargo/config.toml", "build.rustflags = '--cfg demo'");
    home.write("game/src/main.rs", "fn main() { print!(\"{}\", cfg!(demo)) }");
    assert!(home.run(0, &[]).contains("warning: there is no `assets` folder"));
    home.write("Assets/words.txt", "words");
    assert_eq!(*home.pack().0.files.read("words.txt").unwrap(), *b"words");
    assert_eq!(Command::new(home.path("game/dist/tiny")).output().unwrap().stdout, b"true");
}

#[test]
fn one_of_several_programs_must_be_named() {
    let home = Home::new();
    home.write("game/src/bin/editor.rs", "fn main() {}");
    assert!(home.run(1, &[]).contains("its programs are editor, tiny"));
    home.run(0, &["src", "--bin", "editor", "--output", "../out"]);
    assert!(home.path("out/editor").is_file());
    assert!(home.run(1, &[".."]).contains("cargo cannot read a project here"));
}
