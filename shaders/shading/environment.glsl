// An equirectangular HDR image around the scene, and importance sampling of it. Its coordinates
// `uv` run from 0,0 at the top left to 1,1.
#ifndef FL_SHADING_ENVIRONMENT_GLSL
#define FL_SHADING_ENVIRONMENT_GLSL

#include "core/common.glsl"
#include "core/interface/environment.glsl"
#include "core/uniforms.glsl"

// passes/resources/environment.glsl defines these three. The first two are filtered, and do not
// include the sky's strength. The irradiance is divided by pi, and its `uv` is that of a normal.
vec3 fl_environment_radiance(vec2 uv);
vec3 fl_environment_irradiance(vec2 uv);
// The probability of choosing this cell of the importance table or an earlier one, row by row.
float fl_environment_cdf(int cell);

bool fl_has_environment()
{
    return FL_HAS_ENVIRONMENT && fl_sky().has_environment != 0;
}

// Returns the rotation from the image's space to world space. Its columns point towards the image's
// middle, towards its right, and up.
mat3 fl_environment_to_world()
{
    fl_sky_uniforms sky = fl_sky();
    return mat3(sky.east, cross(sky.east, sky.up), sky.up);
}

vec2 fl_environment_uv(vec3 direction)
{
    vec3 local = direction * fl_environment_to_world(); // by the transpose, which is the inverse
    float azimuth = atan(local.y, local.x + 1e-20);     // atan(0, 0) is undefined
    float polar_angle = atan(length(local.xy), local.z);
    return vec2(0.5 + azimuth / (2.0 * fl_pi), polar_angle / fl_pi);
}

float fl_environment_cdf_before(int cell)
{
    return cell > 0 ? fl_environment_cdf(cell - 1) : 0.0;
}

// The pdf of fl_sample_environment, per unit of solid angle.
float fl_environment_pdf(vec3 direction)
{
    const ivec2 cells = ivec2(2, 1) * FL_IMPORTANCE_ROWS;
    vec2 uv = fl_environment_uv(direction);
    ivec2 at = clamp(ivec2(uv * vec2(cells)), ivec2(0), cells - 1);
    int cell = at.y * cells.x + at.x;
    float probability = fl_environment_cdf(cell) - fl_environment_cdf_before(cell);
    // A unit of the image's area covers 2 pi^2 sin(theta) of solid angle, and none at the poles.
    float sine = max(sin(fl_pi * uv.y), 1e-6);
    return probability * FL_IMPORTANCE_CELLS / (2.0 * fl_pi * fl_pi * sine);
}

// Returns a direction, chosen with a pdf that is roughly in proportion to the image's brightness.
vec3 fl_sample_environment(vec2 u)
{
    // Invert the CDF by binary search.
    int cell = 0;
    [[unroll]] for (int stride = FL_IMPORTANCE_CELLS / 2; stride > 0; stride /= 2)
        if (fl_environment_cdf(cell + stride - 1) <= u.x) cell += stride;
    // What is left of u.x is still uniform, and places the point across the cell.
    float before = fl_environment_cdf_before(cell);
    float across = (u.x - before) / max(fl_environment_cdf(cell) - before, 1e-30);
    // From the cell to the azimuth and the polar angle, and to a direction.
    const int columns = 2 * FL_IMPORTANCE_ROWS;
    vec2 in_cells = vec2(cell % columns, cell / columns) + vec2(across, u.y);
    vec2 angles = in_cells * (fl_pi / FL_IMPORTANCE_ROWS) - vec2(fl_pi, 0.0);
    return fl_environment_to_world() *
           vec3(sin(angles.y) * vec2(cos(angles.x), sin(angles.x)), cos(angles.y));
}

#endif
