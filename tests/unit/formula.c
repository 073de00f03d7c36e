/* Scanning a formula for its parameters and loops. */
#include "formula/formula.h"
#include "support.h"

#define DE "\nfloat de(vec3 p) { return 1.0; }\n"

static formula *formula_of(const char *glsl)
{
    json_t *spec = json_pack("{ss ss}", "name", "f.glsl", "source", glsl);
    formula *f = formula_load(spec, &(file_scope){.path = "f.json"}, &err);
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
    assert_true(p[0].initial.numbers[0] == 1.5 && p[0].key.slider_min == 0.1 &&
                p[0].key.slider_max == 4 && p[0].key.least == 0 && p[0].key.most == 9);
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
    assert_non_null(strstr(f->glsl, "for (int i = f(1);FL_LOOP((i < g(2, 3))); i++) while "
                                    "(FL_LOOP((a))) for (;FL_LOOP((true));)"));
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
    assert_true(f->parameter_count == 0 && f->is_shadertoy && f->uses_time && !f->takes_doubles);
    assert_true(strstr(f->glsl, "fl_user_fl_march") && strstr(f->glsl, "fl_user_half"));
    assert_false(strstr(f->glsl, "unused()") || strstr(f->glsl, "mainImage") ||
                 strstr(f->glsl, "iMouse"));
    formula_release(&f);
}

TEST(each_slip_is_named_with_its_line)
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

TEST(any_soup_of_tokens_opens_or_is_refused)
{
    static const char *const words[] = {"uniform ", "float ",
                                        "vec2 ",    "x",
                                        "y",        "=",
                                        "1.",       "-",
                                        "(",        ")",
                                        ";",        ",",
                                        "for",      "while",
                                        "\n",       "//",
                                        "/*",       "*/",
                                        "#",        "[",
                                        "de(",      "uniform int z = 1;"};
    for (int trial = 0; trial < 200; trial++) {
        char soup[512] = DE;
        for (uint32_t count = random_below(20); count > 0; count--)
            strncat(soup, words[random_below(LENGTH(words))], sizeof soup - 1 - strlen(soup));
        formula *f = formula_of(soup);
        CHECK(f ? strstr(f->glsl, "fl_formula_distance") != NULL : err.status == FLORET_BAD_INPUT,
              "%s", soup);
        formula_release(&f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_uniform_gives_its_default_range_limits_and_help),
        cmocka_unit_test(every_loop_condition_is_wrapped),
        cmocka_unit_test(only_what_the_estimator_needs_is_kept_and_clashing_names_are_changed),
        cmocka_unit_test(each_slip_is_named_with_its_line),
        cmocka_unit_test(any_soup_of_tokens_opens_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
