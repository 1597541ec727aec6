// The operations of `backbuffer_draw::shader::Op` that take more than one of a card's.

// NaN gives `low`.
fn kept(x: f32, low: f32, high: f32) -> f32 {
    return min(select(low, x, x > low), high);
}

// A card's sine is only good near zero.
fn sin_turns(turns: f32) -> f32 {
    let part = turns - round(turns);
    let sine = sin(min(abs(part), 0.5 - abs(part)) * 6.2831855);
    return select(sine, -sine, part < 0.0);
}

fn signed_quotient(a: u32, b: u32) -> u32 {
    let has_none = (b == 0u) | ((a == 0x80000000u) & (b == 0xffffffffu));
    return bitcast<u32>(bitcast<i32>(a) / bitcast<i32>(select(b, 1u, has_none)));
}

fn share_of(byte: u32) -> f32 {
    return f32(i32(byte)) * (1.0 / 255.0);
}

fn byte_of(x: f32, most: f32) -> u32 {
    return u32(i32(kept(kept(x, 0.0, most) * 255.0 + 0.5, 0.0, 255.0)));
}

fn packed_bytes(bytes: vec4u) -> u32 {
    return bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u);
}
