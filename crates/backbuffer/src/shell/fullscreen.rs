//! How a window covers a monitor.

use std::cmp::Reverse;

use backbuffer_runtime::{DisplayMode, Window as Wish};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::monitors::{mode_of, modes_of};

/// How `wish` is best met. A display that is not there gives way to the window's own.
pub(super) fn fullscreen(event_loop: &ActiveEventLoop, window: Option<&Window>, wish: &Wish) -> Option<Fullscreen> {
    if !wish.fullscreen {
        return None;
    }
    let chosen = wish.display.and_then(|number| event_loop.available_monitors().nth(number));
    let exclusive = wish.exclusive.filter(|_| can_change_modes(event_loop)).and_then(|wanted| {
        let monitor = chosen.clone().or_else(|| window?.current_monitor()).or_else(|| event_loop.primary_monitor());
        let modes = modes_of(&monitor.or_else(|| event_loop.available_monitors().next())?).into_iter();
        modes.min_by_key(|mode| (distance(wanted, mode_of(mode)), Reverse(mode.bit_depth())))
    });
    Some(exclusive.map_or(Fullscreen::Borderless(chosen), Fullscreen::Exclusive))
}

/// Under Wayland, winit would ignore the request and leave the window as it is.
fn can_change_modes(event_loop: &ActiveEventLoop) -> bool {
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
    !event_loop.display_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawDisplayHandle::Wayland(_)))
}

/// The size counts first, and then the rate. With no rate wanted, the fastest is nearest.
fn distance(wanted: DisplayMode, mode: DisplayMode) -> (u64, u32) {
    let gap = |a: u32, b: u32| u64::from(a.abs_diff(b));
    let rate = if wanted.millihertz == 0 { u32::MAX } else { wanted.millihertz };
    (gap(wanted.size.x, mode.size.x) + gap(wanted.size.y, mode.size.y), rate.abs_diff(mode.millihertz))
}

#[cfg(test)]
mod tests {
    use backbuffer_geom::uvec2;

    use super::*;

    #[test]
    fn the_nearest_mode_has_the_nearest_size_and_then_the_nearest_rate() {
        let mode = |width, height, millihertz| DisplayMode { size: uvec2(width, height), millihertz };
        let modes = [mode(1920, 1080, 144_000), mode(1280, 720, 120_000), mode(1280, 720, 59_940)];
        let nearest = |wanted| modes.into_iter().min_by_key(|&mode| distance(wanted, mode)).unwrap();
        assert_eq!([mode(4000, 3000, 60_000), mode(1280, 800, 0), mode(1280, 720, 60_000)].map(nearest), modes);
    }
}
