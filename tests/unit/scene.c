/* Scene files, keys and values. */
#include "scenes.h"

#include <locale.h>
#include <sys/stat.h>

/* Unlike try_json, this writes the text exactly as it is. Returns NULL if it is refused. */
static floret_scene *load(const char *json)
{
    write_text("scene.json", json);
    return floret_scene_load("scene.json", &err);
}

TEST(every_builtin_scene_and_preset_is_sound)
{
    size_t count = 0;
    for (; floret_builtin_scene(count); count++) {
        floret_scene *scene = floret_scene_load(floret_builtin_scene(count), &err);
        OK(scene);
        OK(floret_scene_check(scene, &err));
        for (size_t i = 0; floret_scene_preset(scene, i); i++) {
            OK(floret_scene_apply_preset(scene, floret_scene_preset(scene, i), &err));
            OK(floret_scene_check(scene, &err));
        }
        floret_scene_destroy(&scene);
    }
    assert_true(count >= 14);
}

TEST(comments_and_trailing_commas_are_accepted_but_strings_are_left_alone)
{
    floret_scene *scene = load("// top\n{ /* \"quoted\", */ \"formula\": \"mandelbulb\",\n"
                               "\"description\": \"a // b /* c */ \\\" ,]\",\n"
                               "\"params\": {\"iterations\": 6.0, \"power\": 3e0, // why\n},\n"
                               "\"camera.eye\": [1, 2, 3,],}");
    OK(scene);
    assert_string_equal(floret_scene_description(scene), "a // b /* c */ \" ,]");
    CHECK_VALUE(scene, "params.iterations", "6");
    CHECK_VALUE(scene, "camera.eye", "1,2,3");
    floret_scene_destroy(&scene);
}

TEST(each_mistake_is_named)
{
    static const char *const cases[][2] = {
        {"", "empty"},
        {"[]", "expected an object"},
        {"{}", "formula"},
        {"{\n\"formula\": \"sphere\"\n\"samples\": 1}", "scene.json:3:"},
        {"{\"formula\": \"sphere\" /* open", "no closing */"},
        {"{\u201cformula\u201d: 1}", "curly quotes"},
        {"{\"formula\": \"mandelblub\"}", "did you mean \"mandelbulb\""},
        {"{\"formula\": \"gone.glsl\"}", "gone.glsl"},
        {"{\"formula\": \"sphere\", \"version\": 3}", "newer Floret"},
        {"{\"formula\": \"sphere\", \"samples\": 1, \"samples\": 2}", "duplicate"},
        {"{\"formula\": \"sphere\", \"camera\": {\"fvo\": 3}}", "did you mean \"camera.fov\""},
        {"{\"formula\": \"sphere\", \"camra\": {\"fov\": 3}}", "did you mean \"camera.fov\""},
        {"{\"formula\": \"sphere\", \"fov\": 3}", "did you mean \"camera.fov\""},
        {"{\"formula\": \"sphere\", \"camera\": 3}", "camera: expected an object"},
        {"{\"formula\": \"sphere\", \"params\": {\"radus\": 3}}", "\"params.radius\""},
        {"{\"formula\": \"sphere\", \"samples\": 1.5}", "samples: found 1.5, expected a whole"},
        {"{\"formula\": \"sphere\", \"samples\": null}", "samples: found null"},
        {"{\"formula\": \"sphere\", \"camera\": {\"fov\": 180}}", "camera.fov: found 180"},
        {"{\"formula\": \"sphere\", \"camera\": {\"eye\": [1, 2]}}", "expected 3 numbers"},
        {"{\"formula\": \"sphere\", \"light\": {\"shadows\": \"maybe\"}}", "true or false"},
        {"{\"formula\": \"sphere\", \"sky\": {\"zenith\": \"#12345\"}}", "#rrggbb"},
        {"{\"formula\": \"menger\", \"params\": {\"iterations\": -1}}", "from 0 to"},
        {"{\"formula\": \"sphere\", \"presets\": {\"a\": {\"sample\": 1}}}", "preset \"a\""},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        CHECK_REFUSED(load(cases[i][0]), cases[i][1]);
        CHECK_CONTAINS(err.message, "scene.json");
    }
    char deep[1000] = {0};
    memset(deep, '[', sizeof deep - 1);
    CHECK_REFUSED(load(deep), "nested");
}

TEST(a_slider_range_is_only_a_hint_and_a_refusal_changes_nothing)
{
    floret_scene *scene = must_load("mandelbulb");
    OK(floret_scene_set(scene, "params.power", "40.5", &err));
    static const char *const bad[] = {"", "six", "6x", "1,2", "nan", "inf", "1e999"};
    for (size_t i = 0; i < LENGTH(bad); i++)
        CHECK_REFUSED(floret_scene_set(scene, "params.power", bad[i], &err), "params.power");
    CHECK_VALUE(scene, "params.power", "40.5");
    CHECK_REFUSED(floret_scene_apply_preset(scene, "julai", &err), "did you mean \"julia\"");
    floret_scene_destroy(&scene);
}

TEST(an_impossible_camera_is_refused)
{
    static const char *const cases[][3] = {{"camera.eye", "0,0,0", "same point"},
                                           {"camera.eye", "0,0,3", "parallel"},
                                           {"camera.up", "0,0,0", "camera.up"},
                                           {"light.sun_direction", "0,0,0", "sun_direction"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        floret_scene *scene = must_load("sphere");
        OK(floret_scene_set(scene, cases[i][0], cases[i][1], &err));
        CHECK_REFUSED(floret_scene_check(scene, &err), cases[i][2]);
        floret_scene_destroy(&scene);
    }
}

TEST(any_vector_survives_text_bit_for_bit_in_a_german_locale)
{
    assert_non_null(setlocale(LC_ALL, "de_DE.UTF-8"));
    floret_scene *scene = load("{\"formula\": \"mandelbox\", \"camera\": {\"fov\": 12.5}}");
    OK(scene);
    CHECK_VALUE(scene, "camera.fov", "12.5");
    CHECK_VALUE(scene, "params.min_radius", "0.5");
    for (int trial = 0; trial < 1000; trial++) {
        double eye[3], back[4];
        for (int i = 0; i < 3; i++)
            eye[i] = random_between(-1, 1) * pow(10, random_between(-15, 15));
        char text[FLORET_VALUE_TEXT_SIZE];
        OK(floret_scene_set_numbers(scene, "camera.eye", eye, 3, &err));
        OK(floret_scene_get(scene, "camera.eye", text, &err));
        OK(floret_scene_set(scene, "camera.target", text, &err));
        OK(floret_scene_get_numbers(scene, "camera.target", back, &err));
        assert_memory_equal(eye, back, sizeof eye);
    }
    setlocale(LC_ALL, "C");
    floret_scene_destroy(&scene);
}

TEST(a_formula_is_found_beside_its_scene)
{
    mkdir("my scenes", 0777);
    write_text("my scenes/ball.glsl", "uniform float r = 2.0;\nfloat de(vec3 p) { return r; }");
    write_text("my scenes/a.json", "{\"formula\": \".\\\\ball.glsl\", \"colour\": {\"gradient\": "
                                   "[\"#000000\", \"#FF8000\"]}}");
    floret_scene *scene = must_load("my scenes/a.json");
    CHECK_VALUE(scene, "params.r", "2");
    CHECK_VALUE(scene, "colour.gradient", "#000000,#FF8000");
    floret_scene_destroy(&scene);
}

TEST(a_damaged_scene_loads_or_is_refused_with_a_message)
{
    static const char original[] =
        "{\"formula\": \"kifs\", /* c */ \"params\": {\"offset\": [1, 0.5, 0],}, // d\n"
        "\"colour\": {\"gradient\": [\"#102030\"]}, \"presets\": {\"p\": {\"samples\": 2}}}";
    static const char litter[] = "{}[],:\"\\/*#-.e0 \n\xff";
    for (int trial = 0; trial < 1500; trial++) {
        char damaged[sizeof original];
        memcpy(damaged, original, sizeof original);
        for (uint32_t edits = 1 + random_below(3); edits > 0; edits--)
            damaged[random_below(sizeof original - 1)] = litter[random_below(sizeof litter)];
        err = (floret_error){0};
        floret_scene *scene = load(damaged);
        CHECK(scene || (err.status == FLORET_BAD_INPUT && err.message[0]), "%s", damaged);
        floret_scene_destroy(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_builtin_scene_and_preset_is_sound),
        cmocka_unit_test(comments_and_trailing_commas_are_accepted_but_strings_are_left_alone),
        cmocka_unit_test(each_mistake_is_named),
        cmocka_unit_test(a_slider_range_is_only_a_hint_and_a_refusal_changes_nothing),
        cmocka_unit_test(an_impossible_camera_is_refused),
        cmocka_unit_test(any_vector_survives_text_bit_for_bit_in_a_german_locale),
        cmocka_unit_test(a_formula_is_found_beside_its_scene),
        cmocka_unit_test(a_damaged_scene_loads_or_is_refused_with_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
