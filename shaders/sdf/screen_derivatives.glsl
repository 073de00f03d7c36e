// dFdx, dFdy and fwidth, for a shader that runs as written.
//
// Hardware takes differences within a 2x2 quad of pixels. In compute a thread's neighbours may be
// in another subgroup or workgroup, depending on the layout. So the thread runs the shader for its
// two neighbours first, and keeps what each call of a derivative was given. The pixel's own run
// takes its differences from those, call by call. As in hardware, that is right where the three
// branch alike.
#ifndef FL_SDF_SCREEN_DERIVATIVES_GLSL
#define FL_SDF_SCREEN_DERIVATIVES_GLSL

#extension GL_EXT_null_initializer : require

// The shader runs three times for a pixel, in this order.
const int fl_run_beside = 0;
const int fl_run_above = 1;
const int fl_run_own = 2;
const int fl_max_derivatives = 32; // calls in one run

int fl_derivative_run = fl_run_own;
int fl_derivatives_taken = 0;
vec2 fl_neighbour_offsets = vec2(1.0); // in x and in y: 1 or -1 pixels
#if FL_TAKES_DERIVATIVES
vec4 fl_neighbour_values[2 * fl_max_derivatives] = {};
#else
vec4 fl_neighbour_values[2]; // never used
#endif

// Returns the change of `value` per pixel in x, and in y.
mat2x4 fl_derivatives(vec4 value)
{
    // A distance field has no pixels, and gets a filter width that suits an ordinary picture.
    const mat2x4 unknown = mat2x4(vec4(5e-4), vec4(5e-4));
    if (!FL_TAKES_DERIVATIVES || FL_RECORDS_CALLS) return unknown;
    int call = fl_derivatives_taken++;
    if (call >= fl_max_derivatives) return unknown;
    if (fl_derivative_run != fl_run_own) {
        fl_neighbour_values[2 * call + fl_derivative_run] = value;
        return unknown;
    }
    return mat2x4((fl_neighbour_values[2 * call + fl_run_beside] - value) * fl_neighbour_offsets.x,
                  (fl_neighbour_values[2 * call + fl_run_above] - value) * fl_neighbour_offsets.y);
}

#endif
