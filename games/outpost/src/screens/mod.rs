//! The scenes round the stages.

mod attract;
mod briefing;
mod ending;
mod game_over;
mod high_scores;
mod name_entry;
mod options_menu;
mod panel;
mod pause;
mod tableau;
mod title;

pub use attract::Attract;
pub use briefing::Briefing;
pub use ending::Ending;
pub use game_over::GameOver;
pub use high_scores::HighScores;
pub use name_entry::NameEntry;
pub use options_menu::OptionsMenu;
pub use pause::Pause;
pub use title::Title;
