/* Finding a colour, or a material's number, among the members of a distance function's result. */
#ifndef FLORET_FIELD_SHADER_COLOURS_H
#define FLORET_FIELD_SHADER_COLOURS_H

#include "field/march_search.h"
#include "shadertoy/reading.h"

typedef struct shader_colours {
    /* At most one of these is not NULL. They point into the site. */
    const char *colour, *material;
    size_t count; /* of the materials, which are in order of their numbers */
    struct shader_material {
        double number;
        double albedo[3]; /* linear; it has the hue that the shader's own picture shows there */
    } materials[MAX_SHADER_MATERIALS];
} shader_colours;

/* Looks at the results where the march's rays hit. Returns zeros if no member looks like either. */
shader_colours find_colours(const call_record *record, const recorded_site *site, const march *m);

#endif
