// What the steps of any hybrid share, beyond their floret_orbit. It stands before them. Where
// nobody reads a member, the compiler drops the arithmetic behind it.

struct floret_orbit_state {
    int pass;            // counted from 0
    real4 start;         // the point that the orbit started from
    real c_w;            // the fourth coordinate of the orbit's c
    real radius_squared; // of the orbit's point, before this step
    // A step may set the rest.
    real own_radius_squared; // in place of |z|^2, after this step; below zero for none
    float colour;            // a sum, to which a fold adds when it acts
    float estimate;          // the least distance to a shape of the step's own, for that estimate
    float cylinder_radius;   // for the Kleinian estimate
    vec3 slab; // for the Maskit estimate: its height, the most that counts, and the least derivative
};

floret_orbit_state floret_state;

// Adds the point that the orbit started from, or the constant of Julia mode. The derivative stays.
void floret_add_point(inout floret_orbit orbit)
{
    orbit.z += orbit.c;
    orbit.w += floret_state.c_w;
}

real floret_radius_squared(floret_orbit orbit)
{
    return dot(orbit.z, orbit.z) + orbit.w * orbit.w;
}

// |z| before this step.
float floret_radius()
{
    return sqrt(float(floret_state.radius_squared));
}

// The hybrid calls these two.
void begin_orbit(floret_orbit orbit, real c_w)
{
    floret_state = floret_orbit_state(0, real4(orbit.z, orbit.w), c_w, floret_radius_squared(orbit),
                                      -1.0, 1.0, 1000.0, 1.0, vec3(0.0, 0.05, 1.0));
}

void end_step(floret_orbit orbit)
{
    real own = floret_state.own_radius_squared;
    floret_state.radius_squared = own < 0.0 ? floret_radius_squared(orbit) : own;
    floret_state.own_radius_squared = -1.0;
}
