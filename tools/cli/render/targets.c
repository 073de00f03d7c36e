#include "targets.h"

static const char *const pass_names[] = {"depth", "normal", "position", "alpha", "steps",
                                         "lanes", "waste",  "samples",  NULL};
static const floret_layer pass_layers[] = {
    FLORET_LAYER_DEPTH, FLORET_LAYER_NORMAL, FLORET_LAYER_POSITION, FLORET_LAYER_ALPHA,
    FLORET_LAYER_STEPS, FLORET_LAYER_LANES,  FLORET_LAYER_WASTE,    FLORET_LAYER_SAMPLES};

static const char *const count_names[] = {"march", "cone", "primary", "lighting", "all", NULL};
static const uint32_t count_bits[] = {FLORET_COUNT_MARCH, FLORET_COUNT_CONE, FLORET_COUNT_PRIMARY,
                                      FLORET_COUNT_LIGHTING, FLORET_COUNT_ALL};

bool names_video(const char *path)
{
    return has_ending(path, ".mp4") || has_ending(path, ".webm");
}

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
    return t->layer >= FLORET_LAYER_STEPS;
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

static bool add_picture(targets *t, const char *output, const arguments *args, floret_error *err)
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
    t->embeds_scene = target_is_png(&picture) && !argument(args, "--no-scene");
    return add(t, picture, err);
}

static bool add_layer(targets *t, target wanted, floret_error *err)
{
    if (!floret_format_of(wanted.name, &wanted.format, err)) return false;
    if (target_is_counted(&wanted))
        t->counted_layers |= FLORET_LAYER_BIT(wanted.layer);
    else
        t->plain_layers |= FLORET_LAYER_BIT(wanted.layer);
    if (wanted.layer == FLORET_LAYER_STEPS)
        t->counted_layers |= FLORET_LAYER_BIT(FLORET_LAYER_OUT_OF_STEPS);
    return add(t, wanted, err);
}

static bool add_pass(targets *t, const char *assignment, floret_error *err)
{
    char name[256];
    const char *path =
        split_assignment(assignment, name, "--pass NAME=FILE, as in depth=depth.pfm", err);
    int index = path ? floret_find_name(name, pass_names, "pass", err) : -1;
    if (index < 0) return false;
    target pass = {.kind = TARGET_PASS,
                   .content = pass_names[index],
                   .name = path,
                   .layer = pass_layers[index]};
    return add_layer(t, pass, err);
}

static bool add_passes(targets *t, const arguments *args, floret_error *err)
{
    const char *count = argument(args, "--count");
    int index = count ? floret_find_name(count, count_names, "count", err) : 0;
    if (index < 0) return false;
    t->counts = count_bits[index];
    t->counts_name = count_names[index];
    if (!argument_number(args, "--heatmap-max", 0.001, 1e9, &t->heatmap_max, err)) return false;
    target heatmap = {.kind = TARGET_HEATMAP,
                      .content = "heatmap",
                      .name = argument(args, "--heatmap"),
                      .layer = FLORET_LAYER_STEPS};
    if (heatmap.name && !add_layer(t, heatmap, err)) return false;
    for (size_t i = 0; argument_at(args, "--pass", i); i++)
        if (!add_pass(t, argument_at(args, "--pass", i), err)) return false;
    if ((count || t->heatmap_max > 0) && !t->counted_layers)
        print_warning(NULL, "--count and --heatmap-max do nothing without --heatmap or a pass "
                            "of steps");
    return true;
}

static bool add_reports(targets *t, const arguments *args, floret_error *err)
{
    target slice = {.kind = TARGET_SLICE,
                    .content = "slice",
                    .name = argument(args, "--slice"),
                    .format = FLORET_FORMAT_PNG};
    target stats = {.kind = TARGET_STATS, .content = "stats", .name = argument(args, "--stats")};
    t->has_slice = slice.name != NULL;
    t->has_stats = stats.name != NULL;
    if (slice.name && !has_ending(slice.name, ".png")) return REFUSE(err, "--slice needs a .png");
    if (slice.name && !add(t, slice, err)) return false;
    return !stats.name || add(t, stats, err);
}

static bool check_bits(const targets *t, const char *bits, floret_error *err)
{
    for (size_t i = 0; i < t->count; i++)
        if (target_is_png(&t->list[i])) return true;
    if (!t->sixteen_bits && t->list[0].format == FLORET_FORMAT_JPEG) return true;
    return REFUSE(err, "--bits %s needs a .png", bits);
}

static bool check_transparency(const targets *t, const char *output, floret_error *err)
{
    floret_format format = t->list[0].format;
    if (format == FLORET_FORMAT_JPEG)
        return REFUSE(err, "a JPEG cannot be transparent; use .png or .exr");
    if (format == FLORET_FORMAT_PFM && !(t->plain_layers & FLORET_LAYER_BIT(FLORET_LAYER_ALPHA)))
        print_warning(NULL, "a PFM has no alpha, and its background is black; add --pass "
                            "alpha=FILE, or use .png or .exr");
    if (has_ending(output, ".mp4"))
        print_warning(NULL, "an MP4 cannot be transparent, and its background is black; WebM can");
    return true;
}

bool targets_read(targets *t, const char *output, const floret_scene *scene, const arguments *args,
                  floret_error *err)
{
    static const char *const depths[] = {"8", "16", NULL};
    const char *bits = argument(args, "--bits");
    int depth = bits ? floret_find_name(bits, depths, "number of bits", err) : 0;
    if (depth < 0) return false;
    *t = (targets){.sixteen_bits = depth == 1};
    if (!add_picture(t, output, args, err)) return false;
    if (!add_passes(t, args, err)) return false;
    if (!add_reports(t, args, err)) return false;
    if (bits && !check_bits(t, bits, err)) return false;
    return scene_number(scene, "film.transparent") == 0 || check_transparency(t, output, err);
}
