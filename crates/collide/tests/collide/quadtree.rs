use backbuffer_collide::{Handle, QuadTree, QuadTreeError, Ray};
use backbuffer_geom::{Rect, Vec2, rect, vec2};
use fastrand::Rng;
use fearless_simd::Level;

/// A tree beside a plain list of what it should hold.
#[derive(Clone, Default)]
struct Twins {
    tree: QuadTree<usize>,
    list: Vec<(Handle, Rect, u32)>,
}

/// Where and how large the objects of one world are. Coordinates are multiples of `unit`, so many touch exactly.
#[derive(Clone, Copy)]
struct Scatter {
    center: Vec2,
    unit: f32,
    reach: i32,
}

impl Scatter {
    fn random(rng: &mut Rng) -> Self {
        let (center, unit) =
            [(0.0, 1.0), (5000.0, 0.25), (-1e6, 1.0), (0.0, 1.0 / 4096.0), (0.0, 2f32.powi(40))][rng.usize(..5)];
        Self { center: Vec2::splat(center), unit, reach: [3, 60, 400, 3000][rng.usize(..4)] }
    }

    fn point(self, rng: &mut Rng) -> Vec2 {
        let reach = if rng.u8(..4) == 0 { self.reach / 20 } else { self.reach };
        self.center + vec2(rng.i32(-reach..=reach) as f32, rng.i32(-reach..=reach) as f32) * self.unit
    }

    fn rect(self, rng: &mut Rng) -> Rect {
        let most = [0, 4, 20, 20, 20, 20, 20, 30, 30, 30, 30, 30, 30, 100, 2000][rng.usize(..15)];
        Rect::new(self.point(rng), vec2(rng.i32(0..=most) as f32, rng.i32(0..=most) as f32) * self.unit)
    }
}

fn spans_meet(a: (f32, f32), b: (f32, f32)) -> bool {
    let holds = |span: (f32, f32), at: f32| at == span.0 || span.0 < at && at < span.1;
    holds(a, b.0) || holds(b, a.0)
}

fn meet(a: Rect, b: Rect) -> bool {
    spans_meet((a.x, a.right()), (b.x, b.right())) && spans_meet((a.y, a.bottom()), (b.y, b.bottom()))
}

fn distance(rect: Rect, point: Vec2) -> f64 {
    point.as_dvec2().distance(point.clamp(rect.min(), rect.max()).as_dvec2())
}

/// Where a ray enters a rectangle whose edges are moved outwards by `margin`.
fn entry(rect: Rect, ray: Ray, margin: f64) -> Option<f64> {
    let (mut enter, mut leave) = (0.0f64, f64::from(ray.length()) + margin);
    for axis in 0..2 {
        let (from, step) = (f64::from(ray.origin()[axis]), f64::from(ray.direction()[axis]));
        let (low, high) = (f64::from(rect.min()[axis]) - margin - from, f64::from(rect.max()[axis]) + margin - from);
        if low > high || step == 0.0 && (low > 0.0 || high < 0.0) {
            return None;
        } else if step != 0.0 {
            (enter, leave) = (enter.max((low / step).min(high / step)), leave.min((low / step).max(high / step)));
        }
    }
    (enter <= leave).then_some(enter)
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items
}

impl Twins {
    fn built(rects: Vec<Rect>) -> Self {
        let tree = QuadTree::build(rects.iter().copied().zip(0..)).unwrap();
        Self { list: tree.iter().map(|(handle, &at)| (handle, rects[at], 1)).collect(), tree }
    }

    fn change(&mut self, rng: &mut Rng, scatter: Scatter, growing: bool) {
        let action = rng.u8(..10);
        if self.list.is_empty() || action < if growing { 4 } else { 1 } {
            let (rect, layers) = (scatter.rect(rng), rng.u32(..8));
            return self.list.push((self.tree.insert_on(layers, rect, 0).unwrap(), rect, layers));
        }
        let at = rng.usize(..self.list.len());
        let (handle, rect, layers) = &mut self.list[at];
        match action {
            ..5 => {
                assert!(self.tree.remove(*handle).is_some());
                self.list.swap_remove(at);
                return;
            }
            5 => *rect = scatter.rect(rng),
            6 => *layers = rng.u32(..8),
            _ => *rect = rect.moved(vec2(rng.i32(-9..=9) as f32, rng.i32(-9..=9) as f32) * scatter.unit),
        }
        self.tree.move_to(*handle, *rect).unwrap();
        self.tree.set_layers(*handle, *layers).unwrap();
    }

    fn those(&self, mask: u32, test: impl Fn(Rect) -> bool) -> Vec<Handle> {
        sorted(self.list.iter().filter(|it| it.2 & mask != 0 && test(it.1)).map(|it| it.0))
    }

    fn check_contents(&self) {
        assert_eq!(self.tree.len(), self.list.len());
        assert_eq!(sorted(self.tree.iter().map(|it| it.0)), sorted(self.list.iter().map(|it| it.0)));
        for &(handle, rect, layers) in &self.list {
            assert_eq!((self.tree.rect(handle), self.tree.layers(handle)), (Some(rect), Some(layers)));
        }
        let cells = self.tree.cells();
        assert!(cells.iter().enumerate().all(|(at, cell)| cells[..at].iter().all(|other| !cell.overlaps(*other))));
    }

    fn check_pairs(&self, [first, second]: [u32; 2]) {
        let (mut all, mut between) = (Vec::new(), Vec::new());
        for (at, a) in self.list.iter().enumerate() {
            for b in self.list[..at].iter().filter(|b| meet(a.1, b.1)) {
                all.push((a.0.min(b.0), a.0.max(b.0)));
                if a.2 & first != 0 && b.2 & second != 0 || b.2 & first != 0 && a.2 & second != 0 {
                    between.extend(all.last());
                }
            }
        }
        let in_order = |[(a, _), (b, _)]: [(Handle, &usize); 2]| (a.min(b), a.max(b));
        assert_eq!(sorted(self.tree.pairs().map(in_order)), sorted(all.into_iter()));
        assert_eq!(sorted(self.tree.pairs_between(first, second).map(in_order)), sorted(between.into_iter()));
        for [(a, _), (b, _)] in self.tree.pairs_between(first, second) {
            assert!(self.tree.layers(a).unwrap() & first != 0 && self.tree.layers(b).unwrap() & second != 0);
        }
    }

    fn check_searches(&self, rng: &mut Rng, scatter: Scatter) {
        let (mask, area, point) = (rng.u32(1..8), scatter.rect(rng), scatter.point(rng));
        let search = self.tree.on(mask);
        assert_eq!(sorted(search.in_rect(area).map(|it| it.0)), self.those(mask, |rect| meet(rect, area)));
        assert_eq!(self.tree.in_rect(area).count(), self.list.iter().filter(|it| meet(it.1, area)).count());
        let spot = Rect::new(point, Vec2::ZERO);
        assert_eq!(sorted(search.at_point(point).map(|it| it.0)), self.those(mask, |rect| meet(rect, spot)));

        // No lattice point is at a distance that ends in a half, even of a point made a step wide.
        let radius = (rng.u32(..90) as f32 + 0.5) * scatter.unit;
        let slack = f64::from(scatter.unit) * if scatter.center.x < -1e5 { 0.1 } else { 0.005 };
        let found = sorted(search.in_circle(point, radius).map(|it| it.0));
        let within = |limit: f64| self.those(mask, |rect| distance(rect, point) < limit);
        assert!(within(radius.into()).iter().all(|it| found.binary_search(it).is_ok()));
        let at_most = within(f64::from(radius) + slack);
        assert!(found.iter().all(|it| at_most.binary_search(it).is_ok()));

        let ranked: Vec<_> = search.by_distance(point).collect();
        assert_eq!(sorted(ranked.iter().map(|it| it.0)), self.those(mask, |_| true));
        assert!(ranked.is_sorted_by_key(|it| it.2));
        assert!(
            ranked.iter().all(|it| (distance(self.tree.rect(it.0).unwrap(), point) - f64::from(it.2)).abs() < slack)
        );
        assert_eq!(search.nearest(point), ranked.first().copied());

        let direction = vec2(rng.i32(-3..=3) as f32, rng.i32(-3..=3) as f32);
        let ray = Ray::new(point, direction, if rng.bool() { f32::INFINITY } else { radius * 4.0 });
        let hits: Vec<_> = search.along_ray(ray).collect();
        assert_eq!(search.cast_ray(ray), hits.first().copied());
        assert!(hits.is_sorted_by_key(|it| (it.2.distance, it.0)));
        let certain = self.those(mask, |rect| direction != Vec2::ZERO && entry(rect, ray, -slack).is_some());
        assert!(certain.iter().all(|handle| hits.iter().any(|it| it.0 == *handle)));
        for (handle, _, hit) in hits {
            let rect = self.tree.rect(handle).unwrap();
            let (earliest, latest) = (entry(rect, ray, slack).unwrap(), entry(rect, ray, -slack).unwrap_or(f64::MAX));
            assert!((earliest..=latest).contains(&hit.distance.into()), "{hit:?}");
            assert!(distance(rect, hit.point) <= 2.0 * slack && hit.normal.dot(direction) < 0.0, "{hit:?}");
        }
    }
}

#[test]
fn every_question_agrees_with_brute_force_as_objects_come_move_and_go() {
    let seeds = std::env::var("QUADTREE_SEEDS").map_or(24, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut rng = Rng::with_seed(seed);
        let scatter = Scatter::random(&mut rng);
        let mut twins = Twins::built((0..[0, 17, 500][seed as usize % 3]).map(|_| scatter.rect(&mut rng)).collect());
        for round in 0..6 {
            twins.check_contents();
            twins.check_pairs([rng.u32(1..8), rng.u32(1..8)]);
            (0..8).for_each(|_| twins.check_searches(&mut rng, scatter));
            (0..700).for_each(|_| twins.change(&mut rng, scatter, round < 2));
        }
    }
}

#[test]
fn answers_come_in_one_order_on_every_processor() {
    let (mut rng, mut twins) = (Rng::with_seed(1), Twins::default());
    let scatter = Scatter { center: Vec2::ZERO, unit: 1.0, reach: 900 };
    (0..6000).for_each(|_| twins.change(&mut rng, scatter, true));
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend([best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)].into_iter().flatten());
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    for level in levels {
        twins.tree.set_simd(level);
        let tree = &twins.tree;
        let ray = Ray::between(vec2(-900.0, -700.0), vec2(800.0, 900.0));
        let handles = (tree.pairs().flatten().chain(tree.pairs_between(1, 6).flatten()))
            .chain(tree.in_rect(rect(-300.0, -300.0, 500.0, 400.0)).chain(tree.in_circle(Vec2::ZERO, 200.0)))
            .map(|it| it.0)
            .chain(tree.along_ray(ray).chain(tree.cast_ray(ray)).map(|it| it.0));
        let places: std::collections::BTreeMap<Handle, u64> = twins.list.iter().map(|it| it.0).zip(0..).collect();
        let hash = handles.fold(0u64, |hash, handle| (hash ^ places[&handle]).wrapping_mul(0x100_0000_01b3));
        // Fixed, so that every machine that runs this checks the same order.
        assert_eq!(hash, 15_475_326_656_463_801_019, "{level:?}");
    }
}

#[test]
fn thousands_on_one_spot_and_huge_among_tiny() {
    let mut tree = QuadTree::new();
    let pile: Vec<Handle> = (0..3000).map(|n| tree.insert(rect(7.0, 7.0, 2.0, 2.0), n).unwrap()).collect();
    let huge = tree.insert(rect(-1e30, -1e30, 2e30, 2e30), -1).unwrap();
    let far = tree.insert(rect(1e20, -1e20, 0.0, 0.0), -2).unwrap();
    assert_eq!(tree.at_point(vec2(8.0, 8.0)).count(), 3001);
    assert_eq!(tree.pairs().count(), 3001 * 3000 / 2 + 1);
    assert_eq!(sorted(tree.at_point(vec2(1e20, -1e20)).map(|it| it.0)), [huge, far]);
    for (&handle, n) in pile.iter().zip(0..) {
        tree.move_to(handle, rect((n % 50 * 3) as f32, (n / 50 * 3) as f32, 2.0, 2.0)).unwrap();
    }
    assert_eq!(tree.remove(huge), Some(-1));
    assert_eq!(tree.pairs().count(), 0);
    let cells = tree.cells();
    assert!(cells.len() > 3000 / 16, "the pile has spread over {} cells", cells.len());
    tree.clear();
    assert!(tree.is_empty() && tree.cells().is_empty() && tree.nearest(Vec2::ZERO).is_none());
}

#[test]
fn nan_is_refused_and_changes_nothing() {
    let mut tree = QuadTree::new();
    let good = rect(0.0, 0.0, 4.0, 4.0);
    let handle = tree.insert(good, ()).unwrap();
    tree.move_to(handle, rect(-3e38, -3e38, 3e38, 3e38)).unwrap();
    tree.move_to(handle, good).unwrap();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for bad in [Rect { x: bad, ..good }, Rect { y: bad, ..good }, Rect { w: bad, ..good }, Rect { h: bad, ..good }]
        {
            assert!(matches!(tree.insert(bad, ()), Err(QuadTreeError::NotFinite(_))));
            assert!(tree.move_to(handle, bad).unwrap_err().to_string().contains("not finite"));
            assert!(QuadTree::build([(good, ()), (bad, ())]).is_err());
        }
    }
    assert_eq!((tree.len(), tree.rect(handle)), (1, Some(good)));
    for nowhere in [Vec2::NAN, vec2(1.0, f32::NAN)] {
        assert_eq!(tree.at_point(nowhere).count() + tree.in_circle(nowhere, 9.0).count(), 0);
        assert!(tree.nearest(nowhere).is_none() && tree.cast_ray(Ray::new(nowhere, Vec2::X, 9.0)).is_none());
        assert!(tree.cast_ray(Ray::new(Vec2::ONE, nowhere, 9.0)).is_none());
    }
}

#[test]
fn a_removed_handle_never_names_its_successor() {
    let mut tree = QuadTree::new();
    let old = tree.insert(rect(0.0, 0.0, 4.0, 4.0), "old").unwrap();
    assert_eq!(tree.remove(old), Some("old"));
    let new = tree.insert(rect(9.0, 9.0, -4.0, -4.0), "new").unwrap();
    assert_eq!((tree.get(old), tree.rect(old), tree[new]), (None, None, "new"));
    assert_eq!(tree.move_to(old, rect(0.0, 0.0, 1.0, 1.0)), Err(QuadTreeError::Removed));
    assert_eq!((tree.remove(old), tree.rect(new)), (None, Some(rect(5.0, 5.0, 4.0, 4.0))));
}

#[test]
fn a_ray_names_the_side_that_it_enters() {
    let tree = QuadTree::build([(rect(10.0, 10.0, 10.0, 10.0), ())]).unwrap();
    let cast = |from: Vec2, to: Vec2| {
        tree.cast_ray(Ray::between(from, to)).map(|(_, _, hit)| (hit.distance, hit.point, hit.normal))
    };
    assert_eq!(cast(vec2(0.0, 15.0), vec2(50.0, 15.0)), Some((10.0, vec2(10.0, 15.0), Vec2::NEG_X)));
    assert_eq!(cast(vec2(12.0, 25.0), vec2(12.0, 0.0)), Some((5.0, vec2(12.0, 20.0), Vec2::Y)));
    assert_eq!(cast(vec2(12.0, 12.0), vec2(12.0, 0.0)), Some((0.0, vec2(12.0, 12.0), Vec2::Y)));
    assert_eq!(cast(vec2(0.0, 15.0), vec2(9.0, 15.0)), None);
    // A rectangle holds its top edge and not its bottom one.
    assert!(cast(vec2(0.0, 10.0), vec2(50.0, 10.0)).is_some() && cast(vec2(50.0, 20.0), vec2(0.0, 20.0)).is_none());
}
