#include "passes/prelude.h"

#include "platform/number.h"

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
    size_t count = variant->formula->parameter_count;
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

/* Doubles go as digits, which read back exactly and which the compiler can fold. They are in a
 * macro, because a device without doubles must see none. */
static void write_double_constants(text *prelude, const formula_variant *variant)
{
    text_add(prelude, "#define fl_double_constant(index) (");
    for (size_t i = 0; i < variant->formula->parameter_count; i++) {
        double numbers[4];
        memcpy(numbers, (const char *)variant->values[i] + sizeof(int4), sizeof numbers);
        text_printf(prelude, "index == %zu ? dvec4(", i);
        for (size_t k = 0; k < 4; k++) {
            number_text n = number_format(numbers[k]);
            const char *point = strpbrk(n.digits, ".e") ? "" : ".";
            text_printf(prelude, "%s%slf%s", n.digits, point, k < 3 ? ", " : ") : ");
        }
    }
    text_add(prelude, "dvec4(0))\n");
}

bool pass_compile(const pass_list *list, const pass *p, spirv *code, floret_error *err)
{
    text prelude = {0};
    switches_write(&p->switches, &prelude);
    write_bindings(&prelude, p);
    if (pass_has_constants(p)) {
        write_constants(&prelude, &list->formula);
        write_double_constants(&prelude, &list->formula);
    }
    char *prelude_text = text_take(&prelude, err);
    if (!prelude_text) return false;

    shader_source shader = {.entry = p->shader, .prelude = prelude_text};
    if (pass_has_formula(p)) {
        /* The user's code comes last, so that none of its macros or names can disturb ours. */
        const formula *f = list->formula.formula;
        shader.epilogue = "#include \"sdf/formula_prologue.glsl\"\n"
                          "#include \"" SOURCE_NAME "\"\n"
                          "#include \"sdf/formula_adapter.glsl\"\n";
        shader.user_code = f->glsl;
        shader.user_name = f->own.name;
        shader.user_lines = &f->whole;
    }
    bool ok = shader_compile(&shader, code, err);
    free(prelude_text);
    return ok;
}
