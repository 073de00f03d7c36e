/* `floret mesh` writes a scene's surface as a mesh. */
#include "arguments.h"
#include "commands.h"
#include "device_options.h"
#include "errors.h"
#include "mesh_summary.h"
#include "outputs.h"
#include "progress.h"
#include "scene_input.h"
#include "sys_signals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const bounds_words[] = {"whole", "view", NULL};

static const option mesh_option_table[] = {
    {.name = "-o",
     .value = "FILE",
     .group = GROUP_OUTPUT,
     .help = "The file to write, which you must name: a .stl, .ply, .obj, .glb or .3mf mesh."},
    {.name = "--stats",
     .value = "FILE",
     .group = GROUP_OUTPUT,
     .help = "Also write the mesh's counts, volume and bounds, as JSON."},
    {.name = "--resolution",
     .value = "N",
     .group = GROUP_MESH_SHAPE,
     .help = "The cells along the longest side, from 8 to 8192. Detail that is finer than a cell "
             "is lost. The default is 256."},
    {.name = "--triangles",
     .value = "N",
     .group = GROUP_MESH_SHAPE,
     .help = "Reduce the mesh to at most this many triangles. By default all are kept."},
    {.name = "--bounds",
     .value = "BOX",
     .group = GROUP_MESH_SHAPE,
     .help = "The part to mesh: a box as X0,Y0,Z0,X1,Y1,Z1, or a word. The default is the whole "
             "object, or in a deep zoom what the camera sees.",
     .choices = bounds_words},
    {.name = "--offset",
     .value = "CELLS",
     .group = GROUP_MESH_SHAPE,
     .help = "Put the mesh this far outside the surface, which makes it fatter and smoother. The "
             "default is 0 for a shape with an inside, and otherwise 0.55."},
    {.name = "--size",
     .value = "MM",
     .group = GROUP_PRINTING,
     .help = "Scale the longest side to this many millimetres, and stand the mesh on z = 0. By "
             "default it keeps the scene's units."},
    {.name = "--thickness",
     .value = "MM",
     .group = GROUP_PRINTING,
     .help = "Grow the surface so that nothing is thinner than this. It needs --size."},
    {.name = "--drop-dust",
     .value = "PERCENT",
     .group = GROUP_PRINTING,
     .help = "Drop each loose part that has less than this share of the largest part's volume. "
             "The default is 0."},
    {.name = "--fill-hollows",
     .group = GROUP_PRINTING,
     .help = "Fill the hollows that have no way out."},
    {0},
};

typedef struct mesh_options {
    const char *output, *stats;
    floret_mesh_format format;
    floret_mesh_desc desc;
    scene_options scene;
    device_options device;
} mesh_options;

/* Reads "X0,Y0,Z0,X1,Y1,Z1". Returns false if the text has another form. */
static bool parse_box(const char *text, floret_box *box)
{
    for (int i = 0; i < 6; i++) {
        char *end;
        double number = strtod(text, &end);
        char separator = i < 5 ? ',' : '\0';
        if (end == text || !isfinite(number) || *end != separator) return false;
        double *corner = i < 3 ? box->min : box->max;
        corner[i % 3] = number;
        text = end + 1;
    }
    return true;
}

static bool read_bounds(const char *text, floret_mesh_desc *desc, floret_error *err)
{
    if (!text) return true;
    if (strcmp(text, "view") == 0)
        desc->bounds = FLORET_BOUNDS_VIEW;
    else if (strcmp(text, "whole") == 0)
        desc->bounds = FLORET_BOUNDS_WHOLE;
    else if (parse_box(text, &desc->box))
        desc->bounds = FLORET_BOUNDS_BOX;
    else
        return REFUSE(err,
                      "--bounds: found \"%.200s\", expected view, whole, or two corners as in "
                      "-1,-1,0,1,1,2",
                      text);
    return true;
}

/* The library has further limits, which depend on several of these together. */
static bool read_numbers(const arguments *args, floret_mesh_desc *d, floret_error *err)
{
    double resolution = 0, triangles = 0, dust_percent = 0;
    if (!argument_whole_number(args, "--resolution", FLORET_MIN_MESH_RESOLUTION,
                               FLORET_MAX_MESH_RESOLUTION, &resolution, err))
        return false;
    if (!argument_number(args, "--offset", 0, FLORET_MAX_MESH_RESOLUTION / 8.0, &d->offset, err))
        return false;
    if (!argument_number(args, "--size", 1e-3, 1e6, &d->size_mm, err)) return false;
    if (!argument_number(args, "--thickness", 0, 1e5, &d->thickness_mm, err)) return false;
    if (!argument_number(args, "--drop-dust", 0, 100, &dust_percent, err)) return false;
    if (!argument_whole_number(args, "--triangles", 4, UINT32_MAX, &triangles, err)) return false;
    d->resolution = (uint32_t)resolution;
    d->has_offset = argument_is_given(args, "--offset");
    d->dust = dust_percent / 100;
    d->max_triangles = (uint64_t)triangles;
    return true;
}

static bool read_options(const arguments *args, mesh_options *o, floret_error *err)
{
    o->output = argument_text(args, "-o");
    o->stats = argument_text(args, "--stats");
    o->device = device_options_read(args);
    o->desc = FLORET_MESH_DESC(.fill_hollows = argument_is_given(args, "--fill-hollows"));
    if (!o->output)
        return REFUSE(err, "name the mesh with -o, as in: floret mesh menger -o menger.stl");
    if (!floret_mesh_format_of(o->output, &o->format, err)) return false;
    if (!read_bounds(argument_text(args, "--bounds"), &o->desc, err)) return false;
    if (!read_numbers(args, &o->desc, err)) return false;
    return scene_options_read(args, &o->scene, err);
}

/* All that run_mesh has to release. Starts as {0}. */
typedef struct mesh_run {
    floret_scene *scene;
    floret_renderer *renderer;
    floret_mesh *mesh;
    file_set files;
    outputs outputs;
} mesh_run;

static FILE *start_output(mesh_run *run, const char *path, floret_error *err)
{
    if (!file_set_add_output(&run->files, path, err)) return NULL;
    return outputs_add(&run->outputs, path, err);
}

static bool show_progress(void *bar, double done)
{
    return progress_show(bar, done);
}

static bool export_mesh(mesh_run *run, const char *scene_name, mesh_options *o, floret_error *err)
{
    run->scene = open_scene(scene_name, &o->scene, &run->files, err);
    if (!run->scene) return false;
    sys_catch_interrupts();
    FILE *stream = start_output(run, o->output, err);
    if (!stream) return false;
    FILE *stats = o->stats ? start_output(run, o->stats, err) : NULL;
    if (o->stats && !stats) return false;
    run->renderer = open_renderer(&o->device, err);
    if (!run->renderer) return false;
    if (floret_scene_needs_framing(run->scene) &&
        !floret_frame_scene(run->renderer, run->scene, err))
        return false;

    progress bar = progress_start("meshing", o->device.quiet);
    floret_mesh_desc desc = o->desc;
    desc.on_progress = show_progress;
    desc.user = &bar;
    run->mesh =
        floret_mesh_export(run->renderer, run->scene, &desc, stream, o->output, o->format, err);
    progress_end(&bar);
    if (!run->mesh) return false;
    if (stats && !write_mesh_summary(stats, run->mesh, err)) return false;
    long bytes = ftell(stream);
    if (!outputs_commit(&run->outputs, err)) return false;
    if (!o->device.quiet) print_mesh_summary(o->output, bytes, o->format, &o->desc, run->mesh);
    return true;
}

static bool run_mesh(const arguments *args, floret_error *err)
{
    static mesh_options options;
    static mesh_run run;
    bool ok = read_options(args, &options, err);
    if (ok) ok = export_mesh(&run, argument_operand(args), &options, err);
    outputs_destroy(&run.outputs);
    file_set_destroy(&run.files);
    floret_mesh_destroy(&run.mesh);
    floret_renderer_destroy(&run.renderer);
    floret_scene_destroy(&run.scene);
    return ok;
}

static const example examples[] = {
    {.purpose = "Export a detailed Mandelbulb, with its colours, for Blender.",
     .line = "floret mesh mandelbulb --resolution 512 -o bulb.glb"},
    {.purpose = "Make one for a 3D printer: 60 mm wide, sturdy, and without loose specks.",
     .line = "floret mesh mandelbulb --size 60 --thickness 0.8 --drop-dust 1 -o bulb.stl"},
    {.purpose = "Cut a box out of a scene that has no end.",
     .line = "floret mesh pseudo-kleinian --bounds -1,-1,0,1,1,1 -o hall.ply"},
    {0},
};

const command mesh_command = {
    .name = "mesh",
    .operands = "SCENE -o FILE [options]",
    .summary = "Export a mesh, for Blender or a 3D printer",
    .description = "The mesh is closed, and leaves out the ground, the lights and the fog.",
    .min_operands = 1,
    .max_operands = 1,
    .tables = {mesh_option_table, scene_option_table, device_option_table},
    .examples = examples,
    .run = run_mesh,
};
