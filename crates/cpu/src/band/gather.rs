//! Copying a band's commands next to each other, with tile layers spelled out.

use crate::stamp::StampCache;
use backbuffer_draw::DrawList;
use backbuffer_draw::list::{Area, Command, Kind, Mappings};
use std::ops::Range;

/// The draws of one band. In them, an image is the number of its sheet, and no kind is `Tiles`.
#[derive(Default)]
pub struct Draws {
    pub commands: Vec<Command>,
    pub mappings: Mappings,
}

impl Draws {
    /// Takes in `commands`, with the tiles that show in `rows`. A loop this short has many loads in
    /// flight, which hides that another core wrote the commands.
    #[inline]
    pub fn gather<'a>(
        &mut self,
        list: &DrawList,
        stamps: &StampCache,
        commands: impl Iterator<Item = &'a Command>,
        rows: Range<usize>,
    ) {
        self.commands.clear();
        self.mappings.clear();
        for command in commands {
            if command.kind == Kind::Blit {
                self.commands.push_mut(*command).image = stamps.listed_sheet(command.image);
            } else {
                self.gather_other(list, stamps, *command, &rows);
            }
        }
    }

    #[inline(never)]
    fn gather_other(&mut self, list: &DrawList, stamps: &StampCache, mut command: Command, rows: &Range<usize>) {
        let (detail, listed, own) = (command.detail as usize, list.mappings(), &mut self.mappings);
        match command.kind {
            Kind::Stretch => {
                (command.image, command.detail) = (stamps.listed_sheet(command.image), own.stretches.len() as u32);
                own.stretches.push(listed.stretches[detail]);
            }
            Kind::Warp => {
                (command.image, command.detail) = (stamps.listed_sheet(command.image), own.warps.len() as u32);
                own.warps.push(listed.warps[detail]);
            }
            Kind::Tiles => {
                let (top, bottom) =
                    (command.bounds.top.max(rows.start as u16), command.bounds.bottom.min(rows.end as u16));
                command.bounds = Area { top, bottom, ..command.bounds };
                return self.spell_out(list, stamps, &command);
            }
            _ => {}
        }
        self.commands.push(command);
    }

    fn spell_out(&mut self, list: &DrawList, stamps: &StampCache, layer: &Command) {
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
