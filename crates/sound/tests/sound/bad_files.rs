use super::*;

#[test]
fn errors_name_the_file_the_cause_and_the_mend() {
    let cases = [
        (vec![], "the file is empty"),
        (b"<html>Not found</html>".to_vec(), "this is no WAV"),
        (b"\0\0\0\x20ftypM4A ".to_vec(), "M4A"),
        (b"MThd\0\0\0\x06".to_vec(), "MIDI"),
        (encoded("opus.ogg"), "Opus"),
        (encoded("stereo.ogg")[..100].to_vec(), "the header"),
        (encoded("low.flac")[..30].to_vec(), "the header"),
        (riff(&[&data(10)]), "`fmt` chunk is missing"),
        (riff(&[&format(1, 1, 8000, 16)]), "`data` chunk is missing"),
        (riff(&[&format(1, 1, 0, 16), &data(10)]), "its rate is 0 Hz"),
        (riff(&[&format(1, 0, 8000, 16), &data(10)]), "no channels"),
        (riff(&[&format(0x31, 1, 8000, 16), &data(10)]), "the `fmt` chunk: its encoding, number 0x31"),
        (riff(&[&format(1, 1, 8000, 8), &chunk(b"data", &vec![0; (1 << 25) + 1])]), "load it as `Music`"),
    ];
    for (bytes, cause) in cases {
        let message = try_decode(&bytes).0.unwrap_err().to_string();
        assert!(message.contains("a.snd") && message.contains(cause) && message.contains("help: "), "{message}");
    }
}

#[test]
fn a_file_that_is_cut_short_plays_as_far_as_it_goes_with_a_warning() {
    let wav = riff(&[&format(1, 1, 8000, 16), &data(1000)]);
    for (bytes, lost) in
        [(wav, 400), (encoded("mono.ogg"), 400), (encoded("stereo.mp3"), 700), (encoded("low.flac"), 400)]
    {
        let (whole, (part, warnings)) = (decode(&bytes), try_decode(&bytes[..bytes.len() - lost]));
        let (whole, part) = (frames_of(&whole), frames_of(&part.unwrap()));
        assert!(!part.is_empty() && part.len() < whole.len() && whole.starts_with(&part));
        assert!(warnings.first().is_some_and(|it| it.contains(" s: the file is cut short")), "{warnings:?}");
    }
}

#[test]
fn wild_samples_do_not_spoil_the_mix() {
    let samples = [f32::NAN, f32::INFINITY, -1e30, 1e-40, 0.5].map(f32::to_le_bytes);
    let clip = decode(&riff(&[&format(3, 1, 8000, 32), &chunk(b"data", samples.as_flattened())]));
    assert!(render(&mut playing(&clip, &[]), 100, 48_000).as_flattened().iter().all(|sample| sample.abs() <= 1.0));
}

#[test]
fn damaged_files_never_panic() {
    let rounds = std::env::var("BACKBUFFER_MUTANTS").map_or(60, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(2);
    for name in files::ENCODED.map(|file| file.0) {
        let original = encoded(name);
        for _ in 0..rounds {
            let mut bytes = original.clone();
            for _ in 0..random.usize(1..4) {
                let reach = if random.bool() { 80 } else { bytes.len() };
                bytes[random.usize(..reach)] = [0, 1, 255, random.u8(..)][random.usize(..4)];
            }
            if random.u8(..4) == 0 {
                bytes.truncate(random.usize(..bytes.len()));
            }
            let (_folder, files) = folder_with(&bytes);
            match Clip::stream_checked(&files, "a.snd") {
                Ok((clip, _)) => {
                    let frames = render(&mut playing(&clip, &[Change::Loop(900..1500)]), 3000, clip.rate());
                    assert!(frames.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
                }
                Err(error) => assert!(error.file().ends_with("a.snd")),
            }
        }
    }
}
