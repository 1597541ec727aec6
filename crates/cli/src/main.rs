//! The `backbuffer` command. It uses only what games use, so a file that works here works in a game.

mod check;
mod devices;
mod info;
mod kind;
mod new;
mod pack;
mod portability;
mod render;
mod specimen;
mod spelling;
mod studio;
mod subject;
mod view;
mod walk;

use std::path::PathBuf;
use std::process::ExitCode;

use backbuffer::{DeviceChoice, Result};
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser};

/// Draws, describes, checks and shows a game's maps, sprites, images, models and fonts.
#[derive(Parser)]
#[command(name = "backbuffer", version)]
enum Command {
    /// Write the project of a small game, which runs and has tests
    New(new::Project),
    /// Build a game for players, with its assets inside
    Pack(pack::Order),
    /// Draw a map, world, LDtk level, image, sprite frame, model or font into a PNG file
    Render {
        #[command(flatten)]
        choice: Choice,
        /// The PNG file to write
        #[arg(short, long, value_name = "OUT.png", value_parser = PathBufValueParser::new().try_map(render::png_path))]
        output: PathBuf,
        /// Which frame of a sprite, by its name or its number from 0 [default: the first]
        #[arg(long, value_name = "INDEX_OR_NAME")]
        frame: Option<String>,
        /// A shader to apply: its pixel function to the picture, or both its functions to a model
        #[arg(long, value_name = "FILE.wgsl")]
        shader: Option<PathBuf>,
        /// The shader's time, and how far into a model's animation [default: 0]
        #[arg(long, value_name = "SECONDS", value_parser = render::finite)]
        time: Option<f32>,
        #[command(flatten)]
        shot: render::Shot,
    },
    /// Load a file wholly and describe it
    Info {
        /// A map, world, LDtk project, sprite, image, model, font, sound or shader
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Load every asset under the paths, and list errors and what would break on another system
    Check {
        /// Files and folders
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Exit with status 1 after a warning too
        #[arg(long)]
        strict: bool,
    },
    /// Show a file in a window
    View(Choice),
    /// List the graphics adapters, the displays, and what the CPU device would use
    Devices {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

/// What to draw, and with what.
#[derive(Args)]
struct Choice {
    /// A map, world, LDtk project, sprite, image, model or font
    file: PathBuf,
    /// Which level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// What draws [default: cpu for render, auto for view]
    #[arg(long, env = "BACKBUFFER_DEVICE", ignore_case = true, value_parser = device_names())]
    device: Option<String>,
}

impl Choice {
    fn named_device(&self) -> Option<DeviceChoice> {
        self.device.as_deref().and_then(DeviceChoice::named)
    }
}

fn device_names() -> PossibleValuesParser {
    // An empty variable is how shells and CI systems unset one.
    let unset = clap::builder::PossibleValue::new("").hide(true);
    PossibleValuesParser::new(DeviceChoice::NAMED.iter().map(|named| named.0.into()).chain([unset]))
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::New(project) => new::new(&project)?,
        Command::Pack(order) => return pack::pack(&order),
        Command::Render { choice, output, frame, shader, time, shot } => {
            render::render(&choice, frame.as_deref(), (shader.as_deref(), time), &shot, &output)?
        }
        Command::Info { file, json } => info::info(&file, json)?,
        Command::Check { paths, strict } => return check::check(&paths, check::Purpose::Check { strict }),
        Command::View(choice) => view::view(&choice)?,
        Command::Devices { json } => devices::devices(json)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    run(Command::parse()).unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, is not worth a message.
        if error.downcast_ref::<std::io::Error>().is_none_or(|io| io.kind() != std::io::ErrorKind::BrokenPipe) {
            eprintln!("error: {}", printable(&error.to_string()));
        }
        ExitCode::FAILURE
    })
}

/// Names from a file may hold control characters, which a terminal would obey.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
