//! Copying one pass out of a list, to be drawn later.

use super::{Command, DrawList, Kind, Mappings, ShadedPicture};
use crate::Image;
use backbuffer_geom::IRect;
use rustc_hash::FxHashMap;

impl DrawList {
    /// A list of `commands` alone, which has no pass yet. It reads what `freeze` makes of each image.
    pub(crate) fn excerpt(&self, commands: &[Command], mut freeze: impl FnMut(&Image) -> Image) -> Self {
        let mut copy = Self { commands: Vec::with_capacity(commands.len()), ..Self::default() };
        let (mut frozen, mut mappings) = (FxHashMap::default(), Mappings::default());
        let mut number_of = |copy: &mut Self, image: &Image| {
            *frozen.entry(image.id()).or_insert_with(|| append(&mut copy.images.all, freeze(image)))
        };
        let add_picture = |copy: &mut Self, image: u32, mut command: Command, mappings: &Mappings| {
            let (detail, Mappings { stretches, warps }) = (command.detail as usize, &mut copy.mappings);
            command.detail = match command.kind {
                Kind::Stretch => append(stretches, mappings.stretches[detail]),
                Kind::Warp => append(warps, mappings.warps[detail]),
                _ => command.detail,
            };
            command.image = image;
            copy.commands.push(command);
        };
        let mut latest_call = None;
        for command in commands {
            let detail = match command.kind {
                Kind::Blit | Kind::Stretch | Kind::Warp => {
                    let image = number_of(&mut copy, &self.images()[command.image as usize]);
                    add_picture(&mut copy, image, *command, &self.mappings);
                    continue;
                }
                Kind::Turned => {
                    mappings.clear();
                    if let Some(picture) = self.spell_out(command, &mut mappings) {
                        let image = number_of(&mut copy, &self.images()[picture.image as usize]);
                        add_picture(&mut copy, image, picture, &mappings);
                    }
                    continue;
                }
                // A layer holds its images themselves, which may change.
                Kind::Tiles => {
                    self.tile_run(command).for_each_tile(command, &mut mappings, |image, tile, mappings| {
                        let image = number_of(&mut copy, image);
                        add_picture(&mut copy, image, tile, mappings);
                    });
                    continue;
                }
                Kind::Space => {
                    let mut stage = self.stage(command).clone();
                    for texture in stage.finishes.iter_mut().filter_map(|finish| finish.texture.as_mut()) {
                        texture.image = number_of(&mut copy, &self.images()[texture.image as usize]);
                    }
                    let calls = stage.shaders.iter_mut().flat_map(|it| it.vertex.iter_mut().chain(&mut it.pixel));
                    for texture in calls.flat_map(|call| call.textures.iter_mut().flatten()) {
                        texture.image = number_of(&mut copy, &self.images()[texture.image as usize]);
                    }
                    append(&mut copy.stages, stage)
                }
                Kind::Shaded => {
                    let start = copy.shaded.pictures.len();
                    for picture in self.shaded_pictures(command) {
                        let image = number_of(&mut copy, &self.images()[picture.image as usize]);
                        if latest_call.replace(picture.call) != Some(picture.call) {
                            let mut call = self.calls()[picture.call as usize].clone();
                            for texture in call.textures.iter_mut().flatten() {
                                texture.image = number_of(&mut copy, &self.images()[texture.image as usize]);
                            }
                            copy.shaded.calls.push(call);
                        }
                        let call = copy.shaded.calls.len() as u32 - 1;
                        copy.shaded.pictures.push(ShadedPicture { image, call, ..*picture });
                    }
                    append(&mut copy.shaded.runs, start..copy.shaded.pictures.len())
                }
                Kind::Rect => 0,
                Kind::Circle => append(&mut copy.circles, *self.circle(command)),
                Kind::Polygon => {
                    let start = copy.edges.len();
                    copy.edges.extend_from_slice(self.edges(command));
                    append(&mut copy.polygons, start..copy.edges.len())
                }
            };
            let mut command = *command;
            command.detail = detail;
            copy.commands.push(command);
        }
        copy
    }

    /// Makes all commands of an [excerpt](Self::excerpt) one pass into `target`.
    pub(crate) fn aim_at(&mut self, target: &Image) {
        self.passes = vec![(target.clone(), self.commands.len())];
    }

    /// A rectangle round all that its commands may change.
    pub(crate) fn changed_area(&self) -> IRect {
        self.commands.iter().map(|command| command.bounds.rect()).reduce(IRect::union).unwrap_or_default()
    }

    /// The memory of its commands, and an eighth of the pixels that they cover as a measure of their time.
    pub(crate) fn burden(&self) -> usize {
        let covered = self.commands.iter().map(|command| command.bounds.width() * command.bounds.height() / 8);
        let memory = size_of_val(&*self.commands) + size_of_val(&*self.mappings.warps) + size_of_val(&*self.edges);
        // A mesh that changes leaves its old vertices behind.
        let meshes = self.stages.iter().flat_map(|stage| &stage.geometries).map(|it| size_of_val(it.vertices()));
        let instances = self.stages.iter().map(|stage| size_of_val(&*stage.instances) + stage.triangle_count());
        covered.chain(meshes).chain(instances).fold(memory, usize::saturating_add)
    }
}

fn append<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}
