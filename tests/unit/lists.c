/* Objects, materials and lights: reading, editing and saving them. */
#include "scenes.h"

#include <stb_image_write.h>
#include <sys/stat.h>

static const char still_life[] =
    "{'version': 2, 'camera': {'eye': [3, 3, 3]},"
    " 'objects': ["
    "  {'name': 'core', 'formula': 'mandelbulb', 'params': {'power': 5}, 'material': 'gold'},"
    "  {'name': 'cut #1', 'formula': [{'step': 'box-fold', 'limit': 2}, 'scale'],"
    "   'combine': 'subtract'}],"
    " 'materials': [{'name': 'stone'}, {'name': 'gold', 'metalness': 1}],"
    " 'lights': [{'name': 'key'}],"
    " 'presets': {'dim': {'lights': {'key': {'strength': 1}}, 'objects.core.material': 'gold'}},"
    " 'animation': {'keys': ["
    "  {'time': 0, 'set': {'objects.core.params.power': 2, 'materials.gold.roughness': 0}},"
    "  {'time': 2, 'set': {'objects.core.params.power': 4, 'materials.gold.roughness': 1}}]}}";

TEST(each_mistake_is_named)
{
    static const char *const cases[][2] = {
        {"{'objects': [{'formula': 'sphere', 'material': 'glod'}], 'materials': [{'name': "
         "'gold'}]}",
         "unknown material \"glod\"; did you mean \"gold\""},
        {"{'formula': 'sphere', 'lights': [{'name': 'a'}, {'name': 'a'}]}",
         "lights: the name \"a\" is used twice"},
        {"{'formula': 'sphere', 'lights': [{'name': 'a.b'}]}", "without a dot"},
        {"{'formula': 'sphere', 'lights': {'a': {}}}", "lights: expected a list"},
        {"{'formula': 'sphere', 'lights': [3]}", "expected each item"},
        {"{'formula': 'sphere', 'lights': [{'name': 'a', 'strenght': 1}]}",
         "did you mean \"lights.a.strength\""},
        {"{'formula': 'sphere', 'lights': [{'name': 'a'}], 'lights.b.radius': 1}",
         "unknown light \"b\""},
        {"{'objects': [{'formula': 'scene.json'}]}", "is a scene"},
        {"{'objects': [{'name': 'a', 'formula': 'sphere', 'params': {'radius': 1}}], 'params': "
         "{'radius': 2}}",
         "given twice"},
        {"{'objects': []}", "at least one object"},
        {"{'objects': [{'name': 'a', 'formula': 'spere'}]}", "objects.a: unknown formula"},
        {"{'objects': [{'name': 'a', 'formula': 'sphere', 'scale': 0}]}",
         "objects.a.scale: found 0"},
        {"{'objects': [{'name': 'a', 'formula': 'sphere'}], 'params': {'radios': 1}}",
         "objects.a.params.radius"},
        {"{'formula': 'sphere', 'material': {'texture': 'scene.json'}}",
         "material.texture: scene.json: expected a PNG or JPEG"},
        {"{'formula': 'sphere', 'material': {'texture': 'cut.png'}}",
         "cut.png: the image is damaged"},
        {"{'formula': 'sphere', 'material': {'texture': '../../CTestTestfile.cmake'}}",
         "outside the folder"},
        {"{'formula': 'sphere', 'presets': {'a': {'material.texture': 'cut.png'}}}",
         "only the scene itself"},
    };
    write_text("cut.png", "\x89PNG\r\n\x1a\n");
    for (size_t i = 0; i < LENGTH(cases); i++)
        CHECK_REFUSED(try_json(cases[i][0]), cases[i][1]);
    floret_scene *scene =
        try_json("{'objects': [{'name': 'a', 'formula': 'box', 'combine': 'subtract'}]}");
    CHECK_REFUSED(floret_scene_check(scene, &err), "objects.a.combine: the first object");
    floret_scene_destroy(&scene);
}

TEST(a_list_may_reach_its_limit_and_no_further)
{
    static const size_t limits[] = {FLORET_MAX_OBJECTS, FLORET_MAX_MATERIALS, FLORET_MAX_LIGHTS};
    static char json[1 << 15];
    for (floret_list list = 0; floret_list_name(list); list++) {
        const char *item = list == FLORET_LIST_OBJECTS ? "{'formula': 'sphere'}" : "{}";
        int length = snprintf(json, sizeof json, "{'formula': 'box', '%s': [%s",
                              floret_list_name(list), item);
        for (size_t i = 1; i < limits[list]; i++)
            length += snprintf(json + length, sizeof json - (size_t)length, ",%s", item);
        snprintf(json + length, sizeof json - (size_t)length, "]}");
        floret_scene *scene = try_json(json);
        OK(scene && floret_scene_item(scene, list, limits[list] - 1));
        CHECK_REFUSED(floret_scene_copy_item(scene, list, 0, &err), "limit");
        floret_scene_destroy(&scene);
        snprintf(json + length, sizeof json - (size_t)length, ",%s]}", item);
        CHECK_REFUSED(try_json(json), "more than the limit");
    }
}

TEST(values_keyframes_and_presets_move_with_their_item)
{
    floret_scene *scene = try_json(still_life);
    OK(scene);
    OK(floret_scene_rename_item(scene, FLORET_LIST_MATERIALS, 1, "brass", &err));
    OK(floret_scene_remove_item(scene, FLORET_LIST_MATERIALS, 0, &err));
    OK(floret_scene_rename_item(scene, FLORET_LIST_LIGHTS, 0, "rim", &err));
    OK(floret_object_move_step(scene, 1, 0, 1, &err));
    OK(floret_scene_set(scene, "objects.cut #1.combine", "union", &err));
    OK(floret_scene_move_item(scene, FLORET_LIST_OBJECTS, 0, 1, &err));
    OK(floret_scene_set(scene, "time", "2", &err));
    CHECK_VALUE(scene, "objects.core.material", "brass");
    CHECK_VALUE(scene, "objects.core.params.power", "4");
    CHECK_VALUE(scene, "materials.brass.roughness", "1");
    CHECK_VALUE(scene, "objects.cut #1.params.step2_limit", "2");
    OK(floret_scene_set(scene, "objects.core.material", "(default)", &err));
    OK(floret_scene_apply_preset(scene, "dim", &err));
    CHECK_VALUE(scene, "lights.rim.strength", "1");
    CHECK_VALUE(scene, "objects.core.material", "brass");
    OK(floret_scene_remove_item(scene, FLORET_LIST_MATERIALS, 0, &err));
    CHECK_VALUE(scene, "objects.core.material", "(default)");
    CHECK_REFUSED(floret_scene_rename_item(scene, FLORET_LIST_OBJECTS, 0, "core", &err),
                  "used twice");
    floret_scene_destroy(&scene);
}

TEST(the_first_object_turns_the_scenes_own_formula_into_one)
{
    floret_scene *scene = try_json("{'formula': 'mandelbulb', 'params': {'power': 3}}");
    OK(scene);
    OK(floret_scene_add_item(scene, FLORET_LIST_OBJECTS, NULL, "box", &err));
    CHECK_VALUE(scene, "objects.main.params.power", "3");
    assert_string_equal(floret_object_formula(scene, 1), "box");
    OK(floret_scene_remove_item(scene, FLORET_LIST_OBJECTS, 1, &err));
    CHECK_REFUSED(floret_scene_remove_item(scene, FLORET_LIST_OBJECTS, 0, &err), "at least one");
    floret_scene_destroy(&scene);
}

TEST(the_first_object_answers_to_the_keys_of_a_scenes_own_formula)
{
    floret_scene *scene = try_json(
        "{'objects': [{'name': 'a', 'formula': 'sphere'}, {'name': 'b', 'formula': 'sphere'}],"
        " 'presets': {'big': {'params.radius': 3}}}");
    OK(scene);
    OK(floret_scene_set(scene, "params.radius", "2", &err));
    CHECK_VALUE(scene, "objects.a.params.radius", "2");
    OK(floret_scene_move_item(scene, FLORET_LIST_OBJECTS, 0, 1, &err));
    OK(floret_scene_apply_preset(scene, "big", &err));
    CHECK_VALUE(scene, "objects.a.params.radius", "3");
    CHECK_VALUE(scene, "params.radius", "1");
    OK(floret_scene_set(scene, "formula", "menger", &err));
    assert_string_equal(floret_object_formula(scene, 0), "menger");
    assert_string_equal(floret_scene_formula(scene), "menger");
    floret_scene_destroy(&scene);
}

/* Changes a list, and then one of the last keys. Many of these edits are refused, which is
 * harmless. */
static void edit_at_random(floret_scene *scene)
{
    floret_list list = (floret_list)random_below(3);
    size_t index = random_below(3), keys = 0;
    switch (random_below(6)) {
    case 0:
        floret_scene_add_item(scene, list, NULL, floret_builtin_formula(random_below(16)), NULL);
        break;
    case 1: floret_scene_copy_item(scene, list, index, NULL); break;
    case 2: floret_scene_remove_item(scene, list, index, NULL); break;
    case 3: floret_scene_move_item(scene, list, index, random_below(3), NULL); break;
    case 4:
        floret_scene_rename_item(scene, list, index, (char[]){(char)(' ' + random_below(90)), 0},
                                 NULL);
        break;
    default: break;
    }
    while (floret_scene_key(scene, keys))
        keys++;
    const floret_key *key = floret_scene_key(scene, keys - 1 - random_below(80));
    double n = key->type == FLORET_TYPE_NUMBER ? random_between(0, 1) : 1;
    floret_scene_set_numbers(scene, key->name, (double[]){n, n, n, n}, key->components, NULL);
}

TEST(after_any_edits_a_saved_scene_opens_the_same)
{
    floret_scene *scene = try_json(still_life);
    for (int i = 0; i < 150; i++) {
        edit_at_random(scene);
        OK(floret_scene_save(scene, NULL, "saved.json", false, &err));
        floret_scene *opened = must_load("saved.json");
        check_same_scene(scene, opened);
        floret_scene_destroy(&opened);
    }
    floret_scene_destroy(&scene);
}

TEST(a_scene_is_version_1_until_it_needs_more)
{
    static const char *const changes[][2] = {
        {"film.bloom", "0.1"},      {"camera.projection", "fisheye"},
        {"colour.source", "noise"}, {"colour.gradient", "#000000,#ffffff@0.5"},
        {"material.ior", "2"},      {"film.denoise", "filter"}};
    for (size_t i = 0; i < LENGTH(changes); i++) {
        floret_scene *scene = must_load("mandelbulb");
        char *before = floret_scene_text(scene, NULL, &err);
        OK(floret_scene_set(scene, changes[i][0], changes[i][1], &err));
        char *after = floret_scene_text(scene, NULL, &err);
        CHECK_CONTAINS(before, "\"version\": 1");
        assert_null(strstr(before, "bloom"));
        CHECK_CONTAINS(after, "\"version\": 2");
        free(before);
        free(after);
        floret_scene_destroy(&scene);
    }
}

TEST(textures_out_of_reach_are_copied_once_each_and_replace_nothing)
{
    mkdir("a", 0777);
    mkdir("b", 0777);
    char folder[] = "out-XXXXXX", path[64];
    assert_true(mkdtemp(folder));
    assert_true(stbi_write_png("a/t.png", 1, 1, 1, "A", 0));
    assert_true(stbi_write_png("b/t.png", 1, 1, 1, "B", 0));
    floret_scene *scene =
        try_json("{'formula': 'box', 'material': {'texture': 'a/t.png'},"
                 " 'materials': [{'name': 'm', 'texture': 'b/t.png', 'bump_texture': 'a/t.png'}]}");
    snprintf(path, sizeof path, "%s/saved.json", folder);
    OK(scene);
    OK(floret_scene_save(scene, NULL, path, false, &err));
    floret_scene *opened = must_load(path);
    assert_true(floret_scene_image_hash(scene) != 0 &&
                floret_scene_image_hash(opened) == floret_scene_image_hash(scene));
    CHECK_CONTAINS(floret_scene_file(opened, 2), "/t-2.png");
    assert_string_equal(floret_scene_file(opened, 1), floret_scene_file(opened, 3));
    floret_scene_destroy(&opened);
    floret_scene_destroy(&scene);
}

TEST(a_subtracted_object_cannot_come_first_and_a_new_formula_brings_its_step_scale)
{
    floret_scene *scene = try_json(still_life);
    CHECK_REFUSED(floret_scene_move_item(scene, FLORET_LIST_OBJECTS, 1, 0, &err), "nothing to cut");
    CHECK_REFUSED(floret_scene_remove_item(scene, FLORET_LIST_OBJECTS, 0, &err), "nothing to cut");
    write_text("slow.glsl",
               "// @default trace.step_scale = 0.3\nfloat de(vec3 p) { return p.z; }\n");
    OK(floret_scene_set(scene, "objects.core.formula", "slow.glsl", &err));
    CHECK_VALUE(scene, "objects.core.step_scale", "0.3");
    floret_scene_destroy(&scene);
}

TEST(a_formulas_image_keeps_its_folder_and_a_version_1_scene_its_noise)
{
    mkdir("maps", 0777);
    assert_true(stbi_write_png("maps/t.png", 1, 1, 1, "A", 0));
    write_text("land.glsl", "uniform sampler2D land; // file[maps/t.png]\n// no material.colour\n"
                            "float de(vec3 p) { return p.z - texture(land, p.xy).r; }\n");
    floret_scene *scene = try_json("{'formula': 'land.glsl'}"),
                 *old = try_json("{'version': 1, 'formula': 'land.glsl'}");
    char *new_text = floret_scene_text(scene, NULL, &err),
         *old_text = floret_scene_text(old, NULL, &err);
    CHECK_CONTAINS(new_text, "\"maps/t.png\"");
    assert_true(strstr(old_text, "\"version\": 1") && floret_scene_image_hash(old) == 0);
    free(new_text);
    free(old_text);
    floret_scene_destroy(&old);
    floret_scene_destroy(&scene);
}

TEST(a_copied_step_has_its_values_and_each_key_resets_alone)
{
    floret_scene *scene = try_json(still_life);
    OK(scene);
    OK(floret_object_copy_step(scene, 1, 0, &err));
    assert_string_equal(floret_object_step(scene, 1, 1), "box-fold");
    assert_string_equal(floret_object_step(scene, 1, 2), "scale");
    CHECK_VALUE(scene, "objects.cut #1.params.step2_limit", "2");
    CHECK_REFUSED(floret_object_copy_step(scene, 1, 3, &err), "step");

    floret_scene *before = floret_scene_copy(scene, &err);
    OK(floret_scene_reset(scene, "objects.cut #1.params.step2_limit", &err));
    OK(floret_scene_reset(scene, "materials.gold.metalness", &err));
    CHECK_VALUE(scene, "objects.cut #1.params.step1_limit", "2");
    CHECK_VALUE(scene, "objects.cut #1.params.step2_limit", "1");
    CHECK_VALUE(scene, "materials.gold.metalness", "0");
    OK(floret_scene_copy_value(scene, "materials.gold.metalness", before, &err));
    CHECK_VALUE(scene, "materials.gold.metalness", "1");
    floret_scene_destroy(&before);
    floret_scene_destroy(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_is_named),
        cmocka_unit_test(a_list_may_reach_its_limit_and_no_further),
        cmocka_unit_test(values_keyframes_and_presets_move_with_their_item),
        cmocka_unit_test(the_first_object_turns_the_scenes_own_formula_into_one),
        cmocka_unit_test(the_first_object_answers_to_the_keys_of_a_scenes_own_formula),
        cmocka_unit_test(after_any_edits_a_saved_scene_opens_the_same),
        cmocka_unit_test(a_scene_is_version_1_until_it_needs_more),
        cmocka_unit_test(textures_out_of_reach_are_copied_once_each_and_replace_nothing),
        cmocka_unit_test(
            a_subtracted_object_cannot_come_first_and_a_new_formula_brings_its_step_scale),
        cmocka_unit_test(a_formulas_image_keeps_its_folder_and_a_version_1_scene_its_noise),
        cmocka_unit_test(a_copied_step_has_its_values_and_each_key_resets_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
