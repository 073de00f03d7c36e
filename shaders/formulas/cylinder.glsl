// A cylinder about the z axis, which may have rounded rims. The distance is exact.
// @default camera.eye = 3, -3.6, 2.4

uniform real radius = 1.0;   // [0.05, 3] within [0, 1e18] Its radius
uniform real height = 2.0;   // [0.05, 6] within [0, 1e18] From end to end
uniform real rounding = 0.0; // [0, 0.5] within [0, 1e18] The radius of its rims

vec3 floret_bounding_box()
{
    return vec3(radius, radius, 0.5 * height) + 1e-18; // zero would mean no bounds
}

// In the half-plane through the axis and the point, the cylinder is a rectangle. That is a box with
// no end along y.
float de(real3 p)
{
    real rim = min(rounding, min(radius, 0.5 * height));
    return floret_box(real3(length(p.xy), 0.0, p.z), real3(radius, 1e18, 0.5 * height) - rim) - float(rim);
}
