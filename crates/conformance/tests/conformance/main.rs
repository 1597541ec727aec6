//! One suite for the reference, CPU and GPU devices.

mod behaviours;
mod card_memory;
mod random_lists;
mod shaders;
mod spaces;
mod subjects;
mod surfaces;
mod tile_layers;

use backbuffer_conformance::*;
use backbuffer_draw::*;
use backbuffer_geom::glam::Vec2Swizzles;
use backbuffer_geom::*;
use fastrand::Rng;
use subjects::*;
