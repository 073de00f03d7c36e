/* What is saved opens again, with its images and settings. */
#include "schema/json_text.h"
#include "support.h"

#include <sys/stat.h>
#include <unistd.h>

#define BALL "float de(vec3 p) { return length(p) - 1.0; }\n"

static floret_scene *scene, *reopened;

/* Each test works in a new folder, which has "lib/hdr" and "work". */
static int enter_folder(void **state)
{
    (void)state;
    char folder[] = "saving-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) return -1;
    return mkdir("lib", 0777) | mkdir("lib/hdr", 0777) | mkdir("work", 0777);
}

static int leave_folder(void **state)
{
    (void)state;
    floret_scene_destroy(&scene);
    floret_scene_destroy(&reopened);
    return chdir("..");
}

/* Writes a Radiance image of two pixels, whose colour follows from `letter`. */
static void write_sky(const char *path, char letter)
{
    char bytes[64];
    snprintf(bytes, sizeof bytes,
             "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n%cAA\200AAA\200", letter);
    write_text(path, bytes);
}

/* Writes a file and opens it as `scene`, with "lib" and "work/parts" as include paths. */
static void open_scene(const char *path, const char *json)
{
    write_text(path, json);
    floret_scene_destroy(&scene);
    const char *const folders[] = {"lib", "work/parts", NULL};
    scene = floret_scene_open(path, &FLORET_OPEN_DESC(.include_paths = folders), &err);
    OK(scene);
}

static void save_and_reopen(const char *path, const floret_settings *settings)
{
    OK(floret_scene_save(scene, settings, path, false, &err));
    floret_scene_destroy(&reopened);
    reopened = floret_scene_load(path, &err);
    OK(reopened);
    assert_true(floret_scene_image_hash(reopened) == floret_scene_image_hash(scene));
}

static const char with_sky[] = "{\"formula\": \"sphere\", \"sky.environment\": \"hdr/sky.hdr\"}";

/* The first three names for the copy are taken: by another image, by a folder and by a link. */
TEST(an_image_out_of_reach_is_copied_once_and_replaces_nothing)
{
    write_sky("lib/hdr/sky.hdr", 'a');
    write_sky("work/sky.hdr", 'b');
    mkdir("work/sky-2.hdr", 0777);
    assert_int_equal(symlink("../lib/hdr/sky.hdr", "work/sky-3.hdr"), 0);
    open_scene("work/a.json", with_sky);
    for (int i = 0; i < 2; i++) {
        save_and_reopen("work/a.json", NULL);
        assert_string_equal(floret_scene_file(reopened, 1), "work/sky-4.hdr");
    }
    CHECK_CONTAINS(read_text("work/sky.hdr"), "bAA");
    assert_int_not_equal(access("work/sky-5.hdr", F_OK), 0);
}

TEST(an_image_whose_name_a_scene_cannot_hold_is_copied_under_another)
{
    open_scene("work/a.json", "{\"formula\": \"sphere\"}");
    static const char *const names[] = {"work/caf\xe9.hdr", "work/a\\b.hdr"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        write_sky(names[i], 'a');
        OK(floret_scene_set(scene, "sky.environment", names[i], &err));
        save_and_reopen("work/a.json", NULL);
        assert_string_equal(floret_scene_file(reopened, 1), "work/environment.hdr");
    }
}

TEST(a_reference_that_still_holds_is_kept)
{
    write_sky("lib/hdr/dusk.hdr", 'a');
    write_text("lib/ball.glsl", BALL);
    assert_int_equal(symlink("hdr/dusk.hdr", "lib/current.hdr"), 0);
    open_scene("lib/a.json",
               "{\"formula\": \"./ball.glsl\", \"sky.environment\": \"current.hdr\"}");
    save_and_reopen("lib/b.json", NULL);
    CHECK_CONTAINS(read_text("lib/b.json"), "\"current.hdr\"");
    CHECK_CONTAINS(read_text("lib/b.json"), "\"./ball.glsl\"");
    save_and_reopen("above.json", NULL);
    assert_string_equal(floret_scene_file(reopened, 1), "lib/hdr/dusk.hdr");
    assert_string_equal(floret_scene_file(reopened, 2), "lib/ball.glsl");
}

TEST(a_formula_that_needs_an_include_path_is_copied_in)
{
    mkdir("work/parts", 0777);
    write_text("work/parts/ball.glsl", BALL);
    write_text("work/f.glsl", "#include \"ball.glsl\"\n");
    open_scene("work/a.json", "{\"formula\": \"f.glsl\"}");
    save_and_reopen("work/a.json", NULL);
    CHECK_CONTAINS(read_text("work/a.json"), "length(p)");

    write_text("work/parts/MathUtils.frag", "float radius() { return 1.0; }\n");
    open_scene("work/f.frag", "#include \"MathUtils.frag\"\n" BALL);
    save_and_reopen("work/b.json", NULL);
    CHECK_CONTAINS(read_text("work/b.json"), "radius()");
}

TEST(the_schema_and_the_settings_survive)
{
    open_scene("a.json", "{\"$schema\": \"s.json\", \"formula\": \"sphere\", \"settings\": "
                         "{\"size\": \"80x60\", \"shortcuts\": \"none\", \"layout\": \"4x16\"}}");
    save_and_reopen("b.json", NULL);
    CHECK_CONTAINS(read_text("b.json"), "\"$schema\": \"s.json\"");
    const floret_settings *found = floret_scene_settings(reopened);
    assert_true(found->width == 80);
    assert_true(found->shortcuts == FLORET_SHORTCUTS_NONE);
    assert_true(found->layout.height == 16);
    save_and_reopen("b.json", &FLORET_SETTINGS(.path = FLORET_PATH_LDS));
    found = floret_scene_settings(reopened);
    assert_true(found->width == 80);
    assert_true(found->shortcuts == 0);
    assert_true(found->layout.height == 16);
    assert_true(found->path == FLORET_PATH_LDS);
}

TEST(what_would_not_open_is_refused_and_changes_no_file)
{
    write_sky("lib/hdr/sky.hdr", 'a');
    open_scene("work/a.json", with_sky);
    CHECK_REFUSED(floret_scene_save(scene, NULL, "work/a.glsl", false, &err), ".json");
    CHECK_REFUSED(floret_scene_save(scene, NULL, "lib/hdr/sky.hdr", false, &err), "another name");
    CHECK_REFUSED(
        floret_scene_save(scene, &FLORET_SETTINGS(.width = 8), "work/a.json", false, &err),
        "would not open again");
    write_sky("lib/hdr/sky.hdr", 'b');
    CHECK_REFUSED(floret_scene_save(scene, NULL, "work/a.json", false, &err), "has changed");
    CHECK_CONTAINS(read_text("work/a.json"), with_sky);
    assert_int_not_equal(access("work/sky.hdr", F_OK), 0);
}

TEST(text_near_the_limit_loses_its_spaces_and_beyond_it_is_refused)
{
    static const char compact[] = "{\"a\":[1,2],\"b\":{\"c\":\"d e\"}}\n";
    json_t *root = json_text_parse(compact, "text", &err);
    char *string = json_text_format(root, strlen(compact), &err);
    OK(string);
    assert_string_equal(string, compact);
    CHECK_REFUSED(json_text_format(root, strlen(compact) - 1, &err), "too large");
    free(string);
    json_decref(root);
}

TEST(a_picture_names_no_folder_above_the_scene)
{
    write_sky("lib/hdr/sky.hdr", 'a');
    char *absolute = realpath("lib/hdr/sky.hdr", NULL);
    const char *const cases[][2] = {{"lib/hdr/sky.hdr", "\"lib/hdr/sky.hdr\""},
                                    {"work/../lib/hdr/sky.hdr", "\"sky.hdr\""},
                                    {absolute, "\"sky.hdr\""}};
    uint64_t hashes[LENGTH(cases)];
    open_scene("a.json", "{\"formula\": \"sphere\"}");
    for (size_t i = 0; i < LENGTH(cases); i++) {
        OK(floret_scene_set(scene, "sky.environment", cases[i][0], &err));
        char *string = floret_scene_text(scene, NULL, &err);
        CHECK_CONTAINS(string, cases[i][1]);
        OK(floret_scene_text_hash(string, &hashes[i], &err));
        assert_true(hashes[i] == hashes[0]);
        free(string);
    }
    free(absolute);
}

TEST(every_input_is_listed)
{
    write_sky("lib/hdr/sky.hdr", 'a');
    write_text("lib/part.glsl", "void apply(inout floret_orbit orbit) {}\n");
    write_text("work/step.glsl", "#include \"part.glsl\"\n");
    open_scene("work/a.json",
               "{\"formula\": [\"scale\", \"step.glsl\"], \"sky.environment\": \"hdr/sky.hdr\"}");
    static const char *const inputs[] = {"work/a.json", "lib/hdr/sky.hdr", "work/step.glsl",
                                         "lib/part.glsl"};
    for (size_t i = 0; i < LENGTH(inputs); i++)
        assert_string_equal(floret_scene_file(scene, i), inputs[i]);
    assert_null(floret_scene_file(scene, LENGTH(inputs)));
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(an_image_out_of_reach_is_copied_once_and_replaces_nothing),
        IN_FOLDER(an_image_whose_name_a_scene_cannot_hold_is_copied_under_another),
        IN_FOLDER(a_reference_that_still_holds_is_kept),
        IN_FOLDER(a_formula_that_needs_an_include_path_is_copied_in),
        IN_FOLDER(the_schema_and_the_settings_survive),
        IN_FOLDER(what_would_not_open_is_refused_and_changes_no_file),
        IN_FOLDER(text_near_the_limit_loses_its_spaces_and_beyond_it_is_refused),
        IN_FOLDER(a_picture_names_no_folder_above_the_scene),
        IN_FOLDER(every_input_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
