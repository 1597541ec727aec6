//! Hands a game to a monkey.

use backbuffer_runtime::{Context, Monkey, Result, Scene};

use super::Game;

impl Game {
    /// A player of random input for the scene that `first` makes: `game.monkey(Title::new).play()`.
    ///
    /// It starts the game many times, each as [`Game::start`] does, with its own copy of [`Game::test_saves`].
    pub fn monkey<'a, S: Scene>(self, mut first: impl FnMut(&mut Context) -> Result<S> + 'a) -> Monkey<'a> {
        let seed = self.seed.unwrap_or(0);
        let start = move |seed| {
            let saves = self.settings.saves.copy_in_memory()?;
            self.clone().seed(seed).test_saves(saves).start(&mut first)
        };
        Monkey::new(start).seed(seed)
    }
}
