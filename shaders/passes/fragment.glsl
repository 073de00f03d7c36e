// A pixel's job in a fragment shader. As in any pixel shader, the colour goes to an attachment: the
// picture's, or the radiance if a later pass develops it. Sums and layers are stored in buffers.
#ifndef FL_PASSES_FRAGMENT_GLSL
#define FL_PASSES_FRAGMENT_GLSL

#include "passes/pixel.glsl"
#include "passes/resources/attachment.glsl"

ivec2 fl_fragment_pixel()
{
    return fl_tile.first_pixel + ivec2(gl_FragCoord.xy);
}

void fl_render_fragment(vec2 span)
{
    ivec2 pixel = fl_fragment_pixel();
    fl_render_pixel(pixel, span);
#if FL_STOPS_AT_NOISE && FL_STORES_RADIANCE
    // A pixel that has stopped sampling passes its earlier mean on.
    if (!fl_needs_samples(pixel)) fl_write_attachment(fl_radiance[fl_band_index(pixel)]);
#endif
    if (FL_COUNTING) fl_end_counting();
    if (!fl_has_written_attachment) discard;
}

#endif
