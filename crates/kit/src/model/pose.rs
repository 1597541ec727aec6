//! Plays the animations of a model.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use backbuffer_geom::{Affine3, Bounds, DAffine3, Moment, Place3d, Ray3d, Smooth, Time, Transform};
use backbuffer_runtime::Result;

use super::figure::Figure;
use super::keys::Stance;
use super::playback::{Playback, Still};
use super::{Model, ModelHit, NodeId, unknown};

/// How one thing that uses a [`Model`] stands and moves. Draw it with `space.model`.
#[derive(Debug)]
pub struct Pose {
    model: Model,
    playback: Playback,
    adjustments: BTreeMap<NodeId, Smooth<Transform>>,
    /// By node and morph target.
    morphs: BTreeMap<(usize, usize), Smooth<f32>>,
    /// Drawing only borrows a pose, and is when its meshes are bent.
    shown: Mutex<Shown>,
}

/// The instant that was last asked for.
#[derive(Clone, Debug)]
struct Shown {
    stills: Vec<Still>,
    adjustments: Vec<(NodeId, Transform)>,
    morphs: Vec<((usize, usize), f32)>,
    stance: Stance,
    figure: Figure,
    /// Whether the meshes are behind the nodes.
    is_stale: bool,
}

impl Pose {
    /// A pose that is at rest until an animation plays.
    pub fn new(model: &Model) -> Self {
        let (stance, figure) = (model.shared.stance.clone(), Figure::clone(&model.rest));
        let (stills, adjustments, morphs) = Default::default();
        let shown = Mutex::new(Shown { stills, adjustments, morphs, stance, figure, is_stale: false });
        Self { model: model.clone(), playback: Playback::new(), adjustments: [].into(), morphs: [].into(), shown }
    }

    /// Loops the animation `name`. Call it on every tick: one that is already playing carries on, and another fades in.
    ///
    /// An unknown name is an error that lists the known ones.
    pub fn play(&mut self, name: &str, time: Time) -> Result {
        self.choose(name, true, time)
    }

    /// Like [`Pose::play`], but stays at the animation's end.
    pub fn play_once(&mut self, name: &str, time: Time) -> Result {
        self.choose(name, false, time)
    }

    fn choose(&mut self, name: &str, loops: bool, time: Time) -> Result {
        self.update(time);
        if self.animation() != Some(name) || self.playback.current().is_some_and(|layer| layer.loops != loops) {
            let all = || self.model.animations();
            let found = all().enumerate().find(|(_, named)| named.0 == name);
            let (number, (_, length)) = found.ok_or_else(|| unknown("animation", name, all().map(|named| named.0)))?;
            self.playback.start(number, length, loops);
        }
        Ok(())
    }

    /// Brings the current animation up to `time`, for a tick on which [`Pose::play`] is not called.
    pub fn update(&mut self, time: Time) {
        self.playback.update(time);
    }

    /// Starts the current animation again, fading in as another would.
    pub fn restart(&mut self, time: Time) {
        self.update(time);
        if let Some(&layer) = self.playback.current() {
            self.playback.start(layer.animation, self.model.data().animations[layer.animation].seconds, layer.loops);
        }
    }

    /// Jumps to a second of the current animation, and ends any fade.
    pub fn seek(&mut self, second: f32) {
        self.playback.seek(second);
    }

    /// How fast animations play from now on. The default is 1; 0 holds them, and a negative speed plays backwards.
    pub fn set_speed(&mut self, speed: f32) {
        self.playback.set_speed(speed);
    }

    /// How long later animations take to fade in. The default is 0.2 seconds, and 0 cuts.
    pub fn set_fade(&mut self, seconds: f32) {
        self.playback.fade = seconds.max(0.0);
    }

    /// How fast animations play.
    pub fn speed(&self) -> f32 {
        self.playback.speed
    }

    /// The name of the current animation.
    pub fn animation(&self) -> Option<&str> {
        self.playback.current().map(|layer| &*self.model.data().animations[layer.animation].name)
    }

    /// How far into the current animation it is, in seconds.
    pub fn second(&self) -> f32 {
        self.playback.current().map_or(0.0, |layer| layer.second())
    }

    /// Whether an animation that plays once has reached its end.
    pub fn finished(&self) -> bool {
        self.playback.current().is_some_and(|layer| layer.finished())
    }

    /// Moves a node and those below it, in its own space and on top of any animation, as to turn a head or a turret.
    /// It holds until the next call for that node.
    pub fn adjust(&mut self, node: NodeId, transform: Transform, time: Time) {
        self.adjustments.entry(node).or_insert(Smooth::new(transform)).set(transform, time);
    }

    /// Adds `weight` to the morph targets of this name, on top of any animation. It holds until the next call for them.
    pub fn morph(&mut self, name: &str, weight: f32, time: Time) -> Result {
        let (data, mut is_known) = (self.model.data(), false);
        for (node, shape) in data.nodes.iter().enumerate().filter_map(|(number, node)| Some((number, node.shape?))) {
            if let Some(target) = data.shapes[shape].morphs.iter().position(|it| it == name) {
                self.morphs.entry((node, target)).or_insert(Smooth::new(weight)).set(weight, time);
                is_known = true;
            }
        }
        let known = data.shapes.iter().flat_map(|shape| &shape.morphs).map(String::as_str);
        if is_known { Ok(()) } else { Err(unknown("morph target", name, known)) }
    }

    /// Its model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The first material of this name, to change in this pose alone.
    pub fn material_mut(&mut self, name: &str) -> Result<&mut backbuffer_draw::Material> {
        self.model.material_mut(name)
    }

    /// All its materials, to change in this pose alone.
    pub fn materials_mut(&mut self) -> &mut [backbuffer_draw::Material] {
        self.model.materials_mut()
    }

    /// Where a node is in the model. Draw at it to attach something to a joint.
    pub fn place(&self, node: NodeId) -> NodePlace<'_> {
        NodePlace { pose: self, node }
    }

    /// The box round it as of the latest tick. It may be loose round a node that is turned.
    pub fn bounds(&self) -> Bounds {
        self.with_figure(Moment::default(), Figure::bounds)
    }

    /// Where `ray` first meets either side of a triangle as of the latest tick, with the pose at `place`.
    pub fn hit(&self, ray: Ray3d, place: impl Place3d) -> Option<ModelHit> {
        // The place may be one of this pose's own, which needs the lock.
        let place = place.to_world(Moment::default());
        self.with_figure(Moment::default(), |figure| figure.hit(ray, place))
    }

    pub(super) fn with_figure<R>(&self, moment: Moment, take: impl FnOnce(&Figure) -> R) -> R {
        let Shown { figure, stance, is_stale, .. } = &mut *self.nodes_at(moment);
        if std::mem::take(is_stale) {
            figure.place_pieces(self.model.data(), stance);
        }
        take(figure)
    }

    fn nodes_at(&self, moment: Moment) -> MutexGuard<'_, Shown> {
        let mut guard = self.shown.lock().unwrap_or_else(PoisonError::into_inner);
        let Shown { stills, adjustments, morphs, stance, figure, is_stale } = &mut *guard;
        let has_changed = renew(stills, self.playback.stills(moment))
            | renew(adjustments, self.adjustments.iter().map(|(&node, it)| (node, it.at(moment))))
            | renew(morphs, self.morphs.iter().map(|(&target, it)| (target, it.at(moment))));
        if has_changed {
            let (data, rest) = (self.model.data(), &self.model.shared.stance);
            stance.clone_from(rest);
            for (number, still) in stills.iter().enumerate() {
                let animation = &data.animations[still.animation];
                if number == 0 {
                    stance.play(animation, still.second);
                } else {
                    let mut over = rest.clone();
                    over.play(animation, still.second);
                    stance.blend(&over, still.share);
                }
            }
            morphs.iter().for_each(|&((node, target), weight)| stance.weights_mut(node)[target] += weight);
            figure.place_nodes(data, stance, adjustments.iter().map(|(node, it)| (*node, it.matrix())));
            *is_stale = true;
        }
        guard
    }
}

/// Makes `list` hold `values`, and tells whether that changed it.
fn renew<T: Copy + PartialEq>(list: &mut Vec<T>, values: impl Iterator<Item = T> + Clone) -> bool {
    let differs = !list.iter().copied().eq(values.clone());
    list.clear();
    list.extend(values);
    differs
}

impl Clone for Pose {
    fn clone(&self) -> Self {
        let (playback, adjustments, morphs) = (self.playback.clone(), self.adjustments.clone(), self.morphs.clone());
        Self { playback, adjustments, morphs, ..Self::new(&self.model) }
    }
}

/// The place of a node in a [`Pose`], which moves between ticks as the pose does.
#[derive(Clone, Copy, Debug)]
pub struct NodePlace<'a> {
    pose: &'a Pose,
    node: NodeId,
}

impl NodePlace<'_> {
    /// From the node's space to the model's, as of the latest tick.
    pub fn matrix(self) -> Affine3 {
        self.pose.nodes_at(Moment::default()).figure.place(self.node)
    }
}

impl Place3d for NodePlace<'_> {
    fn to_world(&self, moment: Moment) -> DAffine3 {
        self.pose.nodes_at(moment).figure.place(self.node).as_daffine3()
    }
}
