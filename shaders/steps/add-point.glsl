// Adds the point that the orbit started from, or params.julia_c in Julia mode.

void apply(inout floret_orbit orbit)
{
    orbit.z += orbit.c;
    orbit.derivative += orbit.c_derivative;
}
