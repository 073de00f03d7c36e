/* The text of .fract files: how it is read, what its versions mean, and what is refused. */
#include "base/text.h"
#include "fract_scenes.h"
#include "platform/file.h"
#include "scene/load.h"

#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEADER "# Mandelbulber settings file\n# version 2.20\n"

TEST(numbers_have_points_or_commas_in_any_locale)
{
    const char *lines = "camera 1,5 -2.25 3e-1;\n  julia_c\t-1,5e-2  0 ,5 ; a remark\n\n"
                        "# N 9;\nN 7;\nN 12;\n[fractal_1]\npower 2,5;";
    for (int is_german = 0; is_german < 2; is_german++) {
        assert_non_null(setlocale(LC_NUMERIC, is_german ? "de_DE.UTF-8" : "C"));
        try_fract("2,20", lines);
        setlocale(LC_NUMERIC, "C");
        OK(opened);
        CHECK_KEY("camera.eye", 1.5, -2.25, 0.3);
        CHECK_KEY(PARAMS "julia_c", -0.015, 0, 0.5);
        CHECK_KEY(PARAMS "iterations", 12);
        CHECK_KEY(PARAMS "step1_power", 2.5);
    }
}

/* Writes the bytes of the next test's scene to a file, and checks what opens from it. */
static void check_saved_as(const char *path, const text *bytes)
{
    write_bytes(path, text_string(bytes), bytes->length);
    OK(try_file(path));
    CHECK_KEY(PARAMS "iterations", 12);
    CHECK_KEY(PARAMS "step1_power", 3);
    assert_string_equal(floret_scene_description(opened), "Caf\xc3\xa9; N 5; # two");
}

TEST(files_open_as_other_systems_save_them)
{
    /* In Latin-1, so that each byte is a character. */
    const char *plain = HEADER "[main_parameters]\nN 12;\n[description]\nCaf\xe9; N 5;\n# two\n"
                               "[fractal_1]\npower 3;\n";
    static const char *const line_ends[] = {"\n", "\r\n", "\r", " \t\n\n"};
    for (size_t i = 0; i < LENGTH(line_ends); i++) {
        text latin = {0}, utf8 = {0}, utf16 = {0};
        for (const char *at = plain; *at; at++)
            text_add(&latin, *at == '\n' ? line_ends[i] : (char[]){*at, 0});
        text_add(&utf8, "\xef\xbb\xbf");
        text_add(&utf16, "\xff\xfe");
        for (const char *at = text_string(&latin); *at; at++) {
            text_add(&utf8, *at == '\xe9' ? "\xc3\xa9" : (char[]){*at, 0});
            text_append(&utf16, (char[]){*at, 0}, 2);
        }
        check_saved_as("latin.fract", &latin);
        check_saved_as("WITH A MARK.FRACT", &utf8);
        check_saved_as("wide.fract", &utf16);
        text_free(&latin);
        text_free(&utf8);
        text_free(&utf16);
    }
}

TEST(the_order_of_lines_and_their_punctuation_change_nothing)
{
    const char *lines[] = {"camera 1.5 -4.25 0.5",
                           "fov 0.75",
                           "hybrid_fractal_enable true",
                           "formula_1 8",
                           "formula_2 7",
                           "formula_weight_2 0.5",
                           "julia_mode true",
                           "julia_c 0.1 0.2 -0.3",
                           "primitive_box_1_enabled true",
                           "primitive_box_1_size 1.5 2 2.5",
                           "primitive_sphere_1_enabled true",
                           "primitive_sphere_1_boolean_operator 2",
                           "primitive_box_2_enabled true",
                           "aux_light_enabled_1 true",
                           "aux_light_enabled_3 true",
                           "aux_light_intensity_3 0.25",
                           "surface_color_palette ff0000 0000ff",
                           "coloring_speed 1.5"};
    static const char *const versions[] = {"2.05", "2.20"};
    for (size_t v = 0; v < LENGTH(versions); v++) {
        char *expected = NULL;
        for (int round = 0; round < 5; round++) {
            text file = {0};
            for (size_t i = 0; i < LENGTH(lines); i++) {
                size_t other = i + random_below((uint32_t)(LENGTH(lines) - i));
                const char *line = lines[other];
                lines[other] = lines[i];
                lines[i] = line;
                for (const char *at = line; *at; at++)
                    text_append(&file, *at == '.' && random_below(2) ? "," : at, 1);
                text_add(&file, random_below(2) ? ";\n" : ";\r\n");
            }
            OK(try_fract(versions[v], text_string(&file)));
            text_free(&file);
            char *found = opened_text();
            if (expected) assert_string_equal(found, expected);
            free(expected);
            expected = found;
        }
        free(expected);
    }
}

TEST(a_choice_is_a_number_or_a_word_and_only_true_is_true)
{
    OK(try_fract("2.20", "perspective_type 2;\njulia_mode 1;\n"));
    CHECK_TEXT("camera.projection", "equirectangular");
    CHECK_TEXT(PARAMS "julia", "false");
    OK(try_fract("2.20", "perspective_type equirectangular;\njulia_mode True;\n"));
    CHECK_TEXT("camera.projection", "equirectangular");
    CHECK_TEXT(PARAMS "julia", "false");
    CHECK_REFUSED(try_fract("2.20", "perspective_type fish;\n"),
                  "line 5: perspective_type: found \"fish\", expected one of: three_point");
    CHECK_REFUSED(try_fract("2.20", "perspective_type 4;\n"), "expected one of");
}

TEST(stale_keys_and_unused_slots_pass_quietly)
{
    OK(try_fract("2.20", ""));
    char *plain = opened_text();
    OK(try_fract("2.20", "formula_2 987654;\nn 3;\nfrom_the_future x;\nanimsound_enable_a true;\n"
                         "[fractal_1]\nmandelbox_scale 3;\nPower 2;\n[fractal_2]\npower 4;\n"));
    char *stale = opened_text();
    assert_string_equal(stale, plain);
    assert_null(floret_scene_left_out(opened));
    free(plain);
    free(stale);
}

/* ---- Versions ---- */

/* Each case gives the same lines to the last version with an old rule and to the first without
 * it. */
TEST(each_rule_of_an_old_version_ends_where_it_should)
{
    static const struct {
        const char *last_old, *first_new, *lines, *key;
        double old_value, new_value;
    } rules[] = {
        /* A lamp gives 100 I / (6 * 4), and Floret's strengths have a factor of pi. */
        {"2.01", "2.02", "aux_light_enabled_2 true;\naux_light_predefined_intensity_2 6;",
         "lights.light3.strength", 25 * M_PI, 25 * M_PI / 6},
        {"2.06", "2.07", "formula_1 10;\n[fractal_1]\nIFS_rotation 30 0 30;",
         PARAMS "step1_rotation", 30, 0},
        {"2.071", "2.08", "raytraced_reflections true;\nreflect 0,5;", "materials.mat1.reflection",
         0.5, 0},
        {"2.12", "2.13",
         "primitive_water_1_enabled true;\nprimitive_water_1_amplitude 0,1;\n"
         "primitive_water_1_length 2;",
         "objects.water_1.params.steepness", 0.05, 0.2},
        {"2.18", "2.19", "mat1_surface_color_palette ff0000 00ff00;\nmat1_coloring_speed 3;",
         "materials.mat1.scale", 3 * 10.0 / 2, 3},
        {"2.18", "2.19",
         "mat1_surface_color_palette ff0000 00ff00;\nmat1_coloring_palette_offset 1;",
         "materials.mat1.offset", 0.5, 1},
        {"2.21", "2.22", "formula_1 10;\n[fractal_1]\nIFS_edge 2 0 0;", PARAMS "step1_edge", 2, 0},
        {"2.24", "2.25", "main_light_intensity 3;\nlight1_intensity 2;", "light.sun_strength",
         9 * M_PI, 2 * M_PI},
        {"2.28", "2.29", "boolean_operators true;\nN 9;\nformula_maxiter_1 5;",
         "objects.fractal_1.params.iterations", 9, 5},
    };
    for (size_t i = 0; i < LENGTH(rules); i++) {
        OK(try_fract(rules[i].last_old, rules[i].lines));
        CHECK_KEY(rules[i].key, rules[i].old_value);
        OK(try_fract(rules[i].first_new, rules[i].lines));
        CHECK_KEY(rules[i].key, rules[i].new_value);
    }
    OK(try_fract("2.04", "fractal_constant_factor 0,5;"));
    CHECK_KEY(PARAMS "c_factor", 0.5, 0.5, 0.5);
}

TEST(the_estimate_of_an_old_file_is_renumbered)
{
    /* The Mandelbox's own is linear, and the Mandelbulb's logarithmic. */
    static const char *const cases[][3] = {
        {"2.06", "delta_DE_method 1;\nformula_1 8;", "logarithmic"},
        {"2.06", "delta_DE_method 1;\nlinear_DE_mode true;", "linear"},
        {"2.08", "delta_DE_method 1;\nformula_1 8;\ndelta_DE_function 0;", "logarithmic"},
        {"2.08", "delta_DE_method 1;\nformula_1 8;\ndelta_DE_function 2;", "linear"},
        {"2.08", "delta_DE_method 1;\nformula_1 8;", "linear"},
        {"2.1", "delta_DE_method 1;\nformula_1 8;\ndelta_DE_function 2;", "logarithmic"},
        {"2.19", "delta_DE_function 1;", "logarithmic"},
        {"2.2", "delta_DE_function 1;", "linear"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        OK(try_fract(cases[i][0], cases[i][1]));
        CHECK_TEXT(PARAMS "estimate", cases[i][2]);
    }
}

/* The first file spells out the defaults that held until 2.14. */
TEST(an_old_material_has_the_highlight_of_its_time)
{
    OK(try_fract("2.15", "mat1_metallic false;\nmat1_specular 1;\nmat1_specular_width 1;"));
    double roughness = key_number(opened, "materials.mat1.roughness", 0);
    double specular = key_number(opened, "materials.mat1.specular", 0);
    OK(try_fract("2.14", "mat1_is_defined true;"));
    CHECK_KEY("materials.mat1.roughness", roughness);
    CHECK_KEY("materials.mat1.specular", specular);
}

TEST(an_old_primitive_has_a_material_of_its_own_in_a_film_too)
{
    OK(try_fract("2.07",
                 "formula_1 0;\nraytraced_reflections true;\nprimitive_box_1_enabled true;\n"
                 "primitive_box_1_color ffff 0 0;\nprimitive_box_1_reflection 0,25;\n"
                 "[keyframes]\nframe;main_N;main_primitive_box_1_reflection\n0;5;0,75\n1;5;1\n"));
    char material[FLORET_VALUE_TEXT_SIZE], key[2 * FLORET_VALUE_TEXT_SIZE];
    snprintf(material, sizeof material, "%s", key_text(opened, "objects.box_1.material"));
    snprintf(key, sizeof key, "materials.%s.colour", material);
    CHECK_KEY(key, 1, 0, 0);
    snprintf(key, sizeof key, "materials.%s.reflection", material);
    CHECK_KEY(key, 0.25);
    OK(floret_scene_set(opened, "time", "0", &err));
    CHECK_KEY(key, 0.75);
}

/* ---- Refusals ---- */

TEST(a_damaged_file_is_refused_with_its_cause)
{
    static const char *const files[][2] = {
        {"", "bad.fract: line 1: expected \"# Mandelbulber settings file\""},
        {"{\"formula\": \"sphere\"}", "line 1"},
        {"Mandelbulber 1.21;\nimage_width 800;\n", "Mandelbulber 1"},
        {"# Mandelbulber settings file\n[main_parameters]\n", "line 2: expected a version"},
        {"# Mandelbulber settings file\n# version 3.0\n[main_parameters]\n", "expected a version"},
        {HEADER, "found no [main_parameters]"},
        {HEADER "N 5;\n", "line 3: found \"N 5;\", expected [main_parameters]"}};
    for (size_t i = 0; i < LENGTH(files); i++) {
        write_text("bad.fract", files[i][0]);
        CHECK_REFUSED(try_file("bad.fract"), files[i][1]);
    }
    static const char *const lines[][2] = {
        {"N 5;\ncamera 1 2",
         "line 6: found \"camera 1 2\", expected \"key value;\"; the file may be damaged"},
        {"[fractal_10]\n", "line 5"},
        {"camera 1 2;", "line 5: camera: found \"1 2\", expected 3 numbers"},
        {"fov nan;", "fov: found \"nan\", expected a number"},
        {"fov 1e999;", "expected a number"},
        {"fov 1.000,5;", "expected a number"},
        {"[fractal_1]\npower 8x;", "line 6: power: found \"8x\""},
        {"background_color_1 ffff ffff;", "expected a colour"},
        {"background_color_1 ffff ffff 12.5;", "expected a colour"},
        {"mat1_surface_color_gradient 0 ff0000 5000;", "pairs of a position and a colour"},
        {"camera 1 2 3;\ntarget 1 2 3;", "line 6: target"},
        {"formula_1 0;", "no formula and no primitive"},
        {"formula_1 987654;", "line 5: formula_1: found \"987654\""},
        {"formula_1 10000;", "custom"},
        {"node_0001_definition a;", "tree of objects"},
        {"[keyframes]\nframe;main_N;main_fov\n0;5;1\n1;6", "line 8: found 2 values, expected 3"},
        {"[keyframes]\nframe;main_fov\n0;1\n1;wide\n", "line 8: fov: found \"wide\""}};
    for (size_t i = 0; i < LENGTH(lines); i++)
        CHECK_REFUSED(try_fract("2.20", lines[i][0]), lines[i][1]);
    /* The rules for old versions copy keys, and must not lose their lines. */
    CHECK_REFUSED(try_fract("2.20", "main_light_colour red;"), "line 5: ");
    CHECK_REFUSED(try_fract("2.18", "mat1_surface_color_palette red;"), "line 5: ");
    CHECK_REFUSED(try_fract("2.04", "fractal_constant_factor x;"), "line 5: ");
    CHECK_REFUSED(try_fract("2.19", "delta_DE_method 1;\ndelta_DE_function 9;"), "line 6: ");
}

TEST(a_file_that_ends_within_a_line_of_keys_is_refused)
{
    const char *whole = HEADER "[main_parameters]\ncamera 1,5 2 3;\n[fractal_1]\npower 12;";
    for (size_t length = 1; length < strlen(whole); length++) {
        if (strchr("];\n", whole[length - 1])) continue;
        write_bytes("cut.fract", whole, length);
        CHECK_REFUSED(try_file("cut.fract"), "cut.fract: ");
    }
}

/* Opens a file whose lines are `start`, then `format` with each number from 1 to `count`, and
 * `end`. */
static floret_scene *try_repeated(const char *start, const char *format, int count, const char *end)
{
    text lines = {0};
    text_add(&lines, start);
    for (int i = 1; i <= count; i++)
        text_printf(&lines, format, i);
    text_add(&lines, end);
    try_fract("2.20", text_string(&lines));
    text_free(&lines);
    return opened;
}

TEST(sizes_have_limits)
{
    CHECK_REFUSED(try_repeated("", "k%d;\n", 100001, ""), "the limit is 100000 keys");
    CHECK_REFUSED(try_repeated("", "k%d", 100, " 1;"), "expected \"key value;\"");
    CHECK_REFUSED(try_repeated("fov ", "%d", 200, ";"), "expected a number");
    CHECK_REFUSED(try_repeated("[frames]\nframe", ";main_k%d", 5000, "\n0\n"), "4096 columns");
    CHECK_REFUSED(try_repeated("[frames]\nframe\n", "%d\n", MAX_KEYFRAMES + 1, ""), "up to 100000");
    OK(try_repeated("", "primitive_sphere_%d_enabled true;\n", FLORET_MAX_OBJECTS, ""));
    assert_true(leaves_out("the primitives after the first"));
    OK(try_repeated("mat1_surface_color_gradient", " %d0 102030", 1000, ";"));
    floret_stops thinned;
    OK(floret_scene_get_stops(opened, "materials.mat1.gradient", &thinned, &err));
    assert_int_equal(thinned.count, FLORET_MAX_STOPS);
    CHECK_NEAR(thinned.stops[FLORET_MAX_STOPS / 2].position, 0.5, 0.01);

    assert_int_equal(truncate("scene.fract", SCENE_MAX_BYTES + 1), 0);
    CHECK_REFUSED(try_file("scene.fract"), "too large");
    remove("scene.fract");
}

/* ---- Images ---- */

static void copy_red_image(const char *path)
{
    text bytes = {0};
    OK(file_read(MADE_UP_INSTALLATION "/textures/made_up.png", 1000, &bytes, &err));
    write_bytes(path, text_string(&bytes), bytes.length);
    text_free(&bytes);
}

/* Returns whether a scene in the folder "scenes" gets the red image of that name, both as a texture
 * and as a background. */
static bool reads_image(const char *name, const char *include_path)
{
    text lines = {0};
    text_printf(&lines,
                "mat1_use_color_texture true;\nmat1_file_color_texture %s;\n"
                "textured_background true;\nfile_background %s;\n",
                name, name);
    write_fract("scenes/a.fract", "2.20", text_string(&lines));
    text_free(&lines);
    floret_scene_destroy(&opened);
    const floret_open_desc desc =
        FLORET_OPEN_DESC(.include_paths = (const char *const[]){include_path, NULL});
    opened = floret_scene_open("scenes/a.fract", &desc, &err);
    OK(opened);
    bool has_texture = key_text(opened, "materials.mat1.texture")[0] != '\0';
    CHECK_KEY("sky.zenith", has_texture); /* the default has no red */
    assert_true(leaves_out("put it beside the scene") != has_texture);
    return has_texture;
}

TEST(images_come_only_from_the_folder_the_include_paths_and_the_installation)
{
    mkdir("scenes", 0700);
    mkdir("private", 0700);
    copy_red_image("scenes/own.png");
    copy_red_image("private/secret.png");
    remove("scenes/link.png");
    assert_int_equal(symlink("../private/secret.png", "scenes/link.png"), 0);

    assert_true(reads_image("own.png", NULL));
    assert_true(reads_image("C:\\Users\\An Artist\\own.png", NULL));
    assert_true(reads_image("$SHARED_DIR/textures/made_up.png", NULL));
    assert_true(reads_image("/where/it/once/was/textures/made_up.png", NULL));
    assert_true(reads_image("secret.png", "private"));

    char *absolute = realpath("private/secret.png", NULL);
    assert_false(reads_image(absolute, NULL));
    free(absolute);
    assert_false(reads_image("../private/secret.png", NULL));
    assert_false(reads_image("$SHARED_DIR/../private/secret.png", NULL));
    assert_false(reads_image("$SHARED_DIR/../../fixtures/2/tiles.png", NULL));
    assert_false(reads_image("link.png", NULL));
}

TEST(a_damaged_image_is_named)
{
    write_text("damaged.png", "not a picture");
    OK(try_fract("2.20", "textured_background true;\nfile_background damaged.png;"));
    assert_true(leaves_out("damaged.png, which is damaged"));
    CHECK_REFUSED(
        try_fract("2.20", "mat1_use_color_texture true;\nmat1_file_color_texture damaged.png;"),
        "damaged.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_points_or_commas_in_any_locale),
        cmocka_unit_test(files_open_as_other_systems_save_them),
        cmocka_unit_test(the_order_of_lines_and_their_punctuation_change_nothing),
        cmocka_unit_test(a_choice_is_a_number_or_a_word_and_only_true_is_true),
        cmocka_unit_test(stale_keys_and_unused_slots_pass_quietly),
        cmocka_unit_test(each_rule_of_an_old_version_ends_where_it_should),
        cmocka_unit_test(the_estimate_of_an_old_file_is_renumbered),
        cmocka_unit_test(an_old_material_has_the_highlight_of_its_time),
        cmocka_unit_test(an_old_primitive_has_a_material_of_its_own_in_a_film_too),
        cmocka_unit_test(a_damaged_file_is_refused_with_its_cause),
        cmocka_unit_test(a_file_that_ends_within_a_line_of_keys_is_refused),
        cmocka_unit_test(sizes_have_limits),
        cmocka_unit_test(images_come_only_from_the_folder_the_include_paths_and_the_installation),
        cmocka_unit_test(a_damaged_image_is_named),
    };
    return RUN_FRACT_TESTS(tests);
}
