//! The code of `docs/cheat-sheet.md`, for the compiler to check.

#![expect(unused, reason = "it is compiled, and never run")]

use backbuffer::prelude::*;

#[rustfmt::skip]
fn game() -> Result {
    struct Level { hero: Image }

    impl Scene for Level {
        fn update(&mut self, ctx: &mut Context) -> Result { Ok(()) }    // 60 ticks a second, of ctx.time.dt each
        fn draw(&self, canvas: &mut Canvas) {}                          // once a frame
    }

    Game::new("Title").pixels(320, 180).run(|ctx| Ok(Level { hero: ctx.load("hero.png")? }))?;
    Ok(())
}

#[rustfmt::skip]
fn context(ctx: &mut Context, pause: impl Scene, next: impl Scene, mut best: u32) -> Result {
    ctx.scenes.push(pause);                                     // pop(), replace(scene), replace_all(scene)
    ctx.scenes.transition(Transition::fade(0.5)).replace(next); // wipe, doors, blinds, blocks, iris
    let (die, is_lucky) = (ctx.random.int(1..7), ctx.random.chance(0.25));
    best = ctx.saves.load_or_default("best");
    ctx.saves.save("best", &best)?;
    ctx.window.fullscreen = true;
    ctx.quit();
    Ok(())
}

#[rustfmt::skip]
fn input(ctx: &mut Context, camera: Camera) -> Result {
    ctx.input.stick();                      // the arrows, WASD or a gamepad: -1 to 1
    ctx.input.held(Button::B);              // or a Key, a MouseButton, a PadButton, or an action's name
    ctx.input.pressed(Key::Escape);         // in this tick; also released
    ctx.input.take_press(Button::A, 0.1);   // at most this long ago, and only once
    ctx.input.mouse_in(&camera);            // in the world; mouse() is on the screen
    ctx.input.define("dash", (Key::ShiftLeft, PadButton::West));
    ctx.input.player(1).stick();            // after set_players(2)
    Ok(())
}

#[rustfmt::skip]
fn drawing(canvas: &mut Canvas, image: Image, surface: Image, camera: Camera, shader: Shader, at: Vec2) -> Result {
    canvas.camera(&camera);                                             // the world; screen() goes back
    canvas.sprite(&image, at).source(irect(0, 0, 16, 16)).centered().scale(2.0).rotation(0.3);
    canvas.sprite(&image, at).flip_x(true).tint(Color::RED).blend(Blend::Add).depth(1.0).shader(&shader);
    canvas.rect(rect(8.0, 8.0, 40.0, 6.0), Color::hex(0x3080ff));
    canvas.circle(at, 12.0, Color::WHITE).outline(1.0);                 // also line and polygon
    canvas.text("Score", at).color(Color::YELLOW).wrap(100.0).shadow(Color::BLACK);
    canvas.draw_into(&surface, |canvas| canvas.clear(Color::TRANSPARENT));
    Ok(())
}

#[rustfmt::skip]
fn animation(ctx: &mut Context, canvas: &mut Canvas, at: Vec2) -> Result {
    let sheet = Sheet::grid(&ctx.load("hero.png")?, 16, 16)?.clip("run", Clip::new(2..6, 0.1))?;
    let mut anim = Animator::new(&sheet);       // or a sheet from ctx.load("hero.aseprite")
    anim.play("run", ctx.time)?;                // on each tick
    let slide = Tween::new(Vec2::ZERO, ctx.time).to(at, 0.8, Ease::Out(Curve::Bounce));
    canvas.sprite(&anim, &slide);
    let timer = Timer::every(2.0, ctx.time);    // or after
    let is_due = timer.fired(ctx.time);         // on each tick
    let mut sparks = Emitter::squares(2).colors(&[Color::YELLOW, Color::TRANSPARENT]);
    sparks.burst(at, 30, ctx);
    canvas.particles(&sparks);
    Ok(())
}

#[rustfmt::skip]
fn level(ctx: &mut Context, canvas: &mut Canvas, enemy: Rect) -> Result {
    let map: Map = ctx.load("level.tmx")?;      // or "game.ldtk#Level"
    let solids = map.collision().solid("Ground").one_way("plank").sensor("water").build()?;
    let mut hero = Body::new(map.spawn("hero")?, vec2(10.0, 14.0));
    let mut camera = Camera::new().within(map.bounds()).smoothed(0.15);

    hero.velocity.y += 900.0 * ctx.time.dt;
    if hero.grounded_within(0.1) && ctx.input.take_press(Button::A, 0.1) { hero.jump(260.0) }
    hero.slide(&solids, ctx.time);
    let (swims, is_hit) = (hero.is_in("water"), hero.rect().overlaps(enemy));
    camera.follow(&hero, ctx.time);
    canvas.map(&map);
    Ok(())
}

#[rustfmt::skip]
fn sound(ctx: &mut Context) -> Result {
    let (shot, theme): (Sound, Music) = (ctx.load("shot.wav")?, ctx.load("theme.ogg")?);
    ctx.audio.play(&shot).volume(0.5).pan(-1.0).pitch(1.2);
    ctx.audio.play_music(&theme).fade_in(1.0);
    ctx.audio.set_volume(Bus::Music, 0.6);
    Ok(())
}

#[rustfmt::skip]
fn menus(ctx: &mut Context, canvas: &mut Canvas, mut menu: Menu, mut volume: f32) -> Result {
    menu.update(ctx, |ui| {
        ui.slider("Music", &mut volume, 0.0..=1.0);     // label, toggle, choice, text_field, binding
        if ui.button("Back") { ui.ctx.scenes.pop() }
    });
    canvas.menu(&menu);
    Ok(())
}

#[rustfmt::skip]
fn spaces(ctx: &mut Context, canvas: &mut Canvas, image: Image) -> Result {
    let (cube, mut newt) = (Mesh::cube(1.0), Pose::new(&ctx.load("newt.glb")?));
    newt.play("Walk", ctx.time)?;
    canvas.in_3d(&Camera3d::new(vec3(0.0, 2.0, 5.0), Vec3::ZERO), |space| {
        space.light(Light::directional(vec3(-1.0, -2.0, -1.0), Color::WHITE));
        space.mesh(&cube, Transform::at(Vec3::X).turned(Vec3::Y, 0.5).scaled(2.0)).texture(&image);
        space.model(&newt, Vec3::ZERO);
        space.billboard(&image, Vec3::Y, 1.0);
    });
    Ok(())
}

#[rustfmt::skip]
fn tests<Level: Scene>(make_level: fn(&mut Context) -> Result<Level>) -> Result {
    let mut game = Game::new("Test").pixels(320, 180).start(make_level)?;
    game.hold_for(Button::Right, 30)?;          // press, tap, hold, release, click, step, run_until
    let level: &Level = game.scene().unwrap();
    game.assert_frame("tests/pictures/level.png");
    Game::new("Test").monkey(make_level).play()?;
    Ok(())
}
