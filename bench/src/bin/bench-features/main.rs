//! `bench-features`: times each feature at a usual size and at ten times that, beside its nearest tuned neighbour.

mod command;
mod effects;
mod files;
mod frames;
mod images;
mod maps;
mod models;
mod sheets;
mod sounds;
mod spaces;
mod sprites;
mod table;
mod text;

use std::path::PathBuf;
use std::time::Duration;

use backbuffer::Result;
use clap::{Arg, ArgAction, Command, value_parser};
use table::{Plan, Table};

fn main() -> Result {
    let option = |name: &'static str, help: &'static str| Arg::new(name).long(name).help(help);
    let arguments = Command::new("bench-features")
        .about("Times each feature at a usual size and at ten times that, beside its nearest tuned neighbour")
        .arg(Arg::new("words").num_args(0..).help("Times only the cases whose names hold one of these"))
        .arg(
            option("folder", "The assets for `backbuffer check` [default: the examples']")
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(option("usual", "Leaves out the larger size").action(ArgAction::SetTrue))
        .arg(option("alone", "Leaves out the neighbours, as for a profile").action(ArgAction::SetTrue))
        .arg(option("ms", "How long to repeat each case").value_parser(value_parser!(u64)).default_value("200"))
        .get_matches();
    let plan = Plan {
        words: arguments.get_many("words").into_iter().flatten().cloned().collect(),
        scales: if arguments.get_flag("usual") { &[1] } else { &[1, 10] },
        has_neighbours: !arguments.get_flag("alone"),
        least_time: Duration::from_millis(arguments.get_one("ms").copied().unwrap_or_default()),
    };
    let folder = arguments.get_one("folder").cloned().unwrap_or_else(files::example_assets);

    let mut table = Table::default();
    let drawn = sprites::add(&mut table);
    maps::add_drawing(&mut table, drawn.tiles);
    text::add_drawing(&mut table);
    effects::add(&mut table, drawn);
    spaces::add(&mut table);
    let loads = images::add(&mut table);
    sheets::add(&mut table, loads);
    let objects = maps::add_loading(&mut table, loads.inflate);
    text::add_loading(&mut table, objects);
    models::add(&mut table, loads.raw);
    sounds::add(&mut table, loads.raw);
    command::add(&mut table, loads.png, folder);
    table.print(&plan)?;
    command::print_window(&plan)
}
