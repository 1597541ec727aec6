use backbuffer_runtime::Random;

#[test]
fn the_sequence_is_splitmix64() {
    let mut random = Random::new(0);
    assert_eq!([(); 3].map(|()| random.bits()), [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4, 0x06C4_5D18_8009_454F]);
}

#[test]
fn numbers_stay_in_their_range_and_cover_it_evenly() {
    let (mut random, mut counts) = (Random::new(5), [0; 6]);
    for _ in 0..60_000 {
        counts[(random.int(-3..3) + 3) as usize] += 1;
        assert!((1e6..1e6 + 0.25).contains(&random.float(1e6..1e6 + 0.25)));
        assert!(random.int(i32::MIN..i32::MAX) < i32::MAX);
        assert!(random.chance(1.0) && !random.chance(0.0));
    }
    assert!(counts.iter().all(|count| (9600..10_400).contains(count)), "{counts:?}");
    assert_eq!((random.int(4..4), random.float(2.0..2.0), random.pick::<u8>(&[])), (4, 2.0, None));
}

#[test]
fn a_shuffle_reaches_every_order() {
    let mut random = Random::new(6);
    let shuffled = |_| {
        let mut items = [1, 2, 3, 4];
        random.shuffle(&mut items);
        items
    };
    assert_eq!((0..500).map(shuffled).collect::<std::collections::BTreeSet<_>>().len(), 24);
}
