//! Copying a band's commands next to each other, with tile layers spelled out.

use super::{BAND_ROWS, Band};
use crate::stamp::StampCache;
use backbuffer_draw::DrawList;
use backbuffer_draw::list::{Area, Command, Kind, Mappings};

/// The draws of one band. In them, an image is the number of its sheet, and no kind is `Tiles`.
#[derive(Default)]
pub struct Draws {
    pub commands: Vec<Command>,
    pub mappings: Mappings,
}

impl Draws {
    pub fn clear(&mut self) {
        self.commands.clear();
        self.mappings.clear();
    }

    /// A loop this short has many loads in flight, which hides that another core wrote the commands.
    pub(super) fn gather(&mut self, band: &Band) {
        self.clear();
        for &number in band.draws {
            let command = &band.commands[number as usize];
            if command.kind == Kind::Blit {
                self.commands.push_mut(*command).image = band.stamps.listed_sheet(command.image);
            } else {
                self.gather_other(band, *command);
            }
        }
    }

    #[inline(never)]
    fn gather_other(&mut self, band: &Band, mut command: Command) {
        let (detail, listed, own) = (command.detail as usize, band.list.mappings(), &mut self.mappings);
        match command.kind {
            Kind::Stretch => {
                (command.image, command.detail) = (band.stamps.listed_sheet(command.image), own.stretches.len() as u32);
                own.stretches.push(listed.stretches[detail]);
            }
            Kind::Warp => {
                (command.image, command.detail) = (band.stamps.listed_sheet(command.image), own.warps.len() as u32);
                own.warps.push(listed.warps[detail]);
            }
            Kind::Tiles => {
                let rows = command.bounds.rows();
                let (top, bottom) = (rows.start.max(band.top) as u16, rows.end.min(band.top + BAND_ROWS) as u16);
                command.bounds = Area { top, bottom, ..command.bounds };
                return self.spell_out(band.list, band.stamps, &command);
            }
            _ => {}
        }
        self.commands.push(command);
    }

    /// Adds the tiles in the bounds of `layer`.
    pub fn spell_out(&mut self, list: &DrawList, stamps: &StampCache, layer: &Command) {
        let (mut id, mut sheet) = (0, 0);
        list.tile_run(layer).for_each_tile(layer, &mut self.mappings, |image, mut tile, _| {
            if id != image.id() {
                (id, sheet) = (image.id(), stamps.sheet_of(image));
            }
            tile.image = sheet;
            self.commands.push(tile);
        });
    }
}
