// One whole pass of Aexion's quadratic map. The first pass lifts the point into four dimensions, by
// its distances from the faces of a tetrahedron.
// @estimate logarithmic
// @bailout 10000

uniform real shift = -1.3;            // [-2, 0] Added to those four distances
uniform float derivative_blend = 1.0; // [0, 1] From a guess of the stretch to the one that is measured
uniform float derivative_shift = 1.0; // [0, 4] Added to the derivative in each pass

real4 constant;

real4 lifted(real3 p)
{
    return abs(real4(p.x + p.y + p.z, p.z - p.x - p.y, p.y - p.x - p.z, p.x - p.y - p.z)) + shift;
}

void floret_begin(floret_orbit orbit)
{
    constant = real4(orbit.z, 0.0);
}

void apply(inout floret_orbit orbit)
{
    real4 q = real4(orbit.z, orbit.w);
    if (floret_state.pass == 0) {
        q = lifted(orbit.z);
        constant = lifted(constant.xyz);
    }
    // The quadratic map, plus the constant.
    real2 differences = q.xz * q.xz - q.yw * q.yw, products = 2.0 * q.zx * q.wy;
    q = products.xxyy + differences.xxyy * real4(1, -1, 1, -1) + constant;
    orbit.z = q.xyz;
    orbit.w = q.w;
    float stretch = mix(1.1 * floret_radius(), length(vec4(q)) / floret_radius(), derivative_blend);
    orbit.derivative = 2.0 * stretch * orbit.derivative + derivative_shift;
}
