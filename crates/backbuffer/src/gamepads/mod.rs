//! Finds gamepads and reads them on other threads, and turns what they report into a game's events.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_os = "linux"))]
mod standard;
#[cfg(not(target_family = "wasm"))]
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;
#[cfg(any(target_family = "wasm", test))]
mod touch;

use std::sync::mpsc::{self, Receiver, Sender};

use backbuffer_runtime::{Event, Pad, PadAxis, PadButton, Rumble, Runner};

/// The system's number for a pad, while it is connected.
type DeviceId = usize;

/// A pad in the standard layout.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct State {
    /// A bit for each button that is held.
    buttons: u32,
    axes: [f32; PadAxis::ALL.len()],
}

impl State {
    fn press(&mut self, button: PadButton) {
        self.buttons |= 1 << button as u32;
    }

    fn holds(&self, button: PadButton) -> bool {
        self.buttons >> button as u32 & 1 == 1
    }
}

#[derive(Debug, PartialEq)]
enum Report {
    /// The first of these connects a pad.
    State(DeviceId, State),
    Gone(DeviceId),
    Warning(String),
}

/// The pads of one window. Its threads end once it is dropped.
pub(crate) struct Gamepads {
    reports: Receiver<Report>,
    rumbles: Sender<(DeviceId, Rumble)>,
    /// What came while the game stood still, with only the latest of each pad.
    waiting: Vec<Report>,
    slots: Slots,
    #[cfg(target_family = "wasm")]
    pub browser: browser::BrowserPads,
}

impl Gamepads {
    /// Returns at once. Pads that are already there connect a moment later.
    #[cfg(not(target_family = "wasm"))]
    pub fn start() -> Self {
        let ((reporter, reports), (rumbles, asked)) = (mpsc::channel(), mpsc::channel());
        let fallback = reporter.clone();
        let thread =
            std::thread::Builder::new().name("gamepads".into()).spawn(move || system::watch(&reporter, &asked));
        if let Err(cause) = thread {
            let _ = fallback.send(Report::unavailable(cause));
        }
        Self { reports, rumbles, waiting: Vec::new(), slots: Slots::default() }
    }

    /// Browsers' pads do not rumble.
    #[cfg(target_family = "wasm")]
    pub fn start() -> Self {
        let ((reporter, reports), (rumbles, _)) = (mpsc::channel(), mpsc::channel());
        let browser = browser::BrowserPads::new(reporter);
        Self { reports, rumbles, waiting: Vec::new(), slots: Slots::default(), browser }
    }

    /// Queues all that has happened for the game's next tick. It makes no system call.
    ///
    /// A game that stands still is `None`. Its pads may be playing another game, for hours.
    pub fn read(&mut self, runner: Option<&mut Runner>) {
        #[cfg(target_family = "wasm")]
        self.browser.poll();
        let Some(runner) = runner else {
            for report in self.reports.try_iter() {
                if let Report::State(device, _) | Report::Gone(device) = report {
                    self.waiting.retain(|earlier| !matches!(earlier, Report::State(other, _) if *other == device));
                }
                self.waiting.push(report);
            }
            return;
        };
        for report in self.waiting.drain(..).chain(self.reports.try_iter()) {
            match report {
                Report::State(device, state) => self.slots.update(device, state, |event| runner.send(event)),
                Report::Gone(device) => self.slots.remove(device, |event| runner.send(event)),
                Report::Warning(warning) => runner.ctx.assets.warn(warning),
            }
        }
    }

    /// Passes on the rumbles that the game has asked for.
    pub fn rumble(&self, runner: &mut Runner) {
        for rumble in runner.take_rumbles() {
            if let Some(&Some((device, _))) = self.slots.0.get(usize::from(rumble.pad.0)) {
                let _ = self.rumbles.send((device, rumble));
            }
        }
    }
}

impl Report {
    fn unavailable(cause: impl std::fmt::Display) -> Self {
        Self::Warning(format!("gamepads cannot be read: {cause}\n  help: play with the keyboard"))
    }
}

/// A rumble's strong and weak motors and its milliseconds, as drivers take them. `None` means stop.
#[cfg(not(target_family = "wasm"))]
fn motors(rumble: Rumble) -> Option<[u16; 3]> {
    let [strong, weak] = [rumble.strong, rumble.weak].map(|strength| (strength * f32::from(u16::MAX)) as u16);
    // To Linux, a length of zero means for ever.
    let milliseconds = (rumble.seconds * 1000.0).ceil() as u16;
    (milliseconds > 0 && strong.max(weak) > 0).then_some([strong, weak, milliseconds])
}

/// The device behind each [`Pad`], and what the game last heard of it.
#[derive(Default)]
struct Slots(Vec<Option<(DeviceId, State)>>);

impl Slots {
    fn update(&mut self, device: DeviceId, state: State, mut send: impl FnMut(Event)) {
        let free = || self.0.iter().position(Option::is_none).unwrap_or(self.0.len());
        let slot = self.slot_of(device).unwrap_or_else(free);
        let Ok(pad) = u8::try_from(slot).map(Pad) else { return };
        self.0.resize(self.0.len().max(slot + 1), None);
        let before = self.0[slot].replace((device, state)).map(|known| known.1).unwrap_or_else(|| {
            send(Event::PadConnected(pad));
            State::default()
        });
        for axis in PadAxis::ALL.into_iter().filter(|&axis| state.axes[axis as usize] != before.axes[axis as usize]) {
            send(Event::PadAxis(pad, axis, state.axes[axis as usize]));
        }
        for button in PadButton::ALL.into_iter().filter(|&button| state.holds(button) != before.holds(button)) {
            send(if state.holds(button) { Event::PadDown(pad, button) } else { Event::PadUp(pad, button) });
        }
    }

    fn remove(&mut self, device: DeviceId, mut send: impl FnMut(Event)) {
        if let Some(slot) = self.slot_of(device) {
            self.0[slot] = None;
            send(Event::PadDisconnected(Pad(slot as u8)));
        }
    }

    fn slot_of(&self, device: DeviceId) -> Option<usize> {
        self.0.iter().position(|slot| slot.is_some_and(|slot| slot.0 == device))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::{Canvas, Context, Game, Result, Scene};

    #[test]
    fn pads_keep_their_slots_and_a_new_one_takes_the_lowest_that_is_free() {
        let (mut slots, mut events, mut held) = (Slots::default(), Vec::new(), State::default());
        held.press(PadButton::Right);
        held.axes[PadAxis::LeftY as usize] = -1.0;
        let rest = Some(State::default());
        for (device, state) in [(7, rest), (8, rest), (7, None), (5, None), (8, Some(held)), (9, rest), (8, rest)] {
            match state {
                Some(state) => slots.update(device, state, |event| events.push(event)),
                None => slots.remove(device, |event| events.push(event)),
            }
        }
        let expected = [
            Event::PadConnected(Pad(0)),
            Event::PadConnected(Pad(1)),
            Event::PadDisconnected(Pad(0)),
            Event::PadAxis(Pad(1), PadAxis::LeftY, -1.0),
            Event::PadDown(Pad(1), PadButton::Right),
            Event::PadConnected(Pad(0)),
            Event::PadAxis(Pad(1), PadAxis::LeftY, 0.0),
            Event::PadUp(Pad(1), PadButton::Right),
        ];
        assert_eq!(events, expected);
    }

    /// Notes each event, and rumbles at each press.
    struct Log(Vec<Event>);

    impl Scene for Log {
        fn event(&mut self, ctx: &mut Context, event: Event) -> Result {
            self.0.push(event);
            if matches!(event, Event::PadDown(..)) {
                ctx.input.rumble(0.5, 0.25);
            }
            Ok(())
        }

        fn draw(&self, _: &mut Canvas) {}
    }

    #[test]
    fn a_game_misses_what_was_played_while_it_stood_still_and_rumbles_the_right_device() {
        let ((reporter, reports), (rumbles, asked)) = (mpsc::channel(), mpsc::channel());
        let mut pads = Gamepads { reports, rumbles, waiting: Vec::new(), slots: Slots::default() };
        let mut runner = Game::new("Pads").size(8, 8).start(|_| Ok(Log(Vec::new()))).unwrap();
        for button in PadButton::ALL.into_iter().cycle().take(1501) {
            let mut state = State::default();
            state.press(button);
            reporter.send(Report::State(7, state)).unwrap();
            pads.read(None);
        }
        pads.read(Some(&mut runner));
        runner.step(1).unwrap();
        pads.rumble(&mut runner);
        assert_eq!(
            asked.try_iter().collect::<Vec<_>>(),
            [(7, Rumble { pad: Pad(0), strong: 0.5, weak: 0.5, seconds: 0.25 })]
        );

        reporter.send(Report::Gone(7)).unwrap();
        pads.read(Some(&mut runner));
        runner.step(1).unwrap();
        let (pad, south) = (Pad(0), PadButton::South);
        let expected = [
            Event::PadConnected(pad),
            Event::PadDown(pad, south),
            Event::PadUp(pad, south),
            Event::PadDisconnected(pad),
        ];
        assert_eq!(runner.scene::<Log>().unwrap().0, expected);
    }

    #[test]
    fn a_rumble_never_lasts_for_ever() {
        let of = |strong, seconds| motors(Rumble { pad: Pad(0), strong, weak: 0.0, seconds });
        assert_eq!([of(1.0, 0.0), of(0.0, 1.0), of(1.0, f32::NAN)], [None; 3]);
        assert_eq!([of(1.0, 0.0001), of(0.5, 60.0)], [Some([65535, 0, 1]), Some([32767, 0, 60_000])]);
    }
}
