//! Our names in `docs/directx.md`, for the compiler to check.

#![expect(unused, clippy::let_unit_value, reason = "it is compiled, and never run")]

use backbuffer::draw::ImageLock;
use backbuffer::prelude::*;

fn any<T>() -> T {
    unreachable!()
}

fn scene<S: Scene>(game: Game, make_scene: fn(&mut Context) -> Result<S>) {
    let _: fn(&S, &mut Canvas) = Scene::draw;
    let _: fn(&S) -> Color = Scene::background;
    let _: fn(&mut S, &mut Context) -> Result = Scene::update;
    let _: fn(&mut S, &mut Context, Event) -> Result = Scene::event;
    _ = Game::new("Title").run(make_scene);
    _ = game.size(800, 600);
}

#[rustfmt::skip]
fn calls(ctx: &mut Context, canvas: &mut Canvas, space: &mut Space, mut lock: ImageLock) {
    let (image, font, sound, id, color): (Image, Font, Sound, VoiceId, Color) = any();
    let (area, from, to, bounds, position, center, size): (IRect, IRect, IRect, Rect, Vec2, Vec2, Vec2) = any();
    let (point, vertices, camera, ray, material): (Vec3, [Vertex; 3], Camera3d, Ray3d, Material) = any();
    let (mut mesh, mut shader): (Mesh, Shader) = any();
    let (draw, draw_space, draw_children) = (|_: &mut Canvas| {}, |_: &mut Space| {}, |_: &mut Space| {});
    _ = DeviceChoice::Gpu;
    _ = DeviceChoice::Cpu;
    _ = DeviceChoice::Reference;
    _ = canvas.clear(color);
    _ = ctx.window.fullscreen;
    _ = ctx.window.vsync;
    _ = ctx.graphics.adapters();
    _ = ctx.graphics.displays();
    _ = ctx.graphics.lose_device();
    _ = ctx.time.seconds();
    _ = ctx.time.dt;
    _ = ctx.quit();
    _ = Image::new(64, 64);
    _ = ctx.load::<Image>("hero.png");
    _ = ctx.assets.load_keyed("hero.bmp", Color::MAGENTA);
    _ = ctx.assets.image_size("hero.png");
    _ = save_png(&image, "out.png");
    _ = image.lock(area);
    _ = lock.pixels_mut();
    _ = lock.pitch();
    _ = canvas.copy_rect(&image, from, to);
    _ = canvas.rect(bounds, color).blend(Blend::Opaque);
    _ = canvas.draw_into(&image, draw);
    _ = ctx.capture();
    _ = canvas.viewport(bounds);
    _ = canvas.clip(bounds);
    _ = canvas.sprite(&image, position).source(area).pivot(center).tint(color);
    _ = canvas.sprite(&image, position).scale(2.0).rotation(0.5);
    _ = canvas.transform(Affine2::IDENTITY);
    _ = canvas.sprite(&image, position).depth(1.0);
    _ = Blend::Add;
    _ = Transparency::Add;
    _ = Argb(0xff80_4020);
    _ = Color::rgb(0.5, 0.25, 0.125);
    _ = ctx.load::<Font>("a.ttf");
    _ = canvas.text("Score", position).font(&font);
    _ = canvas.line(position, center, color);
    _ = area.intersection(from);
    _ = bounds.overlaps(bounds);
    _ = ctx.input;
    _ = ctx.input.held(Key::Space);
    _ = ctx.input.pressed(Key::Space);
    _ = Key::A;
    _ = Key::from_direct_input(0x1E);
    _ = Key::from_virtual_key(0x25);
    _ = ctx.input.mouse_motion();
    _ = ctx.input.wheel();
    _ = ctx.input.mouse();
    _ = ctx.input.held(PadButton::South);
    _ = ctx.input.value(PadAxis::RightTrigger);
    _ = ctx.input.rumble(1.0, 0.2);
    _ = ctx.input.typed();
    _ = ctx.load::<Sound>("shot.wav");
    _ = ctx.audio.play(&sound).looped();
    _ = ctx.audio.voice(id).volume(0.5).pan(-1.0).pitch(2.0);
    _ = ctx.audio.voice(id).pause();
    _ = ctx.audio.voice(id).stop();
    _ = ctx.audio.set_volume(Bus::Music, 0.5);
    _ = Vertex::at(point).normal(Vec3::Y).uv(0.0, 1.0).color(color);
    _ = Mesh::new(Topology::TriangleList, vertices);
    _ = Mesh::indexed(Topology::TriangleList, vertices, [0, 1, 2]);
    _ = Topology::TriangleStrip;
    _ = mesh.with_topology(Topology::LineStrip);
    _ = Topology::QuadPatches { degree: 3, level: 8 };
    _ = mesh.vertices_mut();
    _ = space.mesh(&mesh, point);
    _ = Mesh::cube(1.0);
    _ = Mesh::sphere(1.0, 16);
    _ = ctx.load::<Model>("newt.glb");
    _ = mesh.with_smooth_normals(1.0);
    _ = Transform::at(point).turned(Vec3::Y, 0.5).scaled(2.0);
    _ = space.within(point, draw_children);
    _ = Camera3d::new(point, Vec3::ZERO).left_handed();
    _ = camera.perspective(1.0).range(0.1, 100.0);
    _ = camera.orthographic(10.0);
    _ = camera.to_screen(point, size);
    _ = camera.ray(position, size);
    _ = mesh.hit(ray);
    _ = canvas.in_3d(&camera, draw_space);
    _ = space.light(Light::point(point, color));
    _ = Light::directional(Vec3::NEG_Y, color);
    _ = Light::spot(point, Vec3::NEG_Y, color);
    _ = space.ambient(color);
    _ = space.mesh(&mesh, point).material(&material);
    _ = Shading::Flat;
    _ = Shading::PerVertex;
    _ = Shading::Unlit;
    _ = material.cull;
    _ = material.wireframe;
    _ = Transparency::Cutout(0.5);
    _ = space.fog(Fog::linear(color, 20.0, 80.0));
    _ = space.mesh(&mesh, point).texture(&image);
    _ = material.sampling;
    _ = space.mesh(&mesh, point).shader(&shader);
    _ = shader.set("amount", 0.5);
}
