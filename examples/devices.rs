//! Shows what frames cost, and switches device, vsync and fullscreen. The ring is a surface that outlives each device.

use backbuffer::prelude::*;

const SIZE: Vec2 = vec2(640.0, 360.0);
const KEYS: &str = "1 auto   2 gpu   3 cpu   4 reference   L lose the device   Up, Down: sprites\n\
                    V vsync   P present mode   F fullscreen   E exclusive   D display";
const CHOICES: [(Key, DeviceChoice); 4] = [
    (Key::Digit1, DeviceChoice::Auto),
    (Key::Digit2, DeviceChoice::Gpu),
    (Key::Digit3, DeviceChoice::Cpu),
    (Key::Digit4, DeviceChoice::Reference),
];
const MODES: [Option<PresentMode>; 5] = [
    None,
    Some(PresentMode::Fifo),
    Some(PresentMode::FifoRelaxed),
    Some(PresentMode::Mailbox),
    Some(PresentMode::Immediate),
];

struct Devices {
    hero: Image,
    ring: Image,
    places: Vec<Vec2>,
    report: String,
}

/// The item after `current`, round and round.
fn after<T: Copy + PartialEq>(current: T, all: &[T]) -> T {
    all[all.iter().position(|&item| item == current).map_or(0, |index| (index + 1) % all.len())]
}

fn report(ctx: &Context) -> String {
    let (graphics, window, stats) = (&ctx.graphics, &ctx.window, ctx.graphics.stats());
    let mode = graphics.present_mode().map_or("a timer".into(), |mode| format!("{mode:?}"));
    let cover = window.exclusive.map_or("borderless".into(), |mode| format!("exclusive at {mode}"));
    let display = window.display.and_then(|number| graphics.displays().get(number));
    let lines = [
        format!("{} device, {:.0} frames a second, paced by {mode}", ctx.device_name(), ctx.fps()),
        format!("{} sprites, {} draw calls, {} bytes uploaded", stats.sprites, stats.draw_calls, stats.bytes_uploaded),
        format!(
            "update {:.1?}, draw {:.1?}, render {:.1?}, present {:.1?}",
            stats.update_time, stats.draw_time, stats.render_time, stats.present_time
        ),
        format!("vsync {}, fullscreen is {cover} on {}", window.vsync, display.map_or("this display", |it| &it.name)),
        String::new(),
    ];
    let log = graphics.log();
    [&lines, &log[log.len().saturating_sub(4)..]].concat().join("\n")
}

impl Devices {
    fn new(ctx: &mut Context) -> Result<Self> {
        let mut scene = Self {
            hero: ctx.load("hero.png")?,
            ring: Image::new(160, 160)?,
            places: Vec::new(),
            report: String::new(),
        };
        scene.scatter(200, &mut ctx.random);
        Ok(scene)
    }

    fn scatter(&mut self, count: usize, random: &mut Random) {
        let place = || vec2(random.float(0.0..SIZE.x), random.float(0.0..SIZE.y));
        self.places.resize_with(count.clamp(25, 204_800), place);
    }
}

impl Scene for Devices {
    fn event(&mut self, ctx: &mut Context, event: Event) -> Result {
        let (Event::KeyDown(key), Context { window, graphics, random, .. }) = (event, ctx) else { return Ok(()) };
        match key {
            Key::L => graphics.lose_device(),
            Key::Up => self.scatter(self.places.len() * 2, random),
            Key::Down => self.scatter(self.places.len() / 2, random),
            Key::V => (window.vsync, window.present_mode) = (!window.vsync, None),
            Key::P => window.present_mode = after(window.present_mode, &MODES),
            Key::F => window.fullscreen ^= true,
            Key::E => {
                let modes = graphics.displays().get(window.display.unwrap_or(0)).into_iter().flat_map(|it| &it.modes);
                let all: Vec<_> = [None].into_iter().chain(modes.copied().map(Some)).collect();
                window.exclusive = after(window.exclusive, &all);
            }
            Key::D => {
                let all: Vec<_> = [None].into_iter().chain((0..graphics.displays().len()).map(Some)).collect();
                window.display = after(window.display, &all);
            }
            _ => CHOICES.iter().filter(|choice| choice.0 == key).for_each(|choice| graphics.switch_to(choice.1)),
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let angle = ctx.time.tick as f32 * 0.05;
        let tip = 80.0 + vec2(math::cos(angle), math::sin(angle)) * (55.0 + 18.0 * math::sin(angle * 0.13));
        ctx.paint(&self.ring, |canvas| drop(canvas.circle(tip, 2.0, Color::hex(0xffdca3))));
        // Any faster, and the numbers could not be read.
        if ctx.time.tick % 15 == 1 {
            self.report = report(ctx);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        for &place in &self.places {
            canvas.sprite(&self.hero, place).centered();
        }
        canvas.rect(rect(0.0, 0.0, SIZE.x, 136.0), Color::BLACK.with_alpha(0.85));
        canvas.rect(rect(0.0, SIZE.y - 40.0, SIZE.x, 40.0), Color::BLACK.with_alpha(0.85));
        canvas.sprite(&self.ring, vec2(SIZE.x / 2.0, 228.0)).centered();
        canvas.text(self.report.as_str(), vec2(8.0, 8.0));
        canvas.text(KEYS, vec2(8.0, SIZE.y - 33.0)).color(Color::hex(0xa6b5d0));
    }

    fn background(&self) -> Color {
        Color::hex(0x261d45)
    }
}

fn main() -> Result {
    Game::new("Devices").pixels(SIZE.x as u32, SIZE.y as u32).run(Devices::new)
}
