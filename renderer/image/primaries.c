#include "image/primaries.h"

#include "base/vector.h"
#include "image/hdr.h"
#include "image/image.h"
#include "platform/os.h"

const colour_space colour_space_rec709 = {.red = {0.64, 0.33},
                                          .green = {0.30, 0.60},
                                          .blue = {0.15, 0.06},
                                          .white = {0.3127, 0.3290},
                                          .neutral = {0.3127, 0.3290}};

const colour_space colour_space_xyz = {.red = {1, 0},
                                       .green = {0, 1},
                                       .blue = {0, 0},
                                       .white = {1 / 3.0, 1 / 3.0},
                                       .neutral = {1 / 3.0, 1 / 3.0}};

typedef struct matrix {
    double3 columns[3];
} matrix;

/* Takes XYZ to the cone responses of the Bradford chromatic adaptation transform. */
static const matrix bradford = {
    {{0.8951, -0.7502, 0.0389}, {0.2664, 1.7135, -0.0685}, {-0.1614, 0.0367, 1.0296}}};

static double3 multiply(const matrix *m, double3 v)
{
    double3 sum = double3_scale(m->columns[0], v.x);
    sum = double3_add(sum, double3_scale(m->columns[1], v.y));
    return double3_add(sum, double3_scale(m->columns[2], v.z));
}

/* Returns the vector that `m` takes to `v`, by Cramer's rule. It is not finite if m is singular. */
static double3 solve(const matrix *m, double3 v)
{
    const double3 *c = m->columns;
    double3 minors = {double3_dot(v, double3_cross(c[1], c[2])),
                      double3_dot(v, double3_cross(c[2], c[0])),
                      double3_dot(v, double3_cross(c[0], c[1]))};
    return double3_scale(minors, 1 / double3_dot(c[0], double3_cross(c[1], c[2])));
}

static double3 xyz_with_unit_sum(chromaticity c)
{
    return (double3){c.x, c.y, 1 - c.x - c.y};
}

static double3 xyz_with_unit_luminance(chromaticity c)
{
    return double3_scale(xyz_with_unit_sum(c), 1 / c.y);
}

/* Each primary is scaled so that the three add up to the white point. */
static matrix rgb_to_xyz(const colour_space *space)
{
    matrix primaries = {{xyz_with_unit_sum(space->red), xyz_with_unit_sum(space->green),
                         xyz_with_unit_sum(space->blue)}};
    double3 scales = solve(&primaries, xyz_with_unit_luminance(space->white));
    return (matrix){{double3_scale(primaries.columns[0], scales.x),
                     double3_scale(primaries.columns[1], scales.y),
                     double3_scale(primaries.columns[2], scales.z)}};
}

static double3 adapt(double3 xyz, chromaticity from_white, chromaticity to_white)
{
    double3 from = multiply(&bradford, xyz_with_unit_luminance(from_white));
    double3 to = multiply(&bradford, xyz_with_unit_luminance(to_white));
    double3 cones = multiply(&bradford, xyz);
    double3 adapted = {cones.x * to.x / from.x, cones.y * to.y / from.y, cones.z * to.z / from.z};
    return solve(&bradford, adapted);
}

static matrix rgb_to_rec709(const colour_space *from)
{
    matrix result = rgb_to_xyz(from);
    matrix rec709_to_xyz = rgb_to_xyz(&colour_space_rec709);
    for (size_t i = 0; i < 3; i++) {
        double3 xyz = adapt(result.columns[i], from->neutral, colour_space_rec709.neutral);
        result.columns[i] = solve(&rec709_to_xyz, xyz);
    }
    return result;
}

/* Returns the Frobenius norm of the difference. */
static double distance_from_identity(const matrix *m)
{
    static const matrix identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    double sum = 0;
    for (size_t i = 0; i < 3; i++) {
        double3 difference = double3_subtract(m->columns[i], identity.columns[i]);
        sum += double3_dot(difference, difference);
    }
    return sqrt(sum);
}

static bool chromaticity_matches(chromaticity a, chromaticity b)
{
    return hypot(a.x - b.x, a.y - b.y) < 0.001;
}

bool colour_space_matches(const colour_space *a, const colour_space *b)
{
    return chromaticity_matches(a->red, b->red) && chromaticity_matches(a->green, b->green) &&
           chromaticity_matches(a->blue, b->blue) && chromaticity_matches(a->white, b->white);
}

typedef struct conversion {
    floret_image *image;
    matrix to_rec709;
} conversion;

static void convert_row(void *user, size_t y)
{
    const conversion *job = user;
    float *pixel = image_row(job->image, (uint32_t)y);
    for (uint32_t x = 0; x < job->image->width; x++, pixel += 3) {
        double3 rgb = {hdr_finite(pixel[0]), hdr_finite(pixel[1]), hdr_finite(pixel[2])};
        rgb = multiply(&job->to_rec709, rgb);
        pixel[0] = (float)rgb.x;
        pixel[1] = (float)rgb.y;
        pixel[2] = (float)rgb.z;
    }
}

bool primaries_convert_to_rec709(floret_image *image, const colour_space *from, floret_error *err)
{
    /* Files state Rec. 709 with rounded digits, or adapted to D50 as in an ICC profile. Such a
     * matrix differs from the identity by less than this, and only by rounding. */
    const double rounding_distance = 0.01;
    /* Real colour spaces stay below 10. */
    const double max_distance = 1000;

    /* Image editors write zeros when they do not know. */
    if (colour_space_matches(from, &(colour_space){0})) return true;

    conversion job = {.image = image, .to_rec709 = rgb_to_rec709(from)};
    double distance = distance_from_identity(&job.to_rec709);
    if (isnan(distance) || distance > max_distance)
        return REFUSE(err,
                      "found the primaries (%g %g), (%g %g), (%g %g) and the white point (%g %g), "
                      "but a colour space needs a triangle with white inside it",
                      from->red.x, from->red.y, from->green.x, from->green.y, from->blue.x,
                      from->blue.y, from->white.x, from->white.y);
    if (distance > rounding_distance) os_parallel_for(image->height, convert_row, &job);
    return true;
}
