#include "panel.h"

#include "arrays.h"
#include "browser_view.h"
#include "export_tab.h"
#include "exports.h"
#include "gui.h"
#include "inspector.h"
#include "menu_bar.h"
#include "mutation_view.h"
#include "notices.h"
#include "outliner.h"
#include "overlay.h"
#include "speed_tab.h"
#include "timeline_view.h"

#include <math.h>

enum { PANEL_EMS = 23 };

/* In a small window, the panel takes at most half the width, and the timeline a third of the
 * height. */
static void lay_out(viewer *v)
{
    layout *l = &v->layout;
    gui_box window = {.width = fmaxf((float)v->settings.width, 1),
                      .height = fmaxf((float)v->settings.height, 1)};
    *l = (layout){.below_menus = window, .picture_area = window, .picture = window};
    if (v->hides_panel) return;
    float top = fminf(ceilf(gui_menu_bar_height()), window.height - 1),
          height = window.height - top;
    float left = floorf(fminf(PANEL_EMS * gui_em(), window.width / 2)), width = window.width - left;
    float bottom = v->shows_timeline && !v->mutation.is_open
                       ? floorf(fminf(timeline_height(v), height / 3))
                       : 0;
    l->below_menus = (gui_box){0, top, window.width, height};
    l->panel = (gui_box){0, top, left, height};
    l->picture_area = (gui_box){left, top, width, height - bottom};
    l->timeline = (gui_box){left, window.height - bottom, width, bottom};
    if (v->mutation.is_open)
        l->picture = mutation_centre(v);
    else
        l->picture =
            v->shows_export_frame ? fit_box(export_extent(v), l->picture_area) : l->picture_area;
}

static void show_scene_tab(viewer *v)
{
    show_outliner(v);
    show_inspector(v);
}

static void show_tabs(viewer *v)
{
    static const struct {
        panel_tab tab;
        const char *name;
        void (*show)(viewer *v);
    } tabs[] = {{TAB_SCENE, "Scene", show_scene_tab},
                {TAB_EXPORT, "Export", show_export_tab},
                {TAB_SPEED, "Speed", show_speed_tab}};
    panel_tab raised = v->raised_tab;
    v->raised_tab = TAB_NONE;
    gui_begin_pane("panel", v->layout.panel, false);
    if (gui_begin_tabs()) {
        for (size_t i = 0; i < COUNT_OF(tabs); i++) {
            if (!gui_begin_tab(tabs[i].name, tabs[i].tab == raised)) continue;
            gui_begin_scrolling(tabs[i].name, 0, 0, false);
            tabs[i].show(v);
            gui_end_scrolling();
            gui_end_tab();
        }
        gui_end_tabs();
    }
    gui_end_window();
}

void show_panel(viewer *v)
{
    /* Counting and the histogram cost GPU time, so they are off unless a widget that shows them
     * turns them on in this frame. */
    v->frame.count = v->frame.histogram = false;
    if (!v->hides_panel) show_menu_bar(v);
    lay_out(v);
    if (v->browser.purpose != BROWSING_NOTHING) {
        show_browser(v);
    } else {
        if (v->layout.panel.height > 0) show_tabs(v);
        if (v->layout.timeline.height > 0) show_timeline(v);
        if (v->mutation.is_open) show_mutation(v);
        draw_overlay(v);
    }
    show_notices(v);
}
