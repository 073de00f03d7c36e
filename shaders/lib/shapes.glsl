// Shapes, folds and combinations, for formulas.

// Turns about x, then y, then z, by the right-hand rule.
mat3 floret_rotation(vec3 angles_in_degrees)
{
    vec3 c = cos(radians(angles_in_degrees)), s = sin(radians(angles_in_degrees));
    return mat3(c.z, s.z, 0, -s.z, c.z, 0, 0, 0, 1) * mat3(c.y, 0, -s.y, 0, 1, 0, s.y, 0, c.y) *
           mat3(1, 0, 0, 0, c.x, s.x, 0, -s.x, c.x);
}

// The exact signed distance to a box about the origin.
float floret_box(fl_real3 p, fl_real3 half_size)
{
    vec3 beyond = vec3(abs(p) - half_size);
    float deepest = max(beyond.x, max(beyond.y, beyond.z));
    return deepest < 0.0 ? deepest : length(max(beyond, 0.0));
}

// A union whose seam is filled in over about `width`. Never above min(a, b).
float floret_smooth_union(float a, float b, float width)
{
    float overlap = max(width - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / max(4.0 * width, 1e-20);
}

float floret_smooth_intersection(float a, float b, float width)
{
    return -floret_smooth_union(-a, -b, width);
}

float floret_smooth_difference(float a, float b, float width)
{
    return -floret_smooth_union(-a, b, width);
}

// These two stand about the z axis.
float floret_torus(vec3 p, float ring, float tube)
{
    return length(vec2(length(p.xy) - ring, p.z)) - tube;
}

float floret_cylinder(vec3 p, float radius, float half_height)
{
    vec2 beyond = vec2(length(p.xy) - radius, abs(p.z) - half_height);
    return min(max(beyond.x, beyond.y), 0.0) + length(max(beyond, 0.0));
}

float floret_capsule(vec3 p, vec3 start, vec3 end, float radius)
{
    vec3 way = end - start;
    return distance(p, start + way * clamp(dot(p - start, way) / dot(way, way), 0.0, 1.0)) - radius;
}

// Perlin's gradient noise: smooth, about one hill a unit, and within -1 to 1.
float floret_noise(vec3 p)
{
    vec3 inside = fract(p), ease = inside * inside * inside * (inside * (6.0 * inside - 15.0) + 10.0);
    float sum = 0.0;
    [[unroll]] for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1, cell = ivec3(floor(p)) + corner;
        vec3 slope = unpackSnorm4x8(fl_hash(uint(cell.x + 1619 * cell.y + 6971003 * cell.z))).xyz;
        vec3 nearness = mix(1.0 - ease, ease, bvec3(corner));
        sum += nearness.x * nearness.y * nearness.z * dot(slope, inside - vec3(corner));
    }
    return clamp(1.5 * sum, -1.0, 1.0);
}

// Folds take a point to a point, and keep distances, unless they say otherwise.

// A size of zero leaves that axis alone.
fl_real3 floret_repeat(fl_real3 p, fl_real3 size)
{
    return p - size * roundEven(p / max(size, 1e-20));
}

// The folds avoid min, max and clamp on doubles, which take many instructions each.

// 2 clamp(p, -limit, limit) - p. A GPU clamps floats to [0, 1] for free.
vec3 floret_box_fold(vec3 p, vec3 limit)
{
    return 4.0 * limit * clamp(p * (0.5 / limit) + 0.5, 0.0, 1.0) - 2.0 * limit - p;
}

// The factor by which a sphere fold magnifies: scale * outer / clamp(|p|^2, inner, outer).
float floret_sphere_fold(float radius_squared, float min_radius, float fixed_radius, float scale)
{
    float outer = fixed_radius * fixed_radius, inner = min(min_radius * min_radius, 0.999999 * outer);
    float per_shell = 1.0 / (outer - inner), per_gain = 1.0 / (scale * outer + 1e-30);
    float through_shell = clamp(radius_squared * per_shell - inner * per_shell, 0.0, 1.0);
    return 1.0 / (through_shell * ((outer - inner) * per_gain) + inner * per_gain);
}

#if FL_DOUBLE
dvec3 floret_box_fold(dvec3 p, dvec3 limit)
{
    return abs(p + limit) - abs(p - limit) - p;
}

double floret_sphere_fold(double radius_squared, double min_radius, double fixed_radius, double scale)
{
    double outer = fixed_radius * fixed_radius, inner = min_radius * min_radius;
    if (radius_squared >= outer || inner >= outer) return scale; // the lanes of a deep view agree
    double held = radius_squared > inner ? radius_squared : inner;
    double inverse = 1.0 / float(held), error = 1.0 - held * inverse;
    return scale * outer * (inverse + inverse * (error + error * error)); // Newton's method
}
#endif

// Puts the larger first.
fl_real2 floret_sort(fl_real2 v)
{
#if FL_DOUBLE
    return v.x < v.y ? v.yx : v;
#else
    return vec2(max(v.x, v.y), min(v.x, v.y));
#endif
}

// `normal` has unit length, and points to the side that is kept.
fl_real3 floret_plane_fold(fl_real3 p, fl_real3 normal, fl_real offset)
{
    fl_real height = dot(p, normal) - offset;
    return p + (abs(height) - height) * normal;
}

// Leaves x >= y >= z >= 0.
fl_real3 floret_octahedral_fold(fl_real3 p)
{
    p = abs(p);
    p.xy = floret_sort(p.xy);
    p.xz = floret_sort(p.xz);
    p.yz = floret_sort(p.yz);
    return p;
}

// Brings the point to the corner at (1, 1, 1).
fl_real3 floret_tetrahedral_fold(fl_real3 p)
{
    const fl_real2 mirror = fl_real2(1, -1);
    p.xy = mirror * floret_sort(mirror * p.xy);
    p.xz = mirror * floret_sort(mirror * p.xz);
    p.yz = mirror * floret_sort(mirror * p.yz);
    return p;
}

// What the steps of a hybrid pass along.
struct floret_orbit {
    fl_real3 z;
    fl_real w;          // a fourth coordinate, for quaternions
    float derivative;   // how much the steps have magnified space here
    fl_real3 c;         // the point, or the constant of Julia mode
    float c_derivative; // one, or zero in Julia mode
    float trap;         // the least |z|^2 that a step has noted
};

void floret_magnify(inout floret_orbit orbit, fl_real factor)
{
    orbit.z *= factor;
    orbit.derivative *= abs(float(factor));
}
