#include "passes/pass.h"

#include "glsl/compiler.h"
#include "passes/features.h"
#include "passes/parameters.h"
#include "passes/resources.h"
#include "passes/tables.h"
#include "passes/textures.h"
#include "schema/settings.h"

#include <assert.h>
#include <math.h>

_Static_assert((int)MAX_PASSES < GPU_MAX_TIMERS, "every pass has a timer, with one to spare");
_Static_assert(sizeof(struct fl_tile_constants) <= GPU_MAX_PUSH_BYTES,
               "a tile fits in push constants");

static void choose_constants(formula_variant *variant, const floret_scene *scene)
{
    variant->parameter_count = parameter_count(scene);
    for (size_t i = 0; i < variant->parameter_count; i++) {
        variant->is_constant[i] = parameter_is_constant(scene, i);
        if (variant->is_constant[i]) parameter_pack(scene, i, variant->values[i]);
    }
}

static switch_set frame_switches(const gpu_info *gpu, const render_config *config,
                                 const floret_scene *scene)
{
    const floret_settings *s = &config->settings;
    float relaxation = s->relaxation > 1 ? s->relaxation : DEFAULT_RELAXATION;
    switch_set switches = {
        .values = {[SWITCH_LAVAPIPE] = gpu->is_lavapipe,
                   [SWITCH_NVIDIA] = gpu->is_nvidia,
                   [SWITCH_DOUBLE] = config_uses_doubles(config),
                   [SWITCH_RELAXATION_PER_MILLE] = (int)lroundf(1000 * relaxation),
                   [SWITCH_BLOCK] = config_uses_blocks(config) ? (int)s->block : DEFAULT_BLOCK,
                   [SWITCH_USER_MARCH] = s->march != NULL}};
    switches_set_shortcuts(&switches, s->shortcuts);
    features_from_scene(scene, &switches);
    return switches;
}

void pass_list_begin(pass_list *list, const gpu_info *gpu, const render_config *config,
                     const floret_scene *scene)
{
    list->config = *config;
    list->gpu = gpu;
    list->formula =
        (formula_variant){.formula = scene->formula, .fractal_count = fractal_count(scene)};
    cache_key_add_string(&list->formula.key, scene->formula->glsl);
    choose_constants(&list->formula, scene);
    list->switches = list->general_switches = frame_switches(gpu, config, scene);
    list->general_switches.values[SWITCH_SHORTCUT_CONSTANTS] = false;
    features_add_common(&list->general_switches);
    if (config->is_general) list->switches = list->general_switches;
    list->radiance = radiance_resource();
    list->count = 0;
}

/* Binds the scene's tables and textures, if the pass's switches make it read them. */
static void bind_scene(pass *p)
{
    const int *has = p->switches.values;
    if (has[SWITCH_HAS_OBJECTS] || has[SWITCH_HAS_MATERIALS] || has[SWITCH_HAS_LISTED_LIGHTS])
        pass_bind(p, (pass_binding){"TABLES", GPU_READS, tables_resource()});
    if (has[SWITCH_HAS_FORMULA_TEXTURES] || has[SWITCH_HAS_SURFACE_TEXTURES])
        pass_bind(p, (pass_binding){"TEXTURES", GPU_READS, textures_resource()});
}

pass *pass_list_add(pass_list *list, const pass *declared)
{
    assert(list->count < MAX_PASSES);
    pass *added = &list->passes[list->count++];
    *added = *declared;
    /* The workarounds for drivers read the uniforms, so only a pass that binds those can have
     * them. */
    uint32_t concerns =
        added->concerns | (pass_uses(added, uniforms_resource()) ? CONCERN_DEVICE : 0);
    switches_copy(&added->switches, &list->switches, concerns);
    added->switches.values[SWITCH_FRAGMENT] = shader_is_fragment(added->shader);
    bind_scene(added);
    /* All passes must agree on how a pixel's sums are laid out. */
    added->switches.values[SWITCH_SUMS_EMISSION] =
        pass_uses(added, sums_resource(&list->config)) && config_sums_emission(&list->config);
    return added;
}

const pass *pass_list_find(const pass_list *list, const char *name)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (strcmp(list->passes[i].name, name) == 0) return &list->passes[i];
    return NULL;
}

uint32_t pass_binding_count(const pass *p)
{
    uint32_t count = 0;
    while (count < GPU_MAX_BINDINGS && p->bindings[count].name)
        count++;
    return count;
}

bool pass_uses(const pass *p, resource r)
{
    for (uint32_t i = 0; i < pass_binding_count(p); i++)
        if (strcmp(p->bindings[i].resource.name, r.name) == 0) return true;
    return false;
}

/* Returns the index of the binding of that name, or the number of bindings if there is none. */
static uint32_t find_binding(const pass *p, const char *name)
{
    uint32_t index = 0, count = pass_binding_count(p);
    while (index < count && strcmp(p->bindings[index].name, name) != 0)
        index++;
    return index;
}

static uint32_t binding_index(const pass *p, const char *name)
{
    uint32_t index = find_binding(p, name);
    assert(index < pass_binding_count(p));
    return index;
}

void pass_bind(pass *p, pass_binding binding)
{
    uint32_t index = find_binding(p, binding.name);
    assert(index < GPU_MAX_BINDINGS);
    p->bindings[index] = binding;
}

void pass_unbind(pass *p, const char *name)
{
    uint32_t last = pass_binding_count(p) - 1;
    p->bindings[binding_index(p, name)] = p->bindings[last];
    p->bindings[last] = (pass_binding){0};
}

void pass_dispatch(const pass_context *context, const void *push, size_t push_bytes,
                   floret_extent size, uint32_t depth)
{
    gpu_call call = context->call;
    call.push_constants = push;
    call.push_bytes = push_bytes;
    if (shader_is_fragment(context->pass->shader)) {
        assert(depth == 1);
        gpu_rasterise(context->commands, &call, context->attachment, size);
    } else {
        gpu_dispatch(context->commands, &call, size.width, size.height, depth);
    }
}

void pass_record_per_pixel(const pass_context *context)
{
    floret_extent groups = {divide_up(context->tile.width, FL_PIXEL_GROUP_SIDE),
                            divide_up(context->tile.height, FL_PIXEL_GROUP_SIDE)};
    pass_dispatch(context, &context->push, sizeof context->push, groups, 1);
}

gpu_buffer *pass_buffer(const pass_context *context, const char *binding)
{
    return context->call.bindings[binding_index(context->pass, binding)].buffer;
}
