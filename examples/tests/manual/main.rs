//! Keeps the manual true to the code: what it shows is compiled, and what it links to is there.

mod cheat_sheet;
mod directx;

use std::fs;
use std::path::{Path, PathBuf};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn read(path: &str) -> String {
    fs::read_to_string(in_repository(path)).expect(path).replace('\r', "")
}

fn files_in(folder: &str) -> impl Iterator<Item = String> {
    fs::read_dir(in_repository(folder)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap())
}

/// Each piece of `text` that lies between `start` and the next `end`.
fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0))
}

/// Each Rust block of `text` must be lines of `program`, but for their indentation. `// ..` stands for lines left out.
fn assert_shows_only(text: &str, program: &str) {
    let flush = |code: &str| code.lines().fold(String::from("\n"), |all, line| all + line.trim() + "\n");
    let source = flush(&read(program));
    let pieces: Vec<_> = between(text, "```rust\n", "```").flat_map(|block| block.split("// ..\n")).collect();
    assert!(!pieces.is_empty(), "nothing of {program} is shown");
    for piece in pieces {
        assert!(source.contains(&flush(piece.trim_end())), "{program} does not have this:\n{piece}");
    }
}

#[test]
fn each_chapter_shows_the_code_of_its_example() {
    let (tutorial, manifest) = (read("docs/tutorial.md"), read("examples/Cargo.toml"));
    for chapter in tutorial.split("\n## ").skip(1) {
        let program = between(chapter, "[The program](../", ")").next().unwrap();
        let example = between(chapter, "--example ", "`").next().unwrap();
        let path = program.strip_prefix("examples/").map_or(format!("../{program}"), Into::into);
        assert!(manifest.contains(&format!("name = \"{example}\"\npath = \"{path}\"")), "{example} is not {program}");
        assert_shows_only(chapter, program);
    }
}

#[test]
fn the_tutorials_examples_load_the_files_that_a_new_game_has() {
    let copies: Vec<_> = files_in("examples/assets").collect();
    let shared: Vec<_> = files_in("crates/cli/assets").filter(|name| copies.contains(name)).collect();
    assert!(shared.contains(&"meadow.tmx".into()));
    for name in shared {
        let [copy, original] =
            ["examples", "crates/cli"].map(|at| fs::read(in_repository(at).join("assets").join(&name)));
        assert!(copy.unwrap() == original.unwrap(), "{name} differs: run crates/cli/art/make.py");
    }
}

#[test]
fn the_cheat_sheet_is_compiled() {
    assert_shows_only(&read("docs/cheat-sheet.md"), "examples/tests/manual/cheat_sheet.rs");
}

#[test]
fn our_names_for_those_of_directx_are_compiled() {
    let (page, compiled) = (read("docs/directx.md"), read("examples/tests/manual/directx.rs"));
    let last_cells = page.split_once("\n## ").unwrap().1.lines().filter_map(|row| row.rsplit('|').nth(1));
    let names: Vec<_> = last_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    assert!(names.len() > 50);
    for name in names {
        assert!(compiled.contains(&format!(" = {name};")), "add {name} to directx.rs");
    }
}

#[test]
fn every_example_has_a_picture_that_the_gallery_takes() {
    let (pages, camera) = (read("docs/gallery.md") + &read("docs/tutorial.md"), read("examples/gallery.rs"));
    for example in between(&read("examples/Cargo.toml"), "[[example]]\nname = \"", "\"").filter(|&it| it != "gallery") {
        assert!(pages.contains(&format!("(gallery/{example}.png)")), "no page shows {example}");
        assert!(camera.contains(&format!("(\"{example}\",")), "gallery.rs leaves out {example}");
    }
}

#[test]
fn every_page_is_listed_and_every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        let kept = heading.chars().filter(|&letter| letter.is_alphanumeric() || " -_".contains(letter));
        kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
    };
    let pages = files_in("docs").filter(|name| name.ends_with(".md")).map(|name| ("docs", name));
    let mut broken = Vec::new();
    for (folder, page) in pages.chain([(".", "README.md".into()), (".", "CHANGELOG.md".into())]) {
        if folder == "docs" && !read("README.md").contains(&format!("(docs/{page})")) {
            broken.push(format!("README.md does not list {page}"));
        }
        for link in between(&read(&format!("{folder}/{page}")), "](", ")").filter(|link| !link.contains("://")) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let file = format!("{folder}/{}", if file.is_empty() { &page } else { file });
            let has_part = || read(&file).lines().any(|line| line.starts_with('#') && anchor(line) == part);
            if !in_repository(&file).exists() || !(part.is_empty() || has_part()) {
                broken.push(format!("{page} links to {link}"));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
