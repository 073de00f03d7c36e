#include "mesh_summary.h"

#include "console.h"
#include "errors.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>

static void print_count(const char *before, uint64_t count, const char *noun)
{
    fprintf(stderr, "%s%" PRIu64 " %s%s", before, count, noun, count == 1 ? "" : "s");
}

/* Prints the bounds in the form that --bounds takes, precise to a tenth of a cell. */
static void print_bounds(const floret_mesh *mesh)
{
    fputs("  bounds ", stderr);
    for (int i = 0; i < 6; i++) {
        double number = (i < 3 ? mesh->bounds.min : mesh->bounds.max)[i % 3];
        int digits = (int)fmin(ceil(log10(fabs(number) / mesh->cell + 1)) + 2, 17);
        fprintf(stderr, "%.*g%s", digits, number, i < 5 ? "," : "");
    }
    fprintf(stderr, ", offset %.3g cells\n", mesh->offset);
}

void print_mesh_summary(const char *path, long bytes, floret_mesh_format format,
                        const floret_mesh_desc *desc, const floret_mesh *mesh)
{
    bool is_in_mm = desc->size_mm > 0 || format == FLORET_MESH_3MF;
    const double *min = mesh->extent.min, *max = mesh->extent.max;
    print_escaped(stderr, "wrote %s: ", path);
    print_count("", mesh->triangle_count, "triangle");
    print_count(", ", mesh->parts, "part");
    if (mesh->hollows) print_count(", ", mesh->hollows, "sealed hollow");
    fprintf(stderr, ", volume %.6g%s", mesh->volume, is_in_mm ? " cubic mm" : "");
    if (bytes > 0) fprintf(stderr, ", %.*f MB", bytes < 10000000 ? 2 : 0, (double)bytes / 1e6);
    fputc('\n', stderr);
    fprintf(stderr, "  size %.4g x %.4g x %.4g%s, area %.6g%s\n", max[0] - min[0], max[1] - min[1],
            max[2] - min[2], is_in_mm ? " mm" : "", mesh->area, is_in_mm ? " square mm" : "");
    print_bounds(mesh);
    if (desc->dust > 0 || desc->fill_hollows) {
        print_count("  dropped ", mesh->dropped_parts, "part");
        print_count(", and filled ", mesh->filled_hollows, "hollow");
        fputc('\n', stderr);
    }
}

static json_t *box_json(const floret_box *box)
{
    return json_pack("[ffffff]", box->min[0], box->min[1], box->min[2], box->max[0], box->max[1],
                     box->max[2]);
}

bool write_mesh_summary(FILE *stream, const floret_mesh *m, floret_error *err)
{
    // clang-format off
    json_t *root = json_pack("{sI sI sI sI sI sI sf sf so so sf sf s[fff]}",
        "triangles", (json_int_t)m->triangle_count, "vertices", (json_int_t)m->vertex_count,
        "parts", (json_int_t)m->parts, "hollows", (json_int_t)m->hollows,
        "dropped_parts", (json_int_t)m->dropped_parts, "filled_hollows", (json_int_t)m->filled_hollows,
        "volume", m->volume, "area", m->area, "extent", box_json(&m->extent),
        "bounds", box_json(&m->bounds), "cell", m->cell, "offset", m->offset,
        "origin", m->origin[0], m->origin[1], m->origin[2]);
    // clang-format on
    if (!root) return FAIL(err, "out of memory");
    json_dumpf(root, stream, JSON_INDENT(2));
    fputc('\n', stream);
    json_decref(root);
    return true;
}
