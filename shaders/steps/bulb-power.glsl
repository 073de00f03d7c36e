// The Mandelbulb's power. Follow it with add-point.
// @power

uniform float power = 8.0;     // [2, 16] within [-1000, 1000] Multiplies both angles
uniform bool latitude = false; // Measure theta from the equator instead of from the pole

void apply(inout floret_orbit orbit)
{
    real rho_squared = orbit.z.x * orbit.z.x + (orbit.z.y * orbit.z.y + 1e-30);
    real radius_squared = orbit.z.z * orbit.z.z + rho_squared;
    real4 raised = floret_bulb_power(orbit.z, rho_squared, radius_squared, power, latitude);
    orbit.trap = min(orbit.trap, float(radius_squared));
    orbit.z = raised.xyz;
    orbit.derivative *= abs(power) * float(raised.w);
}
