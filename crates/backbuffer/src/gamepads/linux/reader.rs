//! Reads one pad's events, and reports its state after each whole packet.

use std::io::{self, ErrorKind};
use std::sync::mpsc::Sender;

use evdev::raw_stream::RawDevice;
use evdev::{AbsoluteAxisCode as Abs, EventSummary, InputEvent, SynchronizationCode as Syn};

use super::super::{DeviceId, Report};
use super::mapping::{Mapping, Raw};

/// A pad's stream of events. Tests have their own.
pub trait Device {
    /// Waits for events.
    fn events(&mut self) -> io::Result<Vec<InputEvent>>;

    /// What the kernel holds now.
    fn snapshot(&mut self) -> io::Result<Raw>;
}

impl Device for RawDevice {
    fn events(&mut self) -> io::Result<Vec<InputEvent>> {
        Ok(self.fetch_events()?.collect())
    }

    fn snapshot(&mut self) -> io::Result<Raw> {
        let keys = self.get_key_state()?.iter().map(|key| key.0).collect();
        Ok(Raw { keys, axes: self.get_absinfo()?.map(|(axis, info)| (axis.0, info.value())).collect() })
    }
}

/// Returns when the pad has gone, or at its first change after the game has.
pub fn read(mut device: impl Device, id: DeviceId, mapping: &Mapping, reports: &Sender<Report>) {
    let _ = follow(&mut device, id, mapping, reports);
    let _ = reports.send(Report::Gone(id));
}

fn follow(device: &mut impl Device, id: DeviceId, mapping: &Mapping, reports: &Sender<Report>) -> io::Result<()> {
    let mut reported = None;
    let mut report = |raw: &Raw| {
        let state = mapping.state(raw);
        let is_new = reported.replace(state) != Some(state);
        if is_new { reports.send(Report::State(id, state)).map_err(|_| ErrorKind::BrokenPipe) } else { Ok(()) }
    };
    let mut raw = device.snapshot()?;
    // Until a pad first reports, its axes read zero, which for many is a stick held up and to the left.
    if [Abs::ABS_X, Abs::ABS_Y].iter().all(|axis| raw.axes.get(&axis.0) == Some(&0)) {
        raw.axes.retain(|_, value| *value != 0);
    }
    report(&raw)?;
    let mut has_lost_events = false;
    loop {
        let events = match device.events() {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            events => events?,
        };
        for event in events {
            match event.destructure() {
                EventSummary::Synchronization(_, Syn::SYN_DROPPED, _) => has_lost_events = true,
                EventSummary::Synchronization(_, Syn::SYN_REPORT, _) if has_lost_events => {
                    (raw, has_lost_events) = (device.snapshot()?, false);
                    report(&raw)?;
                    // The rest was read before the snapshot, and is older.
                    break;
                }
                EventSummary::Synchronization(_, Syn::SYN_REPORT, _) => report(&raw)?,
                EventSummary::Key(_, key, 0) => _ = raw.keys.remove(&key.0),
                EventSummary::Key(_, key, _) => _ = raw.keys.insert(key.0),
                EventSummary::AbsoluteAxis(_, axis, value) => _ = raw.axes.insert(axis.0, value),
                _ => {}
            }
        }
    }
}
