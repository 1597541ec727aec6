//! Text in the built-in font and in a TrueType one. Name any .ttf, .otf or .fnt file to see that instead.

use backbuffer::prelude::*;

const INK: Color = Color::hex(0x10141f);
const DIM: Color = Color::hex(0xa6b5d0);
const GOLD: Color = Color::hex(0xffcc55);
const LANGUAGES: &str = "\
Tiếng Việt: Người chơi đã vượt ải!
ắằẳẵặ ấầẩẫậ ếềểễệ ốồổỗộ ớờởỡợ ứừửữự
ẮẰẲẴẶ ẤẦẨẪẬ ẾỀỂỄỆ ỐỒỔỖỘ ỚỜỞỠỢ ỨỪỬỮỰ
áàảãạ íìỉĩị ýỳỷỹỵ ÁÀẢÃẠ ÍÌỈĨỊ ÝỶỴĐ
абвгґдеёєжзиіїйклмнопрстуфхцчшщъыьэюя
АБВГҐДЕЁЄЖЗИІЇЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ
Ελλάδα, שלום 12 עולם, مَرْحَبًا, あ, 字";
const STORY: &str = "The [#ffcc55]golden key[/] opens the office door. AVOID the [red]waffle-iron[/] in the hall, \
                     and bring back [cyan]three crystals[/].";

struct Page {
    font: Font,
    is_crisp: bool,
    width: f32,
    ticks: usize,
}

impl Scene for Page {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.is_crisp ^= ctx.input.pressed(Key::Space);
        self.width = (self.width + ctx.input.stick().x * 2.0).clamp(40.0, 300.0);
        self.ticks += 1;
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.set_pixel_art(self.is_crisp);
        canvas.clear(Color::hex(0x27324a));
        for (font, x) in [(&Font::BUILT_IN, 10.0), (&self.font, 326.0)] {
            canvas.text("Stage 1", vec2(x, 8.0)).font(font).size(24.0).color(GOLD).outline(2.0, INK);
            canvas.text(&format!("Time {}", self.ticks), vec2(x + 300.0, 16.0)).font(font).align(Align::Right);
            canvas.text(LANGUAGES, vec2(x, 48.0)).font(&font.clone().with_spacing(0.0, 5.0)).shadow(INK);

            let panel = rect(x, 190.0, self.width, 140.0);
            canvas.rect(panel.grown(4.0), INK);
            canvas.text(STORY, panel).font(font).markup().wrap(panel.w).reveal(self.ticks);
        }
        canvas.text("Space: pixel-art mode   Left, Right: width", vec2(320.0, 348.0)).centered().color(DIM);
    }
}

fn main() -> Result {
    Game::new("Text").pixels(640, 360).arg("[FONT]", "A .ttf, .otf or .fnt file").run(|ctx| {
        let font = match ctx.args.get::<String>("FONT")? {
            Some(path) => ctx.load(path)?,
            None => Font::from_bytes(dejavu::sans::regular())?.with_size(12.0),
        };
        Ok(Page { font, is_crisp: false, width: 300.0, ticks: 0 })
    })
}
