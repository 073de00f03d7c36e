#include "passes.h"

static const char *const pass_names[] = {"depth", "normal", "position", "alpha", "steps",
                                         "lanes", "waste",  "samples",  NULL};
static const floret_layer pass_layers[] = {
    FLORET_LAYER_DEPTH, FLORET_LAYER_NORMAL, FLORET_LAYER_POSITION, FLORET_LAYER_ALPHA,
    FLORET_LAYER_STEPS, FLORET_LAYER_LANES,  FLORET_LAYER_WASTE,    FLORET_LAYER_SAMPLES};

static const char *const count_names[] = {"march", "cone", "primary", "lighting", "all", NULL};
static const uint32_t count_bits[] = {FLORET_COUNT_MARCH, FLORET_COUNT_CONE, FLORET_COUNT_PRIMARY,
                                      FLORET_COUNT_LIGHTING, FLORET_COUNT_ALL};

static bool add(passes *p, pass_output output, outputs *files, floret_error *err)
{
    if (!floret_format_of(output.path, &output.format, err)) return false;
    output.stream = outputs_add(files, output.path, err);
    if (!output.stream) return false;
    p->list[p->count++] = output;
    bool is_counted = output.layer >= FLORET_LAYER_STEPS;
    *(is_counted ? &p->counted_layers : &p->plain_layers) |= FLORET_LAYER_BIT(output.layer);
    if (output.layer == FLORET_LAYER_STEPS)
        p->counted_layers |= FLORET_LAYER_BIT(FLORET_LAYER_OUT_OF_STEPS);
    return true;
}

static bool add_named(passes *p, const char *assignment, outputs *files, floret_error *err)
{
    char name[256];
    const char *path =
        split_assignment(assignment, name, "--pass NAME=FILE, as in depth=depth.pfm", err);
    int index = path ? floret_find_name(name, pass_names, "pass", err) : -1;
    return index >= 0 &&
           add(p, (pass_output){.layer = pass_layers[index], .path = path}, files, err);
}

bool passes_open(passes *p, const arguments *args, outputs *files, floret_error *err)
{
    const char *count = argument(args, "--count"), *heatmap = argument(args, "--heatmap");
    int index = count ? floret_find_name(count, count_names, "count", err) : 0;
    if (index < 0 || !argument_number(args, "--heatmap-max", 0.001, 1e9, &p->heatmap_max, err))
        return false;
    p->counts = count_bits[index];
    p->counts_name = count_names[index];
    pass_output with_legend = {.layer = FLORET_LAYER_STEPS, .has_legend = true, .path = heatmap};
    if (heatmap && !add(p, with_legend, files, err)) return false;
    for (size_t i = 0; argument_at(args, "--pass", i); i++)
        if (!add_named(p, argument_at(args, "--pass", i), files, err)) return false;
    if ((count || p->heatmap_max > 0) && !p->counted_layers)
        print_warning(NULL, "--count and --heatmap-max do nothing without --heatmap or a pass "
                            "of steps");
    return true;
}

static floret_image *make_picture(const passes *p, const pass_output *output,
                                  const floret_image *values, const floret_result *source,
                                  floret_error *err)
{
    bool is_steps = output->layer == FLORET_LAYER_STEPS;
    if (!is_steps && output->layer != FLORET_LAYER_WASTE)
        return floret_layer_picture(values, output->layer, err);
    char legend[64];
    snprintf(legend, sizeof legend, "Steps per pixel: %s", p->counts_name);
    const floret_image *marks = floret_result_layer(source, FLORET_LAYER_OUT_OF_STEPS);
    return floret_heatmap(&FLORET_HEATMAP_DESC(.values = values, .marks = is_steps ? marks : NULL,
                                               .max = p->heatmap_max,
                                               .legend = output->has_legend ? legend : NULL),
                          err);
}

static bool write_pass(const passes *p, const pass_output *output, const floret_result *source,
                       floret_error *err)
{
    const floret_image *image = floret_result_layer(source, output->layer);
    floret_image *sum = NULL, *picture = NULL;
    if (output->layer == FLORET_LAYER_STEPS) image = sum = floret_sum_steps(image, p->counts, err);
    if (image && output->format != FLORET_FORMAT_PFM && output->format != FLORET_FORMAT_EXR)
        image = picture = make_picture(p, output, image, source, err);
    bool ok = image && floret_image_write(image, output->stream, output->path, output->format, err);
    floret_image_destroy(&sum);
    floret_image_destroy(&picture);
    return ok;
}

bool passes_write(const passes *p, const floret_result *plain, const floret_result *counted,
                  floret_error *err)
{
    for (const pass_output *output = p->list; output < p->list + p->count; output++) {
        bool is_counted = p->counted_layers & FLORET_LAYER_BIT(output->layer);
        if (!write_pass(p, output, is_counted ? counted : plain, err)) return false;
    }
    return true;
}
