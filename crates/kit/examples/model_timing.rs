//! Times loading a model, loading its triangles again from OBJ files, and posing it.

use std::fmt::Write;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use backbuffer_assets::Files;
use backbuffer_draw::{Indices, Vertex};
use backbuffer_geom::Time;
use backbuffer_kit::{Model, Pose};
use backbuffer_runtime::{Assets, Error, Result};

/// The milliseconds of the fastest of several runs.
fn best(runs: u32, mut run: impl FnMut() -> Result) -> Result<f64> {
    (0..runs).try_fold(f64::INFINITY, |best, _| {
        let start = Instant::now();
        run().map(|()| best.min(start.elapsed().as_secs_f64() * 1000.0))
    })
}

fn load(path: &Path) -> Result<Model> {
    Assets::new(Files::in_folders(["."])).load(path)
}

fn report_load(label: &str, path: &Path) -> Result {
    let (time, megabytes) = (best(5, || load(path).map(drop))?, path.metadata()?.len() as f64 / 1e6);
    println!("load {label}, {megabytes:.2} MB: {time:.2} ms");
    Ok(())
}

/// Its lists of triangles, with positions alone or with all three indices.
fn as_obj(model: &Model, is_bare: bool) -> Result<String> {
    let (mut text, mut first) = (String::new(), 1);
    for part in model.data().shapes.iter().flat_map(|shape| &shape.parts) {
        let Indices::U32(indices) = part.mesh.indices() else { continue };
        for Vertex { position: at, normal, uv, .. } in part.mesh.vertices() {
            writeln!(text, "v {:.6} {:.6} {:.6}", at.x, at.y, at.z)?;
            if !is_bare {
                writeln!(text, "vt {:.6} {:.6}\nvn {:.4} {:.4} {:.4}", uv.x, uv.y, normal.x, normal.y, normal.z)?;
            }
        }
        for [a, b, c] in indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|it| first + it as usize)) {
            if is_bare {
                writeln!(text, "f {a} {b} {c}")
            } else {
                writeln!(text, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")
            }?;
        }
        first += part.mesh.vertices().len();
    }
    Ok(text)
}

fn main() -> Result {
    let path = std::env::args_os().nth(1).ok_or_else(|| Error::new("name a glTF or GLB file"))?;
    let (model, folder) = (load(path.as_ref())?, tempfile::tempdir()?);
    println!("{model:?}");
    report_load("the file", path.as_ref())?;
    for (label, is_bare) in [("OBJ", false), ("OBJ with no normals", true)] {
        let obj = folder.path().join("m.obj");
        std::fs::write(&obj, as_obj(&model, is_bare)?)?;
        report_load(label, &obj)?;
    }
    let Some((name, _)) = model.animations().next() else { return Ok(()) };
    let (mut pose, mut time) = (Pose::new(&model), Time::start(60));
    for (label, speed) in [("moving", 1.0), ("held", 0.0)] {
        pose.set_speed(speed);
        let each = best(50, || {
            time = time.next();
            pose.play(name, time)?;
            // This bends its meshes and finds their boxes, as drawing does.
            black_box(pose.bounds());
            Ok(())
        })?;
        println!("pose, {label}: {each:.4} ms");
    }
    Ok(())
}
