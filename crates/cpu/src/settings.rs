//! Choosing the instruction set and the number of threads.

use fearless_simd::Level;
use std::num::NonZeroUsize;
use std::{env, fmt, thread};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel {
    name: &'static str,
    pub(crate) level: Level,
}

impl SimdLevel {
    /// Every level that this processor can run, from the narrowest to the widest.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let known = [
            ("sse2", best.as_sse2().map(Level::Sse2)),
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("avx512", best.as_avx512().map(Level::Avx512)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let known = [(if cfg!(target_arch = "aarch64") { "neon" } else { "simd128" }, Some(best))];
        if best.is_fallback() {
            return vec![Self { name: "scalar", level: best }];
        }
        known.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// How a [`CpuDevice`](crate::CpuDevice) runs. Neither choice changes a pixel.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The instruction set. The default is the widest.
    pub simd: SimdLevel,
    /// The most threads to draw with, the caller's included. The default is one for each core.
    pub threads: NonZeroUsize,
}

/// An environment variable that holds something it cannot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{variable} is {value:?}: unset it, or set it to {allowed}")]
pub struct SettingsError {
    variable: &'static str,
    value: String,
    allowed: String,
}

impl Default for Settings {
    fn default() -> Self {
        let simd = SimdLevel::available().pop().expect("every processor has a level");
        Self { simd, threads: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN) }
    }
}

impl Settings {
    /// The most threads that can be asked for.
    pub const MAX_THREADS: usize = 256;

    /// The defaults, changed by `BACKBUFFER_SIMD` and `BACKBUFFER_THREADS` where those are set.
    pub fn from_env() -> Result<Self, SettingsError> {
        Self::from_variables(|name| env::var_os(name).map(|value| value.to_string_lossy().into_owned()))
    }

    /// As [`from_env`](Self::from_env), with the variables that `variable` gives.
    pub fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Result<Self, SettingsError> {
        let given = |name| Some((name, variable(name)?.trim().to_owned())).filter(|(_, value)| !value.is_empty());
        let mut settings = Self::default();
        if let Some((variable, value)) = given("BACKBUFFER_SIMD") {
            let levels = SimdLevel::available();
            settings.simd = *levels.iter().find(|level| level.name.eq_ignore_ascii_case(&value)).ok_or_else(|| {
                let names: Vec<&str> = levels.iter().map(|level| level.name).collect();
                SettingsError {
                    variable,
                    value,
                    allowed: format!("a level that this processor has: {}", names.join(", ")),
                }
            })?;
        }
        if let Some((variable, value)) = given("BACKBUFFER_THREADS") {
            let threads = value.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= Self::MAX_THREADS);
            let allowed = format!("a number from 1 to {}", Self::MAX_THREADS);
            settings.threads = threads.ok_or(SettingsError { variable, value, allowed })?;
        }
        Ok(settings)
    }
}
