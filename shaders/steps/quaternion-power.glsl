// Raises the quaternion (x, y, z, w) to a whole power. Follow it with add-point.
// @power

uniform int power = 2; // [2, 8] within [1, 63] The power
uniform real w = 0.0;  // [-1, 1] Added to the fourth coordinate afterwards

void apply(inout floret_orbit orbit)
{
    // A quaternion's powers stay in the complex plane that holds it.
    real3 imaginary = real3(orbit.z.yz, orbit.w);
    real size = sqrt(dot(imaginary, imaginary) + 1e-30), radius_squared = orbit.z.x * orbit.z.x + size * size;
    real2 raised = floret_complex_power(real2(orbit.z.x, size), radius_squared, power);
    imaginary *= raised.y / size;
    orbit.z = real3(raised.x, imaginary.xy);
    orbit.w = imaginary.z + w;
    orbit.derivative *= float(power) * pow(float(radius_squared), 0.5 * float(power - 1));
}
