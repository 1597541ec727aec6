//! The files of each kind of new game. `tests/new.rs` compiles the programs, and runs their tests in this package.

use clap::ValueEnum;

pub const HIDDEN: [(&str, &str); 2] = [
    (".gitignore", "/target\n/dist\n*.actual.png\n*.diff.png\n*.tiled-session\n"),
    (".gitattributes", "*.replay binary\n"),
];

#[derive(Clone, Copy, ValueEnum)]
pub enum Template {
    /// A Tiled level with slopes, coins and spikes, a title screen and music
    Platformer,
    /// A garden seen from above, with enemies that give chase
    Topdown,
    /// Jumping between lit islands
    #[value(name = "3d")]
    ThreeD,
    /// A window and one scene
    Empty,
}

/// A template's program, and its other files with their paths, which are the same here and in the project.
macro_rules! embed {
    ($template:literal $(, $asset:literal)*) => {(
        include_str!(concat!("../../templates/", $template, ".rs")),
        vec![
            embed!(@file "tests/pictures/", $template, ".png"),
            embed!(@file "assets/icon.png"),
            $(embed!(@file "assets/", $asset)),*
        ],
    )};
    (@file $($part:literal),+) => {
        (concat!($($part),+), &include_bytes!(concat!("../../", $($part),+))[..])
    };
}

impl Template {
    /// All files but the manifest, for a game called `name`.
    pub fn files(self, name: &str) -> Vec<(&'static str, Vec<u8>)> {
        #[rustfmt::skip]
        let (program, files) = match self {
            Self::Platformer => embed!(
                "platformer", "meadow.tmx", "meadow.png", "hills.png", "clouds.png", "fox.png", "coin.png", "flag.png",
                "theme.wav", "jump.wav", "coin.wav", "hurt.wav"
            ),
            Self::Topdown => embed!(
                "topdown", "garden.tmx", "garden.png", "tree.png", "fox.png", "beetle.png", "coin.png", "coin.wav",
                "hurt.wav"
            ),
            Self::ThreeD => embed!("3d", "fox.png", "jump.wav", "coin.wav"),
            Self::Empty => embed!("empty"),
        };
        let titled = |line: &str| match line.starts_with("const TITLE") {
            true => format!("const TITLE: &str = {name:?};\n"),
            false => format!("{line}\n"),
        };
        let readme = format!("# {}\n\n{}", name.replace('_', "\\_"), include_str!("../../templates/readme.md"));
        let texts = [("src/main.rs", program.lines().map(titled).collect()), ("README.md", readme)];
        let fixed = files.into_iter().chain(HIDDEN.map(|(path, text)| (path, text.as_bytes())));
        fixed.map(|(path, bytes)| (path, bytes.into())).chain(texts.map(|(path, text)| (path, text.into()))).collect()
    }
}
