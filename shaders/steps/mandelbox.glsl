// One whole pass of the Mandelbox (Lowe 2010): a box fold, a sphere fold, a turn and a scale.
// @estimate linear
// @bailout 100

uniform real scale = 2.0;            // [-3, 3] Magnifies each pass
uniform real limit = 1.0;            // [0, 2] A coordinate beyond this is folded
uniform real value = 2.0;            // [0, 4] It becomes this less itself; twice the limit is a mirror
uniform real min_radius = 0.5;       // [0, 1] The sphere fold's inner radius
uniform real fixed_radius = 1.0;     // [0.5, 2] Its outer radius
uniform real3 offset = real3(0.0);   // [-1, 1] That fold magnifies about the opposite of this
uniform real3 rotation = real3(0.0); // [-180, 180] In degrees
uniform real3 x_upper_turn = real3(0.0); // [-180, 180] Turns one face of the box, in degrees
uniform real3 x_lower_turn = real3(0.0); // [-180, 180] Likewise
uniform real3 y_upper_turn = real3(0.0); // [-180, 180] Likewise
uniform real3 y_lower_turn = real3(0.0); // [-180, 180] Likewise
uniform real3 z_upper_turn = real3(0.0); // [-180, 180] Likewise
uniform real3 z_lower_turn = real3(0.0); // [-180, 180] Likewise
uniform vec3 box_colour = vec3(0.03, 0.05, 0.07); // [0, 1] What each axis's fold adds to the sum
uniform float core_colour = 0.2;     // [0, 1] What the sphere fold adds within the inner radius
uniform float shell_colour = 0.2;    // [0, 1] And between the radii
uniform bool add_point = true; // Adds the point, or the constant of Julia mode

floret_matrix turn = floret_real_rotation(rotation);
bool is_skewed = abs(x_upper_turn) + abs(x_lower_turn) + abs(y_upper_turn) + abs(y_lower_turn) +
                 abs(z_upper_turn) + abs(z_lower_turn) != real3(0.0);

// The outward normals of the faces: an axis of the turned frame is a row of its matrix.
real3 face(real3 axis, real3 angles)
{
    return axis * floret_real_rotation(angles);
}
real3 x_upper = face(real3(1, 0, 0), x_upper_turn), x_lower = face(real3(-1, 0, 0), x_lower_turn);
real3 y_upper = face(real3(0, 1, 0), y_upper_turn), y_lower = face(real3(0, -1, 0), y_lower_turn);
real3 z_upper = face(real3(0, 0, 1), z_upper_turn), z_lower = face(real3(0, 0, -1), z_lower_turn);

// Folds in whichever of two opposite faces the point lies beyond, if either.
void fold_pair(inout real3 z, real3 upper, real3 lower, float colour)
{
    real3 normal = dot(z, upper) > limit ? upper : lower;
    real height = dot(z, normal);
    if (height <= limit) return;
    z += (value - 2.0 * height) * normal;
    floret_state.colour += colour;
}

void fold_box(inout real3 z)
{
    if (is_skewed) {
        fold_pair(z, x_upper, x_lower, box_colour.x);
        fold_pair(z, y_upper, y_lower, box_colour.y);
        fold_pair(z, z_upper, z_lower, box_colour.z);
        return;
    }
    bvec3 is_beyond = greaterThan(abs(z), real3(limit));
    floret_state.colour += dot(vec3(is_beyond), box_colour);
    z = value == 2.0 * limit && limit > 0.0 ? floret_box_fold(z, real3(limit))
                                            : mix(z, sign(z) * value - z, is_beyond);
}

void apply(inout floret_orbit orbit)
{
    fold_box(orbit.z);
    // The sphere fold's magnification.
    real radius_squared = floret_radius_squared(orbit);
    real inner = min_radius * min_radius, outer = fixed_radius * fixed_radius, factor = 1.0;
    if (radius_squared < max(inner, outer)) {
        factor = outer / max(radius_squared, inner);
        floret_state.colour += radius_squared < inner ? core_colour : shell_colour;
    }
    // Apply it together with the scale, and rotate.
    orbit.z = offset == real3(0.0) ? orbit.z * (factor * scale) : ((orbit.z + offset) * factor - offset) * scale;
    if (rotation != real3(0.0)) orbit.z = turn * orbit.z;
    orbit.w *= factor * scale;
    orbit.derivative = orbit.derivative * abs(float(factor * scale)) + 1.0;
    if (add_point) floret_add_point(orbit);
}
