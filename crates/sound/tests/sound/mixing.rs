use super::*;

/// A plain resampler: the Catmull-Rom spline through an endless run of samples.
fn oracle(sample: impl Fn(i64) -> f64, place: f64) -> f32 {
    let (index, t) = (place.floor() as i64, place.fract());
    let [a, b, c, d] = [-1, 0, 1, 2].map(|offset| sample(index + offset));
    let curve = 2.0 * b + (c - a) * t + (2.0 * a - 5.0 * b + 4.0 * c - d) * t * t + (3.0 * (b - c) + d - a) * t * t * t;
    (curve / 2.0) as f32
}

#[test]
fn the_mixer_agrees_with_a_plain_resampler_in_blocks_of_any_size() {
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..200 {
        let length = if random.bool() { random.usize(1..6) } else { random.usize(1..3000) };
        let mut frames: Vec<_> = (0..length).map(|_| [random.f32() - 0.5, random.f32() - 0.5]).collect();
        let [from, to] = [(); 2].map(|()| [8000, 22050, 44100, 48000, 96000][random.usize(..5)]);
        let clip = if random.bool() {
            frames.iter_mut().for_each(|frame| frame[1] = frame[0]);
            Clip::from_frames(from, frames.iter().map(|frame| [frame[0]]))
        } else {
            Clip::from_frames(from, frames.iter().copied())
        };
        let (pitch, volume, pan) =
            (if random.bool() { 1.0 } else { 0.1 + 4.0 * random.f32() }, random.f32(), random.f32());
        let start = random.usize(..length);
        let lap = random.bool().then(|| start..random.usize(start + 1..=length));
        let mut changes = vec![Change::Pitch(pitch), Change::Volume { to: volume, seconds: 0.0 }, Change::Pan(pan)];
        changes.extend(lap.clone().map(|lap| Change::Loop(lap.start as u64..lap.end as u64)));

        let (mut mixer, mut heard) = (playing(&clip.unwrap(), &changes), Vec::new());
        while heard.len() < 4000 {
            heard.extend(render(&mut mixer, random.usize(..700), to));
        }
        let sample = |index: i64, side: usize| match (usize::try_from(index), &lap) {
            (Ok(index), Some(lap)) if index >= lap.end => frames[lap.start + (index - lap.start) % lap.len()][side],
            (index, _) => index.ok().and_then(|index| frames.get(index)).map_or(0.0, |frame| frame[side]),
        };
        for (at, frame) in heard.iter().enumerate() {
            let place = at as f64 * f64::from(from) * f64::from(pitch) / f64::from(to);
            // The curve rings for one frame past the end, where the voice may have ended.
            if lap.is_some() || !(length as f64 - 0.01..length as f64 + 1.0).contains(&place) {
                for (side, gain) in [volume * (1.0 - pan), volume].into_iter().enumerate() {
                    let expected = gain * oracle(|index| sample(index, side).into(), place);
                    assert!((frame[side] - expected).abs() < 1e-5, "round {round}, frame {at}");
                }
            }
        }
    }
}

#[test]
fn a_resampled_tone_stays_pure() {
    let tone = |at: usize, rate: f64| [(0.5 * (TAU * 1000.0 * at as f64 / rate).sin()) as f32; 2];
    let clip = Clip::from_frames(44100, (0..441).map(|at| tone(at, 44100.0))).unwrap();
    let heard = render(&mut playing(&clip, &[Change::Looped(true)]), 48_000, 48_000);
    // 80 dB under the tone, through a hundred joins of the loop.
    assert!(distance(&heard[48..], |at| tone(at, 48_000.0)) < 0.354e-4);
}

#[test]
fn a_loud_mix_keeps_its_shape_and_the_volume_comes_back() {
    let tone = |at: usize| (TAU * at as f64 / 48.0).sin() as f32;
    let loud = Clip::from_frames(48_000, (0..4800).map(|at| [4.0 * tone(at)]).chain([[0.5]; 24_000])).unwrap();
    let heard = render(&mut playing(&loud, &[]), 28_800, 48_000);
    assert!(distance(&heard[48..4800], |at| [tone(at); 2]) < 0.005);
    assert_eq!(heard[28_799], [0.5; 2]);
}

#[test]
fn a_replaced_clip_is_heard_from_the_same_frame() {
    let ramp = |sign: f32| Clip::from_frames(100, (0..100).map(|at| [sign * at as f32 / 128.0])).unwrap();
    let clip = ramp(1.0);
    let mut mixer = playing(&clip, &[Change::Looped(true)]);
    render(&mut mixer, 32, 100);
    clip.replace(&ramp(-1.0));
    assert_eq!(render(&mut mixer, 1, 100), [[-0.25; 2]]);
    clip.replace(&Clip::from_frames::<2>(100, []).unwrap());
    assert_eq!(render(&mut mixer, 1, 100), [[0.0; 2]]);
    assert_eq!(mixer.playback().voices().count(), 0);
}
