// Runs a Shadertoy shader for some pixels, and records the calls that may be its march. The host
// finds the distance function, the camera and the colours in that record. core/interface/calls.glsl
// describes the buffer.
#include "core/interface/calls.glsl"
#include "passes/kept_points.glsl"
#include "passes/resources/points.glsl"
#include "passes/resources/probe.glsl"
#include "passes/resources/uniforms.glsl"
#include "sdf/formula.glsl"

layout(local_size_x = FL_PROBE_THREADS) in;

// The buffer's header.
int fl_first_site = int(fl_points[0].x);
int fl_site_count = int(fl_points[0].y);
int fl_max_calls = int(fl_points[0].z);
bool fl_needs_colour = fl_points[0].w != 0.0;
int fl_site_elements = 1 + fl_max_calls * FL_CALL_ELEMENTS;

// The shader's globals are set before main() starts, so spare threads too need a pixel to read.
int fl_pixel_start =
    FL_CALLS_HEADER + int(fl_probe.first + min(gl_GlobalInvocationID.x, fl_probe.count - 1u)) *
                          (FL_CALLS_BEFORE_SITES + fl_site_count * fl_site_elements);
vec4 fl_query = fl_points[fl_pixel_start];
bool fl_is_recording = false;
bool fl_is_finished = false;

// Every loop of the shader tests this. If the colour is not needed, the loops end once a site is
// full, which skips most of the shader's lighting.
bool fl_wants_more_calls()
{
    return !fl_is_finished;
}

// sdf/formula_prologue.glsl declares these two.
vec2 fl_probed_moment()
{
    return fl_query.zw;
}

void fl_record_call(int site, vec4 point_and_order, mat3x4 results)
{
    int slot = site - fl_first_site;
    if (!fl_is_recording || slot < 0 || slot >= fl_site_count) return;
    int start = fl_pixel_start + FL_CALLS_BEFORE_SITES + slot * fl_site_elements;
    int count = int(fl_points[start].x);
    if (count == fl_max_calls) return;
    fl_points[start].x = float(count + 1);
    fl_is_finished = count + 1 == fl_max_calls && !fl_needs_colour;
    int at = start + 1 + count * FL_CALL_ELEMENTS;
    fl_points[at] = point_and_order;
    fl_points[at + 1] = results[0];
    fl_points[at + 2] = results[1];
    fl_points[at + 3] = results[2];
}

void main()
{
    if (gl_GlobalInvocationID.x >= fl_probe.count) return;
    fl_is_recording = true;
    fl_points[fl_pixel_start + 1] = fl_formula_pixel(fl_query.xy);
}
