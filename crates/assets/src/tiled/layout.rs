//! Reads a map's orientation, and projects the positions of its objects.

use backbuffer_draw::{Grid, Layout, Stagger, TileOrder};
use backbuffer_geom::{Affine2, IVec2, Mat2, Vec2, vec2};

use super::document::Element;
use crate::Result;

pub(super) fn grid(map: Element, cell_size: IVec2) -> Result<Grid> {
    let stagger = || -> Result<Stagger> {
        let columns = map.choice("staggeraxis", &[("y", false), ("x", true)])?;
        Ok(Stagger { columns, even: map.choice("staggerindex", &[("odd", false), ("even", true)])? })
    };
    let names = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"];
    let (mut origin, size) = (Vec2::ZERO, cell_size.as_vec2());
    let layout = match map.choice("orientation", &names.map(|name| (name, name)))? {
        "isometric" => {
            // The left corner of the map is at zero. An infinite map keeps the height that it was made with.
            origin.x = (i64::from(map.or("height", 0)?) * i64::from(cell_size.x) / 2) as f32;
            Layout::Isometric
        }
        "staggered" => Layout::Staggered(stagger()?),
        "hexagonal" => Layout::Hexagonal { stagger: stagger()?, side: map.or("hexsidelength", 0u16)?.into() },
        "oblique" => Layout::Oblique { skew: vec2(map.or("skewx", 0i16)?.into(), map.or("skewy", 0i16)?.into()) },
        _ => Layout::Orthogonal,
    };
    Ok(Grid::new(layout, size).moved(origin))
}

pub(super) fn order(map: Element) -> Result<TileOrder> {
    let orders = [
        ("right-down", (false, false)),
        ("right-up", (false, true)),
        ("left-down", (true, false)),
        ("left-up", (true, true)),
    ];
    map.choice("renderorder", &orders).map(|(leftwards, upwards)| TileOrder { leftwards, upwards })
}

/// From the coordinates in which a file places objects to the world.
pub(super) fn projection(grid: &Grid) -> Affine2 {
    let size = grid.cell_size();
    match grid.layout() {
        // Along both axes, a cell's height is one cell.
        Layout::Isometric => {
            let half = size.x / size.y / 2.0;
            let top = grid.center(IVec2::ZERO).with_y(0.0);
            Affine2::from_mat2_translation(Mat2::from_cols(vec2(half, 0.5), vec2(-half, 0.5)), top)
        }
        Layout::Oblique { skew } => {
            Affine2::from_mat2(Mat2::from_cols(vec2(1.0, skew.y / size.x), vec2(skew.x / size.y, 1.0)))
        }
        _ => Affine2::IDENTITY,
    }
}
