//! Plays in a browser, which has no threads for it, and allows sound only once the player has done something.

use std::cell::RefCell;

use backbuffer_runtime::Feed;
use cpal::traits::StreamTrait;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_time::Instant;

use super::stream::Output;
use super::{SharedFeed, silence};
use crate::host::page;

/// Safari starts sound only while it handles one of these.
const GESTURES: [&str; 3] = ["keydown", "pointerup", "touchend"];
/// Short, so that a sound which starts before there is a device is not moved on by much more than its age.
const MILLISECONDS: i32 = 100;

/// The speakers play for as long as the page lives.
pub(crate) struct Speakers;

impl Speakers {
    pub fn start(feed: Feed) -> Self {
        let line = RefCell::new(Line { feed: SharedFeed::new(feed), output: None, skipped: Instant::now() });
        let tend = Closure::<dyn Fn()>::new(move || line.borrow_mut().tend()).into_js_value();
        for gesture in GESTURES {
            let _ = page::window().add_event_listener_with_callback_and_bool(gesture, tend.unchecked_ref(), true);
        }
        let _ =
            page::window().set_interval_with_callback_and_timeout_and_arguments_0(tend.unchecked_ref(), MILLISECONDS);
        Self
    }
}

struct Line {
    feed: SharedFeed,
    /// The outcome of the one try at a device.
    output: Option<Result<Output, ()>>,
    skipped: Instant,
}

impl Line {
    fn tend(&mut self) {
        if let Some(Ok(output)) = &self.output {
            // A browser suspends sound by itself, as for a phone call.
            let _ = output.stream.play();
            return;
        }
        let now = Instant::now();
        self.feed.lock().skip(now - std::mem::replace(&mut self.skipped, now));
        if self.output.is_none() && page::has_gesture(false) {
            let output = Output::open(&cpal::default_host(), self.feed.clone());
            self.output = Some(output.map_err(|cause| self.feed.lock().warn(silence(&cause, "try another browser"))));
        }
    }
}
