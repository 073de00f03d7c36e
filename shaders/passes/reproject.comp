// Temporal upsampling for a moving live view (Yang, Liu and Salvi 2020 survey the methods). Each
// frame traces a coarse grid of rays, shifted by a new jitter. A pixel of the finer history looks
// up where its point lay one frame ago, and adds the new samples that fell near it. It works on the
// developed picture, so one bright sample cannot outweigh the rest.
#include "core/interface/history.glsl"
#include "core/interface/present.glsl"
#include "core/interface/tile.glsl"
#include "passes/resources/layers.glsl"
#include "passes/resources/uniforms.glsl"

layout(local_size_x = FL_PIXEL_GROUP_SIDE, local_size_y = FL_PIXEL_GROUP_SIDE) in;

// core/workarounds.glsl says why this is an array of one.
layout(push_constant) uniform fl_reprojection_block { fl_reprojection_constants fl_constants_array[1]; };
#define fl_reprojection fl_constants_array[FL_OPAQUE_ZERO]

// A pixel of history is two words: its colour, and then its depth and its samples' weight.
layout(binding = FL_BINDING_OLD_HISTORY) restrict FL_ACCESS_OLD_HISTORY buffer fl_old_buffer {
    uint fl_old_history[];
};
layout(binding = FL_BINDING_HISTORY) restrict FL_ACCESS_HISTORY buffer fl_history_buffer {
    uint fl_history[];
};
layout(binding = FL_BINDING_SHOWN) restrict FL_ACCESS_SHOWN buffer fl_shown_buffer {
    uint fl_shown[];
};

// The most weight that a pixel's history keeps. One frame adds a weight of one on average. More
// history would have less noise, but each reprojection blurs it a little. This limit and the
// spline's sharpness were chosen for the least error in flights through the benchmark's scenes.
const float fl_max_weight = 6.0;
const float fl_max_log2_depth = 56.0; // the sky's; the square of that depth still fits in a float

// A colour has 11 bits of red, 11 of green and 10 of blue.
const uvec3 fl_colour_shifts = uvec3(0, 11, 22), fl_colour_masks = uvec3(2047, 2047, 1023);

uint fl_pack_colour(vec3 colour)
{
    uvec3 bits = uvec3(clamp(colour, 0.0, 1.0) * vec3(fl_colour_masks) + 0.5) << fl_colour_shifts;
    return bits.r | bits.g | bits.b;
}

vec3 fl_unpack_colour(uint bits)
{
    return vec3((uvec3(bits) >> fl_colour_shifts) & fl_colour_masks) / vec3(fl_colour_masks);
}

// Depths are logarithms, so that 16 bits serve a view of any scale.
uint fl_pack_depth_and_weight(float log2_depth, float weight)
{
    return packSnorm2x16(vec2(log2_depth / fl_max_log2_depth, weight / fl_max_weight));
}

// Returns a colour as a term of a weighted sum, with a weight of one in w. Colours are averaged as
// their squares, which are nearly linear in the light.
vec4 fl_squared_colour(vec3 colour)
{
    return vec4(colour * colour, 1.0);
}

// What the new frame's 3x3 samples around a pixel say of it.
struct fl_neighbourhood {
    vec4 near_sum;      // of the samples within the pixel's filter
    vec3 interpolated;  // between the four nearest samples
    vec3 low, high;     // the range of colours that the pixel can plausibly have
    float log2_depth;   // the depth at which the pixel is reprojected
    vec2 log2_depths;   // the least and the greatest depth of the samples
};

// `place` is in the frame's pixels, with the samples at whole numbers.
fl_neighbourhood fl_gather(vec2 place)
{
    fl_neighbourhood around = fl_neighbourhood(vec4(0.0), vec3(0.0), vec3(1.0), vec3(0.0), 0.0,
                                               vec2(fl_max_log2_depth, -fl_max_log2_depth));
    // The radius of the tent filter that a finished picture has, in the history's pixels.
    const float radius = 1.0;
    vec2 per_radius = vec2(fl_reprojection.size) / (vec2(fl_reprojection.frame_size) * radius);
    ivec2 middle = ivec2(round(place));
    vec2 inverse_depth = vec2(0.0); // a weighted sum, and its weights
    const float min_depth_weight = 0.02;
    const float max_depth = exp2(fl_max_log2_depth);
    vec2 depths = vec2(max_depth, 0.0);
    [[unroll]] for (int tap = 0; tap < 9; tap++) {
        ivec2 at = middle + ivec2(tap % 3, tap / 3) - 1;
        ivec2 inside = clamp(at, ivec2(0), fl_reprojection.frame_size - 1);
        int index = inside.y * fl_reprojection.frame_pitch + inside.x;
        vec4 bytes = unpackUnorm4x8(fl_layers[index]);
        vec3 colour = mix(vec3(FL_BEHIND_PICTURE), bytes.rgb, bytes.a);
        // A miss has an infinite depth, so the depth is limited by its bits: see
        // core/workarounds.glsl.
        uint depth_bits =
            min(fl_layers[fl_reprojection.depth_word + index], floatBitsToUint(max_depth));
        float depth = max(uintBitsToFloat(depth_bits), 1.0 / max_depth);

        vec2 offset = abs(vec2(at) - place);
        vec2 tent = max(1.0 - offset * per_radius, 0.0) * per_radius;
        vec2 bilinear = max(1.0 - offset, 0.0);
        around.near_sum += tent.x * tent.y * fl_squared_colour(colour);
        around.interpolated += bilinear.x * bilinear.y * colour;
        around.low = min(around.low, colour);
        around.high = max(around.high, colour);
        // Motion in the picture is linear in the inverse of the depth. At a silhouette the pixel is
        // to move with what is in front, so nearer samples count for more, and all count a little.
        inverse_depth +=
            (bilinear.x * bilinear.y + min_depth_weight) / depth * vec2(1.0 / depth, 1.0);
        depths = vec2(min(depths.x, depth), max(depths.y, depth));
    }
    around.log2_depth = log2(inverse_depth.y / inverse_depth.x);
    around.log2_depths = log2(depths);
    return around;
}

// Returns the old history's colour between its pixels, by a cardinal spline through 4x4 of them.
// Bilinear filtering would blur a little more in each frame.
vec3 fl_old_colour(vec2 place)
{
    ivec2 first = ivec2(floor(place)) - 1, last = fl_reprojection.old_size - 1;
    const float a = 0.6; // a little sharper than Catmull-Rom, which has 0.5
    vec2 t = fract(place), u = 1.0 - t;
    vec2 weights[4] = {-a * t * u * u, u + t * u * (u - t + a * t), t + t * u * (t - u + a * u),
                       -a * t * t * u};
    vec3 sum = vec3(0.0);
    [[unroll]] for (int tap = 0; tap < 16; tap++) {
        ivec2 at = clamp(first + ivec2(tap % 4, tap / 4), ivec2(0), last);
        uint bits = fl_old_history[2 * (at.y * fl_reprojection.old_size.x + at.x)];
        sum += weights[tap % 4].x * weights[tap / 4].y * fl_unpack_colour(bits);
    }
    return sum;
}

// Returns the colour that earlier frames had for a place on the image plane, from -1 to 1, with its
// weight in w. The weight is zero if they did not see the point.
vec4 fl_reproject(vec2 on_plane, fl_neighbourhood around)
{
    vec3 direction = normalize(fl_reprojection.forward + fl_reprojection.right * on_plane.x +
                               fl_reprojection.down * on_plane.y);
    // The vector from the old eye to the point. It is divided by the point's depth, so that the sky
    // needs no case of its own.
    vec3 sight = direction + fl_reprojection.travel * exp2(-around.log2_depth);
    vec2 on_old_plane = sight.xy / (sight.z * fl_reprojection.old_plane);
    bool was_in_view = sight.z > 0.0 && all(lessThan(abs(on_old_plane), vec2(1.0)));
    if (fl_reprojection.has_history == 0 || !was_in_view) return vec4(0.0);

    vec2 place = (0.5 + 0.5 * on_old_plane) * vec2(fl_reprojection.old_size);
    ivec2 pixel = min(ivec2(place), fl_reprojection.old_size - 1);
    vec2 old =
        unpackSnorm2x16(fl_old_history[2 * (pixel.y * fl_reprojection.old_size.x + pixel.x) + 1]) *
        vec2(fl_max_log2_depth, fl_max_weight);
    // Disocclusion: the old pixel showed something that is at none of the depths here.
    const float tolerance = 0.1; // in powers of two
    float depth_now = old.x - log2(length(sight));
    if (depth_now < around.log2_depths.x - tolerance ||
        depth_now > around.log2_depths.y + tolerance)
        return vec4(0.0);

    // Highlights and mirror images do not move with their surface. Clamping to the colours nearby
    // keeps them from trailing. The margin spares detail that fell between this frame's samples.
    vec3 margin = 0.25 * (around.high - around.low);
    return vec4(clamp(fl_old_colour(place - 0.5), around.low - margin, around.high + margin),
                old.y);
}

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, fl_reprojection.size))) return;
    vec2 on_plane = 2.0 * (vec2(pixel) + 0.5) / vec2(fl_reprojection.size) - 1.0;
    vec2 frame_size = vec2(fl_reprojection.frame_size);
    vec2 from_centre = 0.5 * frame_size.y * on_plane * vec2(fl_reprojection.aspect, 1.0);
    fl_neighbourhood around =
        fl_gather(from_centre + 0.5 * frame_size - 0.5 - fl_reprojection.jitter);

    vec4 old = fl_reproject(on_plane, around);
    // Blend the history with the new samples. Where the history has less than half a frame's
    // weight, the interpolated colour makes up the rest. The floor keeps the total weight above
    // zero.
    float filler = max(0.5 - old.w, 1e-3);
    vec4 sum = fl_squared_colour(max(old.rgb, 0.0)) * old.w +
               around.near_sum * fl_reprojection.weight +
               fl_squared_colour(around.interpolated) * filler;
    vec3 colour = sqrt(sum.rgb / sum.w);
    int index = pixel.y * fl_reprojection.size.x + pixel.x;
    fl_history[2 * index] = fl_pack_colour(colour);
    fl_history[2 * index + 1] = fl_pack_depth_and_weight(around.log2_depth, sum.w);
    fl_shown[index] = packUnorm4x8(vec4(colour, 1.0));
}
