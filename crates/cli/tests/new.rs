//! `backbuffer new`, run as a user runs it. `.ci/install` builds what it writes.

// The templates are compiled here, and their own tests run on this package's `assets` and `tests/pictures`.
#[expect(dead_code, reason = "nothing calls its `main`")]
#[path = "../templates/empty.rs"]
mod empty;
#[expect(dead_code, reason = "nothing calls its `main`")]
#[path = "../templates/platformer.rs"]
mod platformer;
#[expect(dead_code, reason = "nothing calls its `main`")]
#[path = "../templates/3d.rs"]
mod three_d;
#[expect(dead_code, reason = "nothing calls its `main`")]
#[path = "../templates/topdown.rs"]
mod topdown;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

struct Desk {
    folder: TempDir,
    program: PathBuf,
}

impl Desk {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), program: env!("CARGO_BIN_EXE_backbuffer").into() }
    }

    fn write(&self, name: &str, contents: &str) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    /// Runs the command, which must exit with `status`, and gives its error output.
    fn run(&self, status: i32, args: &[&str]) -> String {
        let output = Command::new(&self.program).args(args).current_dir(&self.folder).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{args:?}: {errors}");
        errors
    }

    /// What cargo makes of the manifest in `folder`.
    fn metadata(&self, folder: &str) -> Value {
        let args = ["metadata", "--no-deps", "--offline", "--format-version", "1"];
        let output = Command::new(env!("CARGO")).args(args).current_dir(self.folder.path().join(folder)).output();
        let output = output.unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn dependency(&self, folder: &str) -> Value {
        self.metadata(folder)["packages"][0]["dependencies"][0].take()
    }

    fn depends_on_folder(&self, game: &str, folder: &Path) -> bool {
        same_file::is_same_file(self.dependency(game)["path"].as_str().unwrap(), folder).unwrap()
    }
}

#[test]
fn each_template_gets_the_tested_program_and_just_the_files_that_it_names() {
    let desk = Desk::new();
    for template in ["platformer", "topdown", "3d", "empty"] {
        let game = format!("{template}/trò_chơi-2");
        desk.run(0, &["new", &game, "--template", template]);
        assert_eq!(desk.metadata(&game)["packages"][0]["name"], "trò_chơi-2");
        assert!(desk.depends_on_folder(&game, &Path::new(PACKAGE).join("../backbuffer")));
        desk.run(0, &["check", "--strict", &format!("{game}/assets")]);

        let program = desk.read(&format!("{game}/src/main.rs"));
        let tested = fs::read_to_string(format!("{PACKAGE}/templates/{template}.rs")).unwrap();
        let changed: Vec<_> = program.lines().zip(tested.lines()).filter(|(a, b)| a != b).map(|pair| pair.0).collect();
        assert_eq!(changed, ["const TITLE: &str = \"trò_chơi-2\";"]);

        let project = desk.folder.path().join(&game);
        let is_file_name = |text: &&str| [".png", ".tmx", ".wav"].iter().any(|ending| text.ends_with(ending));
        let mut named = program.clone();
        for name in program.split('"').filter(is_file_name) {
            let path = if name.contains('/') { name.into() } else { format!("assets/{name}") };
            let contents = fs::read(project.join(&path)).expect(&path);
            assert!(contents == fs::read(Path::new(PACKAGE).join(&path)).unwrap(), "{path}");
            named += &String::from_utf8(contents).unwrap_or_default();
        }
        for asset in fs::read_dir(project.join("assets")).unwrap() {
            let name = format!("{:?}", asset.unwrap().file_name());
            assert!(named.contains(&name), "{template} does not use {name}");
        }
    }
}

#[test]
fn a_name_is_refused_if_cargo_refuses_it() {
    let names =
        "game Game _ a-b gen core std é 游戏 con1 test Self async yield build deps 2d -a a.b a+b a\"b a'b a¼ 🦊";
    for name in names.split(' ').chain(["a b", "a\nb"]) {
        let (ours, cargos) = (Desk::new(), TempDir::new().unwrap());
        let cargo = Command::new(env!("CARGO")).args(["new", "--vcs=none", "--", name]).current_dir(&cargos).output();
        let is_taken = cargo.unwrap().status.success();
        ours.run(i32::from(!is_taken), &["new", "--template=empty", "--", name]);
        assert_eq!(fs::read_dir(&ours.folder).unwrap().count(), usize::from(is_taken), "{name}");
    }
}

#[test]
fn a_name_is_refused_if_the_game_would_not_build_everywhere() {
    let desk = Desk::new();
    for name in ["backbuffer", "Backbuffer", "backbuffer-kit", "aux", "Build", "a::b", ".."] {
        assert!(desk.run(1, &["new", name]).contains("a package cannot be called"), "{name}");
    }
    desk.run(0, &["new", "backbuffer-demo"]);
}

#[test]
fn nothing_is_overwritten() {
    let desk = Desk::new();
    for (game, file) in [("a", "a/src/main.rs"), ("b", "b/.gitignore"), ("c", "c"), ("d", "d/notes.txt")] {
        desk.write(file, "mine");
        desk.run(1, &["new", game]);
        assert_eq!(desk.read(file), "mine");
        assert!(!desk.folder.path().join(game).join("Cargo.toml").exists());
    }
    desk.write("fresh/.git/description", "mine");
    desk.run(0, &["new", "fresh/"]);
    assert!(desk.read("fresh/.gitignore").contains("/dist"));
}

#[test]
fn a_framework_path_stays_text() {
    let desk = Desk::new();
    let checkout = if cfg!(windows) { "it's #1 {é}" } else { "it's \"#1\" \\n {é}\n[x]" };
    let package = format!("{checkout}/crates/backbuffer");
    desk.write(&format!("{package}/Cargo.toml"), "[package]\r\nname = \"backbuffer\"\r\n");
    desk.write(&format!("{package}/src/lib.rs"), "");
    for (game, framework) in [("a", checkout), ("b", &package)] {
        desk.run(0, &["new", game, "--framework", framework]);
        assert!(desk.depends_on_folder(game, &desk.folder.path().join(&package)));
    }
    for wrong in ["nowhere", "a", "C:\\nowhere", ""] {
        assert!(desk.run(1, &["new", "c", "--framework", wrong]).contains("source is not here"));
    }
    assert!(!desk.folder.path().join("c").exists());
}

#[test]
fn a_framework_url_is_a_git_dependency() {
    for (url, source) in [
        ("https://example.com/bb.git", "git+https://example.com/bb.git"),
        ("file:///src/bb#v1", "git+file:///src/bb?rev=v1"),
        ("git@example.com:me/bb.git", "git+ssh://git@example.com/me/bb.git"),
    ] {
        let desk = Desk::new();
        desk.run(0, &["new", "game", "--framework", url]);
        assert_eq!(desk.dependency("game")["source"], source);
    }
}

#[test]
fn an_installed_command_names_the_source_that_cargo_recorded() {
    const CRATES_IO: &str = "registry+https://github.com/rust-lang/crates.io-index";
    let root = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = root.path().join("bin").join(Path::new(env!("CARGO_BIN_EXE_backbuffer")).file_name().unwrap());
    fs::create_dir(root.path().join("bin")).unwrap();
    fs::hard_link(env!("CARGO_BIN_EXE_backbuffer"), &program)
        .or_else(|_| fs::copy(env!("CARGO_BIN_EXE_backbuffer"), &program).map(drop))
        .unwrap();
    for (installed, source) in [
        ("git+file:///a%20b/bb?tag=v1#19bf20f84fd3", "git+file:///a%20b/bb?rev=19bf20f84fd3"),
        (CRATES_IO, CRATES_IO),
        ("sparse+https://example.com/index/", "sparse+https://example.com/index/"),
    ] {
        let key = format!("backbuffer-cli {} ({installed})", env!("CARGO_PKG_VERSION"));
        let list = json!({ "installs": { "another 1.0.0 (path+file:///another)": {}, key: {} } });
        fs::write(root.path().join(".crates2.json"), list.to_string()).unwrap();
        let desk = Desk { program: program.clone(), ..Desk::new() };
        desk.run(0, &["new", "game"]);
        assert_eq!(desk.dependency("game")["source"], source);
    }
}

#[test]
fn a_game_inside_a_workspace_breaks_neither() {
    let desk = Desk::new();
    desk.write("Cargo.toml", "[workspace]\nmembers = ['games/*']\nresolver = '3'\n");
    assert!(desk.run(0, &["new", "games/member"]).contains("move its profiles there"));
    assert_eq!(desk.run(0, &["new", "apart"]), "");
    for (folder, name) in [(".", "member"), ("games/member", "member"), ("apart", "apart")] {
        assert_eq!(desk.metadata(folder)["packages"][0]["name"], name);
    }
}
