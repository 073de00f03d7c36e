// Which pixel a thread of a workgroup takes. The order decides which pixels share a subgroup, and
// so how alike the lanes branch.
#ifndef FL_PASSES_WORKGROUP_GLSL
#define FL_PASSES_WORKGROUP_GLSL

#include "core/common.glsl"
#include "core/interface/specialisation.glsl"
#include "passes/resources/tile.glsl"

layout(local_size_x_id = FL_ID_THREADS_X, local_size_y_id = FL_ID_THREADS_Y) in;
// The rectangle of pixels that a workgroup covers.
layout(constant_id = FL_ID_LAYOUT_WIDTH) const uint fl_layout_width = 8u;
layout(constant_id = FL_ID_LAYOUT_HEIGHT) const uint fl_layout_height = 8u;
layout(constant_id = FL_ID_ORDER) const int fl_order = FL_ORDER_NATIVE;

// Groups are aligned to the full image, so tiling changes neither their pixels nor their blocks.
ivec2 fl_group_corner(uvec2 group)
{
    return (fl_tile.first_group + ivec2(group)) * ivec2(fl_layout_width, fl_layout_height);
}

// Returns a thread's place in Morton order. A Z curve fills the largest cell with power-of-two
// sides that divides the layout, and the cells then go in rows. The thread's bits go to x and y in
// turn, and once one side of the cell has all its bits, the other takes the rest.
uvec2 fl_morton_place(uint thread)
{
    const uint max_bit = 10u; // for sides of up to 2048 threads
    uvec2 sides = uvec2(fl_layout_width, fl_layout_height);
    uvec2 cell = sides & (~sides + 1u); // the lowest set bit of each
    uvec2 place = uvec2(0u);
    [[unroll]] for (uint bit = 0u; bit <= max_bit; bit++) {
        [[unroll]] for (int axis = 0; axis < 2; axis++) {
            if ((1u << bit) >= cell[axis]) continue;
            place[axis] |= (thread & 1u) << bit;
            thread >>= 1;
        }
    }
    uint columns = sides.x / cell.x;
    return place + cell * uvec2(thread % columns, thread / columns);
}

// The pixel of thread number `thread` in a one-dimensional workgroup, which is the dispatch's
// workgroup number `group`.
ivec2 fl_pixel_of(uvec2 group, uint thread)
{
    uvec2 place = uvec2(thread % fl_layout_width, thread / fl_layout_width);
    if (fl_order == FL_ORDER_COLUMNS)
        place = uvec2(thread / fl_layout_height, thread % fl_layout_height);
    if (fl_order == FL_ORDER_MORTON) place = fl_morton_place(thread);
    return fl_group_corner(group) + ivec2(place);
}

ivec2 fl_thread_pixel()
{
    if (fl_order != FL_ORDER_NATIVE) return fl_pixel_of(gl_WorkGroupID.xy, gl_LocalInvocationID.x);
    return fl_group_corner(gl_WorkGroupID.xy) + ivec2(gl_LocalInvocationID.xy);
}

#endif
