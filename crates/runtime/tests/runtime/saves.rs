use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use backbuffer_runtime::{OldSave, Result, Save, Saves};
use serde::{Deserialize, Serialize};

use crate::{each, settings, start_with};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Score {
    points: u32,
}

impl Save for Score {}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Scores(Vec<u32>);

impl Save for Scores {
    const VERSION: u32 = 2;

    fn upgrade(old: &OldSave) -> Result<Self> {
        Ok(Self(vec![old.read::<Score>()?.points]))
    }
}

fn files(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn saves_come_back_from_memory_and_from_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    for mut saves in [Saves::in_memory(), Saves::in_folder(folder.path().join("new/deep"))] {
        assert_eq!((saves.load::<Score>("a").unwrap(), saves.slots().unwrap()), (None, vec![]));
        saves.save("a", &Score { points: 7 }).unwrap();
        saves.save("b", &0.1_f64.sqrt()).unwrap();
        assert_eq!(
            (saves.load("a").unwrap(), saves.load("b").unwrap()),
            (Some(Score { points: 7 }), Some(0.1_f64.sqrt()))
        );
        (0..2).for_each(|_| saves.remove("b").unwrap());
        assert_eq!(saves.slots().unwrap(), ["a"]);
    }
}

#[test]
fn a_save_of_the_first_format_opens_as_editors_leave_it_and_is_upgraded() {
    let folder = tempfile::tempdir().unwrap();
    let text = "{\r\n  \"format\": 1,\r\n  \"version\": 1,\r\n  \"data\": { \"points\": 12 }\r\n}\r\n";
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), wide] {
        fs::write(folder.path().join("save-best.json"), bytes).unwrap();
        let mut saves = Saves::in_folder(&folder);
        assert_eq!(saves.load("best").unwrap(), Some(Scores(vec![12])));
        saves.save("best", &Scores(vec![])).unwrap();
        assert_eq!(files(folder.path()), ["save-best.json"]);
        assert!(saves.load::<Score>("best").unwrap_err().to_string().contains("newer game"));
    }
}

#[test]
fn a_damaged_or_newer_save_is_reported_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save-best.json");
    let damaged: [&[u8]; 5] = [
        b"",
        b"{\"format\":1,\"version\":1,\n\"data\":{\"poi",
        b"\0\xff\xfe\0",
        b"{\"format\":1,\"version\":1,\"data\":{\"points\":-3}}",
        b"{\"format\":1,\"version\":9,\"data\":{\"points\":3}}",
    ];
    for (bytes, number) in damaged.into_iter().zip(1..) {
        fs::write(&path, bytes).unwrap();
        let mut settings = settings();
        settings.saves = Saves::in_folder(&folder);
        let mut game = start_with(settings, |_| Ok(each(|_| ()))).unwrap();
        game.ctx.assets.print_warnings(false);
        let error = game.ctx.saves.load::<Score>("best").unwrap_err().to_string();
        assert!(error.contains("save-best.json") && error.contains("help:"), "{error}");
        assert_eq!(
            (game.ctx.saves.load_or_default::<Score>("best"), fs::read(&path).unwrap()),
            (Score::default(), bytes.into())
        );
        game.ctx.saves.save("best", &Score { points: 1 }).unwrap();
        game.step(1).unwrap();
        let kept = format!("save-best.json.kept-{number}");
        assert!(matches!(game.ctx.assets.warnings(), [read, moved] if *read == error && moved.contains(&kept)));
        assert_eq!(fs::read(folder.path().join(kept)).unwrap(), bytes);
        assert_eq!(game.ctx.saves.slots().unwrap(), ["best"]);
    }
}

#[test]
fn no_slot_name_leads_out_of_the_folder_or_into_another_slot() {
    let root = tempfile::tempdir().unwrap();
    let mut saves = Saves::in_folder(root.path().join("saves"));
    let mut names =
        ["", ".", "..", "../x", "..\\x", "/x", "C:x", "con", "a\0", "Bob", "bob", "%42ob", "Hùng ", "bindings"];
    for (name, points) in names.iter().zip(0..) {
        saves.save(name, &Score { points }).unwrap();
    }
    assert!(names.iter().zip(0..).all(|(name, points)| saves.load(name).unwrap() == Some(Score { points })));
    names.sort_unstable();
    assert_eq!((files(root.path()), saves.slots().unwrap()), (vec!["saves".into()], names.map(String::from).into()));
    let folded: std::collections::BTreeSet<_> =
        files(&root.path().join("saves")).iter().map(|it| it.to_lowercase()).collect();
    assert_eq!(folded.len(), names.len());
    saves.save(&"я".repeat(36), &true).unwrap();
    assert!(saves.save(&"я".repeat(37), &true).unwrap_err().to_string().contains("at most 72"));
}

#[test]
fn a_value_that_would_not_load_leaves_the_old_one() {
    let mut saves = Saves::in_memory();
    saves.save("speed", &1.5_f32).unwrap();
    assert!(saves.save("speed", &f32::NAN).unwrap_err().to_string().contains("NaN"));
    assert_eq!(saves.load("speed").unwrap(), Some(1.5_f32));
}

/// The process that the two tests below start: it saves for ever, each time one letter 100,000 times.
#[test]
#[ignore = "a helper process"]
fn writer() {
    let Some(folder) = std::env::var_os("SAVES_FOLDER") else { return };
    let mut saves = Saves::in_folder(folder);
    for letter in ('a'..='z').cycle() {
        if let Err(error) = saves.save("big", &letter.to_string().repeat(100_000)) {
            return println!("\nfailed: {error}");
        }
        println!("\nsaved {letter}");
    }
}

const WRITER: [&str; 4] = ["--exact", "saves::writer", "--ignored", "--nocapture"];

#[test]
fn a_writer_that_is_killed_at_any_point_leaves_the_last_save_or_the_next() {
    let folder = tempfile::tempdir().unwrap();
    for round in 0..60 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut writer =
            command.args(WRITER).env("SAVES_FOLDER", folder.path()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(writer.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut saved = lines.filter_map(|line| line.strip_prefix("saved ")?.bytes().next());
        let first = saved.next().unwrap();
        std::thread::sleep(Duration::from_micros(round * 211));
        writer.kill().and_then(|()| writer.wait()).unwrap();
        let last = saved.last().unwrap_or(first);
        let text: String = Saves::in_folder(&folder).load("big").unwrap().unwrap();
        let is_all = |letter: u8| text == char::from(letter).to_string().repeat(100_000);
        assert!(is_all(last) || is_all(b'a' + (last - b'a' + 1) % 26), "round {round}");
    }
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_half_way_is_an_error_and_leaves_the_previous_save() {
    let folder = tempfile::tempdir().unwrap();
    Saves::in_folder(&folder).save("big", &String::from("old")).unwrap();
    // A limit on the size of files acts as a full disk.
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 20; exec \"$0\" \"$@\""]).arg(std::env::current_exe().unwrap());
    let output =
        String::from_utf8(shell.args(WRITER).env("SAVES_FOLDER", folder.path()).output().unwrap().stdout).unwrap();
    assert!(output.contains("save-big.json: cannot save") && output.contains("room"), "{output}");
    assert_eq!(Saves::in_folder(&folder).load("big").unwrap(), Some(String::from("old")));
    assert_eq!(files(folder.path()), ["save-big.json"]);
}
