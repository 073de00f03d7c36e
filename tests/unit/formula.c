/* Scanning a formula for its parameters and loops. */
#include "scene/formula.h"
#include "support.h"

#define DE "\nfloat de(vec3 p) { return 1.0; }\n"

static size_t count_lines(const char *string)
{
    size_t lines = 0;
    for (; *string; string++)
        lines += *string == '\n';
    return lines;
}

TEST(a_uniform_gives_its_default_range_limits_and_help)
{
    formula *f = formula_create(
        "f.glsl",
        "#version 330\n"
        "uniform float radius = 1.5f; // [0.1, 4] within [0, 9] Radius of the ball\n"
        "// uniform float commented = 1.0;\n/* uniform float too = 1.0; */\n"
        "uniform highp vec3\n  c = vec3(-1.0 / 4.0, 7 / 2, radians(180.0)), d = vec3(.5);\n"
        "uniform bool on = true; // Just help" DE,
        &err);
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
    assert_int_equal(count_lines(f->glsl), count_lines(f->source));
    assert_null(strstr(f->glsl, "#version"));
    formula_release(&f);
}

TEST(every_loop_condition_is_wrapped)
{
    formula *f = formula_create("f.glsl",
                                "for (int i = f(1); i < g(2, 3); i++) while (a) for (;;)" DE, &err);
    OK(f);
    assert_string_equal(f->glsl, "for (int i = f(1); FL_LOOP((i < g(2, 3))); i++) "
                                 "while (FL_LOOP((a))) for (;FL_LOOP((true));)" DE);
    formula_release(&f);
}

TEST(each_slip_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {"\nuniform float a;" DE, "f.glsl:2: params.a needs a default"},
        {"uniform sampler2D t;" DE, "f.glsl:1: found a uniform of type \"sampler2D\""},
        {"uniform vec3 a = vec3(1, 2);" DE, "params.a needs a default"},
        {"uniform int a = 1;\nuniform int a = 2;" DE, "f.glsl:2: params.a is declared twice"},
        {"uniform float a = 1.0 / 0.0;" DE, "the default of params.a"},
        {"float distance_to(vec3 p) { return 1.0; }", "float de(vec3 p)"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        CHECK_REFUSED(formula_create("f.glsl", cases[i][0], &err), cases[i][1]);
}

TEST(any_soup_of_tokens_keeps_its_lines_or_is_refused)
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
    for (int trial = 0; trial < 5000; trial++) {
        char source[512] = DE;
        for (uint32_t count = random_below(20); count > 0; count--)
            strncat(source, words[random_below(LENGTH(words))], sizeof source - 1 - strlen(source));
        formula *f = formula_create("f.glsl", source, &err);
        CHECK(f ? count_lines(f->glsl) == count_lines(source) : err.status == FLORET_BAD_INPUT,
              "%s", source);
        formula_release(&f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_uniform_gives_its_default_range_limits_and_help),
        cmocka_unit_test(every_loop_condition_is_wrapped),
        cmocka_unit_test(each_slip_is_named_with_its_line),
        cmocka_unit_test(any_soup_of_tokens_keeps_its_lines_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
