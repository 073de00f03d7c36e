// A cone about the z axis, which may be cut off at the top. The distance is exact.
// @default camera.eye = 3, -3.6, 2.4

uniform real radius = 1.0;     // [0.05, 3] within [0, 1e18] At its base
uniform real top_radius = 0.0; // [0, 3] within [0, 1e18] At its top
uniform real height = 2.0;     // [0.05, 6] within [1e-15, 1e18] From the one to the other

vec3 floret_bounding_box()
{
    return vec3(vec2(max(radius, top_radius)), 0.5 * height) + 1e-18; // zero would mean no bounds
}

// Work in the half-plane through the axis and the point. There the distance is that to the nearer
// of two segments: the side, and one of the ends.
float de(real3 p)
{
    real2 q = real2(length(p.xy), p.z);
    real2 side = real2(top_radius - radius, height), from_base = q - real2(radius, -0.5 * height);
    real2 off_side = from_base - side * clamp(dot(from_base, side) / dot(side, side), 0.0, 1.0);
    real2 off_end = real2(max(q.x - (q.y < 0.0 ? radius : top_radius), 0.0), abs(q.y) - 0.5 * height);
    bool is_inside = off_end.y < 0.0 && from_base.x * side.y < from_base.y * side.x;
    return float(min(length(off_side), length(off_end))) * (is_inside ? -1.0 : 1.0);
}
