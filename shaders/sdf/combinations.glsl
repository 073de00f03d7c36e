// Smooth combinations of two distances, for formulas. Each gives a bound, even from exact
// distances: its gradient is never longer than theirs, and is shorter in the seam.
#ifndef FL_SDF_COMBINATIONS_GLSL
#define FL_SDF_COMBINATIONS_GLSL

// A union whose seam is filled in over about `width`. It is never above min(a, b).
float floret_smooth_union(float a, float b, float width)
{
    float overlap = max(width - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / max(4.0 * width, 1e-20); // a width of zero is allowed
}

// An intersection whose edge is rounded off over about `width`.
float floret_smooth_intersection(float a, float b, float width)
{
    return -floret_smooth_union(-a, -b, width);
}

// `a` without `b`.
float floret_smooth_difference(float a, float b, float width)
{
    return -floret_smooth_union(-a, b, width);
}

#endif
