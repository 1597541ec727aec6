//! A screen of text in macroquad. Arguments and workload: README.md.

#[path = "../../text-workload.rs"]
mod text;
#[path = "../../sprites-workload.rs"]
mod workload;

use macroquad::prelude::*;
use workload::{HEIGHT, Stopwatch, WIDTH, arg};

fn conf() -> macroquad::conf::Conf {
    let mut conf = macroquad::conf::Conf::default();
    conf.miniquad_conf.window_width = WIDTH as i32;
    conf.miniquad_conf.window_height = HEIGHT as i32;
    conf.miniquad_conf.platform.swap_interval = Some(0);
    conf.draw_call_vertex_capacity = 4 * arg("batch", 16_000) + 4;
    conf.draw_call_index_capacity = 6 * arg("batch", 16_000) + 6;
    conf
}

#[macroquad::main(conf)]
async fn main() {
    let font = load_ttf_font_from_bytes(dejavu::sans::regular()).expect("the font is whole");
    let (frames, mut stopwatch) = (text::frames(), Stopwatch::from_args());
    for lines in &frames {
        clear_background(BLACK);
        for (number, line) in lines.iter().enumerate() {
            let [x, y] = text::corner(number);
            let params = TextParams { font: Some(&font), font_size: text::SIZE, ..Default::default() };
            draw_text_ex(line, x, y + 11.0, params);
        }
        if stopwatch.tick(lines.iter().map(String::len).sum()) {
            break;
        }
        next_frame().await;
    }
    if let Ok(path) = std::env::var("SHOT") {
        get_screen_data().export_png(&path);
    }
}
