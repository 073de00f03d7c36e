#include "targets.h"

#include "console.h"
#include "errors.h"
#include "paths.h"
#include "queries.h"

bool target_is_png(const target *t)
{
    return t->kind != TARGET_STATS && t->format == FLORET_FORMAT_PNG;
}

bool target_holds_floats(const target *t)
{
    return t->format == FLORET_FORMAT_PFM || t->format == FLORET_FORMAT_EXR;
}

bool target_is_counted(const target *t)
{
    return floret_layer_describe(t->layer)->is_counted;
}

placement target_placement(const target *t, const floret_settings *settings)
{
    floret_extent size = {.width = settings->width, .height = settings->height};
    floret_rect whole = {.width = size.width, .height = size.height};
    placement place = {.region = settings->region};
    bool has_legend =
        t->kind == TARGET_SLICE || (t->kind == TARGET_HEATMAP && !target_holds_floats(t));
    if (has_legend) {
        place.region = floret_legend_region(size, place.region);
        whole = floret_legend_region(size, whole);
    }
    if (place.region.width != whole.width || place.region.height != whole.height)
        place.full_size = (floret_extent){.width = whole.width, .height = whole.height};
    return place;
}

static bool add(targets *t, target wanted, floret_error *err)
{
    if (t->count == MAX_OUTPUTS) return REFUSE(err, "more than %d output files", MAX_OUTPUTS);
    t->list[t->count++] = wanted;
    return true;
}

static bool add_picture(targets *t, const char *output, const render_options *options,
                        floret_error *err)
{
    target picture = {.kind = TARGET_PICTURE,
                      .content = "picture",
                      .name = output,
                      .format = FLORET_FORMAT_PNG,
                      .layer = FLORET_LAYER_PICTURE};
    if (has_ending(output, ".exr") && !floret_format_of(output, &picture.format, err))
        return false; /* this build has no OpenEXR */
    if (!names_video(output) && !floret_format_of(output, &picture.format, NULL))
        return REFUSE(err,
                      "%s: unknown format; the name must end in .png, .jpg, .exr or .pfm, or for a "
                      "video in .mp4 or .webm",
                      output);
    if (target_holds_floats(&picture)) picture.layer = FLORET_LAYER_LINEAR;
    if (target_is_png(&picture) && t->sixteen_bits) picture.layer = FLORET_LAYER_DEVELOPED;
    t->embeds_scene = target_is_png(&picture) && !options->no_scene;
    return add(t, picture, err);
}

static bool add_layer(targets *t, target wanted, floret_error *err)
{
    if (!floret_format_of(wanted.name, &wanted.format, err)) return false;
    if (target_is_counted(&wanted))
        t->counted_layers |= FLORET_LAYER_BIT(wanted.layer);
    else
        t->beauty_layers |= FLORET_LAYER_BIT(wanted.layer);
    if (wanted.layer == FLORET_LAYER_STEPS)
        t->counted_layers |= FLORET_LAYER_BIT(FLORET_LAYER_OUT_OF_STEPS);
    return add(t, wanted, err);
}

static bool add_aovs(targets *t, const render_options *options, floret_error *err)
{
    target heatmap = {.kind = TARGET_HEATMAP,
                      .content = "heatmap",
                      .name = options->heatmap,
                      .layer = FLORET_LAYER_STEPS};
    if (heatmap.name && !add_layer(t, heatmap, err)) return false;
    for (const aov_option *given = options->aovs; given < options->aovs + options->aov_count;
         given++) {
        target aov = {.kind = TARGET_AOV,
                      .content = floret_layer_describe(given->layer)->name,
                      .name = given->path,
                      .layer = given->layer};
        if (!add_layer(t, aov, err)) return false;
    }
    if ((options->has_count || options->heatmap_max > 0) && !t->counted_layers)
        print_warning(NULL,
                      "--count and --heatmap-max do nothing without --heatmap or a pass of steps");
    return true;
}

static bool add_reports(targets *t, const render_options *options, floret_error *err)
{
    target slice = {.kind = TARGET_SLICE,
                    .content = "slice",
                    .name = options->slice,
                    .format = FLORET_FORMAT_PNG};
    target stats = {.kind = TARGET_STATS, .content = "stats", .name = options->stats};
    t->has_slice = slice.name != NULL;
    t->has_stats = stats.name != NULL;
    if (slice.name && !add(t, slice, err)) return false;
    return !stats.name || add(t, stats, err);
}

static bool check_bits(const targets *t, floret_error *err)
{
    for (size_t i = 0; i < t->count; i++)
        if (target_is_png(&t->list[i])) return true;
    if (!t->sixteen_bits && t->list[0].format == FLORET_FORMAT_JPEG) return true;
    return REFUSE(err, "--bits %d needs a .png", t->sixteen_bits ? 16 : 8);
}

static bool check_transparency(const targets *t, const char *output, floret_error *err)
{
    floret_format format = t->list[0].format;
    if (format == FLORET_FORMAT_JPEG)
        return REFUSE(err, "a JPEG cannot be transparent; use .png or .exr");
    if (format == FLORET_FORMAT_PFM && !(t->beauty_layers & FLORET_LAYER_BIT(FLORET_LAYER_ALPHA)))
        print_warning(NULL, "a PFM has no alpha, and its background is black; add --pass "
                            "alpha=FILE, or use .png or .exr");
    if (has_ending(output, ".mp4"))
        print_warning(NULL, "an MP4 cannot be transparent, and its background is black; WebM can");
    return true;
}

bool targets_create(targets *t, const char *output, const floret_scene *scene,
                    const render_options *options, floret_error *err)
{
    *t = (targets){.sixteen_bits = options->sixteen_bits,
                   .counts = options->counts,
                   .counts_name = options->counts_name,
                   .heatmap_max = options->heatmap_max};
    if (!add_picture(t, output, options, err)) return false;
    if (!add_aovs(t, options, err)) return false;
    if (!add_reports(t, options, err)) return false;
    if (options->has_bits && !check_bits(t, err)) return false;
    if (!scene_flag(scene, "film.transparent")) return true;
    return check_transparency(t, output, err);
}
