//! The programs beside this one: the `backbuffer` command, from its start to its exit, and `bench-window`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use backbuffer::prelude::*;

use crate::files::Folder;
use crate::images::with_painting;
use crate::table::{Id, Job, Lacking, Plan, Table, figure};

fn beside_this_program(name: &str) -> Result<Command> {
    let path = std::env::current_exe()?.with_file_name(format!("{name}{}", std::env::consts::EXE_SUFFIX));
    if path.exists() {
        Ok(Command::new(path))
    } else {
        Err(Lacking(format!("`cargo build --release --bin {name}`")).into())
    }
}

fn running(folder: Folder, arguments: &str, variables: &[(&str, &str)]) -> Result<Job> {
    let mut command = beside_this_program("backbuffer")?;
    command.args(arguments.split(' ')).envs(variables.iter().copied()).stdout(Stdio::null()).stderr(Stdio::null());
    let may_find_faults = arguments.starts_with("check");
    Job::new(move || match command.current_dir(folder.path()).status()? {
        status if status.success() || may_find_faults && status.code() == Some(1) => Ok(()),
        status => Err(Error::new(format!("the command ended with {status}"))),
    })
}

fn copy_all(from: &Path, to: &Path) -> Result {
    std::fs::create_dir(to)?;
    for entry in from.read_dir()? {
        let entry = entry?;
        match entry.file_type()?.is_dir() {
            true => copy_all(&entry.path(), &to.join(entry.file_name()))?,
            false => _ = std::fs::copy(entry.path(), to.join(entry.file_name()))?,
        }
    }
    Ok(())
}

pub fn add(table: &mut Table, png: Id, assets: PathBuf) {
    table.add("command: --version", |_| running(Folder::new()?, "--version", &[])).constant();
    let info = table.add("command: info of a 1024x1024 PNG", |scale| running(with_painting(scale)?, "info a.png", &[]));
    let info = info.beside(png).id();
    let render = |scale| running(with_painting(scale)?, "render a.png -o b.png", &[]);
    table.add("command: render of a 1024x1024 PNG", render).beside(info);
    let render = |scale| running(crate::maps::small_map(scale)?, "render m.tmx -o b.png", &[]);
    table.add("command: render of a map of 1024x1024 pixels", render).beside(info);

    let checking = move |variables: &'static [(&str, &str)]| {
        let assets = assets.clone();
        move |scale| {
            let folder = Folder::new()?;
            (0..scale).try_for_each(|copy| copy_all(&assets, &folder.path().join(format!("{copy}"))))?;
            running(folder, "check .", variables)
        }
    };
    let alone = table.add("command: check of the folder, on one thread", checking(&[("RAYON_NUM_THREADS", "1")])).id();
    table.add("command: check of the folder", checking(&[])).beside(alone);
}

/// Its cases are whole frames, each at two sizes of its own.
pub fn print_window(plan: &Plan) -> Result {
    if !plan.wants("window") {
        return Ok(());
    }
    let has_display =
        !cfg!(target_os = "linux") || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|it| std::env::var_os(it).is_some());
    let command =
        if has_display { beside_this_program("bench-window") } else { Err(Lacking("a display".into()).into()) };
    let output = match command {
        Ok(mut command) => command.stderr(Stdio::inherit()).output()?,
        Err(lack) => {
            println!("\nThe window was not run: {lack}.");
            return Ok(());
        }
    };
    println!("\n| Window | ms |\n| --- | --- |");
    for (name, time) in String::from_utf8_lossy(&output.stdout).lines().filter_map(|line| line.split_once('\t')) {
        println!("| {name} | {} |", figure(time.trim().parse().ok()));
    }
    if output.status.success() { Ok(()) } else { Err(Error::new(format!("bench-window ended with {}", output.status))) }
}
