use std::fs;
use std::path::Path;

use backbuffer_assets::{Files, MAX_PACK_BYTES, Pack, PackList};
use tempfile::TempDir;

const FORMAT_1: &[u8] = include_bytes!("format-1.pack");

fn find(bytes: impl Into<Vec<u8>>) -> backbuffer_assets::Result<Option<Pack>> {
    Pack::find("game".as_ref(), bytes.into().leak())
}

fn text(files: &Files, name: impl AsRef<Path>) -> String {
    String::from_utf8(files.read(name).unwrap().into()).unwrap()
}

fn sample(top: &Path) -> PackList {
    let mut list = PackList { home: top.join("game"), licences: "Terms ©".into(), ..PackList::default() };
    for name in ["game/assets/Đảo.txt", "game/assets/deep/a.txt", "game/assets/empty", "art/far.txt"] {
        fs::create_dir_all(top.join(name).parent().unwrap()).unwrap();
        fs::write(top.join(name), if name.ends_with("empty") { "" } else { name }).unwrap();
        list.files.insert(top.join(name));
    }
    list.aliases.insert("C:/stock/far.txt".into(), top.join("art/far.txt"));
    list
}

fn assert_is_sample(pack: Pack) {
    assert_eq!((&*pack.licences, text(&pack.files, "empty").len()), ("Terms ©", 0));
    for (name, contents) in [
        ("đảo.TXT", "game/assets/Đảo.txt"),
        ("deep\\a.txt", "game/assets/deep/a.txt"),
        ("assets/deep/a.txt", "game/assets/deep/a.txt"),
        ("../../art/far.txt", "art/far.txt"),
        ("deep/C:\\stock\\far.txt", "art/far.txt"),
    ] {
        assert_eq!(text(&pack.files, name), contents);
    }
    assert_eq!(pack.files.name_of(&pack.files.find("deep/a.txt").unwrap()), "deep/a.txt");
}

#[test]
fn a_pack_opens_alone_after_a_program_and_under_a_signature() {
    let top = TempDir::new().unwrap();
    let bytes = sample(top.path()).to_bytes().unwrap();
    assert!(!String::from_utf8_lossy(&bytes).contains(top.path().file_name().unwrap().to_str().unwrap()));
    drop(top);
    for (before, after) in [(0, 0), (100_000, 0), (7, 30_000)] {
        assert_is_sample(find([vec![1; before], bytes.clone(), vec![2; after]].concat()).unwrap().unwrap());
    }
}

#[test]
fn the_folders_above_a_game_are_named_only_if_a_file_goes_through_them() {
    let top = TempDir::new().unwrap();
    let mut list = sample(&top.path().join("alice/projects"));
    let far = top.path().join("far.txt");
    list.files.insert(far.clone());
    for (contents, is_named) in [("nothing", false), ("Alice/projects/art/far.txt", true)] {
        fs::write(&far, contents).unwrap();
        let bytes = list.to_bytes().unwrap();
        assert_eq!(String::from_utf8_lossy(&bytes).contains("alice"), is_named);
        let pack = find(bytes).unwrap().unwrap();
        let found = pack.files.find("../../../../far.txt").unwrap();
        assert_eq!(pack.files.find(found.with_file_name(contents)).is_ok(), is_named);
        assert_is_sample(pack);
    }
}

#[test]
fn format_1_keeps_opening() {
    assert_is_sample(find(FORMAT_1).unwrap().unwrap());
}

#[test]
fn an_absolute_path_still_leads_to_the_disk_and_no_other_does() {
    let (top, files) = (TempDir::new().unwrap(), find(FORMAT_1).unwrap().unwrap().files);
    fs::write(top.path().join("mod.txt"), "a player's").unwrap();
    assert_eq!(text(&files, top.path().join("mod.txt")), "a player's");
    assert!(files.read("Cargo.toml").unwrap_err().to_string().contains("deep/a.txt"));
}

#[test]
fn a_newer_or_damaged_pack_is_never_misread() {
    let mut newer = FORMAT_1.to_vec();
    newer[FORMAT_1.len() - 16] = 2;
    assert!(find(newer).unwrap_err().to_string().contains("version 2"));
    for cut in 1..FORMAT_1.len() {
        assert!(matches!(find(&FORMAT_1[..cut]), Ok(None)));
        assert!(!matches!(find(&FORMAT_1[cut..]), Ok(Some(_))), "{cut}");
    }
}

#[test]
fn files_past_the_limit_are_refused_unread() {
    let top = TempDir::new().unwrap();
    let list = sample(top.path());
    list.files.iter().for_each(|path| fs::File::create(path).unwrap().set_len(MAX_PACK_BYTES / 3).unwrap());
    assert!(list.to_bytes().unwrap_err().to_string().contains("the limit is 2000000000"));
}
