/* Formulas from an installation of Mandelbulber, for which support/mandelbulber stands in. It takes
 * a device to show that their arithmetic keeps C's meaning, so cli/fract.sh checks that. */
#include "fract_scenes.h"
#include "mandelbulber/formula_keys.h"
#include "mandelbulber/opencl.h"
#include "mandelbulber/step.h"

#define ZOOM "mandelbulber:transf_scale"

/* Returns the GLSL of a function's body without its spaces, or NULL. It lasts until the next call.
 */
static const char *translate(const char *body)
{
    static char glsl[1024];
    opencl_headers headers = {0};
    OK(installation_read_headers(&headers, &err));
    text c_text = {0};
    text_printf(&c_text, "REAL4 AnIteration(REAL4 z)\n{%s}", body);
    opencl_translation t = {.headers = &headers};
    bool ok = opencl_translate(text_string(&c_text), "a.cl", &t, &err);
    size_t length = 0;
    for (const char *at = text_string(&t.body); *at && length + 1 < sizeof glsl; at++)
        if (!ascii_is_space(*at)) glsl[length++] = *at;
    glsl[length] = '\0';
    opencl_translation_free(&t);
    opencl_headers_free(&headers);
    text_free(&c_text);
    return ok ? glsl : NULL;
}

TEST(c_becomes_glsl)
{
    static const char *const cases[][2] = {
        {"out = in + sample.xy;", "{c_out=c_in+c_sample.xy;}"},
        {"a = fmod(fabs(b), native_sqrt(c));", "{c_a=c_fmod(abs(c_b),sqrt(c_c));}"},
        {"a = mad(b + c, d, -e);", "{c_a=((c_b+c_c)*(c_d)+(-c_e));}"},
        {"a = 0.1f + 2.f + 3;", "{c_a=real(0.1lf)+real(2.lf)+3;}"},
        {"a = 2u + 3L + 0x1f + 010;", "{c_a=2+3+31+8;}"},
        {"const int a = b, c;", "{intc_a=int(c_b),c_c;}"},
        {"a = (REAL4){b, 0, 0, 0};", "{c_a=real4(c_b,0,0,0);}"},
        {"a = (int)-b.x * c;", "{c_a=int(-c_b.x)*c_c;}"},
        {"a = (REAL)(int)b / (int)!c;", "{c_a=real(int(c_b))/int(!c_c);}"},
        {"a = (int)(b + c) * (int)(d).x;", "{c_a=int((c_b+c_c))*int((c_d).x);}"},
        {"if (a & 1) b = made_up_eleventh;", "{if(bool(c_a&1))c_b=(10);}"},
        {"Q_UNUSED(aux); (void)fractal; /* } */", "{;;}"},
        {"a = fractal->transformCommon.additionConstant000;",
         "{c_a=real4(transf_addition_constant,0.0);}"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const char *glsl = translate(cases[i][0]);
        OK(glsl);
        assert_string_equal(glsl, cases[i][1]);
    }
}

TEST(what_cannot_be_translated_is_refused_at_its_line)
{
    static const char *const cases[][2] = {
        {"\n\na = fractal->transformCommon.unheardOf;", "a.cl:4: found \"unheardOf\""},
        {"a = fractal->transformCommon.madeUpWithoutKey;", "found \"madeUpWithoutKey\""},
        {"a = aux->unheardOf;", "a member of sExtendedAuxCl"},
        {"\n#include \"other.cl\"\n", "a.cl:3: found \"#include"},
        {"a = \"text\";", "an operator of C"},
        {"a = (b];", "found \"]\", expected )"},
        {"REAL *p = (REAL *)&(z); p[0] = 1;", "the name of a vector"},
        {"REAL *p; REAL *q = &p[0]; *q = 1;", "the name of a vector"},
        {"a = mad(b, c);", "expected ,"},
        {"if (a) {", "expected }"}};
    for (size_t i = 0; i < LENGTH(cases); i++)
        CHECK_REFUSED(translate(cases[i][0]), cases[i][1]);

    char deep[1000] = "";
    memset(deep, '(', sizeof deep - 1);
    CHECK_REFUSED(translate(deep), "nested at most");
    text pointers = {0};
    for (int i = 0; i < 17; i++)
        text_printf(&pointers, "REAL *p%d = (REAL *)&z;", i);
    CHECK_REFUSED(translate(text_string(&pointers)), "at most 16 pointers");
    pointers.length = 0;
    for (int i = 0; i < 17; i++)
        text_printf(&pointers, "REAL *p%d = {", i);
    CHECK_REFUSED(translate(text_string(&pointers)), "at most 16 pointers");
    text_free(&pointers);
    CHECK_REFUSED(opencl_translate("int f() {}", "a.cl", &(opencl_translation){0}, &err),
                  "a.cl: found no function");
}

TEST(headers_give_only_the_constants_that_are_understood_in_full)
{
    opencl_headers headers = {0};
    opencl_headers_add(&headers,
                       "#define WHOLE 3 // three\n#define PART 2.5e-1f\n#define SUM 1 + 2\n"
                       "#define CALL(x) 4\n#define EMPTY\n5\n#define MASK 0x10\n"
                       "typedef enum tag { a = -2, b, c = 2 * 3, d } letters;");
    json_t *expected = json_pack("{si sf si si si si si}", "WHOLE", 3, "PART", 0.25, "MASK", 16,
                                 "a", -2, "b", -1, "c", 6, "d", 7);
    assert_true(json_equal(headers.constants, expected));
    assert_non_null(json_object_get(headers.enums, "letters"));
    json_decref(expected);
    opencl_headers_free(&headers);
}

TEST(a_field_finds_its_key)
{
    static const char *const cases[][2] = {
        {"transformCommon.scale", "transf_scale"},
        {"bulb.alphaAngleOffset", "alpha_angle_offset"},
        {"analyticDE.scale1", "analyticDE_scale_1"},
        {"foldingIntPow.zFactor", "boxfold_bulbpow2_z_factor"},
        {"transformCommon.functionEnabledxFalse", "transf_function_enabledx_false"},
        {"transformCommon.functionEnabledXFalse", "transf_function_enabledX_false"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        assert_non_null(formula_key_of_field(cases[i][0]));
        assert_string_equal(formula_key_of_field(cases[i][0])->name, cases[i][1]);
    }
    assert_null(formula_key_of_field("transformCommon.unheardOf"));
}

TEST(no_two_formulas_share_a_number_or_a_name)
{
    for (const mandelbulber_formula *f = mandelbulber_formulas; f->name; f++) {
        assert_ptr_equal(mandelbulber_formula_with_id(f->id), f);
        assert_ptr_equal(mandelbulber_formula_named(f->name), f);
    }
}

TEST(a_slot_sets_the_keys_that_its_formula_reads)
{
    OK(try_fract(
        "2.20",
        "formula_1 1003;\n[fractal_1]\ntransf_addition_constant 1,5 2 3;\n"
        "transf_function_enabledX_false true;\nmandelbulbMulti_order_of_xyz 1;\npower 3;\n"));
    assert_string_equal(steps_of(0), ZOOM);
    CHECK_KEY(PARAMS "step1_transf_scale", 1);
    CHECK_KEY(PARAMS "step1_transf_addition_constant", 1.5, 2, 3);
    CHECK_TEXT(PARAMS "step1_transf_function_enabledX_false", "true");
    CHECK_TEXT(PARAMS "step1_transf_function_enabledx_false", "false");
    CHECK_TEXT(PARAMS "step1_mandelbulbMulti_order_of_xyz", "xzy");
    CHECK_REFUSED(floret_scene_set(opened, PARAMS "step1_power", "3", &err), "step1_power");
    assert_null(floret_scene_left_out(opened));

    OK(try_fract("2.30", "formula_1 1003;\n[fractal_1]\nmandelbulbMulti_order_of_xyz zxy;\n"));
    CHECK_TEXT(PARAMS "step1_mandelbulbMulti_order_of_xyz", "zxy");
    assert_true(leaves_out("the scene is newer than the installation"));
}

/* Also checks that the saved text names the formula and holds none of its code. */
static void save_and_reopen(void)
{
    char *saved = opened_text();
    CHECK_CONTAINS(saved, ZOOM);
    assert_null(strstr(saved, "made_up_zoom"));
    write_text("saved.json", saved);
    free(saved);
    OK(try_file("saved.json"));
}

TEST(a_saved_scene_names_the_formula_and_does_not_hold_it)
{
    OK(try_fract("2.20", "formula_1 1003;\n[fractal_1]\ntransf_scale 2,5;\n"));
    save_and_reopen();
    CHECK_KEY(PARAMS "step1_transf_scale", 2.5);

    write_json("own.json", "{'formula': ['box-fold', 'scale']}");
    OK(try_file("own.json"));
    OK(floret_scene_insert_step(opened, 1, ZOOM, &err));
    OK(floret_scene_set(opened, "params.step2_transf_scale", "-1.5", &err));
    save_and_reopen();
    assert_string_equal(floret_scene_step(opened, 1), ZOOM);
    CHECK_KEY("params.step2_transf_scale", -1.5);
}

TEST(a_formula_that_the_installation_lacks_is_named)
{
    assert_true(floret_step_is_installed(ZOOM));
    assert_false(floret_step_is_installed("mandelbulber:benesi"));
    CHECK_REFUSED(try_fract("2.20", "formula_1 20;"), "formula benesi is not in");
    CHECK_CONTAINS(err.message, "mandelbulber2-data");
    write_json("own.json", "{'formula': ['mandelbulber:transf_scal']}");
    CHECK_REFUSED(try_file("own.json"), "did you mean transf_scale");
    write_json("own.json", "{'formula': ['mandelbulber:/transf_scale']}");
    CHECK_REFUSED(try_file("own.json"), "knows no formula");
}

TEST(without_an_installation_only_the_built_in_formulas_open)
{
    assert_false(floret_step_is_installed(ZOOM));
    CHECK_REFUSED(try_fract("2.20", "formula_1 1003;"), "the formula transf_scale");
    CHECK_CONTAINS(err.message, "install the package mandelbulber2-data");
    OK(try_fract("2.20", "formula_1 103;\n[fractal_1]\ntransf_function_enabledP_false true;"));
    assert_string_equal(steps_of(0), "pseudo-kleinian");
    assert_true(leaves_out("the options of pseudo_kleinian"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(c_becomes_glsl),
        cmocka_unit_test(what_cannot_be_translated_is_refused_at_its_line),
        cmocka_unit_test(headers_give_only_the_constants_that_are_understood_in_full),
        cmocka_unit_test(a_field_finds_its_key),
        cmocka_unit_test(no_two_formulas_share_a_number_or_a_name),
        cmocka_unit_test(a_slot_sets_the_keys_that_its_formula_reads),
        cmocka_unit_test(a_saved_scene_names_the_formula_and_does_not_hold_it),
        cmocka_unit_test(a_formula_that_the_installation_lacks_is_named),
        cmocka_unit_test_setup_teardown(without_an_installation_only_the_built_in_formulas_open,
                                        hide_installation, use_made_up_installation),
    };
    return RUN_FRACT_TESTS(tests);
}
