// A ball. The distance is exact.

uniform real radius = 1.0; // [0.1, 4] within [0, 1e18] Radius of the ball

float floret_bounding_radius()
{
    return float(radius);
}

float de(real3 p)
{
    return float(length(p) - radius);
}
