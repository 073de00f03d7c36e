// A ring about the z axis. The distance is exact.

uniform real radius = 1.0; // [0.1, 3] within [0, 1e18] From the axis to the middle of the tube
uniform real tube = 0.25;  // [0.01, 1] within [0, 1e18] The radius of the tube

vec3 floret_bounding_box()
{
    return vec3(vec2(radius + tube), tube) + 1e-18; // a size of zero would mean no bounds
}

float de(real3 p)
{
    return float(length(real2(length(p.xy) - radius, p.z)) - tube);
}
