/* What the keys of a .fract file become in a scene. Where a file leaves a key out, the expected
 * value is Mandelbulber's default for it. */
#include "base/colour.h"
#include "base/vector.h"
#include "fract_scenes.h"
#include "import/fract_parts.h"

/* The camera's right, forward and up are x, y and z. */
#define ALONG_Y "camera 0 -4 0;\ntarget 0 0 0;\ncamera_top 0 0 1;\n"

static double3 vector_at(const char *key)
{
    double numbers[4] = {0};
    OK(floret_scene_get_numbers(opened, key, numbers, &err));
    return double3_from(numbers);
}

static double target_distance(void)
{
    return double3_length(double3_subtract(vector_at("camera.target"), vector_at("camera.eye")));
}

TEST(a_file_without_keys_is_the_default_mandelbulb)
{
    OK(try_fract("2.20", ""));
    assert_string_equal(names_in(FLORET_LIST_OBJECTS), "fractal");
    assert_string_equal(steps_of(0), "mandelbulb");
    CHECK_KEY(PARAMS "step1_power", 9);
    CHECK_KEY(PARAMS "iterations", 250);
    CHECK_KEY(PARAMS "bailout", 10);
    CHECK_TEXT(PARAMS "estimate", "logarithmic");
    CHECK_KEY("camera.eye", 3, -6, 2);
    assert_int_equal(floret_scene_settings(opened)->width, 800);
    assert_int_equal(floret_scene_settings(opened)->height, 600);
    assert_null(floret_scene_left_out(opened));
}

/* ---- The camera ---- */

TEST(the_field_of_view_is_a_height_until_2_21_and_then_an_angle)
{
    OK(try_fract("2.20", "fov 2;"));
    CHECK_KEY("camera.fov", 90);
    OK(try_fract("2.21", "fov 70;"));
    CHECK_KEY("camera.fov", 70);
    /* The top edge, at v = 1/2, is pi f / 2 from the middle. */
    OK(try_fract("2.20", "perspective_type 1;\nfov 1,5;"));
    CHECK_KEY("camera.fisheye_angle", 270);
    OK(try_fract("2.21", "perspective_type fish_eye;\nfov 200;"));
    CHECK_KEY("camera.fisheye_angle", 200);
}

TEST(the_legacy_camera_swaps_top_and_bottom_but_not_the_sun)
{
    OK(try_fract("2.20", ALONG_Y "camera_top 0 5 5;"));
    CHECK_KEY("camera.up", 0, 0, 1);
    CHECK_TEXT("camera.mirror", "false");
    CHECK_KEY("light.sun_direction", -0.5, -0.5, M_SQRT1_2);
    OK(try_fract("2.20", ALONG_Y "legacy_coordinate_system true;"));
    CHECK_KEY("camera.up", 0, 0, -1);
    CHECK_TEXT("camera.mirror", "true");
    CHECK_KEY("light.sun_direction", -0.5, -0.5, M_SQRT1_2);
}

TEST(a_very_near_target_gives_only_the_line_of_sight)
{
    OK(try_fract("2.20", "camera 0 -1 0;\ntarget 3e-12 -1 4e-12;"));
    double3 sight =
        double3_unit(double3_subtract(vector_at("camera.target"), vector_at("camera.eye")));
    CHECK_NEAR(sight.x, 0.6, 1e-9);
    CHECK_NEAR(sight.z, 0.8, 1e-9);
    CHECK_TEXT("camera.find_target", "true");
}

TEST(depth_of_field_keeps_its_distance_and_its_blur)
{
    OK(try_fract("2.20", "DOF_enabled true;\nDOF_monte_carlo true;\nDOF_focus 3;\nDOF_radius 20;"));
    CHECK_KEY("camera.focus", 3 / target_distance());
    CHECK_KEY("camera.aperture", 0.0015 * 20);
    /* What is far off is blurred by 20 (300 + 100) / 2000 = 4 pixels, each 0.5 / 100 high. */
    OK(try_fract(
        "2.20",
        "DOF_enabled true;\nDOF_radius 20;\nfov 0,5;\nimage_width 300;\nimage_height 100;"));
    CHECK_KEY("camera.aperture", 4 * 0.5 / 100);
    OK(try_fract("2.20", "DOF_radius 20;"));
    CHECK_KEY("camera.aperture", 0);
}

/* ---- Fractals ---- */

/* Formula 8 is the Mandelbox, 7 the Menger sponge and 2 the Mandelbulb. Slot 2 is switched off. */
#define THREE_SLOTS                                                                                \
    "formula_1 8;\nformula_2 4;\nfractal_enable_2 false;\nformula_4 7;\nformula_9 2;\n"            \
    "formula_iterations_1 2;\nformula_iterations_9 4;\nrepeat_from 4;\nformula_weight_4 0,5;\n"    \
    "formula_start_iteration_4 3;\nformula_stop_iteration_4 7;\ncheck_for_bailout_9 false;\n"      \
    "[fractal_1]\nmandelbox_scale -1,5;\npower 5;\n[fractal_9]\npower 3;\n"

TEST(a_hybrid_takes_its_slots_in_turn)
{
    OK(try_fract("2.20", THREE_SLOTS));
    assert_string_equal(steps_of(0), "mandelbox");

    OK(try_fract("2.20", "hybrid_fractal_enable true;\n" THREE_SLOTS));
    assert_string_equal(steps_of(0), "mandelbox menger-sponge mandelbulb");
    CHECK_KEY(PARAMS "step1_scale", -1.5);
    CHECK_KEY(PARAMS "step1_passes", 2);
    CHECK_KEY(PARAMS "step1_to", -1);
    CHECK_TEXT(PARAMS "step1_once", "true");
    CHECK_TEXT(PARAMS "step2_once", "false");
    CHECK_KEY(PARAMS "step2_from", 3);
    CHECK_KEY(PARAMS "step2_to", 7);
    CHECK_KEY(PARAMS "step2_weight", 0.5);
    CHECK_KEY(PARAMS "step3_power", 3);
    CHECK_TEXT(PARAMS "step3_escapes", "false");
    CHECK_KEY(PARAMS "bailout", 100);             /* the Mandelbox's, which is the largest */
    CHECK_TEXT(PARAMS "estimate", "logarithmic"); /* by four passes to three */

    OK(try_fract(
        "2.20",
        "hybrid_fractal_enable true;\nformula_2 8;\nN 1000;\nformula_stop_iteration_2 300;"));
    CHECK_TEXT(PARAMS "estimate", "linear"); /* a tie */
    CHECK_KEY(PARAMS "step2_to", 300);
}

TEST(the_global_folds_come_first_in_every_pass)
{
    OK(try_fract("2.20", "box_folding true;\nbox_folding_limit 0,75;\n[fractal_1]\npower 2;"));
    assert_string_equal(steps_of(0), "folds mandelbulb");
    CHECK_KEY(PARAMS "step1_passes", 0);
    CHECK_KEY(PARAMS "step1_limit", 0.75);
    CHECK_TEXT(PARAMS "step1_sphere", "false");
    CHECK_KEY(PARAMS "step2_power", 2);
}

TEST(the_constant_the_bailout_and_the_estimate_follow_their_switches)
{
    OK(try_fract("2.20", "formula_1 7;\nbailout 7;"));
    CHECK_KEY(PARAMS "bailout", 10);
    CHECK_KEY(PARAMS "radius", 2);
    CHECK_TEXT(PARAMS "step1_add_point", "false");
    CHECK_TEXT(PARAMS "derivative", "analytic");
    OK(try_fract(
        "2.20",
        "formula_1 7;\nbailout 7;\nuse_default_bailout false;\ndont_add_c_constant_1 true;\n"
        "delta_DE_function 1;\njulia_mode true;\njulia_c 1 2 3;\ninitial_waxis 0,25;"));
    CHECK_KEY(PARAMS "bailout", 7);
    CHECK_KEY(PARAMS "radius", 0);
    CHECK_TEXT(PARAMS "step1_add_point", "true");
    CHECK_TEXT(PARAMS "julia", "true");
    CHECK_KEY(PARAMS "julia_c", 1, 2, 3);
    CHECK_KEY(PARAMS "w", 0.25);
    OK(try_fract("2.20", "formula_1 16;\ndont_add_c_constant_1 true;"));
    CHECK_TEXT(PARAMS "step1_add_point", "false");
    CHECK_TEXT(PARAMS "derivative", "numeric");
}

/* The importer drops what a step has no key for, since slots keep stale keys. So a misspelt name in
 * its table of built-in steps would go unnoticed. */
TEST(the_built_in_steps_have_every_key_that_is_meant_for_them)
{
    static const int ids[] = {2, 3, 4, 5, 7, 8, 10, 11, 16, 19, 21, 103, 122};
    for (size_t i = 0; i < LENGTH(ids); i++) {
        fract_name lines = fract_name_of("hybrid_fractal_enable true;\nformula_1 %d;", ids[i]);
        OK(try_fract("2.20", lines.text));
        fract_file file = {.err = &err};
        OK(fract_parse(&file,
                       NAME("# Mandelbulber settings file\n# version 2.20\n[main_parameters]\n%s",
                            lines.text)));
        fract_import import = {.target_distance = 1};
        fract_draft draft = fract_translate(&import, &file);
        const char *key;
        json_t *value;
        assert_true(json_object_size(draft.values) > 0);
        json_object_foreach(draft.values, key, value) OK(scene_find_key(opened, key, &err) >= 0);
        fract_draft_free(&draft);
        fract_file_free(&file);
    }
}

TEST(limits_cut_all_objects_with_a_box)
{
    OK(try_fract("2.20", "limits_enabled true;\nlimit_min -1 0 2;\nlimit_max 3 1 "
                         "8;\nprimitive_plane_1_enabled true;"));
    assert_string_equal(names_in(FLORET_LIST_OBJECTS), "fractal plane_1 limits");
    CHECK_TEXT("objects.limits.combine", "intersect");
    CHECK_KEY("objects.limits.position", 1, 0.5, 5);
    CHECK_KEY("objects.limits.params.size", 4, 1, 6);
    CHECK_TEXT(PARAMS "solid", "filled");
}

TEST(with_booleans_each_slot_is_an_object)
{
    OK(try_fract("2.20",
                 "boolean_operators true;\nformula_2 7;\nformula_3 8;\nformula_5 5;\n"
                 "boolean_operator_1 0;\nboolean_operator_2 2;\njulia_mode_3 true;\n"
                 "formula_scale_2 0,5;\nformula_position_2 1 2 3;\nformula_material_id_5 4;"));
    assert_string_equal(names_in(FLORET_LIST_OBJECTS), "fractal_1 fractal_2 fractal_3 fractal_5");
    assert_string_equal(steps_of(2), "mandelbox");
    CHECK_TEXT("objects.fractal_2.combine", "intersect");
    CHECK_TEXT("objects.fractal_3.combine", "subtract");
    CHECK_TEXT("objects.fractal_5.combine", "union");
    CHECK_KEY("objects.fractal_2.scale", 0.5);
    CHECK_KEY("objects.fractal_2.position", 1, 2, 3);
    CHECK_TEXT("objects.fractal_2.params.julia", "false");
    CHECK_TEXT("objects.fractal_3.params.julia", "true");
    CHECK_KEY("objects.fractal_3.params.bailout", 100);
    CHECK_TEXT("objects.fractal_5.material", "mat4");
}

/* ---- Primitives ---- */

TEST(primitives_have_their_sizes_and_their_order)
{
    OK(try_fract("2.20",
                 "formula_1 0;\nprimitive_box_1_enabled true;\nprimitive_box_1_size 1 2 3;\n"
                 "primitive_box_1_rounding 0,25;\nprimitive_box_1_calculation_order 3;\n"
                 "primitive_box_1_boolean_operator 2;\nprimitive_box_2_size 1 1 1;\n"
                 "primitive_cone_1_enabled true;\nprimitive_cone_1_height 4;\n"
                 "primitive_cone_1_position 1 0 0;\nprimitive_cone_1_calculation_order 2;\n"
                 "primitive_torus_12_enabled true;\nprimitive_torus_12_tube_radius 0,5;\n"
                 "primitive_torus_12_empty true;\nprimitive_torus_12_repeat 0 5 0;\n"));
    assert_string_equal(names_in(FLORET_LIST_OBJECTS), "torus_12 cone_1 box_1");
    CHECK_KEY("objects.box_1.params.size", 1.5, 2.5, 3.5);
    CHECK_TEXT("objects.box_1.combine", "subtract");
    CHECK_KEY("objects.cone_1.position", 1, 0, 2); /* its middle */
    CHECK_KEY("objects.torus_12.params.tube", 0.5);
    CHECK_KEY("objects.torus_12.repeat", 0, 5, 0);
    CHECK_TEXT("objects.torus_12.hollow", "true");

    OK(try_fract("2.20", "primitive_circle_1_enabled true;\nprimitive_circle_1_radius 2;\n"
                         "primitive_cylinder_1_enabled true;\nprimitive_cylinder_1_height 3;\n"
                         "primitive_rectangle_1_enabled true;\nprimitive_rectangle_1_width 4;\n"));
    CHECK_KEY("objects.circle_1.params.radius", 2);
    CHECK_KEY("objects.circle_1.params.height", 0);
    CHECK_KEY("objects.cylinder_1.params.height", 3);
    CHECK_KEY("objects.rectangle_1.params.size", 4, 1, 0);
}

/* Turns a vector about x, then y, then z, which is the order in both programs. */
static double3 turned(double3 v, double3 degrees)
{
    v = double3_turn(v, (double3){1, 0, 0}, degrees.x * PI / 180);
    v = double3_turn(v, (double3){0, 1, 0}, degrees.y * PI / 180);
    return double3_turn(v, (double3){0, 0, 1}, degrees.z * PI / 180);
}

/* Returns multiples of 45 degrees, which often cause gimbal lock. */
static double3 random_angles(void)
{
    double angles[3];
    for (size_t i = 0; i < 3; i++)
        angles[i] = 45.0 * random_below(8);
    return double3_from(angles);
}

/* Mandelbulber moves and turns the point, first for all primitives and then for one. Floret moves
 * the object, so its placement must bring that point back. */
TEST(an_object_is_placed_by_the_inverse_of_what_moves_the_point)
{
    for (int round = 0; round < 20; round++) {
        double3 outer = random_angles(), inner = round == 0 ? (double3){0, 90, 0} : random_angles();
        OK(try_fract(
            "2.20",
            NAME("formula_1 0;\nall_primitives_position 1 2 3;\nall_primitives_rotation %g %g %g;\n"
                 "primitive_box_1_enabled true;\nprimitive_box_1_position -2 0 1;\n"
                 "primitive_box_1_rotation %g %g %g;",
                 outer.x, outer.y, outer.z, inner.x, inner.y, inner.z)));
        double3 world = {0.3, -0.7, 1.9};
        double3 own = turned(double3_subtract(world, (double3){1, 2, 3}), outer);
        own = turned(double3_subtract(own, (double3){-2, 0, 1}), inner);
        double3 back = double3_add(turned(own, vector_at("objects.box_1.rotation")),
                                   vector_at("objects.box_1.position"));
        CHECK_NEAR(double3_length(double3_subtract(back, world)), 0, 1e-9);
    }
}

/* ---- Colour and light ---- */

/* Checks the first material's stops. Each row is a position, and then red, green and blue as the
 * screen shows them. */
static void check_gradient(const double (*expected)[4], size_t count)
{
    floret_stops found;
    OK(floret_scene_get_stops(opened, "materials.mat1.gradient", &found, &err));
    assert_int_equal(found.count, count);
    for (size_t i = 0; i < count; i++) {
        CHECK_NEAR(found.stops[i].position, expected[i][0], 1e-4);
        for (size_t channel = 0; channel < 3; channel++)
            CHECK_NEAR(srgb_decode(found.stops[i].colour[channel]), expected[i][channel + 1],
                       0.005);
    }
}

TEST(gradients_and_old_palettes_wrap_round)
{
    OK(try_fract("2.20", "mat1_surface_color_gradient 0 ff0000 7500 ff 1000 003300;"));
    check_gradient(
        (const double[][4]){{0, 1, 0, 0}, {0.1, 0, 0.2, 0}, {0.75, 0, 0, 1}, {1, 1, 0, 0}}, 4);
    OK(try_fract("2.18", "mat1_surface_color_palette ff0000 3300 ff;"));
    check_gradient(
        (const double[][4]){{0, 1, 0, 0}, {0.3333, 0, 0.2, 0}, {0.6666, 0, 0, 1}, {1, 1, 0, 0}}, 4);
    CHECK_TEXT("materials.mat1.repeat", "true");

    OK(try_fract("2.20", "mat1_use_colors_from_palette false;\nmat1_surface_color ffff -1 3333;"));
    CHECK_TEXT("objects.fractal.material", "mat1_plain");
    CHECK_KEY("materials.mat1_plain.colour", 1, 0);
    CHECK_NEAR(srgb_decode(vector_at("materials.mat1_plain.colour").z), 0.2, 1e-4);
}

TEST(each_kind_of_formula_has_its_colour_index)
{
    static const struct {
        const char *lines;
        double trap, sum, ratio;
    } cases[] = {{"formula_1 2;", 5000, 0, 0},
                 {"formula_1 7;", 1000, 0, 0},
                 {"formula_1 8;", 0, 100, 0},
                 {"formula_1 8;\nmat1_fractal_coloring_algorithm 3;", 1000, 100, 0},
                 {"hybrid_fractal_enable true;", 1000, 100, 5000},
                 {"mat1_fractal_coloring_extra_color_enabled_false true;\n"
                  "mat1_fractal_coloring_orbit_trap_weight 2;",
                  256 * 2, 0, 0}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        OK(try_fract("2.20", cases[i].lines));
        CHECK_KEY(PARAMS "trap_weight", cases[i].trap / 2560);
        CHECK_KEY(PARAMS "sum_weight", cases[i].sum / 2560);
        CHECK_KEY(PARAMS "ratio_weight", cases[i].ratio / 2560);
    }
}

/* Mandelbulber's shading lacks Lambert's 1 / pi, so each strength has a factor of pi. */
TEST(lights_keep_their_places_and_strengths)
{
    OK(try_fract("2.20",
                 "main_light_position_relative false;\nmain_light_alpha 90;\nmain_light_beta 30;\n"
                 "shadows_enabled false;\naux_light_enabled_2 true;\naux_light_intensity_2 3;\n"
                 "aux_light_position_2 1 2 3;\naux_light_colour_2 0 ffff 0;\n"
                 "aux_light_intensity 7;")); /* which Mandelbulber saves, and never reads */
    CHECK_KEY("light.sun_direction", sqrt(3) / 2, 0, 0.5);
    CHECK_TEXT("light.shadows", "false");
    assert_string_equal(names_in(FLORET_LIST_LIGHTS), "light3");
    CHECK_KEY("lights.light3.position", 1, 2, 3);
    CHECK_KEY("lights.light3.colour", 0, 1, 0);
    CHECK_KEY("lights.light3.strength", PI * 100 * 3 / (6 * 4));
    CHECK_KEY("lights.light3.halo", PI / sqrt(2)); /* the integral of 1 / (1 + x^4) */
    CHECK_KEY("lights.light3.halo_size", sqrt(3) * pow(2, -1.0 / 6));

    OK(try_fract("2.25", ALONG_Y
                 "light1_enabled false;\nlight12_enabled true;\nlight12_type spot;\n"
                 "light12_intensity 3;\nlight12_relative_position true;\nlight12_position 1 2 3;\n"
                 "light7_intensity 5;"));
    CHECK_KEY("light.sun_strength", 0);
    assert_string_equal(names_in(FLORET_LIST_LIGHTS), "light12");
    CHECK_TEXT("lights.light12.type", "spot");
    CHECK_KEY("lights.light12.position", 1, -2, 3);
    CHECK_KEY("lights.light12.strength", PI * 100 * 3 / 6);
}

TEST(the_background_and_the_fogs_keep_their_measures)
{
    OK(try_fract("2.20", "background_color_1 ffff 0 0;\nbackground_color_3 0 0 ffff;\n"
                         "basic_fog_enabled true;\nbasic_fog_visibility 8;\nglow_enabled false;\n"
                         "volumetric_fog_enabled true;\nvolumetric_fog_distance_factor 0,25;"));
    CHECK_KEY("sky.zenith", 1, 0, 0);
    CHECK_KEY("sky.ground", 0, 0, 1);
    CHECK_KEY("fog.amount", target_distance() / 8);
    CHECK_KEY("glow.strength", 0);
    CHECK_TEXT("surface_fog.source", "distance");
    CHECK_KEY("surface_fog.size", 0.25);

    OK(try_fract(
        "2.20",
        "background_color_1 ffff 0 0;\nbackground_3_colors_enable false;\nN 10;\n"
        "iteration_fog_enable true;\niteration_fog_opacity 50;\niteration_fog_opacity_trim 3;"));
    CHECK_KEY("sky.ground", 1, 0, 0);
    CHECK_KEY("fog.amount", 0);
    CHECK_TEXT("surface_fog.source", "iterations");
    CHECK_KEY("surface_fog.amount", 50.0 / (10 * 10));
    CHECK_KEY("surface_fog.size", 3);
}

TEST(one_warning_names_once_each_thing_that_is_left_out)
{
    OK(try_fract("2.20",
                 "clouds_enable true;\nenv_mapping_enable false;\nprimitive_prism_1_enabled true;\n"
                 "primitive_prism_2_enabled true;\n[keyframes]\nframe;main_N\n0;5\n1;6\n"));
    assert_string_equal(floret_scene_left_out(opened), "clouds, the primitive prism");
}

TEST(what_changes_the_look_is_taken_over_or_named)
{
    static const char *const cases[][2] = {
        {"raytraced_reflections true;\nmat1_reflectance 1;\nmat1_reflections_color ffff 8000 0;",
         "the tint of mirrors"},
        {"mat1_shading 0,5;", "shading"},
        {"main_light_visibility_size 4;", "the sun's disc"},
        {"smoothness 3;", "normals"},
        {"N 1000000;", "params.iterations"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        OK(try_fract("2.20", cases[i][0]));
        assert_true(leaves_out(cases[i][1]));
    }
    OK(try_fract(
        "2.20", "raytraced_reflections true;\nmat1_transparency_of_surface 1;\n"
                "mat1_transparency_of_interior 0,25;\nmat1_transparency_interior_color 0 ffff 0;"));
    CHECK_KEY("materials.mat1.absorption", 3);
    CHECK_KEY("materials.mat1.absorption_colour", 0, 1, 0);
}

TEST(a_file_is_known_by_its_first_line_under_any_name)
{
    write_fract("scene 001", "2.20", "N 7;");
    OK(try_file("scene 001"));
    CHECK_KEY(PARAMS "iterations", 7);
}

/* ---- Films ---- */

TEST(keyframes_move_each_parameter_in_its_own_way)
{
    OK(try_fract("2.20",
                 "frames_per_keyframe 20;\nkeyframe_frames_per_second 10;\n[fractal_1]\npower "
                 "7;\n[keyframes]\n"
                 "frame;main_camera_x;main_camera_y;main_camera_z;fractal0_power;main_N;"
                 "main_background_color_1_R;main_background_color_1_G;main_background_color_1_B;"
                 "fractal0_alpha_angle_offset\n"
                 "0;0;-4;0;2;10;65535;0;0;170\n"
                 "1;1,5;-4;0;4;20;0;65535;0;-170\n"
                 "2;3;-4;0;5;30;0;0;65535;-150\n"
                 "interpolation;morphLinear;morphLinear;morphNone;morphAkima;morphLinearAngle\n"));
    CHECK_KEY(PARAMS "step1_power", 7); /* a still has [main_parameters] alone */
    CHECK_KEY("animation.fps", 10);
    CHECK_NEAR(floret_scene_duration(opened), 4, 1e-9);
    assert_false(floret_scene_is_keyed(opened, "camera.fov"));
    set_time(opened, 0.5);
    CHECK_KEY(PARAMS "step1_power", 2.5);
    CHECK_KEY(PARAMS "iterations", 10);
    CHECK_KEY(PARAMS "step1_longitude_shift", 175);
    set_time(opened, 2);
    CHECK_KEY("camera.eye", 1.5, -4, 0);
    CHECK_KEY("sky.zenith", 0, 1, 0);
    CHECK_KEY(PARAMS "iterations", 20);
}

TEST(rows_may_have_their_own_spacing_or_be_single_frames)
{
    OK(try_fract(
        "2.30",
        "keyframe_frames_per_second 10;\n[keyframes]\nframe;framesPerKeyframe;fractal0_power\n"
        "0;5;2\n1;30;3\n2;99;4\ninterpolation;morphLinear\n"));
    CHECK_NEAR(floret_scene_duration(opened), 3.5, 1e-9);
    set_time(opened, 2);
    CHECK_KEY(PARAMS "step1_power", 3.5);

    OK(try_fract("2.20",
                 "flight_frames_per_second 4;\n[frames]\nframe;fractal0_power\n0;2\n1;3\n2;4\n"));
    CHECK_NEAR(floret_scene_duration(opened), 0.5, 1e-9);
    set_time(opened, 0.25);
    CHECK_KEY(PARAMS "step1_power", 3);
}

TEST(a_table_that_moves_nothing_makes_no_film)
{
    static const char *const tables[] = {
        "frame;main_N\n", "frame\n0\n1\n", "frame\n0\n1\ninterpolation;\n",
        "frame;main_N\ninterpolation;morphLinear\n",
        "frame;main_N;fractal8_power;other\n0;250;1;1\n1;250;2;2\n"};
    for (size_t i = 0; i < LENGTH(tables); i++) {
        OK(try_fract("2.20", NAME("[keyframes]\n%s", tables[i])));
        CHECK_NEAR(floret_scene_duration(opened), 0, 0);
    }
}

TEST(a_row_that_changes_the_formula_or_the_material_is_named_in_the_warning)
{
    static const char *const columns[] = {"main_formula_1\n0;2\n1;7",
                                          "main_formula_material_id\n0;1\n1;2",
                                          "main_primitive_box_1_enabled\n0;false\n1;true"};
    for (size_t i = 0; i < LENGTH(columns); i++) {
        OK(try_fract("2.20", NAME("[keyframes]\nframe;%s\n", columns[i])));
        assert_true(leaves_out("keyframes that"));
        CHECK_NEAR(floret_scene_duration(opened), 0, 0);
    }
}

TEST(a_row_can_switch_an_effect_on_or_off)
{
    static const char table[] =
        "[keyframes]\nframe;main_basic_fog_enabled\n0;false\n1;true\n2;false\n"
        "interpolation;morphNone\n";
    for (int is_on_in_still = 0; is_on_in_still < 2; is_on_in_still++) {
        OK(try_fract("2.20", NAME("frames_per_keyframe 30;\nbasic_fog_enabled %s;\n%s",
                                  is_on_in_still ? "true" : "false", table)));
        for (int row = 0; row < 3; row++) {
            set_time(opened, row + 0.1);
            CHECK_KEY("fog.amount", row == 1 ? 1.0 / 20 : 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_without_keys_is_the_default_mandelbulb),
        cmocka_unit_test(the_field_of_view_is_a_height_until_2_21_and_then_an_angle),
        cmocka_unit_test(the_legacy_camera_swaps_top_and_bottom_but_not_the_sun),
        cmocka_unit_test(a_very_near_target_gives_only_the_line_of_sight),
        cmocka_unit_test(depth_of_field_keeps_its_distance_and_its_blur),
        cmocka_unit_test(a_hybrid_takes_its_slots_in_turn),
        cmocka_unit_test(the_global_folds_come_first_in_every_pass),
        cmocka_unit_test(the_constant_the_bailout_and_the_estimate_follow_their_switches),
        cmocka_unit_test(the_built_in_steps_have_every_key_that_is_meant_for_them),
        cmocka_unit_test(limits_cut_all_objects_with_a_box),
        cmocka_unit_test(with_booleans_each_slot_is_an_object),
        cmocka_unit_test(primitives_have_their_sizes_and_their_order),
        cmocka_unit_test(an_object_is_placed_by_the_inverse_of_what_moves_the_point),
        cmocka_unit_test(gradients_and_old_palettes_wrap_round),
        cmocka_unit_test(each_kind_of_formula_has_its_colour_index),
        cmocka_unit_test(lights_keep_their_places_and_strengths),
        cmocka_unit_test(the_background_and_the_fogs_keep_their_measures),
        cmocka_unit_test(one_warning_names_once_each_thing_that_is_left_out),
        cmocka_unit_test(what_changes_the_look_is_taken_over_or_named),
        cmocka_unit_test(a_file_is_known_by_its_first_line_under_any_name),
        cmocka_unit_test(keyframes_move_each_parameter_in_its_own_way),
        cmocka_unit_test(rows_may_have_their_own_spacing_or_be_single_frames),
        cmocka_unit_test(a_row_can_switch_an_effect_on_or_off),
        cmocka_unit_test(a_table_that_moves_nothing_makes_no_film),
        cmocka_unit_test(a_row_that_changes_the_formula_or_the_material_is_named_in_the_warning),
    };
    return RUN_FRACT_TESTS(tests);
}
