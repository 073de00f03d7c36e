#include "report_maps.h"

#include "html.h"
#include "labels.h"
#include "queries.h"

#include <math.h>

enum { LANE_MAP_SIDE = 32 }; /* of the corner of a lane map that is shown, in pixels */

static const char not_measured[] = "<span>not measured</span>";

static bool print_heatmap(FILE *stream, floret_heatmap_desc desc, const char *kind,
                          floret_error *err)
{
    if (!desc.values) return fputs(not_measured, stream) >= 0;
    floret_image *image = floret_heatmap(&desc, err);
    floret_format format = desc.legend ? FLORET_FORMAT_PNG : FLORET_FORMAT_JPEG;
    bool ok = image && html_image(stream, image, format, kind, err);
    floret_image_destroy(&image);
    return ok;
}

/* To get a legend on its own, this draws the heatmap of a single pixel. */
static bool print_legend(FILE *stream, const char *title, double max, floret_error *err)
{
    floret_image dot = {.width = 1,
                        .height = 1,
                        .channels = 1,
                        .is_float = true,
                        .row_bytes = sizeof(float),
                        .pixels = &(float){0}};
    return print_heatmap(stream, FLORET_HEATMAP_DESC(.values = &dot, .max = max, .legend = title),
                         "legend", err);
}

static float subgroup_at(const floret_image *lanes, uint32_t x, uint32_t y)
{
    return *float_pixel(lanes, x, y);
}

/* Draws a line wherever two neighbouring pixels are in different subgroups. */
static void print_outlines(FILE *stream, const floret_image *lanes)
{
    fprintf(stream, "<svg viewBox=\"0 0 %u %u\"><path d=\"", lanes->width, lanes->height);
    for (uint32_t y = 0; y < lanes->height; y++) {
        for (uint32_t x = 0; x < lanes->width; x++) {
            float own = subgroup_at(lanes, x, y);
            if (x > 0 && subgroup_at(lanes, x - 1, y) != own) fprintf(stream, "M%u %uv1", x, y);
            if (y > 0 && subgroup_at(lanes, x, y - 1) != own) fprintf(stream, "M%u %uh1", x, y);
        }
    }
    fputs("\"/></svg>", stream);
}

static bool print_lane_map(FILE *stream, const floret_image *lanes, floret_error *err)
{
    if (!lanes) return fputs(not_measured, stream) >= 0;
    floret_image corner = *lanes;
    if (corner.width > LANE_MAP_SIDE) corner.width = LANE_MAP_SIDE;
    if (corner.height > LANE_MAP_SIDE) corner.height = LANE_MAP_SIDE;
    floret_image *colours = floret_layer_picture(&corner, FLORET_LAYER_LANES, err);
    fputs("<div class=\"magnified\">", stream);
    bool ok = colours && html_image(stream, colours, FLORET_FORMAT_PNG, "lanes", err);
    print_outlines(stream, &corner);
    fputs("</div>", stream);
    floret_image_destroy(&colours);
    return ok;
}

static bool print_row_maps(FILE *stream, const row *r, double max_steps, double max_waste,
                           floret_error *err)
{
    fputs("<span>", stream);
    html_element(stream, "b", row_label(r).text);
    if (r->subgroup_shape.width) fprintf(stream, "<br>subgroups of %s", shape_cell(r).text);
    fputs("</span>", stream);
    if (!r->picture) fputs(not_measured, stream);
    if (r->picture && !html_image(stream, r->picture, FLORET_FORMAT_JPEG, "picture", err))
        return false;
    if (!print_heatmap(stream, FLORET_HEATMAP_DESC(.values = r->steps, .max = max_steps), "steps",
                       err))
        return false;
    if (!print_heatmap(stream, FLORET_HEATMAP_DESC(.values = r->waste, .max = max_waste), "waste",
                       err))
        return false;
    if (!print_lane_map(stream, r->lanes, err)) return false;
    fputc('\n', stream);
    return true;
}

bool print_maps(FILE *stream, const sorted_rows *sorted, floret_error *err)
{
    double max_steps = 1, max_waste = 1;
    for (size_t i = 0; i < sorted->count; i++) {
        const row *r = sorted->rows[i];
        if (r->steps) max_steps = fmax(max_steps, floret_heatmap_max(r->steps));
        if (r->waste) max_waste = fmax(max_waste, floret_heatmap_max(r->waste));
    }
    fputs("<div class=\"maps\"><span></span><b>Picture</b>", stream);
    if (!print_legend(stream, "Evaluations a sample", max_steps, err)) return false;
    if (!print_legend(stream, "Idle lane-steps a sample", max_waste, err)) return false;
    fprintf(stream, "<span><b>Subgroups.</b> Each outline is one, in %d&times;%d pixels.</span>\n",
            LANE_MAP_SIDE, LANE_MAP_SIDE);
    for (size_t i = 0; i < sorted->count; i++)
        if (!print_row_maps(stream, sorted->rows[i], max_steps, max_waste, err)) return false;
    fputs("</div>\n", stream);
    return true;
}
