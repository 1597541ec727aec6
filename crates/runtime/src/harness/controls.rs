//! Presses what a test names.

use backbuffer_geom::Vec2;

use crate::{Control, Event, MouseButton, Pad, Result, Runner, Source};

impl Runner {
    /// Queues a key, a mouse or pad button, a [`Button`](crate::Button) or a named action going down.
    ///
    /// An action is pressed by what the first player has bound to it.
    ///
    /// # Panics
    ///
    /// If the action is not defined, or has nothing bound to it.
    #[track_caller]
    pub fn hold(&mut self, control: impl Into<Control>) {
        let sources = self.sources_of(control.into());
        let source = sources.iter().find(|&&source| !self.ctx.input.is_typing_with(source)).unwrap_or(&sources[0]);
        self.send(event(*source, self.first_pad(), true));
    }

    /// Queues it coming up. An action is let go on all that holds it.
    #[track_caller]
    pub fn release(&mut self, control: impl Into<Control>) {
        let pad = self.first_pad();
        for source in self.sources_of(control.into()) {
            // Centring a stick that never moved would plug its pad in.
            if self.ctx.input.held(source) || self.queued().contains(&event(source, pad, true)) {
                self.send(event(source, pad, false));
            }
        }
    }

    /// Queues both, for the next tick.
    #[track_caller]
    pub fn tap(&mut self, control: impl Into<Control>) {
        let control = control.into();
        self.hold(control);
        self.release(control);
    }

    /// Holds it, runs this many ticks, and queues its release.
    #[track_caller]
    pub fn hold_for(&mut self, control: impl Into<Control>, ticks: u64) -> Result {
        // What the ticks rebind must still come up.
        let control = control.into();
        let sources = self.sources_of(control);
        self.hold(control);
        self.step(ticks)?;
        sources.into_iter().for_each(|source| self.release(source));
        Ok(())
    }

    /// The same for one tick.
    #[track_caller]
    pub fn press(&mut self, control: impl Into<Control>) -> Result {
        self.hold_for(control, 1)
    }

    /// Queues a move of the pointer to `at`, in the game's own pixels.
    pub fn move_mouse(&mut self, at: Vec2) {
        self.send(Event::MouseMove(at));
    }

    /// Moves the pointer to `at`, and runs two ticks: one with the left button down, and one in which it comes up.
    pub fn click(&mut self, at: Vec2) -> Result {
        self.move_mouse(at);
        self.press(MouseButton::Left)?;
        self.step(1)
    }

    #[track_caller]
    fn sources_of(&self, control: Control) -> Vec<Source> {
        let action = match control {
            Control::Source(source) => return vec![source],
            Control::Action(action) => action,
        };
        let Some((_, sources)) = self.ctx.input.bound(0).find(|bound| bound.0 == action) else {
            let known: Vec<_> = self.ctx.input.bound(0).map(|bound| bound.0.0).collect();
            panic!("no action is named {:?}\n  help: step until the game defines it, or use one of {known:?}", action.0)
        };
        assert!(!sources.is_empty(), "the first player has nothing bound to {:?}", action.0);
        sources.to_vec()
    }

    fn first_pad(&self) -> Pad {
        let input = &self.ctx.input;
        input.pads().find(|&pad| input.player_of(pad) == Some(0)).unwrap_or(Pad(0))
    }
}

/// The event of `source` going down or coming up. `pad` counts only if it is on one.
pub(super) fn event(source: Source, pad: Pad, is_down: bool) -> Event {
    match (source, is_down) {
        (Source::Key(key), true) => Event::KeyDown(key),
        (Source::Key(key), false) => Event::KeyUp(key),
        (Source::Mouse(button), true) => Event::MouseDown(button),
        (Source::Mouse(button), false) => Event::MouseUp(button),
        (Source::Pad(button), true) => Event::PadDown(pad, button),
        (Source::Pad(button), false) => Event::PadUp(pad, button),
        (Source::Plus(axis), true) => Event::PadAxis(pad, axis, 1.0),
        (Source::Minus(axis), true) => Event::PadAxis(pad, axis, -1.0),
        (Source::Plus(axis) | Source::Minus(axis), false) => Event::PadAxis(pad, axis, 0.0),
    }
}
