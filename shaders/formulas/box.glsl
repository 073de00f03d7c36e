// A box, which may have rounded edges. The distance is exact.
// @default camera.eye = 3, -3.6, 2.4

uniform real3 size = real3(2.0); // [0.1, 6] within [0, 1e18] Its width, depth and height
uniform real rounding = 0.0;     // [0, 0.5] within [0, 1e18] The radius of its edges

vec3 floret_bounding_box()
{
    return vec3(0.5 * size) + 1e-18; // a size of zero would mean no bounds
}

float de(real3 p)
{
    real radius = min(rounding, 0.5 * min(size.x, min(size.y, size.z)));
    // Shrink the box by the radius, and take all points within that radius of it.
    return floret_box(p, 0.5 * size - radius) - float(radius);
}
