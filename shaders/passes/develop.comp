// Developing as a pass of its own: after a filter, or in a live view, whose film settings may then
// change without a new ray.
#include "passes/develop_pixel.glsl"
#include "passes/resources/radiance.glsl"
#include "passes/resources/tile.glsl"

layout(local_size_x = FL_PIXEL_GROUP_SIDE, local_size_y = FL_PIXEL_GROUP_SIDE) in;

void main()
{
    ivec2 pixel = fl_tile.first_pixel + ivec2(gl_GlobalInvocationID.xy);
    if (fl_in_tile(pixel)) fl_develop_pixel(pixel, fl_radiance[fl_band_index(pixel)]);
}
