#include "labels.h"

#include "queries.h"

#include <stdio.h>
#include <string.h>

static void add_word(cell *label, const char *word)
{
    size_t used = strlen(label->text);
    snprintf(label->text + used, sizeof label->text - used, "%s%.255s", used && word[0] ? " " : "",
             word);
}

static cell label_of(const row *r, bool with_path, bool with_layout)
{
    cell label = {""};
    if (with_path) add_word(&label, path_name(&r->settings));
    if (with_layout && r->settings.layout.width)
        add_word(&label, setting_of(&r->settings, "layout").text);
    add_word(&label, r->variant);
    return label;
}

cell row_label(const row *r)
{
    return label_of(r, true, true);
}

bool have_same_path(const row *a, const row *b)
{
    return a->settings.path == b->settings.path && a->settings.schedule == b->settings.schedule;
}

cell short_label(const row *r, row_span rows)
{
    bool paths_differ = false, layouts_differ = false;
    for (const row *other = rows.first; other < rows.end; other++) {
        floret_extent ours = r->settings.layout, theirs = other->settings.layout;
        paths_differ |= !have_same_path(r, other);
        layouts_differ |=
            theirs.width && (ours.width != theirs.width || ours.height != theirs.height);
    }
    cell label = label_of(r, paths_differ, layouts_differ);
    return label.text[0] ? label : row_label(r);
}

cell shape_cell(const row *r)
{
    cell result = {"-"};
    floret_extent shape = original_of(r)->subgroup_shape;
    if (shape.width) snprintf(result.text, sizeof result.text, "%ux%u", shape.width, shape.height);
    return result;
}

const char *work_in_words(const floret_work *work)
{
    if (strcmp(work->name, "primary") == 0) return "primary rays";
    if (strcmp(work->name, "shadows") == 0) return "shadow rays";
    return is_waiting(work) ? "barriers" : work->name;
}
