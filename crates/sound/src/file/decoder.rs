//! Decodes packets in any order, to the same samples as from the start.

use std::f32::consts::FRAC_1_SQRT_2;
use std::path::Path;

use backbuffer_assets::{Files, Result};
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error as Fault;

use super::{Packets, failure, guarded, moment};
use crate::clip::{Planes, tamed};

pub(crate) struct Decoder {
    codec: Box<dyn AudioDecoder>,
    /// What each channel gives to the left and the right, if there are more than two.
    downmix: Vec<[f32; 2]>,
    channels: Planes,
    /// The packet whose frames are in `planes`.
    held: Option<usize>,
    planes: Planes,
}

impl Decoder {
    pub fn new(packets: &Packets) -> std::result::Result<Self, Fault> {
        // The index does the trimming.
        let options = AudioDecoderOptions::default().gapless(false);
        let codec = guarded(|| symphonia::default::get_codecs().make_audio_decoder(&packets.codec, &options))?;
        let layout = packets.codec.channels.clone().unwrap_or_default();
        let planes = vec![Vec::new(); layout.count().min(2)];
        Ok(Self { codec, downmix: downmix(&layout), channels: Vec::new(), held: None, planes })
    }

    /// Decodes every packet in order. Damaged ones are silent, with a warning, and it fails if all are.
    pub fn visit_all(packets: &Packets, files: &Files, path: &Path, mut visit: impl FnMut(&Planes)) -> Result<()> {
        let mut decoder = Self::new(packets).map_err(|fault| failure(path, &fault).at("the header"))?;
        let (mut first_flaw, mut flaws) = (None, 0);
        for (index, piece) in packets.list.iter().enumerate() {
            if let Err(fault) = decoder.decode(packets, index) {
                let place = moment(piece.frames.start, packets.codec.sample_rate.unwrap_or(1));
                first_flaw.get_or_insert_with(|| failure(path, &fault).at(place));
                flaws += 1;
            }
            visit(&decoder.planes);
        }
        match first_flaw {
            Some(flaw) if flaws == packets.list.len() => return Err(flaw),
            Some(flaw) => files.warn(flaw),
            None => {}
        }
        Ok(())
    }

    /// The packet that holds `frame`, which must exist, and where in it that frame is.
    pub fn packet_at(&mut self, packets: &Packets, frame: u64) -> (&Planes, usize) {
        let index = packets.list.partition_point(|piece| piece.frames.end <= frame);
        if self.held != Some(index) {
            let earliest = first_needed(packets, index);
            let next = self.held.map(|held| held + 1).filter(|next| (earliest..=index).contains(next));
            if next.is_none() {
                self.codec.reset();
            }
            for index in next.unwrap_or(earliest)..=index {
                // Damage is silent.
                let _ = self.decode(packets, index);
            }
        }
        (&self.planes, (frame - packets.list[index].frames.start) as usize)
    }

    /// Leaves exactly as many frames in `planes` as the index says, whatever happens.
    fn decode(&mut self, packets: &Packets, index: usize) -> std::result::Result<(), Fault> {
        let piece = &packets.list[index];
        self.held = Some(index);
        for plane in &mut self.planes {
            plane.clear();
            plane.resize((piece.frames.end - piece.frames.start) as usize, 0.0);
        }
        guarded(|| self.codec.decode(&piece.packet).map(|decoded| decoded.copy_to_vecs_planar(&mut self.channels)))?;
        for (side, plane) in self.planes.iter_mut().enumerate() {
            for (number, channel) in self.channels.iter().enumerate() {
                let share = self.downmix.get(number).map_or(f32::from(number == side), |shares| shares[side]);
                if share > 0.0 {
                    let samples = channel.get(piece.skip..).unwrap_or_default();
                    plane.iter_mut().zip(samples).for_each(|(sum, &sample)| *sum += tamed(sample) * share);
                }
            }
        }
        Ok(())
    }
}

/// The first packet that bears on the samples of this one.
fn first_needed(packets: &Packets, index: usize) -> usize {
    match packets.codec.codec {
        CODEC_ID_VORBIS => index.saturating_sub(1),
        CODEC_ID_MP3 => {
            // The filters reach back two granules, whose bits may lie up to 511 bytes earlier, not counting headers.
            const RESERVOIR: usize = 511;
            const MOST_HEADER: usize = 38;
            let (mut first, mut bytes) = (index.saturating_sub(2), 0);
            while first > 0 && bytes < RESERVOIR {
                first -= 1;
                bytes += packets.list[first].packet.data.len().saturating_sub(MOST_HEADER).max(1);
            }
            first
        }
        _ => index,
    }
}

/// The usual stereo downmix: the centre and the surrounds 3 dB down, and no low-frequency channel.
fn downmix(layout: &Channels) -> Vec<[f32; 2]> {
    const SHARE: f32 = FRAC_1_SQRT_2;
    // The bits of WAV's channel mask.
    let of_position = |bit: u32| match bit {
        0 => [1.0, 0.0],
        1 => [0.0, 1.0],
        3 => [0.0, 0.0],
        4 | 6 | 9 | 12 | 15 => [SHARE, 0.0],
        5 | 7 | 10 | 14 | 17 => [0.0, SHARE],
        _ => [SHARE, SHARE],
    };
    match layout {
        _ if layout.count() <= 2 => Vec::new(),
        Channels::Positioned(mask) => (0..64).filter(|bit| mask.bits() >> bit & 1 == 1).map(of_position).collect(),
        _ => vec![[1.0 / layout.count() as f32; 2]; layout.count()],
    }
}
