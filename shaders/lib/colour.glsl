// The surface's own colour.

// The gradient runs there and back, so that it has no seam however far the trap goes.
vec3 fl_albedo(float trap)
{
    float along = trap * fl_frame.gradient_scale + fl_frame.gradient_offset;
    float folded = 1.0 - abs(2.0 * fract(0.5 * along) - 1.0);
    float place = folded >= 0.0 ? folded * float(fl_frame.gradient_last) : 0.0; // not NaN
    int below = int(place), above = min(below + 1, fl_frame.gradient_last);
    return mix(fl_frame.gradient[below].rgb, fl_frame.gradient[above].rgb, fract(place));
}
