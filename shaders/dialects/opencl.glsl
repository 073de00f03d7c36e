// What a formula from a Mandelbulber installation expects: the functions of OpenCL C that GLSL
// lacks or defines otherwise, that program's helpers, and the variables that its formulas share.
// The translator puts c_ before each name of the C text.

// ---- The members of `aux`

int aux_i;
real aux_r, aux_DE, aux_color, aux_dist, aux_pseudoKleinianDE;
real4 aux_c, aux_const_c, aux_old_z;
real aux_pos_neg, aux_cw, aux_DE0, aux_actualScale, aux_actualScaleA, aux_colorHybrid, aux_temp1000, aux_addDist;

void begin_aux(floret_orbit orbit)
{
    aux_c = aux_const_c = aux_old_z = real4(orbit.z, orbit.w);
    aux_pos_neg = 1.0;
    aux_temp1000 = 1000.0;
    aux_cw = aux_DE0 = aux_actualScaleA = aux_colorHybrid = aux_addDist = 0.0;
}

// The members that Floret's own steps also use are copied in before each formula, and out after it.
real4 enter_aux(floret_orbit orbit)
{
    aux_i = floret_state.pass;
    aux_r = sqrt(floret_state.radius_squared);
    aux_DE = orbit.derivative;
    aux_color = floret_state.colour;
    aux_dist = floret_state.estimate;
    aux_pseudoKleinianDE = floret_state.cylinder_radius;
    return real4(orbit.z, orbit.w);
}

void leave_aux(real4 z, inout floret_orbit orbit)
{
    orbit.z = z.xyz;
    orbit.w = z.w;
    orbit.derivative = float(aux_DE);
    floret_state.colour = float(aux_color);
    floret_state.estimate = float(aux_dist);
    floret_state.cylinder_radius = float(aux_pseudoKleinianDE);
}

// ---- OpenCL C

real c_sin(real x) { return floret_sin(x); }
real c_cos(real x) { return floret_cos(x); }
real c_tan(real x) { return floret_sin(x) / floret_cos(x); }
real c_asin(real x) { return floret_asin(x); }
real c_acos(real x) { return 0.5 * floret_pi - floret_asin(x); }
real c_atan(real x) { return floret_atan(x, 1.0); }
real c_atan2(real y, real x) { return floret_atan(y, x); }
real c_exp(real x) { return floret_exp(x); }
real c_exp2(real x) { return floret_power(2.0, x); }
real c_log(real x) { return floret_log(x); }
real c_log2(real x) { return floret_log(x) / floret_log(2.0); }
real c_log10(real x) { return floret_log(x) / floret_log(10.0); }
real c_sinh(real x) { return 0.5 * (floret_exp(x) - floret_exp(-x)); }
real c_cosh(real x) { return 0.5 * (floret_exp(x) + floret_exp(-x)); }
real c_tanh(real x) { return 1.0 - 2.0 / (floret_exp(2.0 * x) + 1.0); }
real c_pow(real x, real y) { return floret_power(x, y); }
real c_copysign(real x, real y) { return y < 0.0 ? -abs(x) : abs(x); }

// C rounds halves away from zero, and takes a remainder towards it.
real c_round(real x) { return sign(x) * floor(abs(x) + 0.5); }
real4 c_round(real4 x) { return sign(x) * floor(abs(x) + 0.5); }
real c_fmod(real x, real y) { return x - y * trunc(x / y); }
real4 c_fmod(real4 x, real4 y) { return x - y * trunc(x / y); }

real4 c_sin(real4 v) { return real4(c_sin(v.x), c_sin(v.y), c_sin(v.z), c_sin(v.w)); }
real4 c_cos(real4 v) { return real4(c_cos(v.x), c_cos(v.y), c_cos(v.z), c_cos(v.w)); }
real4 c_pow(real4 v, real4 e) { return real4(c_pow(v.x, e.x), c_pow(v.y, e.y), c_pow(v.z, e.z), c_pow(v.w, e.w)); }

// OpenCL's cross product also takes four coordinates, and leaves the last zero.
real3 c_cross(real3 a, real3 b) { return cross(a, b); }
real4 c_cross(real4 a, real4 b) { return real4(cross(a.xyz, b.xyz), 0.0); }

// ---- Mandelbulber's helpers

// A matrix, stored as its three rows.
struct c_matrix33 {
    real3 c_m1, c_m2, c_m3;
};

c_matrix33 rows_of(floret_matrix m)
{
    floret_matrix rows = transpose(m);
    return c_matrix33(rows[0], rows[1], rows[2]);
}

floret_matrix matrix_of(c_matrix33 m)
{
    return transpose(floret_matrix(m.c_m1, m.c_m2, m.c_m3));
}

c_matrix33 rotation_rows(real3 degrees) { return rows_of(floret_real_rotation(degrees)); }
c_matrix33 inverse_rotation_rows(real3 degrees) { return rows_of(transpose(floret_real_rotation(degrees))); }

real3 unit_or_zero(real3 v)
{
    return v == real3(0.0) ? v : normalize(v);
}

real4 c_Matrix33MulFloat4(c_matrix33 m, real4 v)
{
    return real4(dot(m.c_m1, v.xyz), dot(m.c_m2, v.xyz), dot(m.c_m3, v.xyz), v.w);
}

// Returns the matrix that rotates by these angles, in radians, and then applies `m`.
c_matrix33 turned_first(c_matrix33 m, real3 angles)
{
    return rows_of(matrix_of(m) * floret_real_rotation(angles * (180.0 / floret_pi)));
}
c_matrix33 c_RotateX(c_matrix33 m, real angle) { return turned_first(m, real3(angle, 0, 0)); }
c_matrix33 c_RotateY(c_matrix33 m, real angle) { return turned_first(m, real3(0, angle, 0)); }
c_matrix33 c_RotateZ(c_matrix33 m, real angle) { return turned_first(m, real3(0, 0, angle)); }

// By Rodrigues' formula.
real4 c_RotateAroundVectorByAngle4(real4 v, real3 axis, real angle)
{
    real2 turn = floret_cos_sin(angle);
    return real4(v.xyz * turn.x + cross(axis, v.xyz) * turn.y + axis * dot(axis, v.xyz) * (1.0 - turn.x), v.w);
}

real c_SmoothConditionAGreaterB(real a, real b, real sharpness) { return 1.0 / (1.0 + floret_exp(sharpness * (b - a))); }
real c_SmoothConditionALessB(real a, real b, real sharpness) { return c_SmoothConditionAGreaterB(b, a, sharpness); }
real3 c_wrap(real3 x, real3 period, real3 start) { return mod(x - start, period) + start; }

// ---- The unit normals of the faces of some solids
//
// face_normal numbers them all as one list. renderer/mandelbulber/fields.c gives each solid's run
// of that list.

// Returns (1, 1, 1), with z negated if bit 2 of `index` is set, y for bit 1, and x for bit 0.
real3 signs_of(int index)
{
    return real3(1 - (ivec3(index << 1, index, index >> 1) & 2));
}

// One of the twelve points (0, +-a, +-b) and their cyclic shifts.
real3 golden_normal(int index, real a, real b)
{
    real3 v = normalize(real3(a, b, 0.0)) * signs_of(index & 3);
    return index < 4 ? v.zxy : index < 8 ? v : v.yzx;
}

// The prism's two ends come first, and then its sides.
real3 prism_normal(int index, int sides)
{
    if (index < 2) return real3(0, 0, 2 * index - 1);
    return real3(floret_cos_sin(2.0 * floret_pi * (index - 2) / sides), 0.0);
}

real3 face_normal(int index)
{
    const real phi = 1.6180339887498948, third = inversesqrt(real(3.0));
    if (index < 4) return -third * signs_of(index + 4 * (bitCount(index) & 1));       // tetrahedron
    if (index < 10) return real3(equal(ivec3(index - 4) / 2, ivec3(0, 1, 2))) * signs_of(index).x; // cube
    if (index < 18) return third * signs_of(index - 10);                              // octahedron
    if (index < 30) return golden_normal(index - 18, 1.0 / phi, phi);                 // with that, icosahedron
    if (index < 42) return golden_normal(index - 30, 1.0, phi);                       // dodecahedron
    return index < 50 ? prism_normal(index - 42, 6) : prism_normal(index - 50, 5);
}
