/* Sequences and choices in scenes: reading, editing and saving them. */
#include "scenes.h"

#define APPLY "\nvoid apply(inout floret_orbit orbit) { orbit.z *= 2.0; }\n"
#define DE "\nfloat de(vec3 p) { return 1.0; }\n"

static floret_scene *scene;

static int close_scene(void **state)
{
    (void)state;
    floret_scene_destroy(&scene);
    return 0;
}

static bool open_file(const char *path)
{
    floret_scene_destroy(&scene);
    scene = floret_scene_load(path, &err);
    return scene != NULL;
}

static bool open_json(const char *json)
{
    write_json("scene.json", json);
    return open_file("scene.json");
}

static bool open_formula(const char *glsl)
{
    write_text("formula.glsl", glsl);
    return open_file("formula.glsl");
}

static bool open_step(const char *glsl)
{
    write_text("step.glsl", glsl);
    return open_json("{'version': 2, 'formula': {'sequence': ['step.glsl']}}");
}

/* Saves the scene and opens it again. Returns the file's text, which lasts until the next call. */
static const char *save_and_reopen(void)
{

    uint64_t hash = floret_scene_image_hash(scene);
    OK(floret_scene_save(scene, NULL, "saved.json", false, &err));
    OK(open_file("saved.json"));
    assert_true(floret_scene_image_hash(scene) == hash);
    return read_text("saved.json");
}

TEST(a_sequence_is_saved_as_version_2_and_opens_again)
{
    OK(open_json("{'version': 2, 'formula': {'sequence': [{'step': 'mandelbox', 'passes': 2, "
                 "'scale': -1.5}, {'step': 'scale', 'once': true, 'weight': 0.5}, 'sphere']}, "
                 "'params': {'estimate': 'cube', 'solid': 'shell'}}"));
    const char *saved = save_and_reopen();
    CHECK_CONTAINS(saved, "\"version\": 2");
    CHECK_CONTAINS(saved, "\"sequence\"");
    CHECK_CONTAINS(saved, "\"cube\"");
    assert_true(floret_object_is_sequence(scene, FLORET_OWN_FORMULA));
    assert_string_equal(floret_scene_step(scene, 2), "sphere");
    CHECK_VALUE(scene, "params.step1_passes", "2");
    CHECK_VALUE(scene, "params.step1_scale", "-1.5");
    CHECK_VALUE(scene, "params.step2_once", "true");
    CHECK_VALUE(scene, "params.step2_weight", "0.5");
    CHECK_VALUE(scene, "params.solid", "shell");
}

TEST(a_plain_hybrid_stays_version_1_unless_it_has_a_newer_step)
{
    OK(open_json("{'formula': ['box-fold', 'scale']}"));
    assert_null(strstr(save_and_reopen(), "\"version\": 2"));
    OK(floret_object_set_sequence(scene, FLORET_OWN_FORMULA, true, &err));
    CHECK_CONTAINS(save_and_reopen(), "\"version\": 2");
    static const char *const newer[] = {"folds", "mandelbox", "quaternion"};
    for (size_t i = 0; i < LENGTH(newer); i++) {
        OK(open_json("{'formula': ['scale']}"));
        OK(floret_scene_insert_step(scene, 0, newer[i], &err));
        CHECK_CONTAINS(save_and_reopen(), "\"version\": 2");
    }
}

TEST(a_hybrid_keeps_its_values_when_it_becomes_a_sequence_and_goes_back)
{
    OK(open_json("{'version': 2, 'objects': [{'name': 'a', 'formula': 'box'}, {'name': 'b', "
                 "'formula': [{'step': 'box-fold', 'to': 3}, {'step': 'scale', 'scale': 1.5, "
                 "'muted': true}], 'params': {'iterations': 100000, 'cube': true}}]}"));
    assert_false(floret_object_is_sequence(scene, 1));
    for (int is_sequence = 1; is_sequence >= 0; is_sequence--) {
        OK(floret_object_set_sequence(scene, 1, is_sequence, &err));
        save_and_reopen();
        assert_int_equal(floret_object_is_sequence(scene, 1), is_sequence);
        CHECK_VALUE(scene, "objects.b.params.iterations", "100000");
        CHECK_VALUE(scene, "objects.b.params.step1_to", "3");
        CHECK_VALUE(scene, "objects.b.params.step2_scale", "1.5");
        CHECK_VALUE(scene, "objects.b.params.step2_muted", "true");
        assert_int_equal(floret_scene_set(scene, "objects.b.params.step1_passes", "2", &err),
                         is_sequence);
    }
    assert_false(floret_object_is_sequence(scene, 0) || floret_object_is_sequence(scene, 2));
    CHECK_REFUSED(floret_object_set_sequence(scene, 0, true, &err), "box is not a hybrid");
    CHECK_REFUSED(floret_object_set_sequence(scene, 2, true, &err), "no object 2");
}

TEST(a_sequence_stays_one_when_it_is_edited_and_turns_follow_their_steps)
{
    OK(open_json("{'version': 2, 'formula': {'sequence': [{'step': 'mandelbulb', 'passes': 3}, "
                 "'menger-sponge']}}"));
    OK(floret_scene_move_step(scene, 0, 1, &err));
    OK(floret_object_copy_step(scene, FLORET_OWN_FORMULA, 1, &err));
    OK(floret_scene_insert_step(scene, 0, "torus", &err));
    OK(floret_scene_remove_step(scene, 1, &err));
    CHECK_VALUE(scene, "params.step1_passes", "1");
    CHECK_VALUE(scene, "params.step2_passes", "3");
    CHECK_VALUE(scene, "params.step3_passes", "3");
    CHECK_REFUSED(floret_object_set_sequence(scene, FLORET_OWN_FORMULA, false, &err),
                  "only a sequence can draw a formula's shape");
    assert_true(floret_object_is_sequence(scene, FLORET_OWN_FORMULA));
}

TEST(a_plain_hybrid_says_that_it_leaves_out_a_steps_estimate)
{
    OK(open_json("{'version': 2, 'formula': ['mandelbulb', 'pseudo-kleinian']}"));
    CHECK_CONTAINS(floret_scene_left_out(scene), "the estimate of pseudo-kleinian");
    assert_null(strstr(floret_scene_left_out(scene), "mandelbulb"));
    OK(floret_object_set_sequence(scene, FLORET_OWN_FORMULA, true, &err));
    assert_null(floret_scene_left_out(scene));
}

TEST(a_badly_written_sequence_is_refused)
{
    static const char *const cases[][2] = {
        {"{'sequence': []}", "found 0 steps"},
        {"{'sequence': 'scale'}", "expected only a list of steps"},
        {"{'sequence': ['scale'], 'iterations': 3}", "parameters go in \"params\""},
        {"{'sequence': ['scale', 'mandelbax']}", "step 2"},
        {"{'sequence': [{'passes': 2}]}", "step 1: expected a name"},
        {"{'sequence': [{'step': 'scale', 'passes': -1}]}", "passes"},
        {"{'sequence': [{'step': 'scale', 'weight': 1.5}]}", "weight"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char json[200];
        snprintf(json, sizeof json, "{'version': 2, 'formula': %s}", cases[i][0]);
        CHECK_REFUSED(open_json(json), cases[i][1]);
    }
}

TEST(a_bad_estimate_or_bailout_is_named_with_its_line)
{
    OK(open_step("// @estimate numeric logarithmic\r\n// @bailout 1e9\r" APPLY));
    static const char *const cases[][2] = {
        {"// @estimate linaer", "linaer"},
        {"// @estimate linear analytic", "analytic"},
        {"// @estimate ", "estimate"},
        {"// @estimate", "estimate"},
        {"// @estimate linear cube", "expected one kind of estimate"},
        {"// @estimate linear numeric cube", "expected one kind of estimate"},
        {"// @bailout 0", "expected a radius"},
        {"// @bailout -4", "expected a radius"},
        {"// @bailout 2e9", "expected a radius"},
        {"// @bailout far", "expected a radius"},
        {"// @bailout 1,000", "expected a radius"},
        {"// @bailout", "expected a radius"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char glsl[200];
        snprintf(glsl, sizeof glsl, "\n%s" APPLY, cases[i][0]);
        CHECK_REFUSED(open_step(glsl), cases[i][1]);
        CHECK_CONTAINS(err.message, "step.glsl:2");
    }
}

TEST(a_choice_is_read_set_and_saved_by_name)
{
    OK(open_formula("uniform int shape = 1; // choice[ball,cube , two words] What is drawn" DE));
    const floret_key *key = floret_scene_key(scene, 0);
    assert_int_equal(key->type, FLORET_TYPE_CHOICE);
    assert_string_equal(key->help, "What is drawn");
    assert_string_equal(key->choices[0], "ball");
    assert_null(key->choices[3]);
    CHECK_VALUE(scene, "params.shape", "cube");
    OK(floret_scene_set(scene, "params.shape", "two words", &err));
    CHECK_REFUSED(floret_scene_set(scene, "params.shape", "cone", &err), "cone");
    CHECK_REFUSED(floret_scene_set_numbers(scene, "params.shape", &(double){3}, 1, &err), "3");
    CHECK_CONTAINS(save_and_reopen(), "\"shape\": \"two words\"");
    assert_true(key_number(scene, "params.shape", 0) == 2);
}

TEST(a_bad_list_of_choices_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {"0; // choice[a, b", "the choices of params.kind never end"},
        {"0; // choice[]", "params.kind has a choice without a name"},
        {"0; // choice[a, , b]", "params.kind has a choice without a name"},
        {"0; // choice[a, b, a]", "params.kind has the choice \"a\" twice"},
        {"2; // choice[a, b]", "the default of params.kind"},
        {"-1; // choice[a, b]", "the default of params.kind"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char glsl[200];
        snprintf(glsl, sizeof glsl, "\nuniform int kind = %s" DE, cases[i][0]);
        CHECK_REFUSED(open_formula(glsl), cases[i][1]);
        CHECK_CONTAINS(err.message, "formula.glsl:2");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sequence_is_saved_as_version_2_and_opens_again),
        cmocka_unit_test(a_plain_hybrid_stays_version_1_unless_it_has_a_newer_step),
        cmocka_unit_test(a_hybrid_keeps_its_values_when_it_becomes_a_sequence_and_goes_back),
        cmocka_unit_test(a_sequence_stays_one_when_it_is_edited_and_turns_follow_their_steps),
        cmocka_unit_test(a_plain_hybrid_says_that_it_leaves_out_a_steps_estimate),
        cmocka_unit_test(a_badly_written_sequence_is_refused),
        cmocka_unit_test(a_bad_estimate_or_bailout_is_named_with_its_line),
        cmocka_unit_test(a_choice_is_read_set_and_saved_by_name),
        cmocka_unit_test(a_bad_list_of_choices_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, close_scene);
}
