//! Puts each tick on a tape, or takes it from a recording and checks it.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use backbuffer_draw::Digester;
use backbuffer_geom::UVec2;

use super::Runner;
use crate::replay::{Check, Divergence, Entry, Header, Reader, Record, Tape, changed_assets};
use crate::{Error, Event, Keep, Recording, Result, Saves, Settings, TickInput};

pub(super) struct History {
    pub tape: Option<Tape>,
    /// The ticks that are still to be played again.
    pub future: Option<Reader>,
    pub so_far: SoFar,
}

/// What the ticks so far leave for the next.
#[derive(Clone, Copy, Default)]
pub(super) struct SoFar {
    /// The hash of all the draw lists that were hashed.
    chain: u128,
    /// The latest tick whose hash was as recorded.
    agreed: Option<u64>,
    /// The window's size and fullscreen as the game last saw them. The real window may differ.
    window: (Option<UVec2>, bool),
}

impl SoFar {
    pub fn at_start(settings: &Settings) -> Self {
        Self { window: (settings.window.size, settings.window.fullscreen), ..Self::default() }
    }
}

impl History {
    /// Also makes `settings` those of the recording, if there is one to play.
    pub fn new(settings: &mut Settings) -> Result<Self> {
        let mut header = Header {
            digest_version: Digester::VERSION,
            title: settings.window.title.clone(),
            seed: settings.seed,
            tick_rate: settings.tick_rate,
            size: settings.size,
            pixel_art: settings.pixel_art,
            args: settings.args.to_text(),
        };
        if let Some(recording) = &mut settings.replay {
            header = fitting(recording, &header)?;
            if header.digest_version != Digester::VERSION {
                recording.is_checked = false;
                let cause = "its hashes are from another version of Backbuffer, and are not checked";
                settings.files.warn(recording.fault(cause, "record it again"));
            }
            (settings.seed, settings.saves) = (header.seed, Saves::in_memory());
            settings.args = header.args.iter().map(|(name, value)| (name.clone(), value.into())).collect();
        }
        let future = settings.replay.as_ref().map(Recording::reader).transpose()?;
        if let Some(reader) = future.as_ref().filter(|reader| !reader.has_tick()) {
            return Err(reader.of.fault("the recording ends before the game began", "record it again").into());
        }
        let tape = (settings.keep > Keep::Nothing).then(|| Tape::new(&header, settings.record_to.as_deref()));
        Ok(Self { tape: tape.transpose()?, future, so_far: SoFar::at_start(settings) })
    }
}

/// The recording's header, unless it is of a game that runs differently. A title may change.
fn fitting(recording: &Recording, ours: &Header) -> Result<Header> {
    let describe = |it: &Header| {
        let art = if it.pixel_art { "pixel art" } else { "smooth art" };
        format!("{}x{} {art} at {} ticks a second", it.size.x, it.size.y, it.tick_rate)
    };
    let (theirs, was, is) = (&recording.header, describe(&recording.header), describe(ours));
    if was != is {
        let cause = format!("the recording is of {:.80?}, which was {was}, and this game is {is}", theirs.title);
        return Err(recording.fault(cause, "play it in the game that made it").into());
    }
    Ok(theirs.clone())
}

impl Runner {
    /// The run so far. It has hashes if [`Settings::keep`] asked for them.
    pub fn recording(&self) -> Result<Recording> {
        let tape = self.history.tape.as_ref().ok_or_else(|| Error::new("this game keeps no recording"))?;
        Recording::from_bytes(tape.bytes())
    }

    /// Whether the next tick comes from a recording. After its last, queued input counts again.
    pub fn is_replaying(&self) -> bool {
        self.history.future.as_ref().is_some_and(Reader::has_tick)
    }

    /// Runs the rest of the recording. If the game does not go as it did then, the error is a [`Divergence`].
    pub fn play_to_end(&mut self) -> Result {
        while self.is_replaying() && !self.is_over() {
            self.step(1)?;
        }
        Ok(())
    }

    /// Runs `simulate` as one tick, on `input` or else on the recording's.
    pub(super) fn recorded(
        &mut self,
        input: &TickInput,
        simulate: impl FnOnce(&mut Self, &TickInput) -> Result,
    ) -> Result {
        let replayed = if self.is_replaying() { self.history.future.as_mut().and_then(Reader::next) } else { None };
        let (is_live, real_window) = (replayed.is_none(), self.window_state());
        let mut record = replayed.unwrap_or_else(|| Ok(self.live_record(input)))?;
        self.enter(&record, is_live);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            if is_live { simulate(self, input) } else { simulate(self, &record.input()) }?;
            Ok(self.hash(if is_live { self.check_due() } else { record.check }))
        }));
        let (answers, answers_fitted) = self.ctx.outside.close();
        self.history.so_far.window = self.window_state();
        let check = outcome.as_ref().ok().and_then(|outcome: &Result<_>| outcome.as_ref().ok().copied());
        if is_live {
            self.complete(&mut record, answers, check);
        } else if self.settings.real_time {
            (self.ctx.window.size, self.ctx.window.fullscreen) = real_window;
        }
        if let Some(tape) = &mut self.history.tape {
            tape.push(&record);
        }
        if check.is_none() || self.ticks.is_multiple_of(self.settings.tick_rate.into()) {
            self.flush_recording();
        }
        let outcome = outcome.unwrap_or_else(|panic| {
            self.abandon();
            resume_unwind(panic)
        });
        outcome.and_then(|check| {
            if is_live || record.is_outdated() { Ok(()) } else { self.verify(check, record.check, answers_fitted) }
        })
    }

    /// Runs `unload` as the game's end, whose questions a recording also keeps.
    pub(super) fn recorded_end(&mut self, unload: impl FnOnce(&mut Self) -> Result) -> Result {
        // A replay that stops early has no answers, and must not save. A rewound game that has caught up is live.
        let future = self.history.future.take().filter(|it| it.has_tick() || self.settings.replay.is_some());
        let replayed = future.map(|mut it| it.next().and_then(Result::ok).filter(Record::is_end).unwrap_or_default());
        match &replayed {
            Some(record) => self.ctx.outside.repeat(record),
            None => self.ctx.outside.note(),
        }
        let unloaded = unload(self);
        let entries = [vec![Entry::End], self.ctx.outside.close().0].concat();
        if let (Some(tape), None) = (&mut self.history.tape, replayed) {
            tape.push(&Record { entries, check: Check::None });
            self.flush_recording();
        }
        unloaded
    }

    /// After a panic a scene's state is in doubt, and must not be saved.
    pub(crate) fn abandon(&mut self) {
        self.is_finished = true;
    }

    pub(crate) fn ignore_hashes(&mut self) {
        self.history.future.iter_mut().for_each(|reader| reader.of.is_checked = false);
    }

    /// Takes the hashes out of the tape and its file, and out of `timeline` if there is one, which is given back.
    ///
    /// The run then replays with the files as they are now, and is checked from this tick on.
    pub(crate) fn outdate(&mut self, timeline: Option<&Recording>) -> Result<Recording> {
        let whole = timeline.map_or_else(|| self.recording(), |timeline| Ok(timeline.clone()))?;
        let (whole, offset) = whole.outdated(self.ticks)?;
        (self.history.so_far.chain, self.history.so_far.agreed) = (0, None);
        self.ctx.checker.iter_mut().for_each(|checker| checker.files_noted = 0);
        if let (Some(tape), Some((bytes, reader))) = (&mut self.history.tape, whole.reader_at(offset, self.ticks + 1)) {
            tape.rewind(bytes, bytes.len());
            tape.flush().unwrap_or_else(|error| self.ctx.assets.warn(error));
            tape.rewind(bytes, offset);
            if timeline.is_some() && self.history.future.is_some() {
                self.history.future = Some(reader);
            }
        }
        Ok(whole)
    }

    /// Forgets the ticks after this one. The player takes over, with nothing held.
    pub(crate) fn go_live(&mut self) {
        if self.history.future.take().is_some() {
            let waiting = std::mem::take(&mut self.waiting.events);
            self.waiting.events = [self.ctx.input.releases(), vec![Event::Focus(true)], waiting].concat();
            self.ctx.checker.iter_mut().for_each(|checker| checker.files_noted = 0);
        }
    }

    /// A game that is being rewound leaves its file whole.
    pub(super) fn flush_recording(&mut self) {
        if let (Some(tape), None) = (&mut self.history.tape, &self.history.future)
            && let Err(error) = tape.flush()
        {
            self.ctx.assets.warn(error);
        }
    }

    fn window_state(&self) -> (Option<UVec2>, bool) {
        (self.ctx.window.size, self.ctx.window.fullscreen)
    }

    fn live_record(&mut self, input: &TickInput) -> Record {
        self.history.future = None;
        let (mut record, window @ (size, fullscreen)) = (Record::of(input), self.window_state());
        record.entries.extend((window != self.history.so_far.window).then_some(Entry::Window(size, fullscreen)));
        record.entries.extend((self.clock.fps() != self.ctx.fps).then_some(Entry::Fps(self.clock.fps())));
        record
    }

    /// Shows the game the surroundings that `record` describes.
    fn enter(&mut self, record: &Record, is_live: bool) {
        for entry in &record.entries {
            match *entry {
                Entry::Window(size, fullscreen) => self.history.so_far.window = (size, fullscreen),
                Entry::Fps(fps) => self.ctx.fps = fps,
                _ => {}
            }
        }
        (self.ctx.window.size, self.ctx.window.fullscreen) = self.history.so_far.window;
        if is_live { self.ctx.outside.note() } else { self.ctx.outside.repeat(record) }
    }

    fn check_due(&self) -> Check {
        match self.settings.keep {
            Keep::SomeHashes | Keep::AllHashes if self.ticks.is_multiple_of(self.settings.tick_rate.into()) => {
                Check::Full(0)
            }
            Keep::AllHashes => Check::Short(0),
            _ => Check::None,
        }
    }

    /// This tick's check of the same kind as `kind`.
    fn hash(&mut self, kind: Check) -> Check {
        if kind != Check::None {
            self.history.so_far.chain = self.digest(self.history.so_far.chain);
        }
        kind.of(self.history.so_far.chain)
    }

    pub(super) fn digest(&mut self, before: u128) -> u128 {
        self.ctx.digest(&self.frame, before, |canvas| self.stack.draw(canvas, 1.0))
    }

    /// Adds what a live tick turned out to need. One that failed has no `check`.
    fn complete(&mut self, record: &mut Record, answers: Vec<Entry>, check: Option<Check>) {
        // Every key types, and few ticks listen.
        if check.is_some() && self.ctx.input.caret().is_none() {
            record.entries.retain(|entry| !matches!(entry, Entry::Typed(_)));
        }
        record.entries.extend(answers);
        if let Some(checker) = &mut self.ctx.checker {
            record.entries.extend(checker.new_assets(self.ctx.assets.files()));
        }
        record.check = check.unwrap_or_default();
    }

    fn verify(&mut self, check: Check, recorded: Check, answers_fitted: bool) -> Result {
        let ended_early = (self.ctx.quitting || self.stack.is_over()) && self.is_replaying();
        let Some(reader) = self.history.future.as_mut().filter(|reader| reader.of.is_checked) else { return Ok(()) };
        // The last tick of a crash was cut short, and asked less than it does once the fault is mended.
        let was_cut_short = recorded == Check::None && !reader.has_tick();
        if check == recorded && (answers_fitted || was_cut_short) && !ended_early {
            self.history.so_far.agreed =
                if check == Check::None { self.history.so_far.agreed } else { Some(self.ticks) };
            return Ok(());
        }
        // Every later hash would differ too.
        reader.of.is_checked = false;
        let changed_assets = changed_assets(&reader.of, self.ctx.assets.files());
        Err(Divergence { tick: self.ticks, agreed: self.history.so_far.agreed, changed_assets }.into())
    }
}
