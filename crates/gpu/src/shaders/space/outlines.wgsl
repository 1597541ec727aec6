// Points and lines: each is cut, and then widened on the target to two triangles.

const GUARD = 16383.875;

// How far a point in clip space is inside the near plane and the left and top of the guard band, and the other three.
fn margins(clip: vec4f) -> mat2x3f {
    return mat2x3f(vec3f(clip.w * GUARD + clip.xy, clip.w - clip.z), vec3f(clip.w * GUARD - clip.xy, clip.z));
}

// A margin that is not a number counts as outside.
fn is_inside(clip: vec4f) -> bool {
    let both = margins(clip);
    return all(both[0] >= vec3f(0.0)) && all(both[1] >= vec3f(0.0));
}

fn snapped(pixels: vec2f) -> vec2f {
    return floor(clamp(pixels, vec2f(-GUARD), vec2f(GUARD)) * 256.0 + 0.5) / 256.0;
}

fn pixel_of(clip: vec4f) -> vec2f {
    return snapped(clip.xy / clip.w);
}

// 1 for a clockwise triangle, -1 for a counter-clockwise one, and 0 for one that is seen edge on.
fn winding(a: vec4f, b: vec4f, c: vec4f) -> f32 {
    if is_inside(a) && is_inside(b) && is_inside(c) {
        let products = (pixel_of(b) - pixel_of(a)) * (pixel_of(c) - pixel_of(a)).yx;
        return f32(products.x > products.y) - f32(products.x < products.y);
    }
    return sign(dot(a.xyw, cross(b.xyw - a.xyw, c.xyw - a.xyw)));
}

// The share of a line that is cut from its start. It is more than 1 if none is left.
fn cut_share(start: vec4f, end: vec4f) -> f32 {
    let own = margins(start);
    let other = margins(end);
    let shares = max(shares_outside(own[0], other[0]), shares_outside(own[1], other[1]));
    return max(shares.x, max(shares.y, shares.z));
}

fn shares_outside(own: vec3f, other: vec3f) -> vec3f {
    return select(select(vec3f(2.0), own / (own - other), other >= vec3f(0.0)), vec3f(0.0), own >= vec3f(0.0));
}

// Measuring from the nearer end keeps a short part of a long line precise.
fn point_between(start: vec4f, end: vec4f, share: f32) -> vec4f {
    return select(start + (end - start) * share, end + (start - end) * (1.0 - share), share > 0.5);
}

@vertex
fn outline_corner(instance: Instance, @builtin(vertex_index) index: u32) -> Corner {
    // The six go round the quad as its corners 0, 1, 2, and 0, 2, 3.
    let is_second = ((0x16u >> (index % 6u)) & 1u) != 0u;
    let side = select(-finish.diffuse.w, finish.diffuse.w, ((0x34u >> (index % 6u)) & 1u) != 0u);
    let numbers = corners_of(index / 6u);
    let a = clip_position(instance, moved(instance, fetched(numbers.x)).position);
    var corner = shaded(instance, fetched(select(numbers.x, numbers.y, is_second)));
    var clip = a;
    var offset = vec2f(select(-finish.diffuse.w, finish.diffuse.w, is_second), side);
    var is_shown = is_inside(a);
    if !IS_POINT {
        let b = clip_position(instance, moved(instance, fetched(numbers.y)).position);
        let cuts = vec2f(cut_share(a, b), cut_share(b, a));
        is_shown = cuts.x + cuts.y < 1.0;
        if instance.normal_z.w != 0.0 {
            let c = clip_position(instance, moved(instance, fetched(numbers.z)).position);
            is_shown = is_shown && winding(a, b, c) == instance.normal_z.w;
        }
        let start = point_between(a, b, cuts.x);
        let end = point_between(b, a, cuts.y);
        let run = abs(pixel_of(end) - pixel_of(start));
        clip = select(start, end, is_second);
        offset = select(vec2f(0.0, side), vec2f(side, 0.0), run.y > run.x);
        let cut = select(cuts.x, cuts.y, is_second);
        if cut > 0.0 {
            let other = shaded(instance, fetched(select(numbers.y, numbers.x, is_second)));
            corner.spot = mix(corner.spot, other.spot, cut);
            corner.color = mix(corner.color, other.color, cut);
            corner.second = mix(corner.second, other.second, cut);
            corner.third = mix(corner.third, other.third, cut);
            corner.fourth = mix(corner.fourth, other.fourth, cut);
        }
    }
    let position = on_piece(vec4f(snapped(pixel_of(clip) + offset) * clip.w, clamp(clip.z, 0.0, clip.w), clip.w));
    corner.position = select(vec4f(2.0, 2.0, 2.0, 1.0), position, is_shown);
    return corner;
}
