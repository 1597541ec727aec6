//! `backbuffer render`.

use std::path::{Path, PathBuf};

use backbuffer::Machine;
use backbuffer::draw::DrawList;
use backbuffer::prelude::*;

use crate::subject::{Subject, assets_here, fault};
use crate::{Choice, studio};

/// How to picture a model.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "For a model")]
pub struct Shot {
    /// The size of the picture in pixels [default: 800x600]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<UVec2>,
    /// Which animation, by its name or its number from 0 [default: none, or with --time the first]
    #[arg(long, value_name = "INDEX_OR_NAME")]
    animation: Option<String>,
    /// How far to the right of its front the camera is [default: 29]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = finite)]
    yaw: Option<f32>,
    /// How far above it the camera is [default: 20]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = finite)]
    pitch: Option<f32>,
}

fn size(text: &str) -> Result<UVec2, String> {
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    let (width, height) = sides.ok_or("write it as in 640x480")?;
    Image::check_size(width, height).map(|()| uvec2(width, height)).map_err(|cause| cause.to_string())
}

pub fn finite(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number: &f32| number.is_finite()).ok_or("write a number, as in 1.5")
}

impl Shot {
    /// A name comes first, since an animation may be named `1`.
    fn pose(&self, model: &Model, path: &Path, time: Option<f32>) -> Result<Pose> {
        let (mut pose, names) = (studio::pose(model), || model.animations().map(|named| named.0));
        let Some(asked) = self.animation.as_deref().or(time.map(|_| names().next().unwrap_or_default())) else {
            return Ok(pose);
        };
        if names().len() == 0 {
            return Err(fault(path, "the model has no animations", "leave out --animation and --time"));
        }
        let name = names().find(|&name| name == asked).or_else(|| names().nth(asked.parse().ok()?)).unwrap_or(asked);
        pose.play_once(name, Moment::default().time).map_err(|it| Error::new(format!("{}: {it}", path.display())))?;
        pose.seek(time.unwrap_or(0.0));
        Ok(pose)
    }

    /// The frame fits the model at rest too, so that it stays put from one time to the next where it can.
    fn draw(&self, canvas: &mut Canvas, pose: &Pose, shader: Option<&Shader>) {
        let bounds = pose.model().bounds().union(pose.bounds());
        canvas.in_3d(&studio::orbit(bounds, canvas.size(), self.yaw, self.pitch), |space| {
            studio::light(space);
            let draw = |space: &mut Space| drop(space.model(pose, Vec3::ZERO));
            match shader {
                Some(shader) => space.shaded(shader, draw),
                None => draw(space),
            }
        });
    }
}

pub fn png_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_png = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    if is_png { Ok(path) } else { Err("the picture is a PNG file: end its name with .png") }
}

pub fn render(
    choice: &Choice,
    frame: Option<&str>,
    (shader, time): (Option<&Path>, Option<f32>),
    shot: &Shot,
    output: &Path,
) -> Result {
    let mut assets = assets_here();
    let (subject, path) = Subject::open_to_draw(&mut assets, choice)?;
    let shader = shader.map(|file| Ok::<_, Error>((file, assets.load::<Shader>(file)?))).transpose()?;
    if let Some((file, _)) =
        shader.as_ref().filter(|it| it.1.compiled().flat.is_none() && !matches!(subject, Subject::Model(_)))
    {
        return Err(fault(
            file,
            "it has only a vertex function, which needs a model",
            "name a model, or add `fn pixel`",
        ));
    }
    if let Some((file, _)) = shader.as_ref().filter(|_| time.is_some_and(|time| time < 0.0)) {
        return Err(fault(file, "a shader's time starts at 0", "give --time a number that is not negative"));
    }
    let shader = shader.map(|loaded| loaded.1);
    let is_output = |input: &PathBuf| output.is_file() && same_file::is_same_file(input, output).unwrap_or(false);
    if assets.files().paths_read().iter().any(is_output) {
        return Err(fault(output, "the picture is made from this file, and would replace it", "give -o another name"));
    }
    let frame = frame.map_or(Ok(0), |frame| frame_number(&subject, &path, frame))?;
    let pose = match &subject {
        Subject::Model(model) => {
            // The time may be for the shader alone.
            Some(shot.pose(model, &path, time.filter(|_| shader.is_none() || model.animations().len() > 0))?)
        }
        _ if *shot == Shot::default() && (time.is_none() || shader.is_some()) => None,
        _ => {
            return Err(fault(
                &path,
                "this is no model",
                "leave out --size, --animation, --yaw and --pitch, and --time unless there is a --shader",
            ));
        }
    };
    let area = shot.size.map_or_else(|| subject.area(frame), |size| irect(0, 0, size.x as i32, size.y as i32));
    let picture = Image::new(area.w as u32, area.h as u32)
        .map_err(|cause| fault(&path, cause, "look at it with `backbuffer view`"))?;
    let mut list = DrawList::new();
    list.record(&picture, Moment::default(), |canvas| {
        // One tick of that length, so that the shader gets exactly this number.
        let moment = Time { tick: 1, dt: time.unwrap_or(0.0) }.moment();
        if let Some(pose) = &pose {
            if shader.is_some() {
                canvas.set_moment(moment);
            }
            return shot.draw(canvas, pose, shader.as_ref());
        }
        canvas.translate(-area.min().as_vec2());
        subject.draw(canvas, frame);
        canvas.set_moment(moment);
        shader.iter().for_each(|shader| canvas.effect(shader));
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
