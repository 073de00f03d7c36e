// One whole pass of the Menger sponge, by folds (Knighty 2010). It is drawn best with a radius of 2.
// @estimate linear
// @bailout 10

uniform real scale = 3.0; // [1.5, 4] Magnifies each pass
uniform bool add_point = false; // Adds the point, or the constant of Julia mode

void apply(inout floret_orbit orbit)
{
    orbit.z = floret_octahedral_fold(orbit.z);
    orbit.w *= scale;
    floret_magnify(orbit, scale);
    orbit.z -= real3(2.0, 2.0, orbit.z.z > 1.0 ? 2.0 : 0.0);
    if (add_point) floret_add_point(orbit);
}
