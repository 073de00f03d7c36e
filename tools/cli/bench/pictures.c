#include "pictures.h"

#include "labels.h"
#include "queries.h"
#include "thumbnails.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* How far a picture may differ from that of the path single. columns.c tells the user. */
static const double max_swapped = 0.0005, max_moved = 0.005, min_psnr = 30;
/* Two variants of a scene show the same picture if they differ by no more than rounding can
 * cause. */
static const double min_variant_psnr = 40;

/* These shortcuts change the lighting. The others reach the same surface in other steps. */
static const uint32_t visible_shortcuts =
    FLORET_SHORTCUT_SHARED_SHADOWS | FLORET_SHORTCUT_SHADOW_STRIDES;

enum { MAX_KEPT_VIEWS = 16 }; /* Beyond these, each variant counts as a picture of its own. */

/* What rows are compared with. A view is a variant of the scene at one size. */
typedef struct references {
    /* The present view on the path single. The first has the scene's own samples. The second has
     * those of --reference, all of them taken and none filtered. */
    floret_result *plain, *converged;
    agreement grazing;  /* How far `plain` changes when its steps are shortened. */
    size_t view_number; /* Views that look alike have the same one. */
    /* The first view of each number, as far as there is room. `plain` may be one of them. */
    floret_result *kept[MAX_KEPT_VIEWS];
    size_t view_count;
    size_t view_of_row[MAX_ROWS];
} references;

static void release_view(references *against)
{
    bool is_kept = against->view_number < MAX_KEPT_VIEWS &&
                   against->kept[against->view_number] == against->plain;
    if (!is_kept) floret_result_destroy(&against->plain);
    against->plain = NULL;
    floret_result_destroy(&against->converged);
}

/* Returns the share of pixels that may differ: the usual limit, and more for grazing rays. That
 * addition is capped, because an estimator that overshoots also disagrees with itself. */
static double share_allowed(double usual_limit, double grazing, floret_rect region)
{
    /* In a tiny image, one or two pixels would be over any share. */
    double slack = 2.0 / region.width / region.height;
    return usual_limit + fmin(grazing, 2 * usual_limit) + slack;
}

static bool is_within_limits(agreement a, const references *against, double needed_psnr)
{
    floret_rect region = against->plain->settings->region;
    if (a.swapped > share_allowed(max_swapped, against->grazing.swapped, region)) return false;
    if (a.moved > share_allowed(max_moved, against->grazing.moved, region)) return false;
    return a.psnr >= needed_psnr;
}

/* Returns the PSNR that a picture must reach. In path tracing, a ray that hits a little elsewhere
 * bounces quite differently, so the limit drops to just below what the path single reaches against
 * itself. */
static double psnr_needed(const references *against)
{
    const double margin = 3, lowest = 20; /* in decibels */
    return fmax(fmin(min_psnr, against->grazing.psnr - margin), lowest);
}

static bool have_same_size(const floret_settings *a, const floret_settings *b)
{
    return a->width == b->width && a->height == b->height &&
           memcmp(&a->region, &b->region, sizeof a->region) == 0;
}

/* Gives the present view the number of an earlier one that looks the same, or else a new number. */
static void number_view(references *against, const row *r)
{
    const floret_result *view = against->plain;
    double fov = scene_number(r->scene, "camera.fov");
    for (size_t i = 0; i < against->view_count && i < MAX_KEPT_VIEWS; i++) {
        const floret_result *kept = against->kept[i];
        if (kept->samples != view->samples || !have_same_size(kept->settings, view->settings))
            continue;
        against->view_number = i;
        if (is_within_limits(compare_results(kept, view, fov), against, min_variant_psnr)) return;
    }
    against->view_number = against->view_count++;
    if (against->view_number < MAX_KEPT_VIEWS) against->kept[against->view_number] = against->plain;
}

/* A ray that passes the surface at about the hit threshold stops there only if a step happens to
 * land near. In a view with many thin parts, so many do that single disagrees even with itself. */
static bool measure_grazing(benchmark *b, const row *r, references *against, floret_error *err)
{
    floret_scene *shifted = floret_scene_copy(r->scene, err);
    if (!shifted) return false;
    double step_scale = 0.9 * scene_number(shifted, "trace.step_scale");
    /* At the key's lower limit this is refused, and then nothing is put down to grazing. */
    floret_scene_set_numbers(shifted, "trace.step_scale", &step_scale, 1, NULL);
    floret_result *result =
        benchmark_render(b, shifted, against->plain->settings, job_to_compare(shifted), err);
    floret_scene_destroy(&shifted);
    if (!result) return false;
    against->grazing =
        compare_results(against->plain, result, scene_number(r->scene, "camera.fov"));
    floret_result_destroy(&result);
    return true;
}

static bool render_references(benchmark *b, const row *r, references *against, floret_error *err)
{
    const floret_settings *s = &r->settings;
    floret_settings single = FLORET_SETTINGS(.width = s->width, .height = s->height,
                                             .region = s->region, .path = FLORET_PATH_SINGLE);
    floret_job job = job_to_compare(r->scene);
    release_view(against);
    against->plain = benchmark_render(b, r->scene, &single, job, err);
    if (!against->plain || !measure_grazing(b, r, against, err)) return false;
    number_view(against, r);
    if (b->reference_samples == 0) return true;
    floret_scene *many = floret_scene_copy(r->scene, err);
    if (!many) return false;
    bool ok = floret_scene_set_numbers(many, "samples", &b->reference_samples, 1, err);
    if (ok) ok = floret_scene_set(many, "film.aa", "lds", err);
    if (ok) ok = floret_scene_set(many, "film.denoise", "off", err);
    if (ok) ok = floret_scene_set(many, "film.noise", "0", err);
    if (ok) against->converged = benchmark_render(b, many, &single, job, err);
    floret_scene_destroy(&many);
    return against->converged != NULL;
}

/* Renders the row's picture, and writes its shaders as "03-two-pass-8x8.trace.spv" and so on. */
static floret_result *render_row(benchmark *b, const row *r, floret_error *err)
{
    char prefix[128];
    snprintf(prefix, sizeof prefix, "%02td-%.100s.", r - b->rows + 1, row_label(r).text);
    for (char *c = prefix; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr(".=", *c)) *c = '-';
    b->dump_prefix = b->dump.path ? prefix : NULL;
    floret_result *result =
        benchmark_render(b, r->scene, &r->settings, job_to_compare(r->scene), err);
    b->dump_prefix = NULL;
    return result;
}

static void note_picture(const benchmark *b, row *r, const floret_result *result,
                         const references *against)
{
    double fov = scene_number(r->scene, "camera.fov");
    agreement a = compare_results(against->plain, result, fov);
    r->agrees = is_within_limits(a, against, psnr_needed(against));
    r->work_hash = result->work_hash;
    r->visible_shortcuts = result->settings->shortcuts & visible_shortcuts;
    /* Where they changed nothing, as in a scene without shadows, the picture is the same. */
    if (isinf(a.psnr) || !scene_flag(r->scene, "light.shadows")) r->visible_shortcuts = 0;
    floret_pass trace = pass_named(result, "trace");
    r->stats = (row_stats){.swapped = a.swapped,
                           .moved = a.moved,
                           .grazing = against->grazing.moved,
                           .psnr = fmin(a.psnr, 99),
                           .reference_psnr = NAN,
                           .baseline_ratio = NAN,
                           .registers = trace.registers,
                           .shared_bytes = trace.shared_bytes,
                           .spill_bytes = trace.spill_bytes,
                           .occupancy = trace.occupancy};
    if (against->converged)
        r->stats.reference_psnr = fmin(compare_results(against->converged, result, fov).psnr, 99);
    if (b->keeps_images)
        r->picture = thumbnail_shrink(floret_result_layer(result, FLORET_LAYER_PICTURE));
}

/* Finds the earlier rows that show the same picture, or did the very same work. */
static void relate_to_earlier_rows(row_span rows, row *r, const size_t *view_of_row)
{
    size_t last_number = 0;
    for (const row *earlier = rows.first; earlier < r; earlier++) {
        if (earlier->picture_number > last_number) last_number = earlier->picture_number;
        if (view_of_row[earlier - rows.first] != view_of_row[r - rows.first] ||
            earlier->visible_shortcuts != r->visible_shortcuts)
            continue;
        r->picture_number = earlier->picture_number;
        if (!r->original && earlier->work_hash == r->work_hash) r->original = earlier;
    }
    if (r->picture_number == 0) r->picture_number = last_number + 1;
}

static bool check_picture(benchmark *b, row_span rows, row *r, references *against,
                          floret_error *err)
{
    bool has_same_view = r > rows.first && strcmp(r[-1].scene_variant, r->scene_variant) == 0 &&
                         have_same_size(&r[-1].settings, &r->settings);
    if (!has_same_view && !render_references(b, r, against, err)) return false;
    floret_result *result = render_row(b, r, err);
    if (!result) return false;
    note_picture(b, r, result, against);
    floret_result_destroy(&result);
    against->view_of_row[r - rows.first] = against->view_number;
    relate_to_earlier_rows(rows, r, against->view_of_row);
    return true;
}

bool check_pictures(benchmark *b, row_span rows, floret_error *err)
{
    references against = {0};
    bool ok = true;
    for (row *r = rows.first; ok && r < rows.end; r++)
        ok = check_picture(b, rows, r, &against, err);
    release_view(&against);
    for (size_t i = 0; i < MAX_KEPT_VIEWS; i++)
        floret_result_destroy(&against.kept[i]);
    return ok;
}
