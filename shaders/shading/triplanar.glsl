// Textures and bump for a surface that has no coordinates of its own. The image is projected along
// each axis of the formula's space, and the three are blended by how squarely they meet the
// surface.
#ifndef FL_SHADING_TRIPLANAR_GLSL
#define FL_SHADING_TRIPLANAR_GLSL

#include "core/texture.glsl"
#include "sdf/noise.glsl"

// A place on the surface, in the formula's space but measured in tiles.
struct fl_texture_place {
    vec3 point;
    vec3 normal;
    float footprint; // about half a pixel's width there
};

// Returns the image's colour, from 0 to 1 and with no decoding of sRGB. Its transparent parts count
// as white, and so leave the albedo as it is.
vec3 fl_triplanar(ivec4 image, fl_texture_place place)
{
    // The fourth power of the normal keeps the zones narrow in which two projections mix.
    vec3 weights = place.normal * place.normal;
    weights *= weights;
    weights /= weights.x + weights.y + weights.z;
    // A tile is as wide as one unit, and keeps its proportions. On a wall it stands upright along
    // z.
    vec2 per_tile = vec2(1.0, float(image.y) / float(image.z));
    float level = log2(max(place.footprint * float(image.y), 1.0));
    vec3 p = place.point, sum = vec3(0.0);
    [[dont_unroll]] for (int axis = 0; axis < 3; axis++) {
        vec2 uv = axis == 0 ? p.yz : axis == 1 ? p.xz : p.xy;
        if (weights[axis] <= 1e-3) continue; // too faint to be worth the texels
        vec4 texel = fl_trilinear(image, uv * per_tile, level);
        sum += weights[axis] * mix(vec3(1.0), texel.rgb, texel.a);
    }
    return sum;
}

// Returns the height of the bumps, from 0 to 1. Without an image it is noise, with a few hills in
// each tile.
float fl_bump_height(ivec4 image, fl_texture_place place)
{
    const float hills = 4.0;
    if (fl_is_image(image)) return fl_luminance(fl_triplanar(image, place));
    return 0.5 + 0.5 * fl_fbm(hills * place.point);
}

// Tilts the normal against the slope of the heights (Blinn 1978). `bump` scales them, in tiles.
vec3 fl_bumped_normal(ivec4 image, fl_texture_place place, float bump)
{
    vec3 normal = place.normal, centre = place.point;
    vec3 tangent = normalize(cross(normal, abs(normal.x) > 0.5 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    mat3 offsets = mat3(vec3(0.0), tangent, cross(normal, tangent));
    // Differences over less than a pixel or a texel would show noise, and not the slope.
    float reach = max(place.footprint, fl_is_image(image) ? 1.0 / float(image.y) : 1e-3);
    vec3 heights;
    [[dont_unroll]] for (int i = 0; i < 3; i++) {
        place.point = centre + reach * offsets[i];
        heights[i] = fl_bump_height(image, place);
    }
    // Forward differences along the two tangents give the slope.
    return normalize(normal - offsets * (heights - heights.x) * (bump / reach));
}

#endif
