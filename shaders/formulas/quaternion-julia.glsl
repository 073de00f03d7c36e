// A three-dimensional slice of the Julia set of q -> q^2 + c, with the estimate of Hart, Sandin and
// Kauffman (1989): about half the true distance.
// @default camera.eye = 1.3, -2.3, 1.5

uniform real4 c = real4(-0.2, 0.6, 0.2, 0.2); // [-1, 1] The constant, real part first
uniform real slice = 0.0;                     // [-1, 1] The fourth coordinate
uniform int iterations = 12;                  // [1, 60] within [1, 10000] More give finer detail
uniform float bailout = 16.0; // [2, 100] within [2, 1e9] An orbit beyond this radius has escaped

// Beyond this radius, |q|^2 - |c| exceeds |q|, and the orbit only grows.
float floret_bounding_radius()
{
    return 0.5 + sqrt(0.25 + float(length(c)));
}

float de(real3 p)
{
    real4 q = real4(p, slice);
    real radius_squared = dot(q, q);
    float derivative_squared = 1.0, nearest = 1e9;
    for (int i = 0; i < iterations && radius_squared <= bailout * bailout; i++) {
        // By the chain rule, |dq| -> 2 |q| |dq|.
        derivative_squared *= 4.0 * float(radius_squared);
        // The real part of q^2 is x^2 - y^2 - z^2 - w^2, which is 2 x^2 - |q|^2.
        q = real4(2.0 * q.x * q.x - radius_squared, 2.0 * q.x * q.yzw) + c;
        radius_squared = dot(q, q);
        floret_note_orbit(vec3(q));
        nearest = min(nearest, float(radius_squared));
    }
    floret_trap = sqrt(nearest);
    // The logarithmic estimate, 0.5 |q| log|q| / |dq|.
    float size = max(float(radius_squared), 1e-30);
    float estimate = 0.25 * log(size) * sqrt(size / max(derivative_squared, 1e-30));
    // Far away, and near the origin where the derivative vanishes, the estimate is too large.
    return min(estimate, max(length(vec3(p)) - floret_bounding_radius(), 0.25));
}
