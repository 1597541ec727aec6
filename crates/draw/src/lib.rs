//! Colours, images, the canvas, draw lists and the reference device of Backbuffer.
//!
//! A [`Canvas`] records into a [`DrawList`], and a [`Device`] turns that into pixels.
//! `docs/rendering.md` says which pixels, and [`ReferenceDevice`] is that text as code.
//!
//! ```
//! use backbuffer_draw::{Color, Device, DrawList, Image, ReferenceDevice};
//! use backbuffer_geom::{Moment, rect};
//!
//! let frame = Image::new(32, 32)?;
//! let mut list = DrawList::new();
//! list.record(&frame, Moment::default(), |canvas| {
//!     canvas.clear(Color::BLACK);
//!     canvas.rect(rect(8.0, 8.0, 16.0, 16.0), Color::RED);
//! });
//! ReferenceDevice.render(&list);
//! assert_eq!(frame.pixel(10, 10), Some(Color::RED.into()));
//! # Ok::<(), backbuffer_draw::ImageError>(())
//! ```

mod canvas;
mod color;
mod color_text;
mod device;
mod grid;
mod identity;
mod image;
pub mod list;
mod memory;
mod mesh;
mod picture;
pub mod pixel;
mod reference;
pub mod shader;
mod space;
pub mod stage;
mod style;
mod tiles;
mod view;

pub use canvas::{Canvas, ShapeDraw, SpriteDraw, TilesDraw};
pub use color::{Argb, Color};
pub use device::{Counters, Device};
pub use grid::{Grid, Layout, Stagger};
#[doc(hidden)]
pub use identity::Identity;
#[doc(hidden)]
pub use image::Channels;
pub use image::{Image, ImageError, ImageLock, Journal, Pixels, WeakImage};
pub use list::{Digester, DrawList};
#[doc(hidden)]
pub use memory::with_huge_pages;
#[doc(hidden)]
pub use mesh::facets;
pub use mesh::{Indices, Mesh, MeshError, Primitive, Topology, Vertex};
pub use picture::{Art, Picture, Region};
pub use reference::ReferenceDevice;
pub use shader::Shader;
pub use space::{
    BillboardDraw, Camera3d, Cull, Fog, FogFalloff, Handedness, Light, Material, MeshDraw, Mipmaps, Projection,
    Sampling, Shading, Space, Transparency, Viewpoint3d, Winding, Wrap,
};
pub use style::{Blend, Filter, Orientation};
#[doc(hidden)]
pub use tiles::Cells;
pub use tiles::{Cell, Tile, TileArt, TileLayer, TileOrder, TileSet};
pub use view::{View, Viewpoint};
