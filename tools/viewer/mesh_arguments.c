#include "mesh_arguments.h"

#include <stdarg.h>

static void add_argument(mesh_arguments *args, const char *argument)
{
    args->list[args->count++] = argument;
}

__attribute__((format(printf, 3, 4))) static void add_option(mesh_arguments *args, const char *name,
                                                             const char *format, ...)
{
    char *value = args->values[args->count];
    va_list values;
    va_start(values, format);
    vsnprintf(value, sizeof *args->values, format, values);
    va_end(values);
    add_argument(args, name);
    add_argument(args, value);
}

void list_mesh_arguments(const mesh_choices *c, const char *path, mesh_arguments *args)
{
    const double *min = c->box.min, *max = c->box.max;
    *args = (mesh_arguments){0};
    add_option(args, "--resolution", "%.0f", c->resolution);
    if (c->bounds == FLORET_BOUNDS_WHOLE) add_option(args, "--bounds", "whole");
    if (c->bounds == FLORET_BOUNDS_VIEW) add_option(args, "--bounds", "view");
    if (c->bounds == FLORET_BOUNDS_BOX)
        add_option(args, "--bounds", "%.17g,%.17g,%.17g,%.17g,%.17g,%.17g", min[0], min[1], min[2],
                   max[0], max[1], max[2]);
    if (c->is_reduced) add_option(args, "--triangles", "%.0f", c->triangles);
    if (c->is_for_printing) {
        add_option(args, "--size", "%g", c->size_mm);
        if (c->thickness_mm > 0) add_option(args, "--thickness", "%g", c->thickness_mm);
        if (c->dust_percent > 0) add_option(args, "--drop-dust", "%g", c->dust_percent);
        if (c->fills_hollows) add_argument(args, "--fill-hollows");
    }
    add_argument(args, "-o");
    add_argument(args, path);
}
