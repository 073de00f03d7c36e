#include "inspector.h"

#include "formula_editor.h"
#include "gui_widgets.h"
#include "item_editor.h"
#include "key_widget.h"
#include "placing.h"
#include "queries.h"
#include "sun_dial.h"

#include <string.h>

static void show_section(viewer *v, const key_section *section)
{
    const floret_scene *scene = v->document.scene;
    if (section->title && !gui_section(section->title, false)) return;
    for (const key_label *label = section->labels; label->key; label++) {
        const floret_key *key = find_key(scene, labelled_key(scene, v->selected, label).text);
        if (!key) continue;
        show_key(v, key, label->text, label->rate);
        if (strcmp(label->key, "material") != 0) continue;
        if (!gui_row_button(" ", "New material")) continue;
        /* This selects the new material, so the rest of the object's section no longer applies. */
        add_material(v);
        return;
    }
}

static void show_histogram(viewer *v)
{
    char caption[64] = "";
    if (scene_flag(v->document.scene, "film.auto_exposure"))
        snprintf(caption, sizeof caption, "%+.2f stops", v->status->metered_stops);
    v->frame.histogram = true;
    /* The first bin has all that is black, and would dwarf the others. */
    gui_plot(caption, v->status->histogram + 1, FLORET_HISTOGRAM_BINS - 1, 0, true);
    gui_tooltip("How many pixels have each brightness, before the exposure");
}

static void show_selection(viewer *v)
{
    if (is_item(v->selected.part)) show_item_editor(v);
    selection s = v->selected;
    if (s.part == PART_SUN) show_sun_dial(v);
    if (s.part == PART_GRADING) show_histogram(v);
    const key_section *section;
    for (size_t i = 0; v->selected.part == s.part && (section = section_of(s.part, i)); i++)
        show_section(v, section);
    if (s.part == PART_SHAPE) show_formula_editor(v, FLORET_OWN_FORMULA);
    if (s.part == PART_OBJECT) show_formula_editor(v, s.index);
}

static bool contains(const char *text, const char *word, size_t length)
{
    for (; *text; text++)
        if (SDL_strncasecmp(text, word, length) == 0) return true;
    return false;
}

static bool contains_all_words(const char *text, const char *words)
{
    for (words += strspn(words, " "); *words; words += strspn(words, " ")) {
        size_t length = strcspn(words, " ");
        if (!contains(text, words, length)) return false;
        words += length;
    }
    return true;
}

/* Shows the keys that have every word of the search in their label, owner, name or help. */
static void show_matches(viewer *v)
{
    const size_t max_matches = 100;
    const floret_scene *scene = v->document.scene;
    const char *last_title = NULL;
    size_t matches = 0;
    const floret_key *key;
    for (size_t i = 0; matches < max_matches && (key = floret_scene_key(scene, i)); i++) {
        selection owner;
        const key_label *label = label_of(scene, key->name, &owner);
        key_name name = label_text(label, key->name);
        const char *title = title_of(scene, owner);
        char text[2048];
        snprintf(text, sizeof text, "%s %s %s %s", name.text, title, key->name, key->help);
        if (!contains_all_words(text, v->search)) continue;
        if (title != last_title) gui_hint(title);
        last_title = title;
        show_key(v, key, name.text, label ? label->rate : RATE_SHAPE);
        matches++;
    }
    if (matches == 0) gui_hint("No setting has those words.");
    if (matches == max_matches) gui_hint("There may be more. Add a word to narrow the search.");
}

void show_inspector(viewer *v)
{
    bool searches = v->search[0] != '\0';
    gui_entry("Search all settings", v->search, sizeof v->search, searches ? -3.8F * gui_em() : 0);
    if (searches) gui_same_line();
    if (searches && gui_button("Clear")) v->search[0] = '\0';
    /* ImGui keeps the scroll position and the open headers by the window's name, so each kind of
     * part gets its own name. */
    char name[32];
    snprintf(name, sizeof name, "inspector %d", v->search[0] ? PART_COUNT : (int)v->selected.part);
    gui_begin_scrolling(name, 0, 0, false);
    if (v->search[0])
        show_matches(v);
    else
        show_selection(v);
    gui_end_scrolling();
}
