// Developing a pixel's mean, and storing it in the picture and in the layers that come with it.
#ifndef FL_PASSES_DEVELOP_PIXEL_GLSL
#define FL_PASSES_DEVELOP_PIXEL_GLSL

#include "film/develop.glsl"
#include "passes/resources/attachment.glsl"
#include "passes/resources/exposure.glsl"
#include "passes/resources/layers.glsl"
#include "passes/resources/tile.glsl"
#include "passes/store_layers.glsl"

void fl_develop_pixel(ivec2 pixel, vec4 mean)
{
    vec4 developed = fl_develop(pixel, mean);
    uint bytes = fl_quantise(pixel, developed);
    if (fl_may_store(bytes)) {
        if (FL_FRAGMENT)
            fl_write_attachment(unpackUnorm4x8(bytes));
        else
            fl_layers[fl_band_index(pixel)] = bytes; // the picture is the buffer's first layer
    }

    // Most frames want only the picture, and this one test spares them the three below.
    if (fl_tile.layer_mask == (1u << FL_LAYER_PICTURE)) return;
    fl_store_layer(FL_LAYER_LINEAR, pixel, mean.rgb);
    fl_store_layer(FL_LAYER_ALPHA, pixel, mean.a);
    fl_store_layer(FL_LAYER_DEVELOPED, pixel, developed);
}

#endif
