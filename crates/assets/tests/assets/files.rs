use std::fs;
use std::path::Path;

use backbuffer_assets::{Files, MAX_FILE_BYTES};
use tempfile::TempDir;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn the_first_folder_that_has_a_file_supplies_it() {
    let (first, second) = (folder(&[("a", "first")]), folder(&[("a", "second"), ("b", "only")]));
    let files = Files::in_folders([Path::new("absent"), first.path(), second.path()]);
    assert_eq!(&*files.read("a").unwrap(), b"first");
    assert_eq!(&*files.read("b").unwrap(), b"only");
    assert_eq!(&*files.read(second.path().join("a")).unwrap(), b"second");
    assert_eq!(files.take_warnings(), []);
}

#[test]
fn a_missing_file_lists_the_places_tried() {
    let (first, second) = (folder(&[("hero.png/inner", "")]), folder(&[]));
    let message = Files::in_folders([&first, &second]).read("hero.png").unwrap_err().to_string();
    for root in [first, second] {
        assert!(message.contains(root.path().join("hero.png").to_str().unwrap()), "{message}");
    }
    let message = Files::embedded(&[("art/foe.png", b"")]).read("hero.png").unwrap_err().to_string();
    assert!(message.contains("hero.png") && message.contains("foe.png"), "{message}");
}

#[test]
fn wrong_capitals_load_with_a_warning_that_gives_the_spelling() {
    let root = folder(&[("Art/Герой.PNG", "hero")]);
    for files in [Files::in_folders([&root]), Files::embedded(&[("Art/Герой.PNG", b"hero")])] {
        assert_eq!(&*files.clone().read("art/герой.png").unwrap(), b"hero");
        assert_eq!(files.find("art/герой.png"), files.find("Art/Герой.PNG"));
        let warnings = files.take_warnings();
        assert_eq!(warnings.len(), 1);
        assert_eq!(warnings[0].mend().replace('\\', "/"), "write Art/Герой.PNG");
        assert_eq!(files.take_warnings(), []);
    }
}

#[test]
fn backslashes_and_dots_name_the_same_file() {
    let root = folder(&[("art/hero.png", "hero")]);
    for files in [Files::in_folders([&root]), Files::embedded(&[("./art/hero.png", b"hero")])] {
        for name in [r"art\hero.png", "./maps/../art//hero.png", r".\maps\..\art\hero.png"] {
            assert_eq!(files.find(name), files.find("art/hero.png"));
            assert_eq!(&*files.read(name).unwrap(), b"hero");
        }
        assert_eq!(files.take_warnings(), []);
    }
}

#[test]
fn a_name_that_could_mean_two_files_is_refused() {
    let files = Files::embedded(&[("Hero.png", b"one"), ("HERO.png", b"two")]);
    assert_eq!(&*files.read("HERO.png").unwrap(), b"two");
    let error = files.read("hero.png").unwrap_err();
    assert!(error.cause().contains("Hero.png") && error.cause().contains("HERO.png"), "{error}");
}

#[test]
fn a_file_past_the_limit_is_not_read() {
    let root = folder(&[]);
    fs::File::create(root.path().join("huge")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert!(Files::in_folders([&root]).read("huge").unwrap_err().cause().contains("limit"));
}

#[test]
fn a_file_with_another_extension_is_suggested() {
    let root = folder(&[("hero.png.png", ""), ("heron.png", "")]);
    for name in ["hero", "Hero.png", "hero.jpg"] {
        let message = Files::in_folders([&root]).read(name).unwrap_err().to_string();
        assert!(message.ends_with("hero.png.png?"), "{message}");
    }
}
