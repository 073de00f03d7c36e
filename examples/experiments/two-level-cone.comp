// A two-level cone, as a schedule for --path.
//
//     floret bench bench/bulb --paths lds,two-level-cone.comp --layouts 16x16,32x32
//
// A workgroup first marches one wide cone for each coarse square of its pixels. The cones of the
// blocks go on from there, and the pixels' rays from those. Threads take the work of each level in
// turn, so any layout and any block will do.

const int threads = min(floret_layout.x * floret_layout.y, 128);
layout(local_size_x = threads) in;

const int fine_side = floret_block, coarse_side = 4 * fine_side; // in pixels
const ivec2 fine_count = (floret_layout + fine_side - 1) / fine_side;
const ivec2 coarse_count = (floret_layout + coarse_side - 1) / coarse_side;

shared floret_span coarse_spans[coarse_count.x * coarse_count.y];
shared floret_span fine_spans[fine_count.x * fine_count.y];

// The place of item `index` in a grid whose rows have this many columns, and the reverse.
ivec2 place_of(int index, int columns) { return ivec2(index % columns, index / columns); }
int index_of(ivec2 place, int columns) { return place.y * columns + place.x; }

void main()
{
    int thread = int(gl_LocalInvocationIndex);
    ivec2 corner = floret_first_pixel();

    for (int i = thread; i < coarse_spans.length(); i += threads) {
        ivec2 offset = place_of(i, coarse_count.x) * coarse_side;
        coarse_spans[i] = floret_cone_span(corner + offset, coarse_side);
    }
    floret_barrier();

    for (int i = thread; i < fine_spans.length(); i += threads) {
        ivec2 offset = place_of(i, fine_count.x) * fine_side;
        floret_span outer = coarse_spans[index_of(offset / coarse_side, coarse_count.x)];
        fine_spans[i] = floret_cone_span(corner + offset, fine_side, outer);
    }
    floret_barrier();

    // Pixels go in strips eight wide, so that a subgroup gets a patch and not a line.
    const int strip_width = min(floret_layout.x, 8), strip_pixels = strip_width * floret_layout.y;
    const int strips = (floret_layout.x + strip_width - 1) / strip_width;
    for (int i = thread; i < strips * strip_pixels; i += threads) {
        ivec2 offset = place_of(i % strip_pixels, strip_width);
        offset.x += i / strip_pixels * strip_width;
        if (offset.x < floret_layout.x)
            floret_render_pixel(corner + offset, fine_spans[index_of(offset / fine_side, fine_count.x)]);
    }
}
