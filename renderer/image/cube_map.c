#include "image/cube_map.h"

#include "base/vector.h"
#include "image/hdr.h"
#include "image/image.h"
#include "platform/os.h"

/* An environment keeps no more rows than this, so more would only cost memory. */
enum { MAX_LATLONG_ROWS = 2048 };

/* The directions in which each face's columns and rows count up, from OpenEXR's ImfEnvmap.h. */
static const struct face_axes {
    double3 right, down;
} face_axes[6] = {
    {.right = {0, 0, 1}, .down = {0, -1, 0}},  /* +X */
    {.right = {0, 0, -1}, .down = {0, -1, 0}}, /* -X */
    {.right = {1, 0, 0}, .down = {0, 0, -1}},  /* +Y */
    {.right = {1, 0, 0}, .down = {0, 0, 1}},   /* -Y */
    {.right = {-1, 0, 0}, .down = {0, -1, 0}}, /* +Z */
    {.right = {1, 0, 0}, .down = {0, -1, 0}},  /* -Z */
};

/* Returns the face that a direction points at, and its component along that face's normal. */
static uint32_t find_face(double3 direction, double *along_normal)
{
    const double along[6] = {direction.x,  -direction.x, direction.y,
                             -direction.y, direction.z,  -direction.z};
    uint32_t face = 0;
    for (uint32_t i = 1; i < 6; i++)
        if (along[i] > along[face]) face = i;
    *along_normal = along[face];
    return face;
}

/* Interpolates bilinearly. The outer pixels of a face have their centres on the cube's edges, so
 * no lookup needs a second face. */
static double3 look_up(const floret_image *cube, double3 direction)
{
    double along_normal;
    uint32_t face = find_face(direction, &along_normal);
    uint32_t last = cube->width - 1;
    double x = (double3_dot(direction, face_axes[face].right) / along_normal + 1) / 2 * last;
    double y = (double3_dot(direction, face_axes[face].down) / along_normal + 1) / 2 * last;
    uint32_t left = (uint32_t)x, top = (uint32_t)y;
    const double column_weights[2] = {1 - (x - left), x - left};
    const double row_weights[2] = {1 - (y - top), y - top};

    double3 sum = {0, 0, 0};
    for (uint32_t j = 0; j < 2; j++) {
        const float *row = image_row(cube, face * cube->width + MIN(top + j, last));
        for (uint32_t i = 0; i < 2; i++) {
            const float *pixel = row + 3 * (size_t)MIN(left + i, last);
            double3 rgb = {hdr_radiance(pixel[0]), hdr_radiance(pixel[1]), hdr_radiance(pixel[2])};
            sum = double3_add(sum, double3_scale(rgb, column_weights[i] * row_weights[j]));
        }
    }
    return sum;
}

typedef struct resampling {
    const floret_image *cube;
    floret_image *latlong;
    uint32_t samples_per_side; /* of the grid of samples within one pixel of `latlong` */
} resampling;

static void resample_row(void *user, size_t y)
{
    const resampling *job = user;
    uint32_t side = job->samples_per_side;
    double radians_per_sample = PI / job->latlong->height / side;
    double weight = 1.0 / (side * side);
    float *row = image_row(job->latlong, (uint32_t)y);
    for (uint32_t j = 0; j < side; j++) {
        double latitude = PI / 2 - ((double)y * side + j + 0.5) * radians_per_sample;
        double height = sin(latitude), radius = cos(latitude);
        for (uint32_t i = 0; i < job->latlong->width * side; i++) {
            double longitude = PI - (i + 0.5) * radians_per_sample;
            double3 direction = {radius * sin(longitude), height, radius * cos(longitude)};
            double3 rgb = double3_scale(look_up(job->cube, direction), weight);
            float *pixel = row + 3 * (size_t)(i / side);
            pixel[0] += (float)rgb.x;
            pixel[1] += (float)rgb.y;
            pixel[2] += (float)rgb.z;
        }
    }
}

floret_image *cube_map_to_latlong(const floret_image *cube, floret_error *err)
{
    if (cube->height != 6 * cube->width) {
        error_set(err, FLORET_BAD_INPUT,
                  "found a cube map of %ux%u pixels, but its six square faces would make it %ux%u",
                  cube->width, cube->height, cube->width, 6 * cube->width);
        return NULL;
    }
    /* A face spans half the way from pole to pole. With two samples per pixel of the cube in each
     * direction, a sun of a single pixel keeps its energy. */
    uint32_t rows = MIN(2 * cube->width, MAX_LATLONG_ROWS);
    resampling job = {.cube = cube,
                      .latlong = image_create((floret_extent){2 * rows, rows}, 3, true, err),
                      .samples_per_side = divide_up(4 * cube->width, rows)};
    if (job.latlong) os_parallel_for(rows, resample_row, &job);
    return job.latlong;
}
