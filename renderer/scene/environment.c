#include "scene/environment.h"

#include "base/vector.h"
#include "image/hdr.h"
#include "image/image.h"
#include "image/read.h"
#include "platform/os.h"
#include "schema/interface.h"

#include <stdlib.h>

enum { IRRADIANCE_CELLS = 2 * ENVIRONMENT_IRRADIANCE_ROWS * ENVIRONMENT_IRRADIANCE_ROWS };

/* Returns the mean radiance of the pixels under one cell of a grid that has 2 * rows columns, and
 * of those within `margin` pixels of the cell. */
static double3 cell_mean(const floret_image *image, size_t rows, size_t cell, size_t margin)
{
    size_t row = cell / (2 * rows), column = cell % (2 * rows), count = 0;
    size_t top = row * image->height / rows, left = column * image->width / (2 * rows);
    size_t bottom = MIN(MAX(top + 1, (row + 1) * image->height / rows) + margin, image->height);
    size_t right =
        MIN(MAX(left + 1, (column + 1) * image->width / (2 * rows)) + margin, image->width);
    top -= MIN(top, margin);
    left -= MIN(left, margin);
    double sum[3] = {0};
    for (size_t y = top; y < bottom; y++, count += right - left) {
        const float *line = image_row(image, (uint32_t)y);
        for (size_t x = left; x < right; x++)
            for (size_t channel = 0; channel < 3; channel++)
                sum[channel] += hdr_radiance(line[3 * x + channel]);
    }
    return double3_scale(double3_from(sum), 1 / (double)count);
}

static double3 cell_direction(size_t rows, size_t cell)
{
    size_t row = cell / (2 * rows), column = cell % (2 * rows);
    double down = PI * ((double)row + 0.5) / (double)rows;
    double around = PI * ((double)column + 0.5) / (double)rows;
    return (double3){sin(down) * cos(around), sin(down) * sin(around), cos(down)};
}

/* Returns a weight that is proportional to the solid angle of the cell in this direction. */
static double cell_area(double3 direction)
{
    return hypot(direction.x, direction.y);
}

/* Returns RGBE. The factor 256 / 255 keeps the largest mantissa from rounding up to 256. */
static uint32_t pack_texel(double3 light)
{
    int exponent;
    frexp(fmax(fmax(light.x, light.y), fmax(light.z, 1e-30)) * (256 / 255.0), &exponent);
    double3 bytes = double3_scale(light, ldexp(1, 8 - exponent));
    return (uint32_t)lround(bytes.x) | ((uint32_t)lround(bytes.y) << 8) |
           ((uint32_t)lround(bytes.z) << 16) | ((uint32_t)(exponent + 128) << 24);
}

double3 environment_unpack(uint32_t rgbe)
{
    double3 bytes = {rgbe & 255, (rgbe >> 8) & 255, (rgbe >> 16) & 255};
    return double3_scale(bytes, ldexp(1, (int)(rgbe >> 24) - 128 - 8));
}

static double max_radiance(const uint32_t *texels, size_t count)
{
    uint32_t brightest = 0; /* the exponent is in the top byte, so this is within a factor of two */
    for (size_t i = 0; i < count; i++)
        brightest = MAX(brightest, texels[i]);
    double3 light = environment_unpack(brightest);
    return fmax(light.x, fmax(light.y, light.z));
}

/* Stores for each normal the cosine-weighted mean of the radiance over its hemisphere. */
static void fill_irradiance(const floret_image *image, uint32_t *words)
{
    enum { ROWS = 2 * ENVIRONMENT_IRRADIANCE_ROWS, CELLS = 2 * ROWS * ROWS };
    double3 light[CELLS], from[CELLS];
    for (size_t cell = 0; cell < CELLS; cell++) {
        light[cell] = cell_mean(image, ROWS, cell, 0);
        from[cell] = cell_direction(ROWS, cell);
        from[cell] = double3_scale(from[cell], cell_area(from[cell]));
    }
    for (size_t i = 0; i < IRRADIANCE_CELLS; i++) {
        double3 normal = cell_direction(ENVIRONMENT_IRRADIANCE_ROWS, i), sum = {0, 0, 0};
        double weights = 0;
        for (size_t cell = 0; cell < CELLS; cell++) {
            double weight = MAX(double3_dot(normal, from[cell]), 0);
            sum = double3_add(sum, double3_scale(light[cell], weight));
            weights += weight;
        }
        words[i] = pack_texel(double3_scale(sum, 1 / weights));
    }
}

/* Stores the cumulative distribution of the cells' power, as floats that end at one. */
static bool fill_cdf(const floret_image *image, uint32_t *words, floret_error *err)
{
    double *totals = allocate(FL_IMPORTANCE_CELLS, sizeof *totals, err), total = 0;
    if (!totals) return false;
    /* Filtering spreads a bright texel over its neighbours, so they need a high pdf too. */
    size_t margin = divide_up(image->height, ENVIRONMENT_MAX_ROWS);
    for (size_t cell = 0; cell < FL_IMPORTANCE_CELLS; cell++) {
        double3 light = cell_mean(image, FL_IMPORTANCE_ROWS, cell, margin);
        double area = cell_area(cell_direction(FL_IMPORTANCE_ROWS, cell));
        total += (light.x + light.y + light.z + 1e-20) * area; /* so that black has a total too */
        totals[cell] = total;
    }
    for (size_t cell = 0; cell < FL_IMPORTANCE_CELLS; cell++)
        memcpy(&words[cell], &(float){(float)(totals[cell] / total)}, sizeof(float));
    free(totals);
    return true;
}

typedef struct texel_job {
    const floret_image *image;
    size_t rows;
    uint32_t *texels;
} texel_job;

static void fill_texel_row(void *user, size_t row)
{
    const texel_job *job = user;
    size_t columns = 2 * job->rows;
    for (size_t cell = row * columns; cell < (row + 1) * columns; cell++)
        job->texels[cell] = pack_texel(cell_mean(job->image, job->rows, cell, 0));
}

/* Checkpoints hold a checksum of these tables, so one image must always give the same words. */
environment *environment_load(const char *path, floret_error *err)
{
    uint64_t file_hash;
    floret_image *image = image_read_hdr(path, &file_hash, err);
    if (!image) return NULL;
    size_t rows = MIN(MAX(image->height, image->width / 2), ENVIRONMENT_MAX_ROWS);
    size_t texels = 2 * rows * rows, words = IRRADIANCE_CELLS + FL_IMPORTANCE_CELLS + texels;
    environment *e = allocate(1, sizeof *e + words * sizeof(uint32_t), err);
    if (e) {
        e->references = 1;
        e->rows = (uint32_t)rows;
        e->file_hash = file_hash;
        e->word_count = words;
        e->irradiance = e->words;
        e->cdf = e->irradiance + IRRADIANCE_CELLS;
        e->texels = e->cdf + FL_IMPORTANCE_CELLS;
        texel_job job = {.image = image, .rows = rows, .texels = e->texels};
        os_parallel_for(rows, fill_texel_row, &job);
        e->max_radiance = max_radiance(e->texels, texels);
        fill_irradiance(image, e->irradiance);
        if (!fill_cdf(image, e->cdf, err)) environment_release(&e);
    }
    floret_image_destroy(&image);
    return e;
}

environment *environment_retain(environment *e)
{
    if (e) e->references++;
    return e;
}

void environment_release(environment **e)
{
    if (*e && --(*e)->references == 0) free(*e);
    *e = NULL;
}
