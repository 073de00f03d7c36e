#include "mesh_words.h"

#include <stdarg.h>

static void add_word(mesh_words *words, const char *word)
{
    words->list[words->count++] = word;
}

__attribute__((format(printf, 3, 4))) static void add_option(mesh_words *words, const char *name,
                                                             const char *format, ...)
{
    char *value = words->values[words->count];
    va_list values;
    va_start(values, format);
    vsnprintf(value, sizeof *words->values, format, values);
    va_end(values);
    add_word(words, name);
    add_word(words, value);
}

void list_mesh_words(const mesh_choices *c, const char *path, mesh_words *words)
{
    const double *min = c->box.min, *max = c->box.max;
    *words = (mesh_words){0};
    add_option(words, "--resolution", "%.0f", c->resolution);
    if (c->bounds == FLORET_BOUNDS_WHOLE) add_option(words, "--bounds", "whole");
    if (c->bounds == FLORET_BOUNDS_VIEW) add_option(words, "--bounds", "view");
    if (c->bounds == FLORET_BOUNDS_BOX)
        add_option(words, "--bounds", "%.17g,%.17g,%.17g,%.17g,%.17g,%.17g", min[0], min[1], min[2],
                   max[0], max[1], max[2]);
    if (c->is_reduced) add_option(words, "--triangles", "%.0f", c->triangles);
    if (c->is_for_printing) {
        add_option(words, "--size", "%g", c->size_mm);
        if (c->thickness_mm > 0) add_option(words, "--thickness", "%g", c->thickness_mm);
        if (c->dust_percent > 0) add_option(words, "--drop-dust", "%g", c->dust_percent);
        if (c->fills_hollows) add_word(words, "--fill-hollows");
    }
    add_word(words, "-o");
    add_word(words, path);
}
