#include "formula/step_order.h"

#include "platform/number.h"

/* Appends GLSL in which # stands for the step's number. */
static void write_for_step(text *out, size_t number, const char *glsl)
{
    for (const char *at = glsl; *at; at++) {
        if (*at == '#')
            text_printf(out, "%zu", number);
        else
            text_append(out, at, 1);
    }
}

void step_order_write_parameters(const formula *f, size_t number, text *out)
{
    if (f->is_sequence)
        write_for_step(
            out, number,
            "uniform int step#_passes = 1; // [0, 8] within [0, 100000] The passes of its turn; 0 "
            "runs it in every pass\n"
            "uniform bool step#_once = false; // It has a turn only in the first round\n"
            "uniform real step#_weight = 1.0; // [0, 1] within [0, 1] How far it moves the point\n"
            "uniform bool step#_escapes = true; // The bailout is tested after it\n"
            "uniform bool step#_traps = true; // The point after it counts for the orbit trap\n");
    write_for_step(out, number,
                   "uniform int step#_from = 0; // [0, 20] Its first iteration, counted from 0\n"
                   "uniform int step#_to = -1; // [-1, 20] Its last iteration; -1 has no end\n");
    if (f->traits[number - 1].can_mute)
        write_for_step(out, number, "uniform bool step#_muted = false; // The step is left out\n");
}

static void write_unmuted(const formula *f, size_t number, text *out)
{
    write_for_step(out, number, f->traits[number - 1].can_mute ? "!step#_muted" : "true");
}

/* Writes the condition that a step is on, and that its range holds this pass. */
static void write_is_ready(const formula *f, size_t number, text *out)
{
    write_unmuted(f, number, out);
    write_for_step(out, number,
                   " && (step#_from <= 0 || floret_state.pass >= step#_from)"
                   " && (step#_to < 0 || floret_state.pass <= step#_to)");
}

static void write_plain_calls(const formula *f, text *out)
{
    text_add(out, "void apply_steps(inout floret_orbit orbit) {\n");
    for (size_t n = 1; n <= f->step_count; n++) {
        text_add(out, "if (");
        write_is_ready(f, n, out);
        write_for_step(out, n, ") { step#_apply(orbit); end_step(orbit); }\n");
    }
    text_add(out, "}\nbool has_power = false");
    for (size_t n = 1; n <= f->step_count; n++) {
        if (f->traits[n - 1].estimate != STEP_LOGARITHMIC) continue;
        text_add(out, " || ");
        write_unmuted(f, n, out);
    }
    text_add(out, ";\n");
}

/* shaders/dialects/sequence-order.glsl has the functions that this calls. */
static void write_sequence_pass(const formula *f, text *out)
{
    text_add(out, "pass_rules take_pass(inout floret_orbit orbit, inout sequence_cursor cursor) {\n"
                  "uint ready = 0u, repeating = 0u, always = 0u;\n");
    for (size_t n = 1; n <= f->step_count; n++) {
        text_add(out, "note_step(");
        write_is_ready(f, n, out);
        write_for_step(out, n, ", #, step#_passes, step#_once, ready, repeating, always);\n");
    }
    text_add(out, "uint turn = step_in_turn(cursor, ready, repeating);\n"
                  "pass_rules rules = pass_rules(true, true, false);\n");
    for (size_t n = 1; n <= f->step_count; n++) {
        step_estimate estimate = f->traits[n - 1].estimate;
        write_for_step(out, n,
                       "if (((turn | always) & bit_of(#)) != 0u) {"
                       " real4 before = real4(orbit.z, orbit.w);"
                       " if (step#_weight > 0.0) step#_apply(orbit);"
                       " weigh_step(before, orbit, step#_weight); end_step(orbit);"
                       " if (step#_passes > 0) count_pass(cursor, bit_of(#), step#_passes);"
                       " rules.escapes = rules.escapes && step#_escapes;"
                       " rules.traps = rules.traps && step#_traps;");
        if (estimate == STEP_KLEINIAN || estimate == STEP_MASKIT)
            text_add(out, " rules.settles = true;");
        text_add(out, " }\n");
    }
    text_add(out, "return rules; }\n");
}

/* Writes a global that is the largest of `values` among the steps that are not muted, or zero. */
static void write_largest(const formula *f, const char *name, const double *values, text *out)
{
    text_printf(out, "float %s = ", name);
    for (size_t n = 1; n <= f->step_count; n++) {
        text_add(out, "max(float(");
        write_unmuted(f, n, out);
        text_printf(out, ") * %s, ", number_format(values[n - 1]).digits);
    }
    text_add(out, "0.0");
    for (size_t n = 1; n <= f->step_count; n++)
        text_add(out, ")");
    text_add(out, ";\n");
}

/* Writes what the steps' directives ask for, which a sequence uses in place of "auto". */
static void write_declared(const formula *f, text *out)
{
    double estimates[FORMULA_MAX_STEPS] = {0}, numeric[FORMULA_MAX_STEPS] = {0},
           bailouts[FORMULA_MAX_STEPS] = {0};
    for (size_t i = 0; i < f->step_count; i++) {
        estimates[i] = f->traits[i].estimate;
        numeric[i] = f->traits[i].is_numeric;
        bailouts[i] = f->traits[i].bailout;
    }
    write_largest(f, "declared_estimate", estimates, out);
    write_largest(f, "declared_numeric", numeric, out);
    write_largest(f, "declared_bailout", bailouts, out);
}

void step_order_write_calls(const formula *f, text *out)
{
    text_add(out, "void begin_steps(floret_orbit orbit) {");
    for (size_t n = 1; n <= f->step_count; n++)
        if (f->traits[n - 1].has_begin) write_for_step(out, n, " step#_floret_begin(orbit);");
    text_add(out, " }\n");
    if (f->is_sequence) {
        write_sequence_pass(f, out);
        write_declared(f, out);
    } else {
        write_plain_calls(f, out);
    }
}
