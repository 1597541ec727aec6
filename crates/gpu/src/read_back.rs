//! Fetching what the card has drawn.

use std::sync::mpsc;

use backbuffer_draw::{Image, Pixels};
use backbuffer_geom::IRect;

use crate::card::{Card, extent};
use crate::targets::Piece;

/// A new image of what `pieces` show. It waits for the card.
pub(crate) fn read_back(card: &Card, bounds: IRect, pieces: &[Piece]) -> Option<Image> {
    let image = Image::new(bounds.w as u32, bounds.h as u32).ok()?;
    image.modify(|pixels| {
        for piece in pieces {
            let pitch = (piece.rect.w as u32 * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
            for band in card.bands(piece.rect, pitch as usize) {
                if let Err(cause) = read_band(card, piece, band, pitch, pixels) {
                    return card.fail(format!("a picture could not be read back: {cause}"));
                }
            }
        }
    });
    card.failure().is_none().then_some(image)
}

fn read_band(
    card: &Card,
    piece: &Piece,
    band: IRect,
    pitch: u32,
    into: &mut Pixels,
) -> Result<(), Box<dyn std::error::Error>> {
    let buffer = card.buffer("read back", u64::from(pitch) * band.h as u64, wgpu::BufferUsages::MAP_READ);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() };
    let mut encoder = card.device.create_command_encoder(&Default::default());
    let to = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(piece.corner(band.min()).into(), to, extent(band.size()));
    card.queue.submit([encoder.finish()]);
    let (sender, mapped) = mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
    card.wait_for(None);
    mapped.try_recv()??;
    for (bytes, y) in buffer.get_mapped_range(..)?.chunks(pitch as usize).zip(band.y as usize..) {
        let row: &mut [u8] = bytemuck::cast_slice_mut(&mut into.row_mut(y)[band.x as usize..band.right() as usize]);
        row.copy_from_slice(&bytes[..row.len()]);
    }
    Ok(())
}
