//! Linux: ALSA's default device, which is PipeWire or PulseAudio where one runs. They follow the user's choice of output.
//!
//! The library is loaded at run time, so a game builds without its headers and starts without it.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::time::{Duration, Instant};

use libloading::Library;

use super::driver::Line;
use super::silence;

const PLAYBACK: c_int = 0;
const NONBLOCK: c_int = 1;
const INTERLEAVED: c_int = 3;
const SHORT: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const FLOAT: c_int = if cfg!(target_endian = "little") { 14 } else { 15 };

/// The microseconds of sound that the device holds, and the frames that are mixed at once.
const LATENCY: c_uint = 40_000;
const PERIOD: usize = 480;

type Pcm = *mut c_void;
type Reporter = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

/// The functions of `alsa/pcm.h` and `alsa/error.h`.
pub struct System {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    nonblock: unsafe extern "C" fn(Pcm, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    writei: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    strerror: unsafe extern "C" fn(c_int) -> *const c_char,
}

/// An open device.
struct Device<'a> {
    alsa: &'a System,
    pcm: Pcm,
}

impl System {
    /// Loads the library for use on this thread. An error is a warning for the player.
    pub fn load() -> Result<Self, String> {
        Self::find().map_err(|cause| silence(&cause.to_string(), "install ALSA's library: libasound2 or alsa-lib"))
    }

    fn find() -> Result<Self, libloading::Error> {
        extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: *mut c_void) {
        }
        // SAFETY: loading the library runs nothing with conditions, and each type is that of the header's function.
        // The library is never unloaded, so the functions stay valid, as its plug-ins' threads also need.
        unsafe {
            let library = std::mem::ManuallyDrop::new(Library::new("libasound.so.2")?);
            // Without this, each try at a missing device prints a dozen lines. It affects only this thread.
            if let Ok(set) = library.get::<unsafe extern "C" fn(Reporter) -> *mut c_void>(b"snd_lib_error_set_local") {
                set(ignore);
            }
            Ok(Self {
                open: *library.get(b"snd_pcm_open")?,
                nonblock: *library.get(b"snd_pcm_nonblock")?,
                set_params: *library.get(b"snd_pcm_set_params")?,
                writei: *library.get(b"snd_pcm_writei")?,
                recover: *library.get(b"snd_pcm_recover")?,
                close: *library.get(b"snd_pcm_close")?,
                strerror: *library.get(b"snd_strerror")?,
            })
        }
    }

    /// Plays until the device fails or the game ends. An error says why no device opened.
    pub fn play(&self, line: &Line) -> Result<(), String> {
        let (device, format, rate) = self.open_default().map_err(|code| {
            // SAFETY: any number gives a terminated string, which lives at least until this thread's next call.
            let cause = unsafe { CStr::from_ptr((self.strerror)(code)) };
            format!("no sound device opens ({})", cause.to_string_lossy())
        })?;
        let mut frames = [[0.0; 2]; PERIOD];
        loop {
            let began = Instant::now();
            line.feed.lock().render(&mut frames, rate);
            let is_written = if format == FLOAT {
                device.write(&frames)
            } else {
                device.write(&frames.map(|frame| frame.map(|sample| (sample * 32767.0).round() as i16)))
            };
            // A real device sets the pace. ALSA's `null` does not, and would take a whole core.
            if !is_written || !line.wait(Duration::from_millis(2).saturating_sub(began.elapsed())) {
                return Ok(());
            }
        }
    }

    /// The device, its format and its rate, or ALSA's number for the fault.
    fn open_default(&self) -> Result<(Device<'_>, c_int, u32), c_int> {
        let checked = |code: c_int| if code < 0 { Err(code) } else { Ok(()) };
        let mut pcm = std::ptr::null_mut();
        // SAFETY: the name is terminated, and `pcm` can be written. Without blocking, a busy device fails at once.
        checked(unsafe { (self.open)(&mut pcm, c"default".as_ptr(), PLAYBACK, NONBLOCK) })?;
        let device = Device { alsa: self, pcm };
        // SAFETY: the device is open.
        checked(unsafe { (self.nonblock)(pcm, 0) })?;
        let mut code = 0;
        // The device's own rates come first, since the mixer resamples better than ALSA does by default.
        for (rate, may_resample) in [(48_000, 0), (44_100, 0), (48_000, 1)] {
            for format in [FLOAT, SHORT] {
                // SAFETY: the device is open, and may be given other parameters after a refusal.
                code = unsafe { (self.set_params)(pcm, format, INTERLEAVED, 2, rate, may_resample, LATENCY) };
                if code >= 0 {
                    return Ok((device, format, rate));
                }
            }
        }
        Err(code)
    }
}

impl Device<'_> {
    /// Waits until all is written, and returns false if the device has failed. `Sample` must be that of its format.
    fn write<Sample>(&self, mut frames: &[[Sample; 2]]) -> bool {
        let mut setbacks = 0;
        while !frames.is_empty() {
            // SAFETY: the device is open for two interleaved channels of `Sample`, and reads only this many frames.
            let written = unsafe { (self.alsa.writei)(self.pcm, frames.as_ptr().cast(), frames.len() as c_ulong) };
            if written > 0 {
                frames = frames.get(written as usize..).unwrap_or_default();
                continue;
            }
            setbacks += 1;
            // SAFETY: the device is open. This mends an underrun, a signal or a suspend, and returns other faults.
            if setbacks > 8 || unsafe { (self.alsa.recover)(self.pcm, written as c_int, 1) } < 0 {
                return false;
            }
        }
        true
    }
}

impl Drop for Device<'_> {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}
