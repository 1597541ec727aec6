use std::path::Path;
use std::process::{Command, Output};

use backbuffer::assets::decode_image;
use backbuffer::prelude::*;

use crate::title;

const PROGRAM: &str = env!("CARGO_BIN_EXE_outpost");

/// Runs a program as a double click does, but with no display.
fn run(program: impl AsRef<Path>, folder: &Path, args: &[&str]) -> Output {
    let mut command = Command::new(program.as_ref());
    for name in ["CARGO_MANIFEST_DIR", "DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "BACKBUFFER_DEVICE"] {
        command.env_remove(name);
    }
    command.current_dir(folder).args(args).output().unwrap()
}

fn fails_with(output: &Output, status: i32, expected: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(status) && message.contains(expected), "{output:?}");
}

#[test]
fn it_finds_its_assets_from_another_directory_and_saves_the_last_frame() {
    let (folder, package) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
    // A program that was built outside its workspace can find it only from the working directory.
    let inside = Path::new(PROGRAM).starts_with(package.ancestors().nth(2).unwrap());
    let (from, path) = (if inside { folder.path() } else { package }, folder.path().join("out.png"));
    let output = run(PROGRAM, from, &["--headless", "--ticks", "120", "--screenshot", path.to_str().unwrap()]);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let mut game = title();
    game.step(119).unwrap();
    assert!(decode_image(&path, &std::fs::read(&path).unwrap()).unwrap().to_rgba() == game.frame().to_rgba());
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_error_names_headless() {
    fails_with(&run(PROGRAM, Path::new("/"), &[]), 1, "--headless");
}

#[test]
fn help_lists_the_options_and_a_wrong_one_is_refused() {
    let help = run(PROGRAM, Path::new("."), &["--help"]);
    let text = String::from_utf8(help.stdout).unwrap();
    assert!(help.status.success());
    assert!(["--device", "--headless", "--ticks", "--screenshot", "--seed"].iter().all(|it| text.contains(it)));
    fails_with(&run(PROGRAM, Path::new("."), &["--tick", "3"]), 2, "--tick");
}

#[test]
fn the_environment_chooses_the_device_unless_the_option_does() {
    let run = |device, args: &[&str]| {
        let mut command = Command::new(PROGRAM);
        command.env("BACKBUFFER_DEVICE", device).args(["--headless", "--ticks=1"]).args(args).output().unwrap()
    };
    fails_with(&run("glide", &[]), 2, "glide");
    assert!(run("glide", &["--device=cpu"]).status.success() && run("", &[]).status.success());
}

#[test]
fn a_headless_replay_exits_with_0_or_names_the_tick_and_the_asset() {
    let (folder, package) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let path = folder.path().join("run.replay");
    let replay = || run(PROGRAM, package, &["--headless", "--replay", path.to_str().unwrap()]);
    assert!(run(PROGRAM, package, &["--headless", "--ticks=90", "--record", path.to_str().unwrap()]).status.success());
    assert!(replay().status.success());

    // A run with another logo, which hides the real one.
    save_png(&Image::new(9, 9).unwrap(), folder.path().join("logo.png")).unwrap();
    let files = Files::in_folders([folder.path(), &package.join("assets")]);
    outpost::game().files(files).record().start(outpost::Title::new).unwrap().recording().unwrap().save(&path).unwrap();
    fails_with(&replay(), 1, "at tick 0\n  changed since then: logo.png\n  help:");
    std::fs::write(&path, "notes").unwrap();
    fails_with(&replay(), 1, "run.replay: this is not a recording");
}
