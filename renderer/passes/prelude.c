#include "passes/prelude.h"

#include "passes/user_shader.h"
#include "platform/number.h"
#include "shadertoy/reading.h"

#include <stdlib.h>

/* A shader takes each buffer's memory qualifier from here. So the compiler refuses one that does
 * more than its pass declared, and the barriers, which follow the declaration, cannot be wrong. */
static void write_bindings(text *prelude, const pass *p)
{
    for (uint32_t i = 0; i < pass_binding_count(p); i++) {
        const pass_binding *binding = &p->bindings[i];
        const char *access = "";
        if (binding->use == GPU_READS) access = "readonly";
        if (binding->use == GPU_WRITES) access = "writeonly";
        text_printf(prelude, "#define FL_BINDING_%s %u\n#define FL_ACCESS_%s %s\n", binding->name,
                    i, binding->name, access);
    }
}

/* Floats go as bits, so that they are exactly the values that the uniforms would hold. Each list
 * ends in a spare element, since GLSL has no empty arrays. */
static void write_constants(text *prelude, const formula_variant *variant)
{
    size_t count = variant->parameter_count;
    text_add(prelude, "const bool fl_is_constant[] = {");
    for (size_t i = 0; i < count; i++)
        text_add(prelude, variant->is_constant[i] ? "true, " : "false, ");
    text_add(prelude, "false};\nconst ivec4 fl_constants[] = {");
    for (size_t i = 0; i < count; i++) {
        uint32_t bits[4];
        memcpy(bits, variant->values[i], sizeof bits);
        text_printf(prelude, "ivec4(%#xu, %#xu, %#xu, %#xu), ", bits[0], bits[1], bits[2], bits[3]);
    }
    text_add(prelude, "ivec4(0)};\n");
}

/* Doubles go as digits, which read back exactly and which the compiler can fold. A device
 * without doubles must see none. */
static void write_double_constants(text *prelude, const formula_variant *variant)
{
    text_add(prelude, "const dvec4 fl_double_constants[] = {");
    for (size_t i = 0; i < variant->parameter_count; i++) {
        double numbers[4];
        memcpy(numbers, (const char *)variant->values[i] + sizeof(int4), sizeof numbers);
        text_add(prelude, "dvec4(");
        for (size_t k = 0; k < 4; k++) {
            number_text n = number_format(numbers[k]);
            const char *point = strpbrk(n.digits, ".e") ? "" : ".";
            text_printf(prelude, "%s%slf%s", n.digits, point, k < 3 ? ", " : "), ");
        }
    }
    text_add(prelude, "dvec4(0)};\n");
}

/* A pass's shader, with the texts that it points to. */
typedef struct assembled_shader {
    shader_source source;
    size_t user_count;
    text prelude, epilogue;
} assembled_shader;

/* Includes `prologue` and then the user's text. */
static void add_user_source(assembled_shader *shader, text *part, const char *prologue,
                            user_source user)
{
    text_printf(part, "#include \"%s\"\n#include \"%s" SOURCE_FILE "\"\n", prologue, user.prefix);
    shader->source.users[shader->user_count++] = user;
}

/* The formula comes last in the text, so that none of its macros or names can disturb the rest. In
 * source.users it comes first: it has compiled before a schedule or a marching loop is tried, so an
 * error is more likely theirs. */
static void add_user_sources(assembled_shader *shader, const pass_list *list, const pass *p)
{
    const formula *f = list->formula.formula;
    text last = {0};
    add_user_source(
        shader, &last, "sdf/formula_prologue.glsl",
        (user_source){
            .prefix = SOURCE_RENAMED, .code = f->glsl, .name = f->own.name, .lines = &f->whole});
    if (p->schedule)
        add_user_source(shader, &shader->prelude, "passes/schedule_prologue.glsl",
                        user_shader_source(p->schedule));
    if (pass_march(list, p))
        add_user_source(shader, &shader->epilogue, "trace/user_march.glsl",
                        user_shader_source(pass_march(list, p)));
    text_printf(&shader->epilogue, "%s#include \"sdf/%s_adapter.glsl\"\n", text_string(&last),
                f->object_count ? "objects" : "formula");
    shader->epilogue.failed |= last.failed;
    text_free(&last);
}

/* Optimising takes seconds, and a GPU's driver does it anyway and caches the result. There are two
 * exceptions. Lavapipe does most of that work again at every start, which optimised SPIR-V cuts to
 * a third. And given a long source, NVIDIA's driver tracks the active lanes in software at every
 * branch, which makes a frame up to ten times slower. Several fractals are that long, and so is a
 * hybrid within the path tracer. */
static bool needs_optimising(const pass_list *list, const pass *p)
{
    if (list->gpu->is_software) return true;
    if (!pass_has_formula(p)) return false;
    const formula *f = list->formula.formula;
    bool has_hybrid = f->is_hybrid || f->has_hybrid_object;
    return list->formula.fractal_count > 1 ||
           (has_hybrid && p->switches.values[SWITCH_PATH_TRACING]);
}

/* `shader` starts zeroed, and the caller frees it whether or not this succeeds. */
static bool assemble(assembled_shader *shader, const pass_list *list, const pass *p,
                     floret_error *err)
{
    switches_write(&p->switches, &shader->prelude);
    write_bindings(&shader->prelude, p);
    if (pass_has_constants(p)) {
        write_constants(&shader->prelude, &list->formula);
        if (p->switches.values[SWITCH_DOUBLE] ||
            strstr(list->formula.formula->glsl, "fl_double_parameter"))
            write_double_constants(&shader->prelude, &list->formula);
    }
    if (pass_has_formula(p)) add_user_sources(shader, list, p);
    shader->source.entry = p->shader;
    shader->source.prelude = text_string(&shader->prelude);
    shader->source.epilogue = text_string(&shader->epilogue);
    shader->source.with_debug_info = list->config.is_dumped;
    shader->source.is_optimised = needs_optimising(list, p) && !list->config.is_dumped;
    return (!shader->prelude.failed && !shader->epilogue.failed) || OUT_OF_MEMORY(err);
}

static void assembled_free(assembled_shader *shader)
{
    text_free(&shader->prelude);
    text_free(&shader->epilogue);
}

/* Adds advice to a compiler's error about an unknown name. In a shader that was pasted from
 * Shadertoy, the likeliest cause is a tab that was left behind. */
static void advise_on_tabs(const formula *f, floret_error *err)
{
    if (!err || !f || f->own.origin != ORIGIN_FILE || !formula_declares(f, "mainImage")) return;
    if (!strstr(err->message, "no matching overloaded") && !strstr(err->message, "undeclared"))
        return;
    bool has_hint = f->own.hint.line > 0;
    floret_error cause = *err;
    error_set(
        err, cause.status,
        "%.1700s\n%sIf the shader has a Common tab, paste that above this one, or open the JSON "
        "that Shadertoy exports.",
        cause.message,
        has_hint ? "A @distance line cannot use a function's local variables. " : "");
}

bool pass_compile(const pass_list *list, const pass *p, spirv *code, floret_error *err)
{
    assembled_shader shader = {0};
    bool ok = assemble(&shader, list, p, err) && shader_compile(&shader.source, code, err);
    if (!ok && pass_has_formula(p)) advise_on_tabs(list->formula.formula, err);
    assembled_free(&shader);
    return ok;
}

bool pass_expand(const pass_list *list, const pass *p, text *glsl, floret_error *err)
{
    assembled_shader shader = {0};
    bool ok = assemble(&shader, list, p, err) && shader_expand(&shader.source, glsl, err);
    assembled_free(&shader);
    return ok;
}
