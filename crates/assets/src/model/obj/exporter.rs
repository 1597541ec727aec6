//! What the programs that write MTL files mean by them, which the format leaves open.

/// The program that the first comments of an MTL file name.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Exporter {
    Blender,
    Blockbench,
    Max,
    MeshLab,
    SketchUp,
    #[default]
    Other,
}

impl Exporter {
    pub fn of(text: &str) -> Self {
        const MARKS: [(&str, Exporter); 5] = [
            ("Blender ", Exporter::Blender),
            ("Made in Blockbench", Exporter::Blockbench),
            ("3ds Max Wavefront", Exporter::Max),
            ("Converted by Meshlab", Exporter::MeshLab),
            ("Exported from SketchUp", Exporter::SketchUp),
        ];
        let lines = text.lines().map(str::trim_ascii).filter(|line| !line.is_empty());
        let mut comments = lines.map_while(|line| line.strip_prefix('#')).map(str::trim_ascii);
        let named = |comment: &str| MARKS.into_iter().find(|(mark, _)| comment.starts_with(mark));
        comments.find_map(named).map_or(Self::Other, |(_, exporter)| exporter)
    }

    /// Whether `Kd` beside `map_Kd` is only what the texture has replaced, or its mean.
    pub fn replaces_color_by_texture(self) -> bool {
        matches!(self, Self::Blender | Self::Max | Self::MeshLab | Self::SketchUp)
    }

    /// Whether its colours are linear light.
    pub fn is_linear(self) -> bool {
        self == Self::Blender
    }

    /// Whether it shows a texture's alpha, and writes no `map_d` for that.
    pub fn shows_alpha(self) -> bool {
        matches!(self, Self::Blockbench | Self::SketchUp)
    }

    /// Whether its textures are pixel art, packed with no gaps.
    pub fn is_pixelated(self) -> bool {
        self == Self::Blockbench
    }
}
