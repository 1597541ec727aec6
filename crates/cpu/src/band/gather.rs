//! Copying a band's commands next to each other, with tile layers spelled out.

use super::Band;
use crate::kernel::prefetch;
use crate::stamp::{Shelf, Shrunk, StampCache};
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
        let (detail, own, mut taken) = (command.detail as usize, &mut self.mappings, *command);
        let shrunk = shrink(&mut taken, listed, stamps);
        match taken.kind {
            Kind::Blit => {}
            Kind::Stretch => taken.detail = index_of(&mut own.stretches, listed.stretches[detail]),
            Kind::Warp => taken.detail = index_of(&mut own.warps, listed.warps[detail]),
            Kind::Tiles => return self.spell_out(band, shelf, taken),
            _ => return self.commands.push(taken),
        }
        let look = shelf.find(stamps, stamps.listed_sheet(command.image), command, shrunk);
        self.commands.push_mut(taken).image = look;
    }

    fn spell_out(&mut self, band: &Band, shelf: &mut Shelf, mut layer: Command) {
        let (mut id, mut sheet) = (0, 0);
        layer.bounds = band.clip(layer.bounds);
        band.list.tile_run(&layer).for_each_tile(&layer, &mut self.mappings, |image, mut tile, mappings| {
            if id != image.id() {
                (id, sheet) = (image.id(), band.stamps.sheet_of(image));
            }
            let shrunk = shrink(&mut tile, mappings, band.stamps);
            tile.image = shelf.find(band.stamps, sheet, &tile, shrunk);
            self.commands.push(tile);
        });
    }
}

/// Makes a stretch over a few pixels a blit of a shrunken stamp, whose size it gives. Dwindling particles and the tiles
/// of a distant map are very many, and of a few sizes.
#[inline(always)]
fn shrink(draw: &mut Command, mappings: &Mappings, stamps: &StampCache) -> Shrunk {
    const LONGEST_SIDE: i32 = 32;

    if draw.kind != Kind::Stretch {
        return None;
    }
    let (dest, texels) = (mappings.stretches[draw.detail as usize], draw.source.width() * draw.source.height());
    if dest.w.max(dest.h) > LONGEST_SIDE || (dest.w * dest.h) as usize > texels || !stamps.has_room() {
        return None;
    }
    *draw = draw.as_blit_from(dest.x, dest.y);
    Some([dest.w as u8, dest.h as u8])
}

/// Adds `entry` to `table`.
#[inline(always)]
fn index_of<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}
