//! Brings a map's objects to life as the view reaches them.

use std::sync::Arc;

use backbuffer_assets::map::Object;
use backbuffer_collide::QuadTree;
use backbuffer_geom::{Place, Rect, Vec2};
use backbuffer_runtime::{Context, Result};

use crate::Camera;

/// The things that are alive near the view, each made from a map's object.
#[derive(Clone)]
pub struct Spawner<T> {
    /// How far outside the view things appear: 16 by default. They are removed twice as far out.
    pub margin: f32,
    /// Whether what [`Spawner::retain`] removes comes back when the view returns. By default it stays dead.
    pub respawns: bool,
    objects: Arc<(Vec<Object>, QuadTree<usize>)>,
    homes: Vec<Home>,
    /// The objects that are [`Home::Vacant`].
    vacant: Vec<usize>,
    alive: Vec<(usize, T)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Home {
    Ready,
    /// Its thing is alive, or dead for good.
    Spent,
    /// Its thing has gone. It is ready once it is out of view, so that nothing appears from thin air.
    Vacant,
}

impl<T: Place> Spawner<T> {
    /// A spawner of `objects`, such as `map.objects("enemies")?`. None is alive yet.
    pub fn new<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Result<Self> {
        let objects: Vec<_> = objects.into_iter().cloned().collect();
        let tree = QuadTree::build(objects.iter().map(Object::bounds).zip(0..))?;
        let (homes, vacant, alive) = (vec![Home::Ready; objects.len()], Vec::new(), Vec::new());
        Ok(Self { margin: 16.0, respawns: false, objects: Arc::new((objects, tree)), homes, vacant, alive })
    }

    /// Removes the things that have left the camera's view, and calls `spawn` for each object that has entered it,
    /// in the map's order.
    pub fn update(
        &mut self,
        camera: &Camera,
        ctx: &mut Context,
        mut spawn: impl FnMut(&Object, &mut Context) -> Result<T>,
    ) -> Result {
        let (view, (objects, tree)) = (camera.visible_rect(ctx), &*self.objects);
        let (near, far) = (view.grown(self.margin), view.grown(2.0 * self.margin));
        self.alive.retain(|(home, thing)| {
            let place = thing.placement(ctx.time.moment());
            // A thing that gives only a point is as large as its object.
            let size = place.size.unwrap_or(objects[*home].bounds().size());
            let stays = touches(far, Rect::new(place.position - place.anchor * size, size));
            if !stays {
                self.homes[*home] = Home::Vacant;
                self.vacant.push(*home);
            }
            stays
        });
        for home in self.vacant.extract_if(.., |home| !touches(far, objects[*home].bounds())) {
            self.homes[home] = Home::Ready;
        }
        let entered = tree.in_rect(near).map(|(_, &home)| home).filter(|&home| self.homes[home] == Home::Ready);
        let mut entered: Vec<_> = entered.collect();
        entered.sort_unstable();
        for home in entered {
            self.alive.push((home, spawn(&objects[home], ctx)?));
            self.homes[home] = Home::Spent;
        }
        Ok(())
    }

    /// Removes the things for which `keep` is false, as when they are killed or picked up.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        for (home, _) in self.alive.extract_if(.., |(_, thing)| !keep(thing)) {
            if self.respawns {
                self.homes[home] = Home::Vacant;
                self.vacant.push(home);
            }
        }
    }

    /// The things that are alive, oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> {
        self.alive.iter().map(|alive| &alive.1)
    }

    /// The same, to change.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = &mut T> {
        self.alive.iter_mut().map(|alive| &mut alive.1)
    }
}

/// Unlike [`Rect::overlaps`], this holds for points too.
fn touches(a: Rect, b: Rect) -> bool {
    (a.min().max(b.min()) - a.max().min(b.max())).cmple(Vec2::ZERO).all() && b.min().is_finite()
}
