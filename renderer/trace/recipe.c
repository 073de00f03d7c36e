/* Which shaders a plan runs, and with which switches. */
#include "trace/program.h"
#include "trace/settings.h"

#include <stdlib.h>

_Static_assert(FL_ID_REDUCE_ATOMICS < GPU_CONSTANTS, "every constant has a place");

static const struct {
    const char *cone, *trace;
} entries[] = {
    [FLORET_PATH_AUTO] = {"paths/cone.comp", "paths/refine.comp"},
    [FLORET_PATH_SINGLE] = {"paths/cone.comp", "paths/single.comp"},
    [FLORET_PATH_LDS] = {"paths/cone.comp", "paths/lds.comp"},
    [FLORET_PATH_TWO_PASS] = {"paths/cone.comp", "paths/refine.comp"},
    [FLORET_PATH_FRAGMENT] = {"paths/cone.frag", "paths/single.frag"},
    [FLORET_PATH_FRAGMENT_TWO_PASS] = {"paths/cone.frag", "paths/refine.frag"},
};

static void define(text *prelude, const char *name, bool on)
{
    text_printf(prelude, "#define %s %d\n", name, on);
}

/* As bits, so that they are exactly the run-time values and no locale can touch them. */
static void write_constants(text *prelude, const struct fl_frame_data *frame, size_t count)
{
    text_printf(prelude, "const ivec4 fl_constants[] = {");
    for (size_t i = 0; i < count; i++) {
        const uint32_t *bits = (const uint32_t *)frame->parameters[i];
        text_printf(prelude, "ivec4(%#xu, %#xu, %#xu, %#xu), ", bits[0], bits[1], bits[2], bits[3]);
    }
    text_printf(prelude, "ivec4(0)};\n");
}

static char *write_prelude(const gpu_adapter *adapter, const formula *f,
                           const struct fl_frame_data *frame, const plan *p, bool counting,
                           floret_error *err)
{
    text prelude = {0};
    uint32_t shortcuts = p->settings.shortcuts;
#define DEFINE_SHORTCUT(id, name)                                                                  \
    define(&prelude, "FL_SHORTCUT_" #id, (shortcuts & FLORET_SHORTCUT_##id) != 0);
    SHORTCUTS(DEFINE_SHORTCUT)
    define(&prelude, "FL_LAVAPIPE", adapter->is_lavapipe);
    define(&prelude, "FL_COUNTING", counting);
    define(&prelude, "FL_BALLOTS", counting && p->has_ballots);
    define(&prelude, "FL_READS_BOUNDS", p->reads_bounds);
    define(&prelude, "FL_REAL_TYPES", f->uses_real_types);
    define(&prelude, "FL_HAS_BOUNDING_RADIUS", f->has_bounding_radius);
    define(&prelude, "FL_HAS_BOUNDING_BOX", f->has_bounding_box);
    if (shortcuts & FLORET_SHORTCUT_CONSTANTS) write_constants(&prelude, frame, f->parameter_count);
    return text_take(&prelude, err);
}

pipeline_desc reduce_desc(const floret_settings *settings, bool with_subgroups, bool only_atomics)
{
    return (pipeline_desc){
        .source = {.entry = "film/reduce.comp",
                   .prelude = with_subgroups ? "#define FL_BALLOTS 1" : "#define FL_BALLOTS 0"},
        .constants = {[FL_ID_THREADS_X] = settings->reduce_threads,
                      [FL_ID_REDUCE_ITEMS] = settings->reduce_items,
                      [FL_ID_REDUCE_ATOMICS] = only_atomics},
    };
}

bool recipe_make(const gpu_adapter *adapter, const floret_scene *scene,
                 const struct fl_frame_data *frame, const plan *p, program_variant variant,
                 recipe *result, floret_error *err)
{
    formula *f = scene->formula;
    *result = (recipe){.formula = formula_retain(f),
                       .prelude = write_prelude(adapter, f, frame, p, variant.counting, err)};
    if (!result->prelude) return false;
    const floret_settings *s = &p->settings;
    result->passes[PASS_TRACE] = (pipeline_desc){
        .source = {entries[s->path].trace, result->prelude, f->glsl, f->name},
        .constants = {[FL_ID_THREADS_X] = p->threads.width,
                      [FL_ID_THREADS_Y] = p->threads.height,
                      [FL_ID_LAYOUT_WIDTH] = s->layout.width,
                      [FL_ID_LAYOUT_HEIGHT] = s->layout.height,
                      [FL_ID_ORDER] = s->order,
                      [FL_ID_CONE_COLUMNS] = p->cones.width,
                      [FL_ID_CONE_ROWS] = p->cones.height},
        .with_statistics = variant.statistics,
    };
    if (p->has_cone_pass)
        result->passes[PASS_CONE] = (pipeline_desc){
            .source = {entries[s->path].cone, result->prelude, f->glsl, f->name},
            .constants = {[FL_ID_THREADS_X] = CONE_GROUP_SIDE, [FL_ID_THREADS_Y] = CONE_GROUP_SIDE},
            .with_statistics = variant.statistics,
        };
    if (variant.counting)
        result->passes[PASS_REDUCE] = reduce_desc(s, adapter->public.has_ballots, false);
    if (variant.ceiling)
        result->passes[PASS_CEILING] = (pipeline_desc){
            .source = {"paths/ceiling.comp", result->prelude, f->glsl, f->name},
            .constants = {[FL_ID_THREADS_X] = CEILING_THREADS},
        };
    return true;
}

void recipe_free(recipe *r)
{
    formula_release(&r->formula);
    free(r->prelude);
    *r = (recipe){0};
}
