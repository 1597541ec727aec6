//! What scenes tell the overlay.

use std::cell::Cell;

use backbuffer_collide::{Body, Piece, QuadTree, Solids};
use backbuffer_draw::{Canvas, View};
use backbuffer_geom::{Rect, Vec2, dvec2, rect, vec2};
use backbuffer_runtime::{Inspector, Keep, Result, Scene, Stroke};

use crate::{settings, start, start_with};

struct Shows<F>(F, Cell<u32>);

impl<F: Fn(&mut Inspector) + 'static> Scene for Shows<F> {
    fn draw(&self, _: &mut Canvas) {}

    fn inspect(&self, inspector: &mut Inspector) {
        self.1.set(self.1.get() + 1);
        self.0(inspector);
    }
}

fn strokes(show: impl Fn(&mut Inspector) + 'static) -> Vec<Stroke> {
    start(Shows(show, Cell::new(0))).inspect().strokes().to_vec()
}

fn extent(strokes: &[Stroke]) -> Rect {
    let ends = || strokes.iter().flat_map(|stroke| stroke.ends);
    Rect::from_corners(ends().reduce(Vec2::min).unwrap(), ends().reduce(Vec2::max).unwrap())
}

const VIEW: View = View { center: dvec2(100.0, 50.0), zoom: 2.0, rotation: 0.0 };

#[test]
fn shapes_follow_the_camera_and_the_viewport() {
    for (viewport, expected) in [(rect(0.0, 0.0, 32.0, 16.0), 14.0), (rect(16.0, 0.0, 16.0, 16.0), 22.0)] {
        let shown = strokes(move |inspector| {
            inspector.viewport(viewport);
            inspector.camera(&VIEW);
            inspector.body(&Body::new(vec2(100.0, 50.0), vec2(2.0, 3.0)));
        });
        assert_eq!((shown.len(), extent(&shown)), (4, rect(expected, 2.0, 4.0, 6.0)));
    }
}

#[test]
fn solids_show_where_they_have_moved_to_and_only_in_view() {
    let mut solids: Solids = (1..1000).map(|far| rect(far as f32 * 500.0, 0.0, 9.0, 9.0)).collect();
    let lift = solids.add(Piece::rect(rect(0.0, 0.0, 4.0, 1.0)).one_way());
    solids.teleport(lift, vec2(100.0, 50.0));
    solids.add_rect(rect(96.0, 48.0, 1.0, 1.0));
    let shown = strokes(move |inspector| {
        inspector.camera(&VIEW);
        inspector.solids(&solids);
    });
    // Of a one-way piece, only the top edge stops anything.
    assert_eq!((shown.len(), extent(&shown)), (6, rect(8.0, 4.0, 16.0, 4.0)));
    assert_ne!(shown[0].color, shown[5].color);
}

#[test]
fn a_quadtree_shows_its_cells() -> Result {
    let tree = QuadTree::build((0..400).map(|n| (rect((n % 20) as f32, (n / 40) as f32, 0.5, 0.5), n)))?;
    let cells = tree.cells().len();
    assert!(cells > 1 && (cells..=4 * cells).contains(&strokes(move |inspector| inspector.quadtree(&tree)).len()));
    Ok(())
}

#[test]
fn a_scene_is_inspected_only_on_demand_and_that_leaves_no_trace() -> Result {
    type Watcher = Shows<fn(&mut Inspector)>;
    let play = |looks: u32| -> Result<_> {
        let mut settings = settings();
        settings.keep = Keep::AllHashes;
        let mut game = start_with::<Watcher>(settings, |_| Ok(Shows(|it| it.watch("lives", 3), Cell::new(0))))?;
        for tick in 0..90 {
            game.step(1)?;
            game.frame();
            if tick < looks {
                assert_eq!(game.inspect().watched(), [("lives".into(), "3".into())]);
            }
        }
        assert_eq!(game.scene::<Watcher>().unwrap().1.get(), looks);
        game.recording()?.to_bytes()
    };
    assert_eq!(play(0)?, play(70)?);
    Ok(())
}
