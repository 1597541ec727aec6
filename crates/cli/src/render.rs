//! `backbuffer render`.

use std::path::{Path, PathBuf};

use backbuffer::Machine;
use backbuffer::draw::DrawList;
use backbuffer::prelude::*;

use crate::Choice;
use crate::subject::{Subject, assets_here, fault};

pub fn png_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_png = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    if is_png { Ok(path) } else { Err("the picture is a PNG file: end its name with .png") }
}

pub fn render(choice: &Choice, frame: Option<&str>, output: &Path) -> Result {
    let mut assets = assets_here();
    let (subject, path) = Subject::open_to_draw(&mut assets, choice)?;
    let is_output = |input: &PathBuf| output.is_file() && same_file::is_same_file(input, output).unwrap_or(false);
    if assets.files().paths_read().iter().any(is_output) {
        return Err(fault(output, "the picture is made from this file, and would replace it", "give -o another name"));
    }
    let frame = frame.map_or(Ok(0), |frame| frame_number(&subject, &path, frame))?;
    let area = subject.area(frame);
    let picture = Image::new(area.w as u32, area.h as u32)
        .map_err(|cause| fault(&path, cause, "look at it with `backbuffer view`"))?;
    let mut list = DrawList::new();
    list.record(&picture, Moment::default(), |canvas| {
        canvas.translate(-area.min().as_vec2());
        subject.draw(canvas, frame);
    });
    Ok(save_png(&drawn(choice.named_device().unwrap_or(DeviceChoice::Cpu), &list, &picture)?, output)?)
}

/// What the chosen device itself makes of `picture`, or the CPU device if a graphics card fails at it.
fn drawn(choice: DeviceChoice, list: &DrawList, picture: &Image) -> Result<Image> {
    let mut device = Machine::new()?.device(choice)?;
    device.render_frame(list, picture);
    if let Some(drawn) = device.read_back(picture) {
        return Ok(drawn);
    }
    eprintln!(
        "note: the {} device failed, so the CPU takes over: {}",
        device.name(),
        device.failure().unwrap_or_default()
    );
    drop(device);
    Machine::new()?.device(DeviceChoice::Cpu)?.render(list);
    Ok(picture.clone())
}

/// A name comes first, since a frame may be named `1`.
fn frame_number(subject: &Subject, path: &Path, frame: &str) -> Result<usize> {
    let Subject::Sprite(sheet) = subject else {
        let no_frames = || fault(path, "only a sprite has frames to choose from", "leave out --frame");
        return if frame == "0" { Ok(0) } else { Err(no_frames()) };
    };
    let count = sheet.frames().len();
    match (sheet.frame_number(frame), frame.parse()) {
        (Ok(number), _) => Ok(number),
        (_, Ok(number)) if number < count => Ok(number),
        (Err(error), Err(_)) if sheet.frame_names().next().is_some() => {
            Err(Error::new(format!("{}: {error}", path.display())))
        }
        _ => Err(fault(path, format_args!("there is no frame {frame}"), &format!("give 0 to {}", count - 1))),
    }
}
