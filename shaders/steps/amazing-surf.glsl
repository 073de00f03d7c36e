// Kali's Amazing Surf: the Mandelbox's step with no fold along z. Follow it with add-point.

uniform real scale = 1.5;      // [-3, 3] within [-1000, 1000] Magnification
uniform real2 limit = real2(1.0); // [0.1, 2] within [1e-6, 1e6] Half the folding square
uniform real min_radius = 0.5; // [0.05, 1] within [1e-6, 1e6] Inside it, space is only magnified

void apply(inout floret_orbit orbit)
{
    orbit.z.xy = floret_box_fold(orbit.z, real3(limit, 1.0)).xy;
    real radius_squared = dot(orbit.z, orbit.z);
    orbit.trap = min(orbit.trap, float(radius_squared));
    floret_magnify(orbit, floret_sphere_fold(radius_squared, min_radius, 1.0, scale));
}
