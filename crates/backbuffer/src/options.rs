//! The command line that every game has.

use std::ffi::OsString;
use std::path::PathBuf;

use backbuffer_runtime::Args;
use clap::builder::{OsStringValueParser, PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Command, value_parser};

use crate::DeviceChoice;

/// Where a headless run stops if it is not told, since nobody can close its window.
pub(crate) const HEADLESS_TICKS: u64 = 600;

pub(crate) struct Options {
    pub device: Option<DeviceChoice>,
    pub headless: bool,
    pub ticks: Option<u64>,
    pub screenshot: Option<PathBuf>,
    pub seed: Option<u64>,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub skip: u64,
    #[cfg(feature = "gif")]
    pub capture: Option<PathBuf>,
    pub dev: bool,
    pub licences: bool,
    pub args: Args,
}

/// An argument of the game's own, declared by how it is written.
#[derive(Clone, Debug)]
pub(crate) struct OwnArg {
    pub usage: String,
    pub help: String,
}

impl OwnArg {
    fn to_arg(&self) -> Arg {
        let (name, value) = self.usage.split_once([' ', '=']).map_or((&*self.usage, None), |(n, v)| (n, Some(v)));
        let bare = name.trim_matches(['[', ']', '<', '>']).to_owned();
        let arg = Arg::new(&bare).help(&self.help).value_parser(OsStringValueParser::new());
        match (bare.strip_prefix("--").map(str::to_owned), value) {
            (Some(long), Some(value)) => arg.long(long).value_name(value.to_owned()).allow_negative_numbers(true),
            (Some(long), None) => arg.long(long).action(ArgAction::Set).num_args(0).default_missing_value("true"),
            (None, _) if name.starts_with('[') => arg.allow_negative_numbers(true),
            // A recording holds the game's own arguments.
            (None, _) => arg.required_unless_present(":replay").allow_negative_numbers(true),
        }
    }
}

impl Options {
    /// Reads `line`, which starts with the program's name.
    pub fn parse(title: &str, own: &[OwnArg], line: Vec<OsString>) -> Result<Self, clap::Error> {
        let own: Vec<_> = own.iter().map(OwnArg::to_arg).collect();
        let standard = standard_args();
        let mut command = Command::new("game").about(title.to_owned()).args_override_self(true);
        let taken = |long: &str| long == "help" || standard.iter().any(|arg| arg.get_long() == Some(long));
        if let Some(long) = own.iter().filter_map(Arg::get_long).find(|long| taken(long)) {
            let message = format!("the game declares --{long}, which every game already has: give it another name");
            return Err(command.error(ErrorKind::ArgumentConflict, message));
        }
        let matches = command.args(&own).args(standard).try_get_matches_from(line)?;
        let given =
            |arg: &Arg| Some((arg.get_id().to_string(), matches.get_one::<OsString>(arg.get_id().as_str())?.clone()));
        let device = matches.get_one::<String>(":device");
        Ok(Self {
            device: device.and_then(|name| DeviceChoice::named(name)),
            headless: matches.get_flag(":headless") || matches.contains_id(":capture"),
            ticks: matches.get_one(":ticks").copied(),
            screenshot: matches.get_one(":screenshot").cloned(),
            seed: matches.get_one(":seed").copied(),
            record: matches.get_one(":record").cloned(),
            skip: matches.get_one(":skip").copied().unwrap_or(0),
            replay: matches.get_one(":replay").cloned(),
            #[cfg(feature = "gif")]
            capture: matches.get_one(":capture").cloned(),
            dev: matches.get_flag(":dev"),
            licences: matches.get_flag(":licences"),
            args: own.iter().filter_map(given).collect(),
        })
    }
}

/// The options that a web page's address may give, and whether each is a flag. The others write files.
#[cfg(target_family = "wasm")]
pub(crate) fn options_of_addresses(own: &[OwnArg]) -> impl Iterator<Item = (String, bool)> {
    let own = own
        .iter()
        .map(OwnArg::to_arg)
        .filter_map(|arg| Some((arg.get_long()?.to_owned(), arg.get_value_names().is_none())));
    let flags = ["headless", "dev"].map(|name| (name.to_owned(), true));
    ["device", "ticks", "seed", "replay", "skip"]
        .map(|name| (name.to_owned(), false))
        .into_iter()
        .chain(flags)
        .chain(own)
}

fn standard_args() -> [Arg; 11] {
    // The colon keeps these ids apart from the game's own.
    let option = |long: &'static str| Arg::new(format!(":{long}")).long(long);
    // An empty variable is how shells and CI systems unset one.
    let unset = clap::builder::PossibleValue::new("").hide(true);
    let devices = DeviceChoice::NAMED.iter().map(|named| named.0.into()).chain([unset]);
    [
        option("device")
            .value_name("DEVICE")
            .env("BACKBUFFER_DEVICE")
            .value_parser(PossibleValuesParser::new(devices))
            .ignore_case(true)
            .help("What draws [default: auto, or cpu with --headless]"),
        option("headless")
            .action(ArgAction::SetTrue)
            .help(format!("Run with no window, as fast as possible, for --ticks or else {HEADLESS_TICKS} ticks")),
        option("ticks").value_name("N").value_parser(value_parser!(u64)).help("Stop after N ticks"),
        option("screenshot")
            .value_name("FILE.png")
            .value_parser(PathBufValueParser::new().try_map(screenshot_path))
            .help("Save the last tick's frame, at the game's own resolution"),
        option("seed").value_name("N").value_parser(value_parser!(u64)).help(
            "Seed the random numbers [default: 0 with --headless, --ticks or --screenshot, else new for each run]",
        ),
        option("record")
            .value_name("FILE")
            .value_parser(PathBufValueParser::new())
            .help("Write the run to FILE as it is played"),
        option("replay")
            .value_name("FILE")
            .value_parser(PathBufValueParser::new())
            .conflicts_with_all([":record", ":seed"])
            .help("Play a recorded run again, and fail at the first tick that differs"),
        option("skip")
            .value_name("N")
            .value_parser(value_parser!(u64))
            .requires(":replay")
            .help("Play the first N ticks of the replay at once, and show only the rest"),
        option("capture")
            .value_name("FILE.gif")
            .value_parser(PathBufValueParser::new().try_map(capture_path))
            .requires(":replay")
            .help("Save the replay as an animation, with no window"),
        option("dev")
            .action(ArgAction::SetTrue)
            .help("Turn on the overlay (F12), rewinding and hot reload [default: in debug builds]"),
        option("licences").alias("licenses").action(ArgAction::SetTrue).help("Print a packed game's licence notices"),
    ]
}

fn screenshot_path(path: PathBuf) -> Result<PathBuf, String> {
    output_path(path, "a screenshot", "png")
}

fn capture_path(path: PathBuf) -> Result<PathBuf, String> {
    if cfg!(not(feature = "gif")) {
        return Err("this program was built without GIF: turn on the cargo feature `gif` of backbuffer".into());
    }
    output_path(path, "a capture", "gif")
}

/// Finds the mistakes that would otherwise show only after the whole run.
fn output_path(path: PathBuf, what: &str, format: &str) -> Result<PathBuf, String> {
    if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case(format)) || path.is_dir() {
        return Err(format!("{what} is a {} file: end its name with .{format}", format.to_uppercase()));
    }
    let path = std::path::absolute(path).map_err(|cause| cause.to_string())?;
    match path.parent() {
        Some(folder) if !folder.is_dir() => Err(format!("there is no folder {}: make it first", folder.display())),
        _ => Ok(path),
    }
}
