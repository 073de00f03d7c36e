#include "menu_bar.h"

#include "arrays.h"
#include "browser.h"
#include "commands.h"
#include "gui_widgets.h"
#include "opening.h"
#include "placing.h"
#include "queries.h"

#include <string.h>

static void show_formulas(viewer *v)
{
    const char *name;
    for (size_t i = 0; (name = floret_builtin_formula(i)); i++)
        if (gui_menu_item(name, NULL, true)) place_new_object(v, name, false);
    if (gui_menu_item("From a file...", NULL, true)) browse(v, BROWSING_FORMULAS, NULL);
}

void show_additions(viewer *v)
{
    /* Only solids are offered as cuts. Most fractals have no inside, and so would cut nothing
     * away. */
    static const char *const cuts[] = {"sphere", "box", "cylinder", "cone", "torus"};
    static const char *const lights[] = {"point", "spot", "area", "sun"};
    if (gui_begin_menu("Object")) {
        show_formulas(v);
        gui_end_menu();
    }
    if (gui_begin_menu("Cut")) {
        for (size_t i = 0; i < COUNT_OF(cuts); i++)
            if (gui_menu_item(cuts[i], NULL, true)) place_new_object(v, cuts[i], true);
        gui_end_menu();
    }
    if (gui_begin_menu("Light")) {
        for (size_t i = 0; i < COUNT_OF(lights); i++)
            if (gui_menu_item(lights[i], NULL, true)) place_new_light(v, lights[i]);
        gui_end_menu();
    }
    if (gui_menu_item("Material", NULL, true)) add_material(v);
}

static void show_switches(viewer *v)
{
    gui_separator();
    gui_menu_switch("Timeline", NULL, &v->shows_timeline);
    gui_menu_switch("The export's frame", NULL, &v->shows_export_frame);
    gui_menu_switch("Thirds", NULL, &v->shows_thirds);
    gui_menu_switch("Markers", NULL, &v->shows_markers);
    gui_menu_switch("The camera's path", NULL, &v->shows_camera_path);
    if (!floret_scene_is_shadertoy(v->document.origin.base)) return;
    bool was_as_written = floret_scene_is_as_written(v->document.scene),
         is_as_written = was_as_written;
    gui_menu_switch("The shader as written", NULL, &is_as_written);
    if (is_as_written != was_as_written) toggle_as_written(v);
}

/* Shows the magnification, the samples and the scene's name at the right end of the bar. */
static void show_state(const viewer *v)
{
    const floret_live_status *status = v->status;
    double samples = scene_number(v->document.scene, "samples"), times = magnification(v);
    char zoom[64] = "", progress[64], text[512];
    if (times >= 2)
        snprintf(zoom, sizeof zoom,
                 times < 1e6 ? "Magnified %.0f times     " : "Magnified %.1e times     ", times);
    if (status->is_compiling)
        strcpy(progress, "Compiling");
    else
        snprintf(progress, sizeof progress, "%u of %.0f samples", status->samples, samples);
    snprintf(text, sizeof text, "%s%s     %.200s%s", zoom, progress,
             floret_scene_name(v->document.origin.base),
             v->document.unsaved == UNSAVED_NOTHING ? "" : " * (not saved)");
    gui_menu_bar_text(text);
}

void show_menu_bar(viewer *v)
{
    static const char *const menus[] = {"File", "Edit", "Add", "View", "Help"};
    if (!gui_begin_menu_bar()) return;
    for (size_t i = 0; i < COUNT_OF(menus); i++) {
        if (!gui_begin_menu(menus[i])) continue;
        for (const viewer_command *c = commands; c < commands + COMMAND_COUNT; c++)
            if (c->menu && strcmp(c->menu, menus[i]) == 0 &&
                gui_menu_item(c->label, shortcut_name(c).text, true))
                c->act(v);
        if (strcmp(menus[i], "Add") == 0) show_additions(v);
        if (strcmp(menus[i], "View") == 0) show_switches(v);
        gui_end_menu();
    }
    show_state(v);
    gui_end_menu_bar();
}
