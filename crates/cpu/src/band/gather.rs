//! Copying a band's commands next to each other, with tile layers spelled out.

use super::{BAND_ROWS, Band};
use backbuffer_draw::list::{Area, Command, Kind, Mappings};

/// The draws of one band. In them, an image is the number of its sheet, and no kind is `Tiles`.
#[derive(Default)]
pub struct Draws {
    pub commands: Vec<Command>,
    pub mappings: Mappings,
}

impl Draws {
    /// A loop this short has many loads in flight, which hides that another core wrote the commands.
    pub fn gather(&mut self, band: &Band) {
        self.commands.clear();
        self.mappings.clear();
        for &number in band.draws {
            let command = self.commands.push_mut(band.commands[number as usize]);
            let (detail, listed, own) = (command.detail as usize, band.list.mappings(), &mut self.mappings);
            match command.kind {
                Kind::Blit => {}
                Kind::Stretch => {
                    command.detail = own.stretches.len() as u32;
                    own.stretches.push(listed.stretches[detail]);
                }
                Kind::Warp => {
                    command.detail = own.warps.len() as u32;
                    own.warps.push(listed.warps[detail]);
                }
                Kind::Tiles => {
                    self.spell_out_last(band);
                    continue;
                }
                Kind::Rect | Kind::Circle | Kind::Polygon => continue,
            }
            command.image = band.stamps.listed_sheet(command.image);
        }
    }

    #[inline(never)]
    fn spell_out_last(&mut self, band: &Band) {
        let Some(mut layer) = self.commands.pop() else { return };
        let rows = layer.bounds.rows();
        let (top, bottom) = (rows.start.max(band.top) as u16, rows.end.min(band.top + BAND_ROWS) as u16);
        layer.bounds = Area { top, bottom, ..layer.bounds };
        let (mut id, mut sheet) = (0, 0);
        band.list.tile_run(&layer).for_each_tile(&layer, &mut self.mappings, |image, mut tile, _| {
            if id != image.id() {
                (id, sheet) = (image.id(), band.stamps.sheet_of(image));
            }
            tile.image = sheet;
            self.commands.push(tile);
        });
    }
}
