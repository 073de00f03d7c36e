#include "mandelbulber/fields.h"

#include "glsl/lexer.h"
#include "mandelbulber/formula_keys.h"
#include "platform/number.h"

#include <math.h>

enum { IFS_PLANES = 9 };

// clang-format off
#define BOX_TURNS(rows) \
    "{{" rows "($mandelbox_rotation_neg_1), " rows "($mandelbox_rotation_neg_2), " \
         rows "($mandelbox_rotation_neg_3)}, " \
     "{" rows "($mandelbox_rotation_pos_1), " rows "($mandelbox_rotation_pos_2), " \
         rows "($mandelbox_rotation_pos_3)}}"
#define TURN(field, key) {field, "c_matrix33", "rotation_rows($" key ")"}
/* Rotates about z, then y, then x. That is the inverse of the usual order with negated angles. */
#define TURN_XYZ(field, key) {field, "c_matrix33", "inverse_rotation_rows(-$" key ")"}
#define ANGLE(letter) \
    {"transformCommon.sin" letter, "real", "floret_sin($transf_angle_deg_" letter " * floret_pi / 180)"}, \
    {"transformCommon.cos" letter, "real", "floret_cos($transf_angle_deg_" letter " * floret_pi / 180)"}
/* A solid's faces are a range of the normals of face_normal, in shaders/dialects/opencl.glsl. */
#define SOLID(name, first, count) \
    {"genFoldBox.Nv_" name, "int", #first}, {"genFoldBox.sides_" name, "int", #count}
// clang-format on

/* A field that Mandelbulber works out from keys. In its GLSL, $name stands for the key of that
 * name, and # for the index in an array of IFS_PLANES. */
static const struct computed_field {
    const char *field, *type, *expression;
} computed_fields[] = {
    {"mandelbox.fR2", "real", "$mandelbox_folding_fixed_radius * $mandelbox_folding_fixed_radius"},
    {"mandelbox.mR2", "real", "$mandelbox_folding_min_radius * $mandelbox_folding_min_radius"},
    {"mandelbox.mboxFactor1", "real",
     "floret_power($mandelbox_folding_fixed_radius / $mandelbox_folding_min_radius, 2.0)"},
    TURN("mandelbox.mainRot", "mandelbox_rotation_main"),
    {"mandelbox.rot", "c_matrix33[2][3]", BOX_TURNS("rotation_rows")},
    {"mandelbox.rotinv", "c_matrix33[2][3]", BOX_TURNS("inverse_rotation_rows")},
    {"IFS.mainRot", "c_matrix33", "rotation_rows($IFS_rotation.zyx)"},
    {"IFS.rot", "c_matrix33[9]", "rotation_rows($IFS_rotations_#.zyx)"},
    {"IFS.direction", "real4[9]", "real4(unit_or_zero($IFS_direction_#), 0.0)"},
    {"IFS.enabled", "bool[9]", "$IFS_enabled_#"},
    {"IFS.distance", "real[9]", "$IFS_distance_#"},
    {"IFS.intensity", "real[9]", "$IFS_intensity_#"},
    TURN("transformCommon.rotationMatrix", "transf_rotation"),
    TURN("transformCommon.rotationMatrix2", "transf_rotation2"),
    TURN("transformCommon.rotationMatrixVary", "transf_rotationVary"),
    TURN_XYZ("transformCommon.rotationMatrixXYZ", "transf_rotationXYZ"),
    TURN_XYZ("transformCommon.rotationMatrix2XYZ", "transf_rotation2XYZ"),
    {"transformCommon.sqtR", "real", "sqrt($transf_minimum_radius_05)"},
    {"transformCommon.mboxFactor1", "real", "inversesqrt($transf_minimum_radius_05)"},
    {"transformCommon.maxMinR2factor", "real", "$transf_maxR2_1 / $transf_minR2_p25"},
    {"transformCommon.maxMinR0factor", "real", "$transf_maxR2_1 / $transf_minimum_radius_0"},
    {"transformCommon.inv0", "real", "1.0 / $transf_invert_0"},
    {"transformCommon.inv1", "real", "1.0 / $transf_invert_1"},
    ANGLE("A"),
    ANGLE("B"),
    ANGLE("C"),
    SOLID("tet", 0, 4),
    SOLID("cube", 4, 6),
    SOLID("oct", 10, 8),
    SOLID("oct_cube", 4, 14),
    SOLID("icosa", 10, 20),
    SOLID("dodeca", 30, 12),
    SOLID("box6", 42, 8),
    SOLID("box5", 50, 7),
};

/* Returns true the first time that it is given a name. */
static bool is_new(field_declarations *d, const char *name)
{
    if (!d->names) d->names = json_object();
    if (json_object_get(d->names, name)) return false;
    json_object_set_new(d->names, name, json_null());
    return true;
}

/* Counts the numbers in the key's default, and raises *largest to their greatest magnitude. */
static int count_numbers(const formula_key *key, double *largest)
{
    int count = 0;
    double number;
    for (const char *at = key->initial; number_parse(&at, &number); count++)
        *largest = fmax(*largest, fabs(number));
    return count;
}

static void write_with_commas(text *out, const char *words)
{
    for (const char *at = words; *at; at++) {
        if (*at == ' ') text_add(out, ",");
        text_append(out, at, 1);
    }
}

/* Neither the key nor the header gives a range, so the slider's follows from the default. */
static void declare_uniform(field_declarations *d, const formula_key *key, bool is_integer)
{
    static const char *const types[] = {"bool", "real", "real2", "real3", "real4"};
    if (!is_new(d, key->name)) return;
    text *out = &d->uniforms;
    double largest = 1;
    int count = count_numbers(key, &largest);
    const char *type = is_integer && count == 1 ? "int" : types[count];
    text_printf(out, "uniform %s %s = %s(", type, key->name, type);
    write_with_commas(out, key->initial);
    text_add(out, "); // ");
    if (key->words) {
        text_add(out, "choice[");
        write_with_commas(out, key->words);
        text_add(out, "]");
    } else if (strstr(key->name, "rotation") || strstr(key->name, "angle")) {
        text_add(out, count ? "[-180, 180] In degrees" : "");
    } else if (count > 0) {
        int reach = (int)ceil(2 * largest);
        text_printf(out, "[%d, %d]", is_integer ? 0 : -reach,
                    is_integer ? MAX(MIN(reach, 250), 20) : reach);
    }
    text_add(out, "\n");
}

static void write_element(field_declarations *d, const char *expression, int index, text *out)
{
    for (const char *at = expression; *at;) {
        if (*at != '$') {
            text_append(out, at++, 1);
            continue;
        }
        token word = token_first(at + 1);
        char name[64];
        snprintf(name, sizeof name, *word.end == '#' ? "%.*s%d" : "%.*s", token_length(word),
                 word.start, index);
        at = word.end + (*word.end == '#');
        declare_uniform(d, formula_key_named(name), false);
        text_add(out, name);
    }
}

void field_write_expression(field_declarations *d, const char *expression, text *out)
{
    write_element(d, expression, 0, out);
}

static void write_computed(field_declarations *d, const struct computed_field *c, text *out)
{
    char name[64];
    snprintf(name, sizeof name, "field_%s", c->field);
    *strchr(name, '.') = '_';
    text_add(out, name);
    if (!is_new(d, name)) return;
    int type_length = (int)strcspn(c->type, "[");
    text_printf(&d->computed, "%.*s %s%s = ", type_length, c->type, name, c->type + type_length);
    bool is_list = strchr(c->expression, '#') != NULL;
    for (int i = 0; i < (is_list ? IFS_PLANES : 1); i++) {
        if (is_list) text_add(&d->computed, i == 0 ? "{" : ", ");
        write_element(d, c->expression, i, &d->computed);
    }
    text_add(&d->computed, is_list ? "};\n" : ";\n");
}

/* Whether Mandelbulber converts the key's degrees to radians before a formula reads the field. */
static bool arrives_in_radians(const char *field)
{
    return strstr(field, "alphaAngleOffset") || strstr(field, "betaAngleOffset") ||
           strstr(field, ".angleDeg");
}

bool field_write(field_declarations *d, const char *field, const char *type, text *out)
{
    for (size_t i = 0; i < COUNT_OF(computed_fields); i++) {
        if (strcmp(computed_fields[i].field, field) != 0) continue;
        write_computed(d, &computed_fields[i], out);
        return true;
    }
    const formula_key *key = formula_key_of_field(field);
    if (!key) return false;
    declare_uniform(d, key, key->words || strcmp(type, "cl_int") == 0);
    const char *form = arrives_in_radians(field) ? "(%s * (floret_pi / 180))" : "%s";
    int count = count_numbers(key, &(double){0});
    if (strcmp(type, "cl_float4") == 0 && count == 3) form = "real4(%s, 0.0)";
    text_printf(out, form, key->name);
    return true;
}

void field_declarations_free(field_declarations *d)
{
    text_free(&d->uniforms);
    text_free(&d->computed);
    json_decref(d->names);
}
