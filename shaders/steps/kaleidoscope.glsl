// One whole pass of a kaleidoscopic iterated function system (Knighty 2010): up to nine mirrors, a
// turn, and a scale about a point. It is drawn best with a radius of 2.
// @estimate linear
// @bailout 100

uniform real scale = 2.0;              // [1, 4] Magnifies each pass
uniform real3 offset = real3(1, 0, 0); // [-2, 2] The point about which it magnifies and turns
uniform real3 rotation = real3(0.0);   // [-180, 180] In degrees
uniform bool abs_x = false;            // First of all, mirrors x
uniform bool abs_y = false;            // And y
uniform bool abs_z = false;            // And z
uniform real3 edge = real3(0.0);       // [0, 2] Last of all, folds back what lies beyond these; 0 is none
uniform bool sponge = false;           // Leaves z's middle third unshifted, as the Menger sponge does
uniform bool add_point = false;        // Adds the point, or the constant of Julia mode
uniform real3 normal_1 = real3(0.0); // [-1, 1] Of a mirror, towards the side that is kept; zero for none
uniform real distance_1 = 0.0;       // [-1, 1] Its distance from the origin
uniform real strength_1 = 1.0;       // [0, 2] One mirrors, and a half flattens
uniform real3 turn_1 = real3(0.0);   // [-180, 180] A turn before it, in degrees
uniform real3 normal_2 = real3(0.0); // [-1, 1] Of mirror 2
uniform real distance_2 = 0.0;       // [-1, 1] Its distance from the origin
uniform real strength_2 = 1.0;       // [0, 2] Its strength
uniform real3 turn_2 = real3(0.0);   // [-180, 180] A turn before it, in degrees
uniform real3 normal_3 = real3(0.0); // [-1, 1] Of mirror 3
uniform real distance_3 = 0.0;       // [-1, 1] Its distance from the origin
uniform real strength_3 = 1.0;       // [0, 2] Its strength
uniform real3 turn_3 = real3(0.0);   // [-180, 180] A turn before it, in degrees
uniform real3 normal_4 = real3(0.0); // [-1, 1] Of mirror 4
uniform real distance_4 = 0.0;       // [-1, 1] Its distance from the origin
uniform real strength_4 = 1.0;       // [0, 2] Its strength
uniform real3 turn_4 = real3(0.0);   // [-180, 180] A turn before it, in degrees
uniform real3 normal_5 = real3(0.0); // [-1, 1] Of mirror 5
uniform real distance_5 = 0.0;       // [-1, 1] Its distance from the origin
uniform real strength_5 = 1.0;       // [0, 2] Its strength
uniform real3 turn_5 = real3(0.0);   // [-180, 180] A turn before it, in degrees
uniform real3 normal_6 = real3(0.0); // [-1, 1] Of mirror 6
uniform real distance_6 = 0.0;       // [-1, 1] Its distance from the origin
uniform real strength_6 = 1.0;       // [0, 2] Its strength
uniform real3 turn_6 = real3(0.0);   // [-180, 180] A turn before it, in degrees
uniform real3 normal_7 = real3(0.0); // [-1, 1] Of mirror 7
uniform real distance_7 = 0.0;       // [-1, 1] Its distance from the origin
uniform real strength_7 = 1.0;       // [0, 2] Its strength
uniform real3 turn_7 = real3(0.0);   // [-180, 180] A turn before it, in degrees
uniform real3 normal_8 = real3(0.0); // [-1, 1] Of mirror 8
uniform real distance_8 = 0.0;       // [-1, 1] Its distance from the origin
uniform real strength_8 = 1.0;       // [0, 2] Its strength
uniform real3 turn_8 = real3(0.0);   // [-180, 180] A turn before it, in degrees
uniform real3 normal_9 = real3(0.0); // [-1, 1] Of mirror 9
uniform real distance_9 = 0.0;       // [-1, 1] Its distance from the origin
uniform real strength_9 = 1.0;       // [0, 2] Its strength
uniform real3 turn_9 = real3(0.0);   // [-180, 180] A turn before it, in degrees

struct mirror {
    real3 normal; // unit length, or zero
    real distance, strength;
    bool turns;
    floret_matrix matrix;
};

mirror mirror_of(real3 normal, real distance, real strength, real3 angles)
{
    if (normal != real3(0.0)) normal = normalize(normal);
    return mirror(normal, distance, strength, angles != real3(0.0), floret_real_rotation(angles));
}

mirror mirror_1 = mirror_of(normal_1, distance_1, strength_1, turn_1);
mirror mirror_2 = mirror_of(normal_2, distance_2, strength_2, turn_2);
mirror mirror_3 = mirror_of(normal_3, distance_3, strength_3, turn_3);
mirror mirror_4 = mirror_of(normal_4, distance_4, strength_4, turn_4);
mirror mirror_5 = mirror_of(normal_5, distance_5, strength_5, turn_5);
mirror mirror_6 = mirror_of(normal_6, distance_6, strength_6, turn_6);
mirror mirror_7 = mirror_of(normal_7, distance_7, strength_7, turn_7);
mirror mirror_8 = mirror_of(normal_8, distance_8, strength_8, turn_8);
mirror mirror_9 = mirror_of(normal_9, distance_9, strength_9, turn_9);
floret_matrix turn = floret_real_rotation(rotation);

void reflect_in(mirror m, inout real3 z)
{
    if (m.normal == real3(0.0)) return;
    if (m.turns) z = m.matrix * z;
    real height = dot(z, m.normal) - m.distance;
    z += (abs(height) - height) * m.strength * m.normal;
}

void apply(inout floret_orbit orbit)
{
    real3 z = mix(orbit.z, abs(orbit.z), bvec3(abs_x, abs_y, abs_z));
    reflect_in(mirror_1, z);
    reflect_in(mirror_2, z);
    reflect_in(mirror_3, z);
    reflect_in(mirror_4, z);
    reflect_in(mirror_5, z);
    reflect_in(mirror_6, z);
    reflect_in(mirror_7, z);
    reflect_in(mirror_8, z);
    reflect_in(mirror_9, z);
    if (rotation != real3(0.0)) z = turn * (z - offset) + offset;
    // Fold at the edges, and magnify about the offset.
    z = mix(z, edge - abs(edge - z), greaterThan(edge, real3(0.0))) * scale;
    real3 shift = (scale - 1.0) * offset;
    if (sponge && z.z <= 0.5 * shift.z) shift.z = 0.0;
    orbit.z = z - shift;
    orbit.w *= scale;
    orbit.derivative *= abs(float(scale));
    if (add_point) floret_add_point(orbit);
}
