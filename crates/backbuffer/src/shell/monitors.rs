//! The monitors.

use std::cmp::Reverse;
use std::panic::{AssertUnwindSafe, catch_unwind};

use backbuffer_geom::{ivec2, uvec2};
use backbuffer_runtime::{Display, DisplayMode};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::{MonitorHandle, VideoModeHandle};
use winit::window::WindowId;

use super::display::{NoWindow, connect};

pub(super) fn displays(event_loop: &ActiveEventLoop) -> Vec<Display> {
    let primary = event_loop.primary_monitor();
    let describe = |monitor: MonitorHandle| {
        let mut modes: Vec<_> = modes_of(&monitor).iter().map(mode_of).collect();
        modes.sort_by_key(|mode| Reverse((mode.size.to_array(), mode.millihertz)));
        modes.dedup();
        let (size, position) = (monitor.size(), monitor.position());
        let millihertz = monitor.refresh_rate_millihertz().unwrap_or(0);
        Display {
            name: monitor.name().unwrap_or_default(),
            is_primary: primary.as_ref() == Some(&monitor),
            position: ivec2(position.x, position.y),
            scale_factor: monitor.scale_factor(),
            mode: DisplayMode { size: uvec2(size.width, size.height), millihertz },
            modes,
        }
    };
    event_loop.available_monitors().map(describe).collect()
}

/// winit tells of monitors only while its event loop runs.
pub(crate) fn displays_without_window() -> Result<Vec<Display>, NoWindow> {
    struct Survey(Vec<Display>);

    impl ApplicationHandler for Survey {
        fn resumed(&mut self, event_loop: &ActiveEventLoop) {
            self.0 = displays(event_loop);
            event_loop.exit();
        }

        fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
    }

    let mut survey = Survey(Vec::new());
    connect()?.run_app(&mut survey).map_err(NoWindow::new)?;
    Ok(survey.0)
}

/// On Windows, winit panics at a mode that has no refresh rate, as Wine's virtual displays do.
pub(super) fn modes_of(monitor: &MonitorHandle) -> Vec<VideoModeHandle> {
    catch_unwind(AssertUnwindSafe(|| monitor.video_modes().collect())).unwrap_or_default()
}

pub(super) fn mode_of(mode: &VideoModeHandle) -> DisplayMode {
    DisplayMode { size: uvec2(mode.size().width, mode.size().height), millihertz: mode.refresh_rate_millihertz() }
}
