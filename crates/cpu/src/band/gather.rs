//! Copying a band's commands next to each other, with tile layers spelled out.

use super::Band;
use crate::kernel::prefetch;
use crate::stamp::{Shelf, Shrunk};
use backbuffer_draw::list::{Command, Kind, Mappings};

/// The draws of one band. In them, an image is the number of a look on the thread's shelf, and no kind is `Tiles`.
#[derive(Default)]
pub struct Draws {
    pub commands: Vec<Command>,
    pub mappings: Mappings,
}

impl Draws {
    /// Takes in the commands that touch `band`.
    pub fn gather(&mut self, band: &Band, shelf: &mut Shelf) {
        /// Another core wrote the commands, so each is asked for this many before its turn.
        const AHEAD: usize = 24;

        self.commands.clear();
        self.mappings.clear();
        let Some((runs, bin)) = band.bin else {
            return band.commands.iter().for_each(|command| self.take(band, shelf, (command, band.list.mappings())));
        };
        for run in runs {
            let (numbers, command) = (&run.bands[bin], |number| run.command(number, band.list, band.commands));
            for (at, &number) in numbers.iter().enumerate() {
                prefetch(command(*numbers.get(at + AHEAD).unwrap_or(&number)).0);
                let (next, mappings) = command(number);
                if next.kind == Kind::Warp {
                    let (sooner, mappings) = command(*numbers.get(at + AHEAD / 2).unwrap_or(&number));
                    prefetch(mappings.warps.as_ptr().wrapping_add(sooner.detail as usize));
                }
                self.take(band, shelf, (next, mappings));
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, band: &Band, shelf: &mut Shelf, (command, listed): (&Command, &Mappings)) {
        if usize::from(command.bounds.top) >= band.bottom || usize::from(command.bounds.bottom) <= band.top {
            return;
        }
        if command.kind == Kind::Blit {
            let look = shelf.find(band.stamps, band.stamps.listed_sheet(command.image), command, None);
            self.commands.push_mut(*command).image = look;
        } else {
            self.take_other(band, shelf, command, listed);
        }
    }

    #[inline(never)]
    fn take_other(
        &mut self,
        band @ &Band { stamps, .. }: &Band,
        shelf: &mut Shelf,
        command: &Command,
        listed: &Mappings,
    ) {
        let (detail, own) = (command.detail as usize, &mut self.mappings);
        let detail = match command.kind {
            Kind::Stretch => index_of(&mut own.stretches, listed.stretches[detail]),
            Kind::Warp => index_of(&mut own.warps, listed.warps[detail]),
            Kind::Tiles => return self.spell_out(band, shelf, *command),
            _ => return self.commands.push(*command),
        };
        let (look, taken) =
            (shelf.find(stamps, stamps.listed_sheet(command.image), command, None), self.commands.push_mut(*command));
        (taken.image, taken.detail) = (look, detail);
    }

    fn spell_out(&mut self, band: &Band, shelf: &mut Shelf, mut layer: Command) {
        let (mut id, mut sheet) = (0, 0);
        layer.bounds = band.clip(layer.bounds);
        band.list.tile_run(&layer).for_each_tile(&layer, &mut self.mappings, |image, mut tile, mappings| {
            if id != image.id() {
                (id, sheet) = (image.id(), band.stamps.sheet_of(image));
            }
            let shrunk =
                if tile.kind == Kind::Stretch && band.stamps.has_room() { shrink(&mut tile, mappings) } else { None };
            tile.image = shelf.find(band.stamps, sheet, &tile, shrunk);
            self.commands.push(tile);
        });
    }
}

/// Makes a stretch over a few pixels a blit of a shrunken stamp, whose size it gives. A map seen from afar has very
/// many such tiles, of a few sizes.
#[inline(always)]
fn shrink(tile: &mut Command, mappings: &Mappings) -> Shrunk {
    const LONGEST_SIDE: i32 = 16;

    let dest = mappings.stretches[tile.detail as usize];
    if dest.w.max(dest.h) > LONGEST_SIDE || (dest.w * dest.h) as usize > tile.source.width() * tile.source.height() {
        return None;
    }
    *tile = tile.as_blit_from(dest.x, dest.y);
    Some([dest.w as u8, dest.h as u8])
}

/// Adds `entry` to `table`.
#[inline(always)]
fn index_of<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}
