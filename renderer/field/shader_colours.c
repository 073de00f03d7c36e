#include "field/shader_colours.h"

#include "base/colour.h"
#include "field/camera_fit.h"

typedef struct hit_list {
    /* never a pixel's first, so that [-1] is the call before */
    const recorded_call *calls[MAX_FITTED_RAYS];
    const float *colours[MAX_FITTED_RAYS];
    size_t count;
} hit_list;

static double sum_of_three(const float *numbers)
{
    return numbers[0] + numbers[1] + numbers[2];
}

/* A colour is three numbers that are nearly always from 0 to about 1. With two of them always zero,
 * the third is more likely a material's number. If they grow at every step, they sum up a glow. */
static bool is_colour(const hit_list *hits, uint32_t first)
{
    const double max_channel = 1.5, nearly_all = 0.9 * (double)hits->count;
    double in_range = 0, growing = 0;
    bool is_used[3] = {false};
    for (size_t i = 0; i < hits->count; i++) {
        const float *rgb = hits->calls[i]->results + first;
        bool fits = true;
        for (int c = 0; c < 3; c++) {
            fits &= rgb[c] >= -0.01 && rgb[c] <= max_channel;
            is_used[c] |= rgb[c] > 0.01;
        }
        in_range += fits;
        growing += sum_of_three(rgb) > sum_of_three(hits->calls[i][-1].results + first);
    }
    return in_range > nearly_all && growing < nearly_all &&
           is_used[0] + is_used[1] + is_used[2] >= 2;
}

static int by_number(const void *first, const void *second)
{
    const struct shader_material *a = first, *b = second;
    return (a->number > b->number) - (a->number < b->number);
}

/* The picture's colours are lit, so only their hues and a part of their contrast are kept. */
static void normalise_albedos(shader_colours *found)
{
    const double max_albedo = 0.8, min_channel = 1e-4;
    double brightest = min_channel, peaks[MAX_SHADER_MATERIALS];
    for (size_t i = 0; i < found->count; i++) {
        const double *rgb = found->materials[i].albedo;
        peaks[i] = fmax(fmax(rgb[0], rgb[1]), fmax(rgb[2], min_channel));
        brightest = fmax(brightest, peaks[i]);
    }
    for (size_t i = 0; i < found->count; i++) {
        double peak = max_albedo * fmax(sqrt(peaks[i] / brightest), 0.1);
        for (double *c = found->materials[i].albedo; c < found->materials[i].albedo + 3; c++)
            *c = round(1000 * peak * (peaks[i] > min_channel ? *c / peaks[i] : 1)) / 1000;
    }
}

/* Treats a member as a material's number, and finds the mean colour of each value. Returns false if
 * it takes only one value, or too many. */
static bool gather_materials(const hit_list *hits, uint32_t member, shader_colours *found)
{
    double counts[MAX_SHADER_MATERIALS] = {0};
    *found = (shader_colours){0};
    for (size_t i = 0; i < hits->count; i++) {
        double number = hits->calls[i]->results[member];
        size_t k = 0;
        while (k < found->count && found->materials[k].number != number)
            k++;
        if (k == MAX_SHADER_MATERIALS || !isfinite(number)) return false;
        found->count = MAX(found->count, k + 1);
        struct shader_material *material = &found->materials[k];
        material->number = number;
        counts[k]++;
        for (int c = 0; c < 3; c++) {
            double linear = srgb_decode(fmin(fmax(hits->colours[i][c], 0), 1));
            material->albedo[c] += (linear - material->albedo[c]) / counts[k];
        }
    }
    if (found->count < 2 || 2 * found->count > hits->count) return false;
    qsort(found->materials, found->count, sizeof *found->materials, by_number);
    normalise_albedos(found);
    return true;
}

shader_colours find_colours(const call_record *record, const recorded_site *site, const march *m)
{
    hit_list hits = {.count = 0};
    for (uint32_t i = 0; i < fitted_pixel_count(record); i++) {
        pixel_calls pixel = call_record_at(record, 0, i, m->site);
        shader_ray ray;
        if (!march_ray(m, pixel, &ray) || !ray.nearest) continue;
        hits.calls[hits.count] = ray.nearest;
        hits.colours[hits.count++] = pixel.colour;
    }
    for (uint32_t i = 0; i < site->member_count; i++) {
        bool holds_distance = m->member >= i && m->member < i + 3;
        if (site->members[i].triple[0] && !holds_distance && is_colour(&hits, i))
            return (shader_colours){.colour = site->members[i].triple};
    }
    for (uint32_t i = 0; i < site->member_count; i++) {
        shader_colours found;
        if (i == m->member || !gather_materials(&hits, i, &found)) continue;
        found.material = site->members[i].expression;
        return found;
    }
    return (shader_colours){0};
}
