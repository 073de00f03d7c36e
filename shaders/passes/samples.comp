// The `lds` kind of anti-aliasing: one thread per sample. A pixel's samples sit in neighbouring
// lanes, where they branch alike, and are summed in shared memory. With FL_FROM_WORKLIST, the
// pixels come from the list that append.comp made: these are the further samples of `adaptive`.
#include "core/interface/worklist.glsl"
#include "passes/pixel.glsl"
#include "trace/bounds.glsl"

layout(local_size_x = FL_SAMPLE_THREADS) in;

// Shared memory holds only those sums that the frame keeps.
#if FL_SUMS_GUIDES
shared fl_pixel_sums fl_contributions[FL_SAMPLE_THREADS];

void fl_publish_sample(uint thread, fl_pixel_sums sums)
{
    fl_contributions[thread] = sums;
}

void fl_collect_sample(uint thread, inout fl_pixel_sums sums)
{
    sums = fl_add_sums(sums, fl_contributions[thread]);
}
#else
shared vec4 fl_contributions[FL_SAMPLE_THREADS];

void fl_publish_sample(uint thread, fl_pixel_sums sums)
{
    fl_contributions[thread] = sums.radiance;
}

void fl_collect_sample(uint thread, inout fl_pixel_sums sums)
{
    sums.radiance += fl_contributions[thread];
}
#endif

// fl_find_pixel gives the workgroup's pixel number `slot`, or returns false if there is none.
#if FL_FROM_WORKLIST
#include "passes/resources/worklist.glsl"

bool fl_find_pixel(uint slot, out ivec2 pixel)
{
    uint group = gl_WorkGroupID.y * FL_WORKLIST_COLUMNS + gl_WorkGroupID.x;
    int entry = int(((group * FL_SAMPLE_THREADS) >> fl_tile.log2_samples) + slot);
    bool is_listed = entry < fl_worklist.count.x;
    pixel = fl_band_pixel(is_listed ? fl_worklist_pixels[entry] : 0);
    return is_listed;
}
#else
bool fl_find_pixel(uint slot, out ivec2 pixel)
{
    // Each doubling of the samples halves one side of the patch: 8x8, 8x4, 4x4, 4x2 or 2x2 pixels.
    ivec2 patch_size = ivec2(8) >> ((fl_tile.log2_samples + ivec2(0, 1)) / 2);
    // A Z curve through it: the slot's even bits are x, and its odd bits are y.
    uvec2 bits = uvec2(slot, slot >> 1);
    uvec2 in_patch = (bits & 1u) | ((bits >> 1) & 2u) | ((bits >> 2) & 4u);
    pixel = (fl_tile.first_group + ivec2(gl_WorkGroupID.xy)) * patch_size + ivec2(in_patch);
    return fl_in_tile(pixel) && fl_needs_samples(pixel);
}
#endif

#if FL_READS_CONE_SPANS
#include "passes/cone_spans.glsl"

vec2 fl_starting_span(ivec2 pixel, int sample_index) { return fl_cone_span(pixel, sample_index); }
#else
vec2 fl_starting_span(ivec2 pixel, int sample_index) { return fl_whole_span(pixel, sample_index); }
#endif

#if FL_COUNTING
shared uint fl_thread_counts[FL_SAMPLE_THREADS][FL_COUNTS];

void fl_publish_counts(uint thread)
{
    fl_thread_counts[thread] = fl_counts;
}

// Adds the counts of the pixel's other samples to this thread's.
void fl_collect_counts(uint thread, uint samples)
{
    for (uint other = 1u; other < samples; other++) {
        [[unroll]] for (int i = 0; i < FL_COUNTS; i++)
            fl_counts[i] += fl_thread_counts[thread + other][i];
    }
}
#else
void fl_publish_counts(uint thread) {}
void fl_collect_counts(uint thread, uint samples) {}
#endif

void main()
{
    if (FL_COUNTING) fl_begin_counting(gl_WorkGroupSize);
    // The low bits of the thread's number choose the sample, and the high bits the pixel.
    uint thread = gl_LocalInvocationID.x, samples = 1u << fl_tile.log2_samples;
    int sample_offset = int(thread & (samples - 1u));
    ivec2 pixel;
    bool has_pixel = fl_find_pixel(thread >> fl_tile.log2_samples, pixel);
    if (has_pixel) {
        int sample_index = fl_tile.first_sample + sample_offset;
        vec2 span = fl_starting_span(pixel, sample_index);
        fl_publish_sample(thread, fl_take_sample(pixel, sample_index, span));
        if (FL_COUNTING) fl_publish_counts(thread);
    }
    barrier();
    if (FL_COUNTING) fl_end_counting();
    if (!has_pixel || sample_offset > 0) return;

    // The pixel's first thread adds the samples one by one, so that the sum is the same however
    // they are cut into dispatches.
    fl_pixel_sums sums = fl_sums_before(pixel, fl_tile.first_sample);
    for (uint i = 0u; i < samples; i++)
        fl_collect_sample(thread + i, sums);
    if (FL_COUNTING) fl_collect_counts(thread, samples);
    fl_finish_pixel(pixel, sums);
}
