//! The loading screen, which names the next stage.

use backbuffer::prelude::*;

use crate::options::Options;
use crate::sounds::music_file;
use crate::style::{AQUA, GOLD, INK, MAUVE, PEACH, WHITE, bar, caption, headline};
use crate::words::Words;
use crate::{Chapter, Conduit, Mission, Stage};

/// It stays long enough to be read, however fast the files arrive, unless a player presses something.
const READING_SECONDS: f32 = 2.5;

/// Shows a stage's name and a hint while its files load.
#[derive(Clone)]
pub struct Briefing {
    mission: Mission,
    words: &'static Words,
    loading: Loading,
    reading: Timer,
    runner: Animator,
}

impl Briefing {
    /// Leaves any scene for the stage that `mission` is at.
    pub(crate) fn begin(ctx: &mut Context, mission: Mission) -> Result {
        let tunes = [mission.chapter.name(), "boss"].map(music_file);
        let loading = tunes.into_iter().fold(Loading::new(), Loading::with::<Music>);
        let loading = match mission.chapter {
            Chapter::Conduit => Conduit::TEXTURES.into_iter().fold(loading, Loading::with::<Image>),
            chapter => loading.with::<Map>(chapter.map_file()),
        };
        let runner = Animator::playing(&ctx.load("sprites.json")?, "scout-0-run", ctx.time)?;
        let (words, reading) = (Options::of(ctx).words(), Timer::after(READING_SECONDS, ctx.time));
        ctx.audio.music().fade_out(0.5);
        ctx.scenes.transition(Transition::blocks(0.5).color(INK)).replace_all(Self {
            mission,
            words,
            loading,
            reading,
            runner,
        });
        Ok(())
    }
}

impl Scene for Briefing {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.runner.update(ctx.time);
        if ctx.input.first_press().is_some() {
            self.reading = Timer::default();
        }
        if !self.loading.update(ctx)? || self.reading.is_running(ctx.time) {
            return Ok(());
        }
        let (mission, doors) = (self.mission.clone(), Transition::doors(0.5).color(INK));
        match mission.chapter {
            Chapter::Conduit => Conduit::new(ctx, mission).map(|scene| ctx.scenes.transition(doors).replace(scene)),
            _ => Stage::new(ctx, mission).map(|scene| ctx.scenes.transition(doors).replace(scene)),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let number = self.mission.chapter as usize;
        let (name, hint) = self.words.briefings[number];
        caption(canvas, &format!("{} {}", self.words.stage, number + 1), 34.0, PEACH);
        headline(canvas, name, 56.0, GOLD);
        let spaced = Font::BUILT_IN.with_spacing(0.0, 5.0);
        canvas.text(hint, rect(30.0, 80.0, 260.0, 40.0)).font(&spaced).wrap(260.0).align(Align::Center).color(WHITE);

        let (track, share) =
            (rect(90.0, 148.0, 140.0, 3.0), self.loading.progress().min(self.reading.progress(canvas.moment())));
        bar(canvas, track, share, AQUA);
        canvas.sprite(&self.runner, vec2(track.x + track.w * share, track.y - 1.0)).anchor(vec2(0.5, 1.0));
        caption(canvas, self.words.loading, 164.0, MAUVE);
    }

    fn background(&self) -> Color {
        INK
    }
}
