//! All that the game says, in each language. A missing line does not compile.

mod english;
mod russian;
mod vietnamese;

pub const LANGUAGES: [&Words; 3] = [&english::WORDS, &vietnamese::WORDS, &russian::WORDS];

pub struct Words {
    /// The language's name for itself.
    pub tongue: &'static str,

    pub one_player: &'static str,
    pub two_players: &'static str,
    pub high_scores: &'static str,
    pub options: &'static str,
    pub quit: &'static str,
    pub back: &'static str,
    pub demo: &'static str,
    pub press_anything: &'static str,

    pub language: &'static str,
    pub difficulty: &'static str,
    pub difficulties: [&'static str; 3],
    pub music: &'static str,
    pub effects: &'static str,
    pub fullscreen: &'static str,
    pub whole_pixels: &'static str,
    pub vsync: &'static str,
    pub shakes: &'static str,

    pub controls: &'static str,
    pub player: &'static str,
    /// Up, down, left and right.
    pub directions: [&'static str; 4],
    pub jump: &'static str,
    pub fire: &'static str,
    pub steady: &'static str,
    pub press: &'static str,
    pub reset: &'static str,

    pub stage: &'static str,
    /// Each stage's name, and a hint for it.
    pub briefings: [(&'static str, &'static str); 4],
    pub loading: &'static str,
    pub weapons: [&'static str; 4],
    pub repaired: &'static str,
    pub warning: &'static str,
    pub cleared: &'static str,
    pub bonus: &'static str,

    pub paused: &'static str,
    pub resume: &'static str,
    pub give_up: &'static str,
    pub game_over: &'static str,
    pub carry_on: &'static str,
    pub cost_of_carrying_on: &'static str,
    pub score: &'static str,
    pub epilogue: &'static str,
    pub the_end: &'static str,
    pub new_record: &'static str,
    pub name: &'static str,
    pub no_name: &'static str,
    pub spelling_on_a_pad: &'static str,
    pub done: &'static str,
}
