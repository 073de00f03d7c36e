/* Scanning a formula for its parameters and loops. */
#include "formula/formula.h"
#include "formula/code_limits.h"
#include "glsl/compiler.h"
#include "glsl/rename.h"
#include "support.h"

#define DE "\nfloat de(vec3 p) { return 1.0; }\n"

static formula *linked_formula(const json_t *spec)
{
    formula *f = formula_read(spec, &(file_scope){.path = "f.json"}, &err);
    if (f && !formula_link(f, &err)) formula_release(&f);
    return f;
}

static formula *formula_of(const char *glsl)
{
    json_t *spec = json_pack("{ss ss}", "name", "f.glsl", "source", glsl);
    formula *f = linked_formula(spec);
    json_decref(spec);
    return f;
}

TEST(a_uniform_gives_its_default_range_limits_and_help)
{
    formula *f = formula_of(
        "#version 330\n"
        "uniform float radius = 1.5f; // [0.1, 4] within [0, 9] Radius of the ball\n"
        "// uniform float commented = 1.0;\n/* uniform float too = 1.0; */\n"
        "uniform highp vec3\n  c = vec3(-1.0 / 4.0, 7 / 2, radians(180.0)), d = vec3(.5);\n"
        "uniform bool on = true; // Just help" DE);
    OK(f);
    assert_int_equal(f->parameter_count, 4);
    const parameter *p = f->parameters;
    assert_string_equal(p[0].key.name, "params.radius");
    assert_string_equal(p[0].key.help, "Radius of the ball");
    assert_true(p[0].initial.numbers[0] == 1.5);
    assert_true(p[0].key.slider_min == 0.1);
    assert_true(p[0].key.slider_max == 4);
    assert_true(p[0].key.least == 0);
    assert_true(p[0].key.most == 9);
    assert_true(p[1].initial.numbers[0] == -0.25 && p[1].initial.numbers[1] == 3);
    CHECK_NEAR(p[1].initial.numbers[2], M_PI, 1e-15);
    assert_true(p[2].initial.numbers[2] == 0.5 && p[3].initial.numbers[0] == 1);
    assert_string_equal(p[3].key.help, "Just help");
    assert_null(strstr(f->glsl, "#version"));
    formula_release(&f);
}

TEST(every_loop_condition_is_wrapped)
{
    formula *f =
        formula_of("float de(vec3 p) { for (int i = f(1);i < g(2, 3); i++) while (a) for (;;); }");
    OK(f);
    CHECK_CONTAINS(f->glsl, "for (int i = f(1);(i < g(2, 3)) FL_END_LOOP(0); i++) while "
                            "((a) FL_END_LOOP(1)) for (;(true) FL_END_LOOP(2);)");
    formula_release(&f);
}

TEST(only_what_the_estimator_needs_is_kept_and_clashing_names_are_changed)
{
    formula *f = formula_of(
        "#define FIELD map\nfloat fl_march = 1.0, half = 0.5; float unused() { return 0.0; }\n"
        "#if 0\nuniform float hidden = 1.0;\n#endif\n"
        "vec2 FIELD(in vec3 p) { float unused = iTime; return vec2(fl_march, half); }\n"
        "void mainImage(out vec4 c, in vec2 at) { c = vec4(unused()); }");
    OK(f);
    assert_true(f->parameter_count == 0);
    assert_true(formula_declares(f, "mainImage"));
    assert_true(f->uses_time);
    assert_false(f->takes_doubles);
    CHECK_CONTAINS(f->glsl, "fl_user_fl_march");
    CHECK_CONTAINS(f->glsl, "fl_user_half");
    assert_false(strstr(f->glsl, "unused()") || strstr(f->glsl, "mainImage") ||
                 strstr(f->glsl, "iMouse"));
    formula_release(&f);
}

static const char *prefix_x(const void *user, token name)
{
    return token_is(name, "x") ? user : "";
}

TEST(renaming_reaches_macros_but_not_members_comments_or_longer_names)
{
    text out = {0};
    rename_text(&(renamer){.prefix_for = prefix_x, .user = "a_"},
                "#define M x\nfloat  x = p.x + xx + p . x; // x\n/* x */ x ", &out);
    assert_string_equal(out.data,
                        "#define M a_x\nfloat  a_x = p.x + xx + p . x; // x\n/* x */ a_x ");
    text_free(&out);
}

TEST(each_mistake_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {"\nuniform float a; float de(vec3 p) { return a; }", "f.glsl:2: params.a needs a default"},
        {"uniform mat2 t = mat2(1);" DE, "f.glsl:1: found a uniform of type \"mat2\""},
        {"float a = 1.0" DE "float b;", "f.glsl:1: expected a ;"},
        {DE "void f() {\n", "f.glsl:3: this never ends"},
        {DE "}", "f.glsl:3: found a } that closes nothing"},
        {"\n#error no\n" DE, "f.glsl:2: error"},
        {"#include \"a.glsl\"" DE, "cannot include a file"},
        {"uniform vec3 a = vec3(1, 2);" DE, "params.a needs a default"},
        {"uniform int a = 1;\nuniform int a = 2;" DE, "f.glsl:2: params.a is declared twice"},
        {"uniform float a = 1.0 / 0.0;" DE, "the default of params.a"},
        {"float distance_to(vec3 p) { return 1.0; }", "float de(vec3 p)"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        CHECK_REFUSED(formula_of(cases[i][0]), cases[i][1]);
}

/* Describes a long formula, which is `start`, then `repeated` for each number from 1 to a count,
 * and then `end`. In the last two, N stands for the number and P for the one before it. */
typedef struct pattern {
    const char *start, *repeated, *end;
} pattern;

static void add_numbered(text *out, const char *part, int number)
{
    for (; *part; part++) {
        if (*part == 'N' || *part == 'P')
            text_printf(out, "%d", number - (*part == 'P'));
        else
            text_append(out, part, 1);
    }
}

static bool pattern_opens(pattern p, int count)
{
    text glsl = {0};
    text_add(&glsl, p.start);
    for (int i = 1; i <= count; i++)
        add_numbered(&glsl, p.repeated, i);
    add_numbered(&glsl, p.end, count);
    formula *f = formula_of(text_string(&glsl));
    bool opens = f != NULL;
    formula_release(&f);
    text_free(&glsl);
    return opens;
}

#define RETURNS(value) "float de(vec3 p) { return " value "; }"

/* Each case has a count that is within a limit, a count that is beyond it, and a part of the
 * message. */
TEST(a_formula_that_expands_too_far_is_told_the_limit)
{
    static const struct {
        pattern pattern;
        int accepted, refused;
        const char *limit;
    } cases[] = {
        {{"#define A0 1.0\n", "#define AN (AP+AP)\n", RETURNS("AN")},
         10,
         30,
         "f.glsl:31: in the macro A30"},
        {{"#define A0\n", "#define AN AP /*\n*/ \\\nAP\n", RETURNS("1.0 AN")}, 10, 60, "16 MiB"},
        {{"#define A0(x) x+x\n", "#define AN(x) AP(AP(x))\n", RETURNS("AN(p.x)")}, 3, 6, "16 MiB"},
        {{"#define A0 1\n", "#define AN AP+AP\n", "#if AN\n#endif" DE}, 5, 14, "limit is 10000"},
        {{"#define A0 p.x\n", "#define AN AP+AP\n", RETURNS("AN")}, 14, 16, "limit is 20000"},
        {{"float de(vec3 p) { return 1.0", "+p.x*p.y", "; }"}, 19990, 20001, "limit is 20000"},
        {{"float de(vec3 p) { return (1.0", ",p.x", "); }"}, 19990, 20001, "limit is 20000"},
        {{"float de(vec3 p) { return p", ".zyx", ".x; }"}, 19990, 20001, "limit is 20000"},
        {{"float f0(vec3 p) { return p.x; }", "float fN(vec3 p) { return fP(p) + fP(-p); }",
          RETURNS("fN(p)")},
         14,
         40,
         "1000000 tokens"},
        {{"float f0(vec3 p) { return p.x; }", "float fN(vec3 p) { return fP(p); }",
          RETURNS("fN(p)")},
         1999,
         2000,
         "2000 deep"},
        {{"float de(vec3 p) { return f1(p); }", "float fP(vec3 p) { return fN(p); }", ""},
         2001,
         50000,
         "2000 deep"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        CHECK(pattern_opens(cases[i].pattern, cases[i].accepted), "case %zu: %s", i, err.message);
        CHECK_REFUSED(pattern_opens(cases[i].pattern, cases[i].refused), cases[i].limit);
    }
    pattern structs = {"struct S0 { float a; };", "struct SN { SP a, b; };",
                       "float de(vec3 p) { SN s; return 1.0; }"};
    OK(pattern_opens(structs, 16));
    CHECK_REFUSED(pattern_opens(structs, 17), "100000 members");
    pattern pasting = {"", "#define AN_x AP##_x AP##_x\n", "AN_x"};
    CHECK_REFUSED(pattern_opens(pasting, 40), "16 MiB");
    CHECK_REFUSED(pattern_opens((pattern){"#define I(x) x\n", "I(", ""}, 1001), "1000 deep");
    CHECK_REFUSED(pattern_opens((pattern){"float de(vec3 p) ", "{", ""}, 201), "200 deep");
}

TEST(what_only_looks_large_is_accepted)
{
    static const struct {
        pattern pattern;
        int count;
    } cases[] = {
        {{"#define A0 1.0\n", "#define AN (AP+AP)\n", "#if 0\nAN\n#endif" DE}, 40},
        {{"#define A0 p.x\n", "#ifdef B\n#define AN AP\n#else\n#define AN -AP\n#endif\n",
          RETURNS("AN")},
         40},
        {{"float de(vec3 p) { return 1.0", "+1.0", "; }"}, 50000},
        {{"float de(vec3 p) { return float[](1.0", ",p.x", ")[0]; }"}, 50000},
        {{"float de(vec3 p) { ", "if (p.x > 0.0) { p.x += p.y; }", " return p.x; }"}, 25000},
        {{"float f(float x) { return x; }", "float f(float x[N]) { return f(x[0]) + f(x[P]); }",
          RETURNS("f(p.x)")},
         40}};
    for (size_t i = 0; i < LENGTH(cases); i++)
        CHECK(pattern_opens(cases[i].pattern, cases[i].count), "case %zu: %s", i, err.message);
}

TEST(the_compiler_has_stack_for_the_deepest_expression)
{
    text glsl = {0};
    spirv code;
    /* With no folder for it, the cache cannot answer in the compiler's place. */
    setenv("XDG_CACHE_HOME", "/dev/null", true);
    text_add(&glsl, "float g; void deep() { g = g");
    for (int i = 0; i < MAX_EXPRESSION_LEVELS; i++)
        text_add(&glsl, "+g");
    text_add(&glsl, "; } bool has_run = (deep(), true);");
    OK(shader_compile(&(shader_source){.entry = "passes/cover.vert", .prelude = text_string(&glsl)},
                      &code, &err));
    assert_true(code.word_count > MAX_EXPRESSION_LEVELS);
    text_free(&glsl);
    spirv_free(&code);
}

TEST(a_formula_may_have_exactly_1024_files)
{
    text glsl = {0};
    text_add(&glsl, DE);
    for (int count = 2; count <= 1025; count++) {
        char name[32];
        snprintf(name, sizeof name, "%d.glsl", count);
        write_text(name, "\n");
        text_printf(&glsl, "#include \"%s\"\n#include \"2.glsl\"\n", name);
        if (count < 1024) continue;
        write_text("1.glsl", text_string(&glsl));
        if (count == 1025) {
            CHECK_REFUSED(floret_scene_load("1.glsl", &err), "1024 files");
            break;
        }
        floret_scene *scene = floret_scene_load("1.glsl", &err);
        OK(scene);
        floret_scene_destroy(&scene);
    }
    text_free(&glsl);
}

TEST(a_directive_that_has_no_effect_is_named)
{
    static const char *const cases[][2] = {
        {"\n// @Default camera.fov = 9" DE, "@Default at f.glsl:2 (expected \"// @default KEY"},
        {"//@defualt camera.fov = 9" DE, "@defualt at f.glsl:1 (expected @default, @group or"},
        {"// @default" DE, "@default at f.glsl:1"},
        {"  //@group Shape" DE, "at the start of a line"},
        {"// @power" DE, "in a step"},
        {" //@default camera.fov = 9\n// @group Shape\n// me@example\n// @author A\n// @param "
         "p\n// @return d\n// @license MIT\n// @ 2 Hz" DE,
         NULL}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        formula *f = formula_of(cases[i][0]);
        OK(f);
        const char *said = text_string(&f->left_out);
        CHECK(cases[i][1] ? strstr(said, cases[i][1]) != NULL : !said[0], "%s", said);
        formula_release(&f);
    }
}

TEST(initialised_variables_and_built_in_steps_are_left_as_they_are)
{
    static const char line[] =
        "float a = 1.0, b[2] = float[](a, a); if (a > 0.0) return a; else a = b[0];";
    char glsl[256];
    snprintf(glsl, sizeof glsl, "float de(vec3 p) { %s return a; }", line);
    formula *f = formula_of(glsl);
    OK(f);
    CHECK_CONTAINS(f->glsl, "float a = 1.0, b[2] = float[](a, a); if (FL_BEGIN_IF(a > 0.0) "
                            "FL_END_IF(0)) return a; else a = b[0];");
    formula_release(&f);
    json_t *steps = json_pack("[s]", "quaternion-power");
    f = linked_formula(steps);
    OK(f);
    CHECK_CONTAINS(f->glsl, " pow(");
    assert_null(strstr(f->glsl, "fl_pow("));
    assert_false(f->left_out.length);
    formula_release(&f);
    json_decref(steps);
}

/* An array of up to 32 elements is always zeroed. */
TEST(a_large_array_is_zeroed_only_if_the_formula_does_not_fill_it)
{
    static const struct {
        const char *globals, *statements;
        bool is_zeroed;
    } cases[] = {{"", "float a[32]; a[0] = 1.0;", true},
                 {"", "float a[33]; a[0] += 1.0; bool b = a[1] == 0.0;", true},
                 {"", "float a[33]; a[0] = 1.0;", false},
                 {"", "vec2[8] a[8]; a[0][1].x = 1.0;", false},
                 {"const int N = 500;", "float a[N + 1]; f(a);", false},
                 {"float a[2 * 20];", "const int n = 99; float b[n]; a[0] = b[0] = 1.0;", false}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char glsl[256];
        snprintf(glsl, sizeof glsl, "%s float de(vec3 p) { %s return 1.0; }", cases[i].globals,
                 cases[i].statements);
        formula *f = formula_of(glsl);
        OK(f);
        CHECK((strstr(f->glsl, "= {}") != NULL) == cases[i].is_zeroed, "%s", f->glsl);
        formula_release(&f);
    }
}

TEST(any_jumble_of_tokens_opens_or_is_refused)
{
    static const char *const words[] = {
        "uniform ", "float ",
        "vec2 ",    "x",
        "y",        "=",
        "1.",       "-",
        "(",        ")",
        ";",        ",",
        "for",      "while",
        "\n",       "//",
        "/*",       "*/",
        "#",        "[",
        "de(",      "uniform int z = 1;",
    };
    for (int trial = 0; trial < 200; trial++) {
        char glsl[512] = DE;
        for (uint32_t count = random_below(20); count > 0; count--)
            strncat(glsl, words[random_below(LENGTH(words))], sizeof glsl - 1 - strlen(glsl));
        err = (floret_error){0};
        formula *f = formula_of(glsl);
        CHECK(f ? strstr(f->glsl, "fl_formula_distance") != NULL : err.status == FLORET_BAD_INPUT,
              "%s", glsl);
        formula_release(&f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_uniform_gives_its_default_range_limits_and_help),
        cmocka_unit_test(every_loop_condition_is_wrapped),
        cmocka_unit_test(only_what_the_estimator_needs_is_kept_and_clashing_names_are_changed),
        cmocka_unit_test(renaming_reaches_macros_but_not_members_comments_or_longer_names),
        cmocka_unit_test(each_mistake_is_named_with_its_line),
        cmocka_unit_test(a_formula_that_expands_too_far_is_told_the_limit),
        cmocka_unit_test(what_only_looks_large_is_accepted),
        cmocka_unit_test(a_formula_may_have_exactly_1024_files),
        cmocka_unit_test(a_directive_that_has_no_effect_is_named),
        cmocka_unit_test(initialised_variables_and_built_in_steps_are_left_as_they_are),
        cmocka_unit_test(a_large_array_is_zeroed_only_if_the_formula_does_not_fill_it),
        cmocka_unit_test(any_jumble_of_tokens_opens_or_is_refused),
        cmocka_unit_test(the_compiler_has_stack_for_the_deepest_expression),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
