#include "browser_view.h"

#include "arrays.h"
#include "browser.h"
#include "gui_canvas.h"
#include "gui_widgets.h"
#include "opening.h"
#include "thumbnails.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The width of the list of sources, and the minimum width of a card. */
enum { SIDE_EMS = 11, CARD_EMS = 11 };

static const struct {
    const char *title, *verb;
} purposes[] = {
    [BROWSING_SCENES] = {"Open a scene", "Open"},
    [BROWSING_TO_SAVE] = {"Save the scene", "Save"},
    [BROWSING_TO_EXPORT] = {"Name the export", "Choose"},
    [BROWSING_IMAGES] = {"Choose an image", "Choose"},
    [BROWSING_PANORAMAS] = {"Choose a panorama", "Choose"},
    [BROWSING_PALETTES] = {"Choose a palette", "Choose"},
    [BROWSING_FORMULAS] = {"Choose a formula", "Choose"},
};

static void show_sources(viewer *v)
{
    static const char *const names[] = {
        [SOURCE_GALLERY] = "Gallery", [SOURCE_FORMULAS] = "Formulas", [SOURCE_RECENT] = "Recent"};
    browser *b = &v->browser;
    bool lists_scenes = b->purpose == BROWSING_SCENES, in_folder = b->source == SOURCE_FOLDER;
    gui_hint(purposes[b->purpose].title);
    gui_separator();
    for (size_t i = 0; lists_scenes && i < COUNT_OF(names); i++)
        if (gui_list_item(names[i], "", b->source == i)) browser_show(b, (browser_source)i);
    if (gui_list_item("Working folder", "", in_folder && !b->folder[0])) browser_enter(b, "");
    const char *home = getenv("HOME");
    bool is_home = home && in_folder && strncmp(b->folder, home, strlen(home)) == 0 &&
                   strlen(b->folder) <= strlen(home) + 1;
    if (home && gui_list_item("Home folder", "", is_home)) browser_enter(b, home);
    gui_separator();
    if (lists_scenes && gui_row_button("", "New hybrid")) new_hybrid(v);
    if (lists_scenes && v->offers_last_view && gui_row_button("", "The last run's view"))
        restore_last_view(v);
    if (gui_row_button("", lists_scenes ? "Back to the picture" : "Never mind"))
        b->purpose = BROWSING_NOTHING;
}

static void show_name_entry(viewer *v)
{
    browser *b = &v->browser;
    if (b->focuses_name) gui_focus_next();
    b->focuses_name = false;
    bool is_entered = gui_entry("Name or path", b->name, sizeof b->name, -5 * gui_em());
    gui_same_line();
    if (gui_row_button("", purposes[b->purpose].verb) || is_entered) choose_typed_name(v);
    if (b->source != SOURCE_FOLDER) return;
    if (gui_button("Up")) browser_go_up(b);
    gui_same_line();
    gui_unwrapped_text("%s", b->folder[0] ? b->folder : "The working folder");
}

static void draw_folder(gui_box box)
{
    const uint32_t manila = 0xb08a50ffU;
    float unit = box.height / 8;
    gui_box body = {box.x + box.width / 2 - 2.5F * unit, box.y + 2.6F * unit, 5 * unit,
                    3.3F * unit};
    gui_fill_box((gui_box){body.x, body.y - 0.6F * unit, 2 * unit, unit}, manila);
    gui_fill_box(body, manila);
}

/* Returns whether the card was clicked. */
static bool show_card(viewer *v, const browser_entry *entry, float width)
{
    float em = gui_em(), picture_height = floorf(width * SLOT_HEIGHT / SLOT_WIDTH);
    gui_box card = gui_reserve(width, picture_height + 1.7F * em);
    if (!gui_is_visible(card)) return false;
    gui_box picture = {card.x, card.y, width, picture_height};
    gui_fill_box(picture, GUI_FIELD);
    if (entry->is_folder)
        draw_folder(picture);
    else
        draw_thumbnail(v, entry->path, picture);
    gui_interaction input = gui_area(entry->path, card);
    gui_tooltip(entry->path);
    if (input.is_hovered) gui_outline_box(picture, GUI_AMBER, em / 8);
    /* Some built-in steps have the name of a formula that is shown beside them. */
    bool is_step = strncmp(entry->path, "steps/", strlen("steps/")) == 0;
    gui_draw_text((gui_box){card.x, card.y + picture_height, width, 1.5F * em},
                  is_step ? entry->path : base_name(entry->path),
                  input.is_hovered ? GUI_AMBER : GUI_WHITE);
    return input.is_clicked;
}

/* Returns the number of columns of cards. In a large window it is lowered, because the atlas must
 * hold every thumbnail that is visible. */
static size_t count_columns(gui_box room)
{
    const float slots = SLOTS_PER_SIDE * SLOTS_PER_SIDE;
    size_t columns = (size_t)fmaxf(room.width / (CARD_EMS * gui_em()), 1);
    for (; columns > 1; columns--) {
        float height = room.width / (float)columns * SLOT_HEIGHT / SLOT_WIDTH;
        if ((float)columns * (ceilf(room.height / height) + 1) <= slots) break;
    }
    return columns;
}

/* Scenes show as cards, and other files as lines. */
static void show_entries(viewer *v)
{
    const browser *b = &v->browser;
    gui_box room = gui_available_box();
    size_t columns = count_columns(room);
    float width = fmaxf(floorf((room.width + gui_gap()) / (float)columns - gui_gap()), 1);
    size_t chosen = b->count;
    for (size_t i = 0; i < b->count; i++) {
        const browser_entry *entry = &b->entries[i];
        if (b->purpose != BROWSING_SCENES) {
            char name[PATH_SIZE + 1];
            snprintf(name, sizeof name, "%s%s", base_name(entry->path),
                     entry->is_folder ? "/" : "");
            if (gui_list_item(name, "", false)) chosen = i;
            continue;
        }
        if (i % columns > 0) gui_same_line();
        if (show_card(v, entry, width)) chosen = i;
    }
    if (b->problem[0])
        gui_alert(b->problem);
    else if (b->count == 0)
        gui_hint(b->source == SOURCE_RECENT ? "The scenes that you open or save will show here."
                                            : "This folder has no files of that kind.");
    if (chosen < b->count) choose_entry(v, chosen);
}

void show_browser(viewer *v)
{
    browser *b = &v->browser;
    gui_begin_pane("browser", v->layout.below_menus, false);
    gui_push_id("browser");
    gui_begin_scrolling("sources", fminf(SIDE_EMS * gui_em(), v->layout.below_menus.width / 3), 0,
                        true);
    show_sources(v);
    gui_end_scrolling();
    gui_same_line();
    gui_begin_scrolling("choice", 0, 0, false);
    if (b->purpose != BROWSING_NOTHING) show_name_entry(v);
    /* ImGui keeps the scroll position by the window's name, so each list gets its own name. */
    char name[PATH_SIZE + 16];
    snprintf(name, sizeof name, "%d %s", b->source, b->source == SOURCE_FOLDER ? b->folder : "");
    gui_begin_scrolling(name, 0, 0, false);
    if (b->purpose != BROWSING_NOTHING) show_entries(v);
    gui_end_scrolling();
    gui_end_scrolling();
    gui_pop_id();
    gui_end_window();
}
