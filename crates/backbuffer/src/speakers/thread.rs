//! Plays a game's sound on the default device, from a thread that opens it, and opens it again after a failure.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use backbuffer_runtime::Feed;

use super::{SharedFeed, silence, system};

/// How long it waits between two tries at a device.
const RETRY: Duration = Duration::from_secs(1);

/// The speakers play until this is dropped.
pub(crate) struct Speakers {
    stop: Option<Sender<()>>,
    /// Disconnects when the thread has ended.
    ended: Receiver<()>,
}

impl Speakers {
    /// Returns at once, however slow the device is to open.
    pub fn start(feed: Feed) -> Self {
        let ((stop, stopped), (ending, ended)) = (mpsc::channel(), mpsc::channel());
        let line = Line { feed: SharedFeed::new(feed), stopped };
        let feed = line.feed.clone();
        let thread = std::thread::Builder::new().name("speakers".into()).spawn(move || {
            keep_playing(&line);
            drop(ending);
        });
        if let Err(cause) = thread {
            feed.lock().warn(silence(&cause.to_string(), "close some other programs"));
        }
        Self { stop: Some(stop), ended }
    }
}

impl Drop for Speakers {
    fn drop(&mut self) {
        self.stop = None;
        // A device that hangs must not keep the game from ending.
        let _ = self.ended.recv_timeout(Duration::from_millis(200));
    }
}

/// What a device plays from.
pub(super) struct Line {
    pub feed: SharedFeed,
    stopped: Receiver<()>,
}

impl Line {
    /// Waits, and returns whether the game still runs.
    pub fn wait(&self, time: Duration) -> bool {
        self.stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout)
    }
}

fn keep_playing(line: &Line) {
    // A game with no sound needs no device, and has nothing to warn of.
    while !line.feed.lock().wait_for_sound(Duration::from_millis(50)) {
        if !line.wait(Duration::ZERO) {
            return;
        }
    }
    let system = match system::System::load() {
        Ok(system) => system,
        Err(warning) => return line.feed.lock().warn(warning),
    };
    let mut has_warned = false;
    while line.wait(Duration::ZERO) {
        let began = Instant::now();
        match system.play(line) {
            // A device that worked for a while has probably just been replaced by another.
            Ok(()) if began.elapsed() > RETRY => continue,
            Err(cause) if !has_warned => {
                has_warned = true;
                line.feed.lock().warn(silence(&cause, "sound starts by itself once there is a device"));
            }
            _ => {}
        }
        // In short steps, so that a sound which starts meanwhile is not moved on by much more than its age.
        let (mut last, until) = (Instant::now(), Instant::now() + RETRY);
        while last < until && line.wait(RETRY / 10) {
            let now = Instant::now();
            line.feed.lock().skip(now - std::mem::replace(&mut last, now));
        }
    }
}
