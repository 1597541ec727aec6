use super::*;

/// Name, rate, channels, frames, and how far the encoding may be from the signal.
pub const ENCODED: [(&str, u32, usize, u64, f32); 9] = [
    ("stereo.ogg", 44100, 2, 13001, 0.012),
    ("mono.ogg", 22050, 1, 6001, 0.012),
    ("stereo.mp3", 44100, 2, 13001, 0.012),
    ("mono.mp3", 22050, 1, 6001, 0.025),
    ("low.flac", 8000, 1, 2401, 0.0001),
    ("ms-adpcm.wav", 22050, 1, 6001, 0.012),
    ("ima-adpcm.wav", 22050, 1, 6001, 0.012),
    ("extensible-adpcm.wav", 96000, 1, 2036, 0.012),
    ("mu-law.wav", 8000, 1, 2401, 0.012),
];

#[test]
fn encoded_files_hold_the_signal_with_no_delay_or_padding() {
    for (name, rate, channels, frames, tolerance) in ENCODED {
        let clip = decode(&encoded(name));
        assert_eq!((clip.rate(), clip.channels(), clip.frames()), (rate, channels, frames), "{name}");
        let error = distance(&frames_of(&clip), |at| [0, channels - 1].map(|side| signal(at, rate)[side]));
        assert!(error < tolerance, "{name} is {error} from the signal");
    }
}

#[test]
fn an_mp3_with_no_header_loses_nothing() {
    let frames = frames_of(&decode(&encoded("headerless.mp3")));
    // LAME's delay and the decoder's, which only the header would have told of.
    assert!(distance(&frames[1105..1105 + 6001], |at| [signal(at, 22050)[0]; 2]) < 0.012);
}

#[test]
fn an_old_style_tag_at_the_end_changes_nothing() {
    for name in ENCODED.map(|file| file.0) {
        let tagged = [&encoded(name)[..], b"TAG", &[b' '; 125]].concat();
        assert!(frames_of(&decode(&tagged)) == frames_of(&decode(&encoded(name))), "{name}");
    }
}

#[test]
fn joined_mp3_files_play_to_the_end_of_the_last() {
    assert!(decode(&encoded("mono.mp3").repeat(2)).frames() >= 2 * 6001);
}

#[test]
fn every_width_of_pcm_and_float_is_read() {
    type Write = fn(f32) -> Vec<u8>;
    let widths: [(u16, u16, Write); 7] = [
        (1, 8, |it| vec![(it * 128.0 + 128.5) as u8]),
        (1, 12, |it| ((it * 32768.0) as i16 & !15).to_le_bytes().into()),
        (1, 16, |it| ((it * 32768.0) as i16).to_le_bytes().into()),
        (1, 24, |it| ((it * 8388608.0) as i32).to_le_bytes()[..3].into()),
        (1, 32, |it| ((it * 2147483648.0) as i32).to_le_bytes().into()),
        (3, 32, |it| it.to_le_bytes().into()),
        (3, 64, |it| f64::from(it).to_le_bytes().into()),
    ];
    for ((encoding, bits, write), rate) in widths.into_iter().zip([4000, 11025, 12345, 44100, 96000, 192000, 384000]) {
        let samples: Vec<_> = (0..3001).flat_map(|at| signal(at, rate)).flat_map(write).collect();
        let clip = decode(&riff(&[&format(encoding, 2, rate, bits), &chunk(b"data", &samples)]));
        assert_eq!((clip.rate(), clip.frames()), (rate, 3001));
        assert!(
            distance(&frames_of(&clip), |at| signal(at, rate)) < 0.5f32.powi(i32::from(bits.min(20)) - 1),
            "{bits}"
        );
    }
}

#[test]
fn surround_sound_is_mixed_down_without_its_low_channel() {
    for (name, tolerance) in [("six.flac", 0.0001), ("six.ogg", 0.03)] {
        let clip = decode(&encoded(name));
        let error = distance(&frames_of(&clip), |at| {
            let ([sweep, tone], share) = (signal(at, 8000), 0.2 * 0.5f32.sqrt());
            [tone + share * sweep, share * (sweep + tone)]
        });
        assert!(clip.channels() == 6 && error < tolerance, "{name}: {error}");
    }
}

#[test]
fn wav_files_as_programs_really_write_them_are_the_same_as_a_clean_one() {
    let (format, data) = (format(1, 1, 8000, 16), data(500));
    let clean = riff(&[&format, &data]);
    let with = |changes: &[(usize, &[u8])]| {
        let mut bytes = clean.clone();
        changes.iter().for_each(|&(at, new)| bytes[at..at + new.len()].copy_from_slice(new));
        bytes
    };
    let odd = chunk(b"note", b"odd");
    let variants = [
        with(&[(4, &[0; 4])]),
        with(&[(4, &[0; 4]), (40, &[0; 4])]),
        with(&[(4, &[255; 4]), (40, &[255; 4])]),
        with(&[(40, &0x7fff_f000u32.to_le_bytes())]),
        with(&[(4, &1000u32.to_le_bytes())]),
        with(&[(0, b"RF64"), (4, &[255; 4]), (40, &[255; 4])]),
        with(&[(32, &[0; 2])]),
        riff(&[&data, &format]),
        riff(&[&chunk(b"JUNK", &[0; 28]), &format, &odd, &data, &odd]),
        riff(&[&format, &odd[..11], &data]),
        riff(&[&format, &chunk(b"LIST", b"INFOINAM\xff\xff\0\0caf\xe9"), &data]),
        riff(&[&chunk(b"fmt ", &[&format[8..], &[2, 0, 0, 0]].concat()), &data]),
        [&clean[..], b"TAG", &[b' '; 125]].concat(),
    ];
    for (number, variant) in variants.iter().enumerate() {
        assert!(frames_of(&decode(variant)) == frames_of(&decode(&clean)), "variant {number}");
    }
    assert_eq!(decode(&riff(&[&format, &chunk(b"data", &[]), &odd])).frames(), 0);
}

fn id3(tags: &[(&str, &str)]) -> Vec<u8> {
    let frame = |(name, value): &(&str, &str)| {
        let body = format!("\0{name}\0{value}");
        [b"TXXX", &(body.len() as u32).to_be_bytes(), &[0, 0][..], body.as_bytes()].concat()
    };
    let frames: Vec<_> = tags.iter().flat_map(frame).collect();
    chunk(b"id3 ", &[b"ID3\x03\0\0\0\0\0", &[frames.len() as u8][..], &frames].concat())
}

fn tagged(extra: &[u8]) -> Vec<u8> {
    riff(&[&format(1, 1, 8000, 16), &data(1000), extra])
}

#[test]
fn loop_points_come_from_the_tags_of_each_format() {
    let loop_of = |bytes: &[u8]| decode(bytes).loop_frames();
    assert_eq!(loop_of(&encoded("stereo.ogg")), Some(3001..10001));
    assert_eq!(loop_of(&encoded("stereo.mp3")), Some(3001..10001));
    assert_eq!(loop_of(&encoded("low.flac")), Some(601..2001));
    assert_eq!(loop_of(&encoded("mono.ogg")), Some(2205..6001));
    assert_eq!(loop_of(&encoded("mono.mp3")), None);

    let sampler = |start: u32, last: u32| {
        let fields = [0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, start, last, 0, 0].map(u32::to_le_bytes);
        tagged(&chunk(b"smpl", fields.as_flattened()))
    };
    assert_eq!(loop_of(&sampler(100, 899)), Some(100..900));
    assert_eq!(loop_of(&sampler(100, 1000)), Some(100..1000));
    assert_eq!(loop_of(&sampler(0, 0)), None);
    assert_eq!(loop_of(&tagged(&id3(&[("Loop Start", " 10 "), ("loop-end", "0.1")]))), Some(10..800));
    assert_eq!(loop_of(&tagged(&id3(&[("LOOPSTART", "10"), ("LOOPLENGTH", "0")]))), Some(10..1000));
}

#[test]
fn loop_points_that_make_no_sense_give_a_warning() {
    for (start, cause) in [("soon", "LOOPSTART is \"soon\""), ("-4", "\"-4\""), ("5000", "in a sound of 1000")] {
        let (clip, warnings) = try_decode(&tagged(&id3(&[("LOOPSTART", start)])));
        assert_eq!(clip.unwrap().loop_frames(), None);
        assert!(warnings.len() == 1 && warnings[0].contains(cause), "{warnings:?}");
    }
}

#[test]
fn a_stream_loops_and_seeks_to_exactly_the_samples_of_the_whole_file() {
    let mut random = fastrand::Rng::with_seed(1);
    for name in ENCODED.map(|file| file.0).into_iter().chain(["headerless.mp3", "six.ogg"]) {
        let (whole, clip) = (frames_of(&decode(&encoded(name))), stream(&encoded(name)));
        for _ in 0..25 {
            let start = random.usize(..whole.len());
            let (end, from) = (random.usize(start + 1..=whole.len()), random.usize(..=start));
            let changes = [Change::Loop(start as u64..end as u64), Change::Seek(from as f64 / f64::from(clip.rate()))];
            let expected: Vec<_> =
                whole[from..start].iter().chain(whole[start..end].iter().cycle()).take(30_000).collect();
            let heard = render(&mut playing(&clip, &changes), expected.len(), clip.rate());
            let slip = heard.iter().zip(expected).position(|(heard, expected)| heard != expected);
            assert_eq!(slip, None, "{name} from {from}, looping {start}..{end}");
        }
    }
}
