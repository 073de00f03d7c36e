// One whole pass of Knighty's pseudo-Kleinian: a box fold, and an inversion of what lies in a ball.
// @estimate kleinian
// @bailout 100

uniform real3 size = real3(0.7);     // [0.5, 1.2] Half the size of the box
uniform real ball = 0.5;             // [0.3, 1.5] The square of the ball's radius
uniform real3 rotation = real3(0.0); // [-180, 180] In degrees
uniform int first_turn = 0;          // [0, 20] The first pass that has that rotation
uniform int end_of_turns = 250;      // [0, 250] The first pass that no longer has it
uniform real3 offset = real3(0.0);   // [-1, 1] Added last
uniform float cylinder_radius = 1.0; // [0, 2] Of the shape that is drawn at the orbit's end
uniform float caution = 0.05;        // [0, 0.2] Added to each pass's stretch, which shortens the steps
uniform bool add_point = false; // Adds the point, or the constant of Julia mode

floret_matrix turn = floret_real_rotation(rotation);

void apply(inout floret_orbit orbit)
{
    orbit.z = 2.0 * clamp(orbit.z, -size, size) - orbit.z; // the box fold
    real factor = max(ball / floret_radius_squared(orbit), 1.0); // the inversion
    orbit.z *= factor;
    orbit.w *= factor;
    orbit.derivative *= float(factor) + caution;
    bool turns = floret_state.pass >= first_turn && floret_state.pass < end_of_turns;
    if (rotation != real3(0.0) && turns) orbit.z = turn * orbit.z;
    orbit.z += offset;
    floret_state.cylinder_radius = cylinder_radius;
    if (add_point) floret_add_point(orbit);
}
