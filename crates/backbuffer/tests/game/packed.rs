use std::io::Write;
use std::process::Command;
use std::{env, fs};

use backbuffer::assets::PackList;

use super::{game, start};

const IS_PACKED: &str = "BACKBUFFER_TEST_IS_PACKED";

/// It runs again as a packed copy of this program.
#[test]
fn a_packed_program_finds_its_assets_from_any_folder() {
    let words = start(game(&[])).unwrap().ctx.load::<Vec<u8>>("words.txt");
    if env::var_os(IS_PACKED).is_some() {
        return assert_eq!(words.unwrap(), b"packed");
    }
    assert!(words.is_err());
    let home = tempfile::tempdir().unwrap();
    let (file, program) = (home.path().join("assets/words.txt"), home.path().join("game.exe"));
    fs::create_dir(home.path().join("assets")).unwrap();
    fs::write(&file, "packed").unwrap();
    let pack = PackList { home: home.path().into(), files: [file.clone()].into(), ..PackList::default() };
    fs::copy(env::current_exe().unwrap(), &program).unwrap();
    fs::File::options().append(true).open(&program).unwrap().write_all(&pack.to_bytes().unwrap()).unwrap();
    fs::write(&file, "a stranger's").unwrap();
    let output = Command::new(program).arg("packed::").env(IS_PACKED, "1").current_dir(&home).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
}
