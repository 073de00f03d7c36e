/* Which shaders a plan runs, and with which switches. */
#include "passes/features.h"
#include "platform/number.h"
#include "render/program.h"
#include "schema/settings.h"

#include <stdlib.h>

_Static_assert(FL_ID_ONLY_ATOMICS < GPU_CONSTANTS, "every constant has a place");

static const struct {
    const char *cone, *trace;
} entries[] = {
    [FLORET_PATH_AUTO] = {"passes/cone.comp", "passes/two_pass.comp"},
    [FLORET_PATH_SINGLE] = {"passes/cone.comp", "passes/single.comp"},
    [FLORET_PATH_LDS] = {"passes/cone.comp", "passes/lds.comp"},
    [FLORET_PATH_TWO_PASS] = {"passes/cone.comp", "passes/two_pass.comp"},
    [FLORET_PATH_FRAGMENT] = {"passes/cone.frag", "passes/single.frag"},
    [FLORET_PATH_FRAGMENT_TWO_PASS] = {"passes/cone.frag", "passes/two_pass.frag"},
};

/* Floats go as bits, so that they are exactly the run-time values. Doubles go as digits, which
 * read back exactly and which the compiler can fold. */
static void write_constants(text *prelude, const floret_scene *scene,
                            const struct fl_uniforms *frame)
{
    size_t count = scene->formula->parameter_count;
    text_add(prelude, "const bool fl_is_constant[] = {");
    for (size_t i = 0; i < count; i++)
        text_add(prelude, uniforms_parameter_varies(scene, i) ? "false, " : "true, ");
    text_add(prelude, "false};\nconst ivec4 fl_constants[] = {");
    text doubles = {0};
    for (size_t i = 0; i < count; i++) {
        uint32_t bits[4] = {0};
        double numbers[4] = {0};
        if (!uniforms_parameter_varies(scene, i)) {
            memcpy(bits, frame->parameters[3 * i], sizeof bits);
            memcpy(numbers, frame->parameters + 3 * i + 1, sizeof numbers);
        }
        text_printf(prelude, "ivec4(%#xu, %#xu, %#xu, %#xu), ", bits[0], bits[1], bits[2], bits[3]);
        text_printf(&doubles, "index == %zu ? dvec4(", i);
        for (size_t k = 0; k < 4; k++) {
            number_text n = number_format(numbers[k]);
            text_printf(&doubles, "%s%slf%s", n.digits, strpbrk(n.digits, ".e") ? "" : ".",
                        k < 3 ? ", " : ") : ");
        }
    }
    /* A macro, since a device without doubles must see none. */
    text_printf(prelude, "ivec4(0)};\n#define fl_double_constant(index) (%sdvec4(0))\n",
                text_string(&doubles));
    prelude->failed |= doubles.failed;
    text_free(&doubles);
}

static shader_source with_formula(const char *entry, const char *prelude, const formula *f)
{
    return (shader_source){entry, prelude, f->glsl, f->own.name, &f->whole};
}

/* The further samples of `adaptive` are too scattered to share cones, so they are `listed`. */
static char *write_prelude(const gpu_adapter *adapter, const floret_scene *scene,
                           const struct fl_uniforms *frame, const plan *p, program_variant variant,
                           bool listed, floret_error *err)
{
    text prelude = {0};
    uint32_t shortcuts = p->settings.shortcuts;
    if (listed) shortcuts &= ~(uint32_t)FLORET_SHORTCUT_SHARED_SHADOWS;
    if (variant.general) shortcuts &= ~(uint32_t)FLORET_SHORTCUT_CONSTANTS;
    switch_set switches = {.values = {
                               [SWITCH_LAVAPIPE] = adapter->is_lavapipe,
                               [SWITCH_NVIDIA] = adapter->is_nvidia,
                               [SWITCH_DOUBLE] = p->settings.precision == FLORET_PRECISION_DOUBLE,
                               [SWITCH_COUNTING] = variant.counting,
                               [SWITCH_BALLOTS] = variant.counting && p->has_ballots,
                               [SWITCH_FROM_WORKLIST] = listed,
                               [SWITCH_READS_CONE_SPANS] = p->reads_bounds && !listed,
                           }};
    switches_set_shortcuts(&switches, shortcuts);
    features_from_scene(scene, variant.general, &switches);
    switches_write(&switches, &prelude);
    if (shortcuts & FLORET_SHORTCUT_CONSTANTS) write_constants(&prelude, scene, frame);
    return text_take(&prelude, err);
}

pipeline_desc film_desc(const char *entry)
{
    return (pipeline_desc){.source = {.entry = entry,
                                      .prelude = "#define FL_BALLOTS (0 != 0)\n#define FL_LAVAPIPE "
                                                 "(0 != 0)\n#define FL_NVIDIA (0 != 0)"}};
}

pipeline_desc reduce_desc(const floret_settings *settings, bool with_subgroups, bool only_atomics)
{
    return (pipeline_desc){
        .source = {.entry = "passes/reduce.comp",
                   .prelude = with_subgroups ? "#define FL_BALLOTS 1" : "#define FL_BALLOTS 0"},
        .constants = {[FL_ID_THREADS_X] = settings->reduce_threads,
                      [FL_ID_REDUCE_ITEMS] = settings->reduce_items,
                      [FL_ID_ONLY_ATOMICS] = only_atomics},
    };
}

bool recipe_make(const gpu_adapter *adapter, const floret_scene *scene,
                 const struct fl_uniforms *frame, const plan *p, program_variant variant,
                 recipe *result, floret_error *err)
{
    formula *f = scene->formula;
    *result = (recipe){.formula = formula_retain(f),
                       .prelude = write_prelude(adapter, scene, frame, p, variant, false, err)};
    if (!result->prelude) return false;
    if (variant.probe) {
        result->passes[PASS_PROBE].source = with_formula(variant.probe, result->prelude, f);
        return true;
    }
    const floret_settings *s = &p->settings;
    result->passes[PASS_TRACE] = (pipeline_desc){
        .source = with_formula(entries[s->path].trace, result->prelude, f),
        .constants = {[FL_ID_THREADS_X] = p->threads.width,
                      [FL_ID_THREADS_Y] = p->threads.height,
                      [FL_ID_LAYOUT_WIDTH] = s->layout.width,
                      [FL_ID_LAYOUT_HEIGHT] = s->layout.height,
                      [FL_ID_ORDER] = s->order,
                      [FL_ID_CONE_COLUMNS] = p->cones.width,
                      [FL_ID_CONE_ROWS] = p->cones.height},
        .with_statistics = variant.statistics,
    };
    if (p->aa == AA_LDS)
        result->passes[PASS_TRACE] =
            (pipeline_desc){.source = with_formula("passes/samples.comp", result->prelude, f),
                            .with_statistics = variant.statistics};
    if (p->aa == AA_ADAPTIVE) {
        result->listed_prelude = write_prelude(adapter, scene, frame, p, variant, true, err);
        if (!result->listed_prelude) return false;
        result->passes[PASS_CLASSIFY] = film_desc("passes/classify.comp");
        result->passes[PASS_APPEND] = film_desc("passes/append.comp");
        result->passes[PASS_LISTED].source =
            with_formula("passes/samples.comp", result->listed_prelude, f);
    }
    bool is_metered = variant.general || scene_number(scene, KEY_AUTO_EXPOSURE) != 0;
    if (is_metered) {
        result->passes[PASS_HISTOGRAM] = film_desc("passes/histogram.comp");
        result->passes[PASS_METER] = film_desc("passes/meter.comp");
    }
    if (p->has_cone_pass)
        result->passes[PASS_CONE] = (pipeline_desc){
            .source = with_formula(entries[s->path].cone, result->prelude, f),
            .constants = {[FL_ID_THREADS_X] = CONE_GROUP_SIDE, [FL_ID_THREADS_Y] = CONE_GROUP_SIDE},
            .with_statistics = variant.statistics,
        };
    if (variant.counting || is_metered)
        result->passes[PASS_REDUCE] = reduce_desc(s, adapter->public.has_ballots, false);
    if (variant.ceiling) {
        variant.counting = false;
        result->ceiling_prelude = write_prelude(adapter, scene, frame, p, variant, false, err);
        if (!result->ceiling_prelude) return false;
        result->passes[PASS_CEILING] = (pipeline_desc){
            .source = with_formula("passes/ceiling.comp", result->ceiling_prelude, f),
            .constants = {[FL_ID_THREADS_X] = CEILING_THREADS},
        };
    }
    return true;
}

void recipe_free(recipe *r)
{
    formula_release(&r->formula);
    free(r->prelude);
    free(r->listed_prelude);
    free(r->ceiling_prelude);
    *r = (recipe){0};
}
