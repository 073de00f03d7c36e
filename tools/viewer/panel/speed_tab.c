#include "speed_tab.h"

#include "arrays.h"
#include "exports.h"
#include "gui_canvas.h"
#include "gui_widgets.h"
#include "key_labels.h"
#include "queries.h"

#include <floret.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *const overlay_names[] = {"picture", "heatmap", "lanes", "waste",
                                            "normals", "depth",   NULL};
static const floret_layer overlay_layers[] = {FLORET_LAYER_PICTURE, FLORET_LAYER_STEPS,
                                              FLORET_LAYER_LANES,   FLORET_LAYER_WASTE,
                                              FLORET_LAYER_NORMAL,  FLORET_LAYER_DEPTH};

/* Changes a setting, or shows a note if the value is invalid or the device cannot run it. */
static void change_setting(viewer *v, floret_settings *settings, const char *name,
                           const char *value)
{
    floret_error err;
    floret_settings changed = *settings;
    bool ok = floret_settings_set(&changed, name, value, &err);
    floret_settings resolved = changed;
    if (ok) ok = floret_renderer_resolve(v->renderer, &resolved, &err);
    if (ok)
        *settings = changed;
    else
        show_note(&v->messages, "%s", err.message);
}

static void show_setting(viewer *v, floret_settings *settings, const floret_settings *resolved,
                         const char *name)
{
    static const char *const layouts[] = {"8x8",  "8x4",   "16x8", "16x16", "8x32",
                                          "32x8", "2x128", "64x1", NULL};
    const char *const *choices =
        strcmp(name, "layout") == 0 ? layouts : floret_setting_choices(name);
    int chosen;
    if (gui_choice(plain_name(name).text, setting_of(resolved, name).text, choices, &chosen))
        change_setting(v, settings, name, choices[chosen]);
}

/* Asks the library which bit of floret_settings.shortcuts a name stands for. */
static uint32_t shortcut_bit(const char *name)
{
    floret_settings only = FLORET_SETTINGS(.width = 0);
    floret_settings_set(&only, "shortcuts", name, NULL);
    return only.shortcuts & ~(uint32_t)FLORET_SHORTCUTS_NONE;
}

/* Shows a box for each shortcut, two per line. `in_use` has the bits of those that are on. */
static void show_shortcuts(floret_settings *settings, uint32_t in_use)
{
    size_t shown = 0;
    for (const char *const *name = floret_setting_choices("shortcuts"); *name; name++) {
        if (strcmp(*name, "none") == 0 || strcmp(*name, "all") == 0) continue;
        if (shown++ % 2 == 1) gui_same_line();
        uint32_t bit = shortcut_bit(*name);
        bool is_on = in_use & bit;
        if (!gui_checkbox(*name, &is_on)) continue;
        settings->shortcuts = in_use ^ bit;
        /* An explicit relaxation factor would overrule the checkbox. */
        if (bit == FLORET_SHORTCUT_RELAXATION) settings->relaxation = 0;
    }
}

static void show_settings(viewer *v, floret_settings *settings)
{
    static const char *const names[] = {"path", "layout", "order", "precision"};
    floret_settings resolved = *settings;
    floret_renderer_resolve(v->renderer, &resolved, NULL);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        show_setting(v, settings, &resolved, names[i]);
    show_shortcuts(settings, resolved.shortcuts);
}

static void show_stat(const char *title, const char *unit, double figure, int decimals)
{
    char text[64] = "not known";
    if (!isnan(figure)) snprintf(text, sizeof text, "%.*f%s", decimals, figure, unit);
    gui_unwrapped_pair(title, text);
}

static void show_stats(const floret_live_status *status, int side)
{
    show_stat("GPU a picture", " ms", status->gpu_ms[side], 2);
    show_stat("Evaluations", " a pixel", status->evaluations_per_pixel[side], 1);
    show_stat("Lane use", "%", 100 * status->lane_use[side], 0);
}

/* Shows a number to drag. Unlike gui_drag, this keeps a typed number in range too. */
static void drag_within(const char *label, double *number, double min, double max, bool is_whole)
{
    gui_range range = {
        .per_pixel = (max - min) / 250, .low = min, .high = max, .is_whole = is_whole};
    if (gui_drag(label, number, 1, range)) *number = fmin(fmax(*number, min), max);
}

/* Shows the heatmap's legend. Its colours come from the library's heatmap of a ramp. */
static void show_heat_scale(viewer *v)
{
    enum { STOPS = 16 };
    float ramp[STOPS];
    double colours[STOPS][3];
    for (int i = 0; i < STOPS; i++)
        ramp[i] = (float)i;
    floret_image values = {.width = STOPS,
                           .height = 1,
                           .channels = 1,
                           .is_float = true,
                           .row_bytes = sizeof ramp,
                           .pixels = ramp};
    floret_image *bar =
        floret_heatmap(&FLORET_HEATMAP_DESC(.values = &values, .max = STOPS - 1), NULL);
    for (size_t i = 0; bar && i < 3 * STOPS; i++)
        colours[i / 3][i % 3] = ((uint8_t *)bar->pixels)[i] / 255.0;
    if (bar) gui_draw_ramp(gui_reserve(0, gui_em()), (const double(*)[3])colours, STOPS);
    floret_image_destroy(&bar);
    drag_within("Steps at the top", &v->frame.heatmap_max, 4, 400, true);
}

static void show_overlay(viewer *v)
{
    int chosen = 0;
    while (overlay_layers[chosen] != v->frame.layer)
        chosen++;
    if (gui_choice("Show", overlay_names[chosen], overlay_names, &chosen))
        v->frame.layer = overlay_layers[chosen];
    if (v->frame.layer == FLORET_LAYER_STEPS || v->frame.layer == FLORET_LAYER_WASTE)
        show_heat_scale(v);
}

static void show_comparison(viewer *v)
{
    if (gui_checkbox("Compare with a rival", &v->compares))
        v->frame.layer = v->compares ? FLORET_LAYER_STEPS : FLORET_LAYER_PICTURE;
    if (!v->compares) return;
    gui_push_id("rival");
    show_settings(v, &v->rival);
    value_text size = setting_of(&v->rival, "size");
    if (gui_text_field("Size of both", size.text, sizeof size.text))
        change_setting(v, &v->rival, "size", size.text);
    drag_within("Wipe", &v->frame.wipe, 0, 1, false);
    gui_pop_id();
    show_stats(v->status, 1);
    show_stat("Its time is", " times ours", v->status->gpu_ms[1] / v->status->gpu_ms[0], 2);
}

static void show_benchmark(viewer *v)
{
    gui_separator();
    if (gui_button("Run floret bench on this view")) start_bench(v);
    if (!v->verdict[0]) return;
    /* The table is the job's log, which is gone once an export has run. */
    if (v->job.is_bench) {
        gui_same_line_if_fits("Table");
        if (gui_button("Table")) v->job.shows_log = true;
    }
    gui_text("%s", v->verdict);
}

static void show_live_view(viewer *v)
{
    const floret_live_status *status = v->status;
    char text[100];
    snprintf(text, sizeof text, "%ux%u", status->resolution.width, status->resolution.height);
    gui_unwrapped_pair("Traced at", text);
    snprintf(text, sizeof text, "%s, %.0f digits to spare",
             status->precision == FLORET_PRECISION_DOUBLE ? "doubles" : "floats",
             floor(fmax(status->decades_left, 0)));
    gui_unwrapped_pair("Computed in", text);
    drag_within("Frame rate", &v->frame.frame_rate, 10, 240, true);
    bool reprojects = !v->frame.no_reprojection;
    if (gui_switch("Reprojection", &reprojects)) v->frame.no_reprojection = !reprojects;
    gui_tooltip("While the camera moves, earlier frames add their detail");
}

void show_speed_tab(viewer *v)
{
    const floret_live_status *status = v->status;
    char text[100];
    v->frame.count = true;
    snprintf(text, sizeof text, "%.1f ms a frame",
             (double)v->frame_ms[(v->frames + PLOT_FRAMES - 1) % PLOT_FRAMES]);
    gui_plot(text, v->frame_ms, PLOT_FRAMES, v->frames % PLOT_FRAMES, false);
    snprintf(text, sizeof text, "%.2f, %.2f, %.2f ms", status->cone_ms, status->trace_ms,
             status->present_ms);
    gui_unwrapped_pair("Cone, trace, show", text);
    show_stats(status, 0);
    show_live_view(v);
    show_overlay(v);
    show_settings(v, &v->settings);
    show_comparison(v);
    show_benchmark(v);
}
