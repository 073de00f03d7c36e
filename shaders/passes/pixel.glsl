// A pixel's job: trace a sample, add it to the sum, and pass the mean on. Every tracing pass
// includes this, and adds only a way to give the jobs to threads.
#ifndef FL_PASSES_PIXEL_GLSL
#define FL_PASSES_PIXEL_GLSL

#include "core/counting.glsl"
#include "film/contribution.glsl"
#include "passes/accumulate.glsl"
#include "passes/diagnostics.glsl"
#include "passes/loop_limit.glsl"
#include "passes/needs_samples.glsl"
#include "passes/pixel_counts.glsl"
#include "passes/resources/attachment.glsl"
#include "passes/resources/environment.glsl"
#include "passes/resources/tile.glsl"
#include "passes/resources/uniforms.glsl"
#include "passes/shared_shadows.glsl"
#include "passes/store_layers.glsl"
#include "shading/camera_sample.glsl"

#if FL_AS_WRITTEN
#include "shading/as_written.glsl"
#endif
#if FL_STORES_RADIANCE
#include "passes/resources/radiance.glsl"
#endif
#if FL_DEVELOPS
#include "passes/develop_pixel.glsl"
#endif

// Stores a pixel's mean in the linear image, or develops it at once if no other pass would read
// that image. A frame of one sample then writes four bytes per pixel, and reads none.
void fl_store_means(ivec2 pixel, fl_pixel_sums sums)
{
    vec4 mean = sums.radiance / fl_samples_taken();
#if FL_STORES_RADIANCE
    if (fl_may_store(floatBitsToUint(mean.r + mean.g + mean.b))) {
        if (FL_FRAGMENT && !FL_DEVELOPS)
            fl_write_attachment(mean);
        else
            fl_radiance[fl_band_index(pixel)] = mean;
    }
#endif
#if FL_DEVELOPS
    fl_develop_pixel(pixel, mean);
#endif
    fl_store_layer(FL_LAYER_SAMPLES, pixel, fl_samples_taken());
    if (FL_SUMS_GUIDES) {
        fl_store_layer(FL_LAYER_ALBEDO, pixel, sums.albedo / fl_samples_taken());
        fl_store_layer(FL_LAYER_MEAN_NORMAL, pixel, sums.normal / fl_samples_taken());
    }
    if (FL_SUMS_EMISSION)
        fl_store_layer(FL_LAYER_EMISSION, pixel, sums.emission / fl_samples_taken());
}

// Writes the layers of depth, normal, position and object. They come from sample 0, which goes
// through the pixel's centre, so the host asks for them only in the dispatch that starts with it.
void fl_store_geometry(ivec2 pixel, int sample_index, float depth, vec3 normal, vec3 position,
                       int object)
{
    const uint geometry = (1u << FL_LAYER_DEPTH) | (1u << FL_LAYER_NORMAL) |
                          (1u << FL_LAYER_POSITION) | (1u << FL_LAYER_OBJECT);
    if ((fl_tile.layer_mask & geometry) == 0u || sample_index != fl_tile.first_sample) return;
    if (!fl_is_in_view(pixel)) {
        depth = uintBitsToFloat(fl_infinity_bits);
        normal = position = vec3(0.0);
        object = 0;
    }
    fl_store_layer(FL_LAYER_OBJECT, pixel, float(object));
    fl_store_layer(FL_LAYER_DEPTH, pixel, depth);
    fl_store_layer(FL_LAYER_NORMAL, pixel, normal);
    fl_store_layer(FL_LAYER_POSITION, pixel, position);
}

// Traces one sample within `span`, and returns what it adds to the pixel's sums.
fl_pixel_sums fl_take_sample(ivec2 pixel, int sample_index, vec2 span)
{
    if (FL_COUNTING) fl_is_own_work = fl_is_own_pixel(pixel);
    if (FL_COUNTING) fl_count_subgroup(pixel, sample_index);
#if FL_AS_WRITTEN
    fl_camera_sample traced = fl_as_written_sample(pixel, sample_index);
    fl_store_geometry(pixel, sample_index, uintBitsToFloat(fl_infinity_bits), vec3(0.0), vec3(0.0),
                      0);
#else
    fl_camera_sample traced = fl_trace_camera_sample(pixel, sample_index, span);
#endif
    if (FL_COUNTING) fl_share_out_waste();
    if (FL_COUNTING) fl_count_shared_shadow(pixel, sample_index);
    fl_check_loop_limit();
    return fl_contribution(pixel, traced);
}

// Stores all that this dispatch leaves for a pixel. `sums` are those of all its samples so far.
void fl_finish_pixel(ivec2 pixel, fl_pixel_sums sums)
{
    fl_keep_sums(pixel, sums);
    if (fl_tile.stores_mean != 0u) fl_store_means(pixel, sums);
    if (FL_COUNTING) fl_store_counts(pixel);
}

// The whole job, for a dispatch that takes one sample of each pixel.
void fl_render_pixel(ivec2 pixel, vec2 span)
{
    if (!fl_needs_samples(pixel)) return;
    fl_pixel_sums contribution = fl_take_sample(pixel, fl_tile.first_sample, span);
    fl_finish_pixel(pixel, fl_add_sums(fl_sums_before(pixel, fl_tile.first_sample), contribution));
}

#endif
