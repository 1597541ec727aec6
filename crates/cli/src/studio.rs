//! How the command frames and lights a model.

use backbuffer::prelude::*;

/// The size of a model's picture, unless another is asked for.
pub const SIZE: UVec2 = uvec2(800, 600);

/// A camera at these angles in degrees, or else from the front right and a little above, that just sees all of `bounds`.
pub fn orbit(bounds: Bounds, size: Vec2, yaw: Option<f32>, pitch: Option<f32>) -> Orbit {
    const MARGIN: f32 = 1.08;
    let mut orbit = Orbit::around(bounds);
    orbit.yaw = yaw.map_or(orbit.yaw, |yaw| -yaw.to_radians());
    orbit.pitch = pitch.map_or(orbit.pitch, |pitch| pitch.clamp(-89.9, 89.9).to_radians());
    let camera = orbit.camera();
    let ([right, up, ahead], zoom) = (camera.axes(), camera.projection_matrix(size));
    let needs = |corner: Vec3| {
        let aside = (corner.dot(right).abs() * zoom.x_axis.x).max(corner.dot(up).abs() * zoom.y_axis.y);
        (aside * MARGIN).max(2.0 * camera.near) - corner.dot(ahead)
    };
    if bounds.size() != Vec3::ZERO {
        orbit.distance = bounds.corners().map(|corner| needs(corner - orbit.target)).into_iter().fold(0.0, f32::max);
        orbit.lens.far = orbit.lens.far.max(orbit.distance * 2.0);
    }
    orbit
}

/// Lights that turn with the camera, so that no side is dark.
pub fn light(space: &mut Space) {
    let [right, up, ahead] = space.camera().axes();
    let gray = |level| Color::rgb(level, level, level);
    space.ambient(gray(0.35));
    space.light(Light::directional(ahead + right * 0.55 - up * 0.95, gray(0.7)));
    space.light(Light::directional(ahead * 0.4 - right + up * 0.2, gray(0.2)));
}

/// The pose of `model`, with lines and points that are easy to see.
pub fn pose(model: &Model) -> Pose {
    let mut model = model.clone();
    let parts = model.data().shapes.iter().flat_map(|shape| &shape.parts);
    let thin: Vec<_> = parts.filter(|part| part.mesh.triangles().len() == 0).map(|part| part.material).collect();
    thin.into_iter().for_each(|material| model.materials_mut()[material].width = 2.0);
    Pose::new(&model)
}
