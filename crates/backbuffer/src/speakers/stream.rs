//! Opens the default device through cpal.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Device, ErrorKind, FromSample, Host, SampleFormat, SizedSample, Stream, StreamConfig};

use super::SharedFeed;

/// A device that plays until this is dropped.
#[expect(dead_code, reason = "a browser only resumes the stream, and a desktop only watches the rest")]
pub struct Output {
    pub device: Device,
    pub stream: Stream,
    pub has_failed: Arc<AtomicBool>,
}

impl Output {
    /// An error says why none opened.
    pub fn open(host: &Host, feed: SharedFeed) -> Result<Self, String> {
        let unopened = |cause: cpal::Error| format!("no sound device opens ({cause})");
        let device = host.default_output_device().ok_or("there is no sound device")?;
        let config = device.default_output_config().map_err(unopened)?;
        let build = match config.sample_format() {
            SampleFormat::I16 => build::<i16>,
            SampleFormat::I24 => build::<cpal::I24>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::U8 => build::<u8>,
            SampleFormat::U16 => build::<u16>,
            SampleFormat::F64 => build::<f64>,
            _ => build::<f32>,
        };
        let has_failed = Arc::new(AtomicBool::new(false));
        let stream = build(&device, config.into(), feed, has_failed.clone()).map_err(unopened)?;
        stream.play().map_err(unopened)?;
        Ok(Self { device, stream, has_failed })
    }
}

fn build<Sample: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    feed: SharedFeed,
    has_failed: Arc<AtomicBool>,
) -> Result<Stream, cpal::Error> {
    let (channels, rate) = (usize::from(config.channels).max(1), config.sample_rate);
    let mut mix = [[0.0; 2]; 1024];
    let fill = move |samples: &mut [Sample], _: &cpal::OutputCallbackInfo| {
        for part in samples.chunks_mut(mix.len() * channels) {
            let mix = &mut mix[..part.len() / channels];
            feed.lock().render(mix, rate);
            part.fill(Sample::EQUILIBRIUM);
            for (frame, &mut [left, right]) in part.chunks_exact_mut(channels).zip(mix) {
                let sides = if channels == 1 { [(left + right) / 2.0; 2] } else { [left, right] };
                frame.iter_mut().zip(sides).for_each(|(sample, side)| *sample = Sample::from_sample(side));
            }
        }
    };
    let note = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
            has_failed.store(true, Ordering::Relaxed);
        }
    };
    device.build_output_stream(config, fill, note, None)
}
