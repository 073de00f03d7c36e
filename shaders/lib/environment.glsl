// An HDR image around the scene, as renderer/scene/environment.c lays it out. A place in it runs
// from 0,0 at the top left to 1,1.

bool fl_has_environment()
{
    return FL_HAS_ENVIRONMENT != 0 && fl_frame.environment_rows > 0;
}

// Columns: towards the image's middle, towards its right, and up.
mat3 fl_environment_axes()
{
    return mat3(fl_frame.sky_east, cross(fl_frame.sky_east, fl_frame.sky_up), fl_frame.sky_up);
}

vec2 fl_environment_place(vec3 direction)
{
    vec3 local = direction * fl_environment_axes();
    return vec2(0.5 + atan(local.y, local.x + 1e-20) / (2.0 * fl_pi),
                atan(length(local.xy), local.z) / fl_pi);
}

// Blends four texels of an image that is twice as wide as high. A texel is three bytes and their
// shared exponent.
vec3 fl_read_panorama(int start, int rows, vec3 direction)
{
    vec2 at = fl_environment_place(direction) * vec2(2 * rows, rows) - 0.5;
    vec3 sum = vec3(0.0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i % 2, i / 2), texel = ivec2(floor(at)) + corner;
        int column = int(uint(texel.x + 2 * rows) % uint(2 * rows)), row = clamp(texel.y, 0, rows - 1);
        uint word = fl_environment[start + row * 2 * rows + column];
        vec2 nearness = mix(1.0 - fract(at), fract(at), bvec2(corner));
        sum += nearness.x * nearness.y * vec3(word & 255u, word >> 8 & 255u, word >> 16 & 255u) *
               exp2(float(word >> 24) - 136.0);
    }
    return sum * fl_frame.sky_strength;
}

// The chance of choosing this cell of the importance table or an earlier one.
float fl_importance_through(int cell)
{
    return cell < 0 ? 0.0 : uintBitsToFloat(fl_environment[FL_IMPORTANCE_START + cell]);
}

// The probability, for a unit of solid angle, that fl_sample_environment chooses the direction.
float fl_environment_density(vec3 direction)
{
    const ivec2 cells = ivec2(2, 1) * FL_IMPORTANCE_ROWS;
    vec2 place = fl_environment_place(direction);
    ivec2 at = clamp(ivec2(place * vec2(cells)), ivec2(0), cells - 1);
    int cell = at.y * cells.x + at.x;
    float chance = fl_importance_through(cell) - fl_importance_through(cell - 1);
    return chance * FL_IMPORTANCE_CELLS / (2.0 * fl_pi * fl_pi * max(sin(fl_pi * place.y), 1e-6));
}

// Chooses a direction about as often as it is bright.
vec3 fl_sample_environment(vec2 random)
{
    int cell = 0;
    [[unroll]] for (int stride = FL_IMPORTANCE_CELLS / 2; stride > 0; stride /= 2)
        if (fl_importance_through(cell + stride - 1) <= random.x) cell += stride;
    float before = fl_importance_through(cell - 1);
    float within = (random.x - before) / max(fl_importance_through(cell) - before, 1e-30);
    const int columns = 2 * FL_IMPORTANCE_ROWS;
    vec2 angles = (vec2(cell % columns, cell / columns) + vec2(within, random.y)) *
                  (fl_pi / FL_IMPORTANCE_ROWS) - vec2(fl_pi, 0.0);
    return fl_environment_axes() *
           vec3(sin(angles.y) * vec2(cos(angles.x), sin(angles.x)), cos(angles.y));
}
