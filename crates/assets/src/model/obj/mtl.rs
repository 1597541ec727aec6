//! MTL files: the materials of an OBJ.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use backbuffer_draw::{Color, Filter, Material, Mipmaps, Shading};

use super::exporter::Exporter;
use super::statements::{self, Statement};
use super::textures::{Map, Textures};
use crate::images::to_gamma;
use crate::model::sources::Sources;
use crate::{Error, Result};

/// What the statements after one `newmtl` say.
#[derive(Default)]
struct Entry {
    exporter: Exporter,
    diffuse: Option<Color>,
    specular: Option<Color>,
    emissive: Option<Color>,
    shininess: Option<f32>,
    /// `d` and `Tr`.
    opacity: Option<f32>,
    clearness: Option<f32>,
    illumination: Option<f32>,
    colors: Option<Map>,
    mask: Option<Map>,
    has_glow_map: bool,
}

/// The materials with these names. One that is not found is plain white, with a warning.
pub(super) fn materials(
    obj: &Path,
    libraries: &[String],
    names: Vec<String>,
    sources: &mut Sources,
) -> Result<Vec<(String, Material)>> {
    let (mut entries, mut textures) = (Vec::new(), Textures::default());
    let (files, found_all) = find_libraries(obj, libraries, sources);
    for file in &files {
        let text = statements::text_of(&sources.files.read(file)?).into_owned();
        let exporter = Exporter::of(&text);
        statements::for_each(file, &text, |statement| take(statement, exporter, &mut entries))?;
    }
    // Backwards, so that the first of several with one name stays.
    let exact: HashMap<_, _> = entries.iter().rev().map(|(name, entry)| (name.as_str(), entry)).collect();
    let folded: HashMap<_, _> = entries.iter().rev().map(|(name, entry)| (name.to_lowercase(), entry)).collect();
    let mut materials = Vec::new();
    for name in names {
        let entry = exact.get(&*name).or_else(|| folded.get(&name.to_lowercase()));
        // Blender writes the last two for a face with no material.
        if entry.is_none() && found_all && !files.is_empty() && !["", "(null)", "None"].contains(&&*name) {
            let cause = format!("no MTL file has the material \"{name:.100}\", so it is plain white");
            sources.files.warn(Error::new(obj, cause, "add it, or correct the name after usemtl"));
        }
        materials.push((name, entry.map_or(Ok(Material::DEFAULT), |entry| entry.material(&mut textures, sources))?));
    }
    Ok(materials)
}

/// The true paths of those that are there, and whether that is all of them.
fn find_libraries(obj: &Path, lines: &[String], sources: &Sources) -> (Vec<PathBuf>, bool) {
    let (mut files, mut found_all, mut seen) = (Vec::new(), true, HashSet::new());
    for line in lines.iter().filter(|line| !line.is_empty() && seen.insert(*line)) {
        // The format parts names by spaces, but exporters write a name with spaces as it is.
        let mut names = vec![String::new()];
        for word in line.split_inclusive([' ', '\t']).take_while(|word| word.trim() != "#") {
            let last = names.len() - 1;
            names[last] += word;
            if word.trim().trim_end_matches('"').to_ascii_lowercase().ends_with(".mtl") {
                names.push(String::new());
            }
        }
        for name in names.iter().map(|name| name.trim().trim_matches('"')).filter(|name| !name.is_empty()) {
            let error = match sources.find(obj, name) {
                Ok(file) => {
                    files.push(file);
                    continue;
                }
                Err(error) => error,
            };
            // People rename the two files together.
            let twin = sources.files.locate(&obj.with_extension("mtl")).ok();
            let outcome =
                twin.as_ref().map_or("its materials are plain white".into(), |it| format!("{} is used", it.display()));
            sources.files.warn(Error::new(
                obj,
                format_args!("\"{name:.200}\" is not there, so {outcome}"),
                error.mend(),
            ));
            found_all &= twin.is_some();
            files.extend(twin);
        }
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.clone()));
    (files, found_all)
}

fn take(statement: &Statement, exporter: Exporter, entries: &mut Vec<(String, Entry)>) -> Result<()> {
    if statement.keyword == "newmtl" {
        entries.push((statement.rest.into(), Entry { exporter, ..Entry::default() }));
    }
    let Some((_, entry)) = entries.last_mut() else { return Ok(()) };
    // A word before the numbers, as in `d -halo 0.5` or `Kd xyz 1 1 1`, changes little.
    let (first, others) = statements::first_word(statement.rest);
    let values =
        Statement { rest: if matches!(first, "-halo" | "xyz") { others } else { statement.rest }, ..*statement };
    let number = || values.numbers(1).map(|([number], _)| Some(number).filter(|it| it.is_finite()));
    let color = || match first {
        "spectral" => Ok(None),
        _ => values
            .numbers(1)
            .map(|([r, g, b], count)| Some(if count < 3 { Color::rgb(r, r, r) } else { Color::rgb(r, g, b) })),
    };
    match statement.keyword {
        "kd" => entry.diffuse = color()?,
        "ks" => entry.specular = color()?,
        "ke" => entry.emissive = color()?,
        "ns" => entry.shininess = number()?,
        "d" => entry.opacity = number()?,
        "tr" => entry.clearness = number()?,
        "illum" => entry.illumination = number()?,
        "map_kd" => entry.colors = Map::of(statement),
        "map_d" => entry.mask = Map::of(statement),
        "map_ke" => entry.has_glow_map = true,
        _ => {}
    }
    Ok(())
}

impl Entry {
    /// `Ka` is left out: exporters write all black or all white there, and mean the diffuse colour.
    fn material(&self, textures: &mut Textures, sources: &mut Sources) -> Result<Material> {
        let shown = |it: Color| {
            if self.exporter.is_linear() { Color::rgb(to_gamma(it.r), to_gamma(it.g), to_gamma(it.b)) } else { it }
        };
        // Some exporters mean opacity by `Tr`, and none means a material that cannot be seen.
        let opacity = self.opacity.or(self.clearness.filter(|&it| it < 1.0).map(|it| 1.0 - it)).unwrap_or(1.0);
        let shininess = self.shininess.unwrap_or(Material::DEFAULT.shininess);
        let is_matt = shininess < 1.0 || self.illumination.is_some_and(|model| model < 2.0);
        let specular = self.specular.filter(|_| !is_matt).unwrap_or(Color::BLACK);
        let mut material = Material {
            diffuse: Color::WHITE.with_alpha(opacity.clamp(0.0, 1.0)),
            specular,
            shininess,
            emissive: self.emissive.filter(|_| !self.has_glow_map).map_or(Color::BLACK, shown),
            shading: match self.illumination {
                Some(0.0) => Shading::Unlit,
                _ if specular == Color::BLACK => Shading::PerVertex,
                _ => Shading::PerPixel,
            },
            ..Material::DEFAULT
        };
        let mask = self.mask.as_ref().or(self.colors.as_ref().filter(|_| self.exporter.shows_alpha()));
        textures.dress(&mut material, self.colors.as_ref(), mask, sources)?;
        // Maya writes black beside a texture. Any other colour stands in for a picture that is missing.
        let is_replaced = material.texture.is_some() && self.exporter.replaces_color_by_texture();
        let shows = |color: &Color| self.colors.is_none() || (*color != Color::BLACK && !is_replaced);
        material.diffuse = self.diffuse.filter(shows).map_or(Color::WHITE, shown).with_alpha(material.diffuse.a);
        if self.exporter.is_pixelated() {
            (material.sampling.filter, material.sampling.mipmaps) = (Filter::Nearest, Mipmaps::None);
        }
        Ok(material)
    }
}
