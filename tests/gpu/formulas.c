/* Users' formulas, hybrids and .frag files. */
#include "gpu.h"

static floret_scene *scene_of_hybrid(const char *json)
{
    write_json("hybrid.json", json);
    return plain_scene("hybrid.json");
}

static floret_scene *scene_of_file(const char *path, const char *text)
{
    write_text(path, text);
    return plain_scene(path);
}

/* Each formula is the unit ball, from which the point 0,3,4 is four away. */
TEST(every_spelling_of_a_ball_gives_its_distance)
{
    write_text("Shapes.glsl", "#pragma once\nfloat ball(vec3 p) { return length(p) - 1.0; }");
    static const char *const spellings[] = {
        "float DE(in vec3 p) { return length(p) - 1.0; }",
        "vec4 sdf(const vec3 p) { return vec4(length(p) - 1.0, 7, 7, 7); }",
        "float map(vec3 p, out int id, float time) { id = 1; return length(p) - 0.5 * time; }",
        "#include \"shapes.GLSL\"\n#include <Shapes.glsl>\nfloat de(vec3 p) { return ball(p); }",
        "#version 300 es\nprecision highp float;\nuniform float iTime;\nlayout(location = 0) out "
        "vec4 colour;\n"
        "#define R (iTime / 2.)\nvec2 map(vec3 p) { return vec2(length(p) - R, 0); }\nvoid main() "
        "{ colour = vec4(1); }",
        "float fl_frame = 1.0, main = 0.0; struct fl_ray { float half; }; float floret_box(vec3 p) "
        "{ return length(p); }\n"
        "#define min max\nfloat de(vec3 p) { return floret_box(p) - fl_ray(fl_frame).half + main; "
        "}"};
    for (size_t i = 0; i < LENGTH(spellings); i++)
        CHECK_NEAR(estimate_at(scene_of_glsl(spellings[i], "time=2"), 0, 3, 4), 4, 1e-5);
}

/* Checks the value of a GLSL expression. It may use what `code` declares, and the point p, which is
 * at 0,3,4. */
static void check_term(const char *code, const char *term, double expected)
{
    char glsl[2048];
    snprintf(glsl, sizeof glsl, "%s\nfloat de(vec3 p) { return %s; }", code, term);
    double found = estimate_at(scene_of_glsl(glsl, "time=0"), 0, 3, 4);
    CHECK(fabs(found - expected) <= 1e-4 * fmax(fabs(expected), 1), "%s is %g, not %g", term, found,
          expected);
}

/* The loops depend on p, so that no compiler can fold them. Each expected sum is what the code
 * gives if every variable, and every out parameter, is zeroed each time that it comes into
 * scope. */
TEST(variables_without_an_initialiser_start_at_zero)
{
    check_term("float counted(vec3 p) { float d, e = 1.0; for (float i; i < p.y; i++) d += e; "
               "return d; }\n"
               "float fresh(vec3 p) { float sum = 0.0; for (int i = 0; i < int(p.z); i++) {\n"
               "  highp vec2 v; mat2 m; bool b; v += p.yz; m[0] += v; b = !b;\n"
               "  sum += b ? m[0].x : 0.0; } return sum; }",
               "counted(p) + 10.0 * fresh(p)", 123);
    check_term(
        "struct S { float a, b[2]; int n; } first, more[2]; float g, table[3]; const int N = 2;\n"
        "float globals(vec3 p) { g += p.y; table[int(p.x)] += 1.0; more[1].n++;\n"
        "  return g + table[0] + table[2] + first.b[1] + float(more[1].n); }\n"
        "float locals(vec3 p) { float sum = 0.0; for (int i = 0; i < int(p.y); i++) {\n"
        "  S s; float[N] a, b[N + 1]; struct T { real3 v; } t;\n"
        "  s.b[i % N] += 1.0; a[i % N] += 1.0; b[2][1] += 1.0; t.v.x += 1.0;\n"
        "  sum += s.b[0] + s.b[1] + a[0] + a[1] + b[2][1] + float(t.v.x); } return sum; }",
        "globals(p) + 10.0 * locals(p)", 125);
    check_term(
        "struct S { float a; };\n"
        "void add(const float x, out float a, inout float b, out highp float[2] c, out S s[1])\n"
        "{ a += x; b += x; c[1] += x; if (x < 0.0) s[0].a = x; else return; }\n"
        "float outs(vec3 p) { float a = 7.0, b = 7.0, c[] = float[](7.0, 7.0); S s[1];\n"
        "  s[0].a = 7.0; for (int i = 0; i < int(p.z); i++) add(p.y, a, b, c, s);\n"
        "  return a + b + c[0] + c[1] + s[0].a; }",
        "outs(p)", 25);
}

/* GLSL leaves such a power undefined, but formulas rely on it. A pow of constants must still be a
 * constant, and a formula may overload the name. */
TEST(a_negative_base_takes_a_whole_power)
{
    check_term(
        "const float two = pow(4.0, 0.5), eight = pow(two, 3.0);\n"
        "float sized() { const int n = int(pow(two, 2.0)); float a[n], b[int(pow(two, 1.0))];\n"
        "  return float(a.length() + b.length()); }",
        "pow(-p.y, 6.0) + pow(-p.z, p.y) + pow(p.z, 0.5) + pow(-p.z, -1.0) + eight + sized() + "
        "dot(pow(-p.yyzz, vec4(1, 2, 3, 0)), vec4(1))",
        729 - 64 + 2 - 0.25 + 8 + 6 + (-3 + 9 - 64 + 1));
    check_term("vec3 pow(vec3 v, float n) { return pow(v, vec3(n)); }", "pow(p, 2.0).z", 16);
}

/* The point is 0,3,4. A smooth intersection of equal distances adds a quarter of its width, and the
 * noise is zero at whole coordinates. */
TEST(the_library_has_the_known_distances)
{
    static const struct {
        const char *call;
        double expected;
    } cases[] = {
        {"floret_torus(p, 3.0, 0.5)", 3.5},
        {"floret_cylinder(p, 1.0, 4.0)", 2},
        {"floret_capsule(p, vec3(0), vec3(0, 0, 9), 1.0)", 2},
        {"floret_smooth_intersection(1.0, 1.0, 0.4) + floret_smooth_difference(2.0, 9.0, 0.1)",
         3.1},
        {"length(floret_repeat(p, vec3(0, 3, 0))) + floret_noise(p)", 4}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char glsl[256];
        snprintf(glsl, sizeof glsl, "float de(vec3 p) { return %s; }", cases[i].call);
        CHECK_NEAR(estimate_at(scene_of_glsl(glsl, "time=0"), 0, 3, 4), cases[i].expected, 1e-4);
    }
}

/* Each ball has a centre, which is the same on all three axes, and a radius. Once it is framed, it
 * fills between half and all of the picture's height. */
TEST(an_object_of_any_size_and_place_is_framed)
{
    static const double balls[][2] = {{0, 1}, {0, 0.01}, {40, 0.5}, {-100, 300}};
    for (size_t i = 0; i < LENGTH(balls); i++) {
        floret_scene *scene = scene_of_glsl(
            "uniform vec2 ball = vec2(0); float de(vec3 p) { return length(p - ball.x) - ball.y; }",
            "time=0");
        OK(floret_scene_set_numbers(scene, "params.ball", balls[i], 2, &err));
        assert_true(floret_scene_needs_framing(scene));
        OK(floret_frame_scene(renderer, scene, &err));
        floret_camera c;
        OK(floret_scene_camera(scene, &c, &err));
        CHECK_NEAR(key_number(scene, "camera.target", 1), balls[i][0], 0.3 * balls[i][1]);
        CHECK_NEAR(balls[i][1] / c.target_distance / c.tan_half_fov, 0.75, 0.25);
    }
}

/* The estimate of a thin shell is exact, and then 2.5 times too large, for which a step scale of
 * 0.4 is the exact cure. The liar's detail gives it the same hit threshold. */
TEST(an_overshoot_is_measured_and_the_scale_that_is_offered_cures_it)
{
    const char *shell =
        "uniform float lie = 1.0; float de(vec3 p) { return lie * (abs(length(p) - 1.0) - 0.01); }";
    floret_settings size = settings_of("size=200x150");
    const floret_scene *honest = scene_of_glsl(shell, "params.lie=1");
    const floret_result *truth = render(honest, size, LAYER(DEPTH));
    assert_string_equal(warnings, "");
    assert_true(truth->settings->shortcuts & FLORET_SHORTCUT_RELAXATION);
    floret_scene *liar = scene_of_glsl(shell, "params.lie=2.5 trace.detail=0.4");
    assert_false(render(liar, size, LAYER(DEPTH))->settings->shortcuts &
                 FLORET_SHORTCUT_RELAXATION);
    const char *advice = strstr(warnings, "trace.step_scale=");
    assert_non_null(advice);
    double cure = strtod(advice + strlen("trace.step_scale="), NULL);
    assert_true(cure > 0.15 && cure <= 0.5);
    OK(floret_scene_set_numbers(liar, "trace.step_scale", &cure, 1, &err));
    check_depths_agree(honest, truth,
                       render(liar, settings_of("size=200x150 path=single"), LAYER(DEPTH)));
    assert_string_equal(warnings, "");
}

TEST(hybrids_equal_the_built_in_formulas)
{
    static const char *const twins[][2] = {
        {"mandelbox", "{'formula': ['box-fold', 'sphere-fold', 'scale', 'add-point'], "
                      "'params': {'iterations': 15}}"},
        {"mandelbulb", "{'formula': ['bulb-power', 'add-point'], 'params': {'iterations': 10}}"},
        {"menger", "{'formula': ['menger-fold'], "
                   "'params': {'iterations': 5, 'radius': 1, 'cube': true}}"}};
    for (size_t i = 0; i < LENGTH(twins); i++) {
        const floret_scene *builtin = plain_scene(twins[i][0]);
        floret_scene *hybrid = scene_of_hybrid(twins[i][1]);
        static const char *const keys[] = {"camera.eye", "camera.target", "camera.fov"};
        for (size_t k = 0; k < LENGTH(keys); k++)
            OK(floret_scene_set(hybrid, keys[k], key_text(builtin, keys[k]), &err));
        floret_settings settings = settings_of("size=160x120 path=single");
        check_depths_agree(builtin, render(builtin, settings, LAYER(DEPTH)),
                           render(hybrid, settings, LAYER(DEPTH)));
    }
}

static bool is_builtin_scene(const char *name)
{
    for (size_t i = 0; floret_builtin_scene(i); i++)
        if (strcmp(floret_builtin_scene(i), name) == 0) return true;
    return false;
}

/* With one iteration, the estimate is the folded point's length over the magnification. So a step
 * that only mirrors, turns or scales gives the length of the point itself, which is 0.7. */
TEST(every_step_compiles_and_the_mirrors_keep_lengths)
{
    size_t count = 0;
    for (const char *step; (step = floret_builtin_step(count)); count++) {
        char json[200];
        /* The steps that have a scene of their own are whole formulas, which steps.c checks. */
        snprintf(json, sizeof json, "steps/%s", step);
        if (is_builtin_scene(json)) continue;
        snprintf(json, sizeof json, "{'formula': ['%s'], 'params': {'iterations': 1}}", step);
        double estimate = estimate_at(scene_of_hybrid(json), -0.2, 0.3, -0.6);
        bool changes_size = strstr("menger-fold twist bulb-power quaternion-power", step) != NULL;
        CHECK(changes_size ? isfinite(estimate) : fabs(estimate - 0.7) < 1e-5, "%s gives %g", step,
              estimate);
    }
    assert_true(count >= 16);
    /* Every corner of an icosahedron folds onto the same corner, which the second step moves to the
     * origin. */
    const floret_scene *corners =
        scene_of_hybrid("{'formula': ['icosahedral-fold', {'step': 'scale', 'scale': 1, "
                        "'offset': [-0.850651, -0.525731, 0]}], 'params': {'iterations': 1}}");
    CHECK_NEAR(estimate_at(corners, 0, -0.850651, 0.525731) +
                   estimate_at(corners, -0.525731, 0, 0.850651),
               0, 1e-4);
}

/* The first step adds 1 in two of the four iterations, and the second adds 10 in all of them. */
TEST(a_users_step_keeps_to_its_iterations_and_its_values_follow_it)
{
    write_text("shift.glsl",
               "uniform float x = 0.0;\nvoid apply(inout floret_orbit orbit) { orbit.z.x += x; }");
    floret_scene *scene =
        scene_of_hybrid("{'formula': [{'step': 'shift.glsl', 'x': 1, 'from': 1, 'to': 2},"
                        "{'step': 'shift.glsl', 'x': 10}], 'params': {'iterations': 4}}");
    CHECK_NEAR(estimate_at(scene, 0, 0, 0), 42, 1e-4);
    OK(floret_scene_move_step(scene, 0, 1, &err));
    OK(floret_scene_insert_step(scene, 0, "abs-fold", &err));
    assert_true(key_number(scene, "params.step2_x", 0) == 10 &&
                key_number(scene, "params.step3_to", 0) == 2);
    OK(floret_scene_remove_step(scene, 1, &err));
    OK(floret_scene_save(scene, NULL, "own.json", false, &err));
    CHECK_NEAR(estimate_at(plain_scene("own.json"), 0, 0, 0), 2, 1e-4);
    CHECK_REFUSED(floret_scene_move_step(scene, 2, 0, &err), "only 2 steps");
}

#define TRACER "#include \"MathUtils.frag\"\n#include \"..\\Include\\de-raytracer.frag\"\n"

/* Each file is written in a way that Fragmentarium accepts, and gives four at the point 0,3,4, as
 * the unit ball does. Only the last has something that is left out, which is its missing image. */
TEST(each_way_of_writing_a_frag_file_gives_the_same_ball)
{
    write_text(
        "Own-Tracer.frag",
        "#donotrun\n#vertex\nvoid main() { ? }\n#endvertex\nvarying vec3 ray;\nfloat DE(vec3 p);\n"
        "uniform float Unit; slider[0,1,2]\nvoid main() { gl_FragColor = vec4(DE(ray)); }");
    static const char *const files[] = {
        TRACER "uniform float R2; slider[ 0. , +.1e1 , 5 ] Locked;\nfloat DE(vec3 p) { return "
               "length(p) - R2; }",
        "#define providesInit\n" TRACER
        "float r; void init() { r = 1.0; } float DE(vec3 p) { return length(p) - r; }",
        TRACER "float DE(vec3 p) { return length(rotationMatrix3(vec3(1, 0, 0), 90.0) * p - "
               "vec3(0, 4, -3)) + 4.0; }",
        TRACER "uniform vec3 Eye; uniform float time; uniform float unset;\nfloat PI = 1.0, X = "
               "0.0; float round(float x) { return x; }\n"
               "const float half = round(PI); // c:\\\nfloat DE(vec3 p) { return length(p) - half "
               "+ time + unset + X + Eye.x; }\n"
               "#preset Default\nEye = 0,0,-5\n#endpreset",
        TRACER "uniform int N; menu[1,a;b;c]\nuniform bool On; checkbox[false]\n/* uniform float "
               "Gone; slider[0,1,2] */\n"
               "float DE(vec3 p) { return length(p) - (On ? float(N) / 2.0 : 0.0); }\n"
               "#preset zDefault\nN = 0\n#endpreset\n#preset MyDEFAULT\nOn = true NotLocked\nN = "
               "7\nNoSuch = 1\n#endpreset",
        "#include \"own-tracer.frag\"\n#define SIGNATURE float DE(vec3 p, int n)\nSIGNATURE { "
        "return length(p) - Unit; }",
        "#define providesColor\n" TRACER "uniform sampler2D tex; file[it's.jpg]\n"
        "vec3 baseColor(vec3 p, vec3 n) { return texture2D(tex, p.xy).rgb * DE(p); }\nfloat "
        "DE(vec3 p) { return sdSphere(p, 1.0); }"};
    for (size_t i = 0; i < LENGTH(files); i++) {
        const floret_scene *scene = scene_of_file("ball.frag", files[i]);
        CHECK_NEAR(estimate_at(scene, 0, 3, 4), 4, 1e-4);
        assert_int_equal(floret_scene_left_out(scene) != NULL, i + 1 == LENGTH(files));
    }
    write_text("flat.frag", "#include \"2D.frag\"\nvec3 color(vec2 c) { return vec3(c, 0); }");
    CHECK_REFUSED(floret_scene_load("flat.frag", &err), "2D scene");
    write_text("flat.frag", "#define providesInside\n#include \"Brute-Raytracer.frag\"\nbool "
                            "inside(vec3 p) { return true; }");
    CHECK_REFUSED(floret_scene_load("flat.frag", &err), "inside");
}

TEST(a_frag_files_camera_colours_floor_and_keyframes_carry_over)
{
    floret_scene *scene = scene_of_file(
        "look.frag",
        TRACER "#group Ball\n// Its size\nuniform float Size; slider[0,1,2]\n"
               "float DE(vec3 p) { orbitTrap = min(orbitTrap, vec4(1, 0, 0, 0)); return length(p - "
               "vec3(-2, 0, 0)) - Size; }\n"
               "#preset Default\nFOV = 1\nEye = 0,0,-4\nOrbitStrength = 1\nX = 1,0,0,0.3\nSpecular "
               "= 0\nSize1:InQuad:1:1:2:0:100:0.3:1:1.7:1:0\n#endpreset\n"
               "#preset Floor\nEnableFloor = true\nFloorNormal = 0,-2,0\nFloorHeight = "
               "1\nMaxRaySteps = 1\n#endpreset\n"
               "#preset KeyFrame.002\nEye = 0,0,-8\n#endpreset\n#preset KeyFrame.001\nEye = "
               "0,0,-6\n#endpreset");
    const floret_key *size = floret_scene_key(scene, 8);
    assert_string_equal(size->help, "Its size");
    assert_string_equal(size->group, "Ball");
    assert_true(size->slider_max == 2);
    CHECK_NEAR(key_number(scene, "camera.fov", 0), 90, 1e-9);
    /* Looking along z with y up, negative x is to the right. */
    const floret_result *r = render(scene, settings_of("size=20x20"), LAYER(LINEAR) | LAYER(DEPTH));
    const float *light = floats_of(r, FLORET_LAYER_LINEAR) + 3 * (10 * 20 + 15);
    assert_true(light[0] > 0.3);
    assert_true(light[1] < 0.01);
    assert_true(isinf(floats_of(r, FLORET_LAYER_DEPTH)[10 * 20 + 5]));

    OK(floret_scene_apply_preset(scene, "Floor", &err));
    r = render(scene, settings_of("size=20x20 path=single"), LAYER(DEPTH) | LAYER(POSITION));
    assert_true(isinf(floats_of(r, FLORET_LAYER_DEPTH)[9 * 20 + 15])); /* out of steps */
    CHECK_NEAR(floats_of(r, FLORET_LAYER_POSITION)[3 * (19 * 20) + 1], -1, 1e-4);

    OK(floret_scene_set(scene, "time", "2", &err));
    OK(floret_scene_save(scene, NULL, "look.json", false, &err));
    const floret_scene *saved = plain_scene("look.json");
    assert_string_equal(floret_scene_file(saved, 1), "look.frag");
    CHECK_NEAR(key_number(saved, "camera.eye", 2), -8, 1e-9);
    CHECK_NEAR(key_number(saved, "params.Size", 0), 1.25, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_ball_gives_its_distance),
        cmocka_unit_test(variables_without_an_initialiser_start_at_zero),
        cmocka_unit_test(a_negative_base_takes_a_whole_power),
        cmocka_unit_test(the_library_has_the_known_distances),
        cmocka_unit_test(an_object_of_any_size_and_place_is_framed),
        cmocka_unit_test(an_overshoot_is_measured_and_the_scale_that_is_offered_cures_it),
        cmocka_unit_test(hybrids_equal_the_built_in_formulas),
        cmocka_unit_test(every_step_compiles_and_the_mirrors_keep_lengths),
        cmocka_unit_test(a_users_step_keeps_to_its_iterations_and_its_values_follow_it),
        cmocka_unit_test(each_way_of_writing_a_frag_file_gives_the_same_ball),
        cmocka_unit_test(a_frag_files_camera_colours_floor_and_keyframes_carry_over),
    };
    return RUN_GPU_TESTS(tests);
}
