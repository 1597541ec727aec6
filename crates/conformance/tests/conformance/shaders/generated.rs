//! Generated shaders on every device, and beside what a card's own compiler makes of the same text.

use super::grammar::Writer;
use super::*;
use backbuffer_gpu::wgpu;

const SIZE: (u32, u32) = (40, 12);
const TABLE: [[f32; 4]; 4] =
    [[0.1, 0.9, -0.4, 1.0], [0.7, -0.2, 0.3, 0.5], [-1.0, 0.0, 0.8, 0.2], [0.4, 0.6, -0.9, 0.0]];

/// Runs `check` on each shader's number, its text, and draws that show it.
fn for_each_shader(mut check: impl FnMut(u64, &str, &dyn Fn(&mut Canvas))) {
    let texel = |x: u32, y: u32| Color::hex((x * 6) << 16 | (y * 20) << 8 | (x * y * 5 % 256));
    let (mut writer, source) = (Writer::new(1), Image::from_fn(SIZE.0, SIZE.1, texel).unwrap());
    for case in seeds(40) {
        let text = writer.shader();
        // Shown if the case fails.
        println!("case {case}: {}", &text[text.find("fn pixel").unwrap()..]);
        let shader = compiled(&format!("{text}var<uniform> table: array<vec4f, 4>;"));
        let shader = shader.with("table", TABLE.map(glam::Vec4::from)).unwrap();
        check(case, &text, &|canvas| drop(canvas.sprite(&source, Vec2::ZERO).tint(Color::YELLOW).shader(&shader)));
    }
    assert!(writer.has_used_every_form());
}

#[test]
fn generated_shaders_give_one_picture_on_every_device() {
    let mut devices = challengers(&[1, 3]);
    for_each_shader(|case, _, draws| assert_all_match(&mut devices, case, SIZE, Tolerance::Blends(1), draws));
}

/// All devices share one compiler, so only another compiler can tell whether it reads WGSL rightly.
#[test]
fn generated_shaders_mean_what_wgpu_takes_them_to_mean() {
    let computes = |it: &wgpu::Adapter| it.get_info().backend != wgpu::Backend::Gl;
    let Some(adapter) = adapters().into_iter().find(computes) else { return };
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let mut reference = Subject::new(ReferenceDevice);
    for_each_shader(|case, text, draws| {
        let (expected, actual) = (computed(&device, &queue, text), reference.draw(SIZE.0, SIZE.1, draws).to_rgba());
        let wrong = actual.iter().zip(&expected).position(|(a, b)| a.abs_diff(*b) > 1).map(|at| at / 4);
        assert_eq!(wrong.map(|at| (at, &actual[at * 4..][..4], &expected[at * 4..][..4])), None, "case {case}");
    });
}

/// The shader's colours as bytes, from a compute shader that takes its text as it is.
fn computed(device: &wgpu::Device, queue: &wgpu::Queue, text: &str) -> Vec<u8> {
    let ((width, height), table) = (SIZE, TABLE.map(|[x, y, z, w]| format!("vec4f({x}, {y}, {z}, {w})")).join(", "));
    let [red, green, blue, _] = Image::from_fn(1, 1, |_, _| Color::YELLOW).unwrap().to_rgba()[..] else { panic!() };
    let text = text.replace("discard;", "return vec4f();")
        + &format!(
            "struct Globals {{ time: f32, size: vec2f }}
            struct Here {{ pixel: vec2f }}
            var<private> globals = Globals(0.0, vec2f({width}, {height}));
            var<private> here: Here;
            var<private> table = array({table});
            @group(0) @binding(0) var<storage, read_write> colors: array<u32>;
            fn source(uv: vec2f) -> vec4f {{
                let at = vec2i(clamp(uv * globals.size, vec2f(), globals.size - 1.0));
                return vec4f(vec4i(at.x * 6, at.y * 20, at.x * at.y * 5 % 256, 255)) / 255.0;
            }}
            @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {{
                here.pixel = vec2f(id.xy) + 0.5;
                let tint = vec4f({red}, {green}, {blue}, 255) / 255.0;
                colors[id.y * {width} + id.x] = pack4x8unorm(pixel(here.pixel / globals.size, tint));
            }}"
        );
    let source = wgpu::ShaderSource::Wgsl(text.into());
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let size = u64::from(width * height * 4);
    let buffer =
        |usage| device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
    let colors = buffer(wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC);
    let copy = buffer(wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
    let entries = &[wgpu::BindGroupEntry { binding: 0, resource: colors.as_entire_binding() }];
    let layout = &pipeline.get_bind_group_layout(0);
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }), &[]);
    pass.dispatch_workgroups(width, height, 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(&colors, 0, &copy, 0, size);
    queue.submit([encoder.finish()]);
    copy.map_async(wgpu::MapMode::Read, .., |result| result.unwrap());
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    copy.get_mapped_range(..).unwrap().to_vec()
}
