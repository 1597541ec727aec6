//! Reads a scene file, and draws it as a game would. `bench/README.md` defines the format.

use crate::meshes::{Instance, Meshes, read_mesh};
use backbuffer::assets::decode_image;
use backbuffer::prelude::*;
use std::fs;
use std::path::Path;

/// Places are whole sixteenths, so with this added and a half taken away, rounding is sure to go down.
const HALF_STEP: f32 = 1.0 / 32.0;

#[derive(Default)]
pub struct Scene {
    pub size: (u32, u32),
    pub frames: u32,
    clear: Argb,
    textures: Vec<Image>,
    swarms: Vec<Swarm>,
    solids: Meshes,
}

/// The sprites under one `wrap` line.
#[derive(Default)]
struct Swarm {
    wrap: Rect,
    sprites: Vec<Sprite>,
    /// The start and velocity of each.
    motions: Vec<[Vec2; 2]>,
    corners: Vec<Vec2>,
}

struct Sprite {
    texture: u32,
    source: IRect,
    scale: f32,
    angle: f32,
    spin: f32,
    tint: Argb,
    filter: Filter,
    blend: Blend,
    only_moves: bool,
}

impl Scene {
    pub fn load(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path).map_err(|error| Error::new(format!("{}: {error}", path.display())))?;
        let mut scene = Self::default();
        for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
            scene.read_line(line, path).map_err(|error| Error::new(format!("{}:{number}: {error}", path.display())))?;
        }
        Ok(scene)
    }

    fn read_line(&mut self, line: &str, path: &Path) -> Result {
        let words: Vec<&str> = line.split_whitespace().collect();
        let Some((&record, rest)) = words.split_first() else { return Ok(()) };
        let numbers: Vec<f32> = rest.iter().map_while(|word| word.parse().ok()).collect();
        match (record, &numbers[..], &rest[numbers.len()..]) {
            ("size", &[width, height], []) => self.size = (width as u32, height as u32),
            ("clear", &[r, g, b], []) => self.clear = Argb::new(255, r as u8, g as u8, b as u8),
            ("frames", &[frames], []) => self.frames = frames as u32,
            ("texture", [], [name]) => {
                let file = path.with_file_name(name);
                self.textures.push(decode_image(&file, &fs::read(&file)?)?);
            }
            ("wrap", &[x, y, w, h], []) => self.swarms.push(Swarm { wrap: rect(x, y, w, h), ..Swarm::default() }),
            ("sprite", &[texture, sx, sy, sw, sh, x, y, vx, vy, scale, angle, spin, r, g, b, a], &[filter, blend]) => {
                let filter = match filter {
                    "nearest" => Filter::Nearest,
                    "linear" => Filter::Bilinear,
                    _ => return Err(Error::new("the filter must be nearest or linear")),
                };
                let blend = match blend {
                    "alpha" => Blend::Alpha,
                    "add" => Blend::Add,
                    "opaque" => Blend::Opaque,
                    _ => return Err(Error::new("the blend must be alpha, add or opaque")),
                };
                if texture as usize >= self.textures.len() {
                    return Err(Error::new("a texture line must come before the sprites that use it"));
                }
                let swarm = self
                    .swarms
                    .last_mut()
                    .ok_or_else(|| Error::new("a wrap line must come before the first sprite"))?;
                swarm.motions.push([vec2(x, y), vec2(vx, vy)]);
                swarm.sprites.push(Sprite {
                    texture: texture as u32,
                    source: irect(sx as i32, sy as i32, sw as i32, sh as i32),
                    scale,
                    angle,
                    spin,
                    tint: Argb::new(a as u8, r as u8, g as u8, b as u8),
                    filter,
                    blend,
                    only_moves: (scale, angle, spin, filter) == (1.0, 0.0, 0.0, Filter::Nearest),
                });
            }
            ("mesh", [], [name]) => self.solids.meshes.push(read_mesh(&path.with_file_name(name))?),
            ("camera", &[x, y, z, tx, ty, tz, fov, near, far], []) => {
                self.solids.camera = Camera3d::new(vec3(x, y, z), vec3(tx, ty, tz)).perspective(fov).range(near, far);
            }
            ("light", &[x, y, z, r, g, b, ar, ag, ab], []) => {
                self.solids.light =
                    Some((Light::directional(-vec3(x, y, z), Color::rgb(r, g, b)), Color::rgb(ar, ag, ab)));
            }
            ("instance", &[mesh, texture, x, y, z, scale, angle, spin], []) => {
                let (mesh, texture, place) =
                    (mesh as usize, texture as usize, Transform::at(vec3(x, y, z)).scaled(scale));
                if mesh >= self.solids.meshes.len() || texture >= self.textures.len() {
                    return Err(Error::new("a mesh and a texture must come before the instances that use them"));
                }
                self.solids.instances.push(Instance { mesh, texture, place, angle, spin });
            }
            _ => return Err(Error::new("this is no record that bench/README.md lists")),
        }
        Ok(())
    }

    /// Works out where each sprite is.
    pub fn update(&mut self, frame: f32) {
        for Swarm { wrap, motions, corners, .. } in &mut self.swarms {
            let (low, size, per_lap) = (wrap.min(), wrap.size(), wrap.size().recip());
            corners.clear();
            corners.extend(motions.iter().map(|&[start, velocity]| {
                let travelled = start + velocity * frame - low;
                low + travelled - size * round((travelled + HALF_STEP) * per_lap - 0.5)
            }));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: f32) {
        canvas.clear(self.clear);
        self.solids.draw(canvas, &self.textures, frame);
        for Swarm { sprites, corners, .. } in &self.swarms {
            for (sprite, &corner) in sprites.iter().zip(corners) {
                // The canvas rounds to the nearest pixel, and the protocol rounds down.
                let rounded_down = corner + (HALF_STEP - 0.5);
                let texture = &self.textures[sprite.texture as usize];
                if sprite.only_moves {
                    canvas.sprite(texture, rounded_down).source(sprite.source).tint(sprite.tint).blend(sprite.blend);
                } else {
                    let corner = if sprite.filter == Filter::Nearest { round(rounded_down) } else { corner };
                    canvas
                        .sprite(texture, corner + sprite.source.size().as_vec2() * (sprite.scale / 2.0))
                        .source(sprite.source)
                        .centered()
                        .scale(sprite.scale)
                        .rotation(sprite.angle + sprite.spin * frame)
                        .tint(sprite.tint)
                        .filter(sprite.filter)
                        .blend(sprite.blend);
                }
            }
        }
    }
}

/// Rounds to the nearest, below 2²². The peers are built for the host, where rounding is one
/// instruction; on baseline x86-64 it is a library call.
fn round(value: Vec2) -> Vec2 {
    const SHIFT: f32 = (3 << 22) as f32;
    value + SHIFT - SHIFT
}
