/* The order of a sequence's steps, and its estimates. All the cases share one sequence of small
 * steps, and so one shader: each case unmutes the steps that it needs. */
#include "gpu.h"

#define APPLY "void apply(inout floret_orbit orbit) "

/* The hit threshold, which is the same everywhere. */
static const double threshold = 0.01;

static void write_steps(void)
{
    /* Appends a decimal digit to x, which so records the order of the steps. */
    write_text("digit.glsl", "// @estimate cube\n// @bailout 1e9\nuniform real digit = 0.0;\n" APPLY
                             "{ orbit.z.x = 10.0 * orbit.z.x + digit; }");
    write_text("double.glsl", APPLY "{ floret_magnify(orbit, 2.0); }");
    /* Squares the radius. The unit ball never escapes. */
    write_text("square.glsl",
               "// @estimate logarithmic\n// @bailout 1000\n" APPLY "{ orbit.z *= length(orbit.z);"
               "  orbit.derivative *= 2.0 * floret_radius(); }");
    /* These two leave the point at rest, and count their passes in the derivative. */
    write_text("kleinian.glsl", "// @estimate kleinian\n" APPLY
                                "{ orbit.derivative *= 2.0; floret_state.cylinder_radius = 2.0; }");
    write_text("maskit.glsl", "// @estimate maskit\nuniform vec3 slab = vec3(4, 1.5, 1);\n" APPLY
                              "{ orbit.derivative *= 2.0; floret_state.slab = slab; }");
    /* Keeps no derivative. */
    write_text("triple.glsl", "// @estimate linear numeric\n" APPLY "{ orbit.z *= 3.0; }");
    write_text("wall.glsl", "float de(vec3 p) { return 20.0 - p.x; }");
    write_text("turn.glsl", APPLY "{ orbit.z = 3.0 * orbit.z.yxz; }");
    write_text("add.glsl", APPLY "{ floret_add_point(orbit); }");
}

/* The numbers of those steps in the sequence. The first three are digit.glsl. */
enum { ONE = 1, TWO, THREE, DOUBLE, SQUARE, KLEINIAN, MASKIT, TRIPLE, SPHERE, WALL, TURN, ADD };
#define ON(step) (1U << (step))
#define DIGITS (ON(ONE) | ON(TWO) | ON(THREE))

/* Returns the sequence with only the steps in the mask unmuted. Its eye is at the origin, so that
 * points reach the shader exactly. */
static floret_scene *sequence_of(unsigned steps, const char *keys)
{
    write_steps();
    floret_scene *scene = scene_of_json(
        "'formula': {'sequence': [{'step': 'digit.glsl', 'digit': 1}, "
        "{'step': 'digit.glsl', 'digit': 2}, {'step': 'digit.glsl', 'digit': 3}, 'double.glsl', "
        "'square.glsl', 'kleinian.glsl', 'maskit.glsl', 'triple.glsl', 'sphere', 'wall.glsl', "
        "'turn.glsl', 'add.glsl']}",
        "camera.eye=0,0,0 camera.target=0,1,0 params.max_estimate=1e9");
    for (int step = ONE; step <= ADD; step++)
        set_keys(scene, "params.step%d_muted=%s", step, (steps & ON(step)) ? "false" : "true");
    set_keys(scene, "trace.threshold=%g %s", threshold, keys);
    return scene;
}

TEST(steps_take_their_turns_in_order)
{
    /* The estimate spells out which step ran in each of the seven passes. A float holds seven
     * digits. */
    static const struct {
        const char *keys;
        double digits;
    } cases[] = {
        {"", 1231231},
        {"params.step1_passes=2 params.step2_passes=3 params.step3_muted=true", 1122211},
        {"params.step2_muted=true", 1313131},
        {"params.step1_once=true params.step1_passes=2", 1123232},
        {"params.step2_once=true", 1231313},
        {"params.step1_once=true params.step2_once=true params.step3_once=true", 123},
        {"params.step1_once=true params.step2_muted=true params.step3_muted=true", 1},
        {"params.step1_from=2", 2312312},
        {"params.step2_to=1", 1231313},
        {"params.step3_from=3 params.step3_to=4", 1212312},
        {"params.step1_to=1 params.step2_from=2 params.step2_to=4 params.step3_from=5", 1122233},
        /* A pass for which no step is ready does nothing. */
        {"params.step1_from=3 params.step2_from=3 params.step3_from=3", 1231},
        /* A step with no turn of its own runs in every pass, at its place in the list. */
        {"params.iterations=3 params.step3_passes=0", 132313},
        {"params.iterations=3 params.step1_passes=0", 121312},
        {"params.iterations=3 params.step3_passes=0 params.step3_from=1", 12313},
        {"params.iterations=2 params.step1_passes=0 params.step2_passes=0 params.step3_passes=0",
         123123},
        /* Unlike a muted step, one with no weight uses up its pass. */
        {"params.step2_weight=0", 13131},
        /* The orbit ends once it is beyond the bailout, after a step that tests it. */
        {"params.bailout=100", 123},
        {"params.bailout=100 params.step3_escapes=false", 1231},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        floret_scene *scene = sequence_of(DIGITS, "params.iterations=7");
        set_keys(scene, "%s", cases[i].keys);
        double digits = estimate_at(scene, 0, 0, 0);
        CHECK(digits == cases[i].digits, "\"%s\" gives %.9g, not %.9g", cases[i].keys, digits,
              cases[i].digits);
    }
}

TEST(a_weight_blends_the_direction_and_the_length_apart)
{
    /* The whole step goes from 1,0,0 to 0,3,0. A quarter of the way lies on the diagonal. */
    floret_scene *scene = sequence_of(ON(TURN), "params.iterations=1");
    set_keys(scene, "params.step%d_weight=0.25", TURN);
    CHECK_NEAR(estimate_at(scene, 1, 0, 0), 1.5, 1e-6);
    set_keys(scene, "params.estimate=cube");
    CHECK_NEAR(estimate_at(scene, 1, 0, 0), 1.5 * M_SQRT1_2, 1e-6);
}

/* The estimate is the length of the point after two additions. */
TEST(steps_add_the_point_or_the_julia_constant)
{
    floret_scene *scene = sequence_of(ON(ADD), "params.iterations=2");
    CHECK_NEAR(estimate_at(scene, 0, 3, 4), 15, 1e-5);
    set_keys(scene, "params.c_factor=1,-0.5,1 params.w=3");
    CHECK_NEAR(estimate_at(scene, 0, 3, 4), hypot(12, 9), 1e-5);
    set_keys(scene, "params.julia=true params.julia_c=2,3,-2");
    CHECK_NEAR(estimate_at(scene, 0, 3, 4), hypot(4, 3), 1e-5);
}

TEST(each_kind_of_estimate_has_its_formula)
{
    /* Two passes take 3,4,12 to a radius of 52, with a derivative of 4. */
    floret_scene *scene = sequence_of(ON(DOUBLE), "params.iterations=2");
    CHECK_NEAR(estimate_at(scene, 3, 4, 12), 13, 1e-5);
    set_keys(scene, "params.radius=2");
    CHECK_NEAR(estimate_at(scene, 3, 4, 12), 12.5, 1e-5);
    CHECK_NEAR(estimate_at(scene, 0.1F, 0, 0), 0, 0);
    set_keys(scene, "params.estimate=cube");
    CHECK_NEAR(estimate_at(scene, 3, 4, -12), 12, 1e-5);
    set_keys(scene, "params.estimate=logarithmic");
    CHECK_NEAR(estimate_at(scene, 3, 4, 12), 0.5 * 13 * log(52), 1e-4);
    set_keys(scene, "params.estimate=kleinian");
    CHECK_NEAR(estimate_at(scene, 3, 4, 12), (20 - 1) / 4.0, 1e-5);
    set_keys(scene, "params.max_estimate=2");
    CHECK_NEAR(estimate_at(scene, 3, 4, 12), 2, 0);
}

TEST(a_step_declares_its_estimate_unless_it_is_muted)
{
    /* For a power of the radius, the logarithmic estimate is r ln(r) / 2 after any pass. */
    floret_scene *scene = sequence_of(ON(SQUARE), "");
    CHECK_NEAR(estimate_at(scene, 0, 1.5F, 0), 0.75 * log(1.5), 1e-5);
    CHECK_NEAR(estimate_at(scene, 0, 0.5F, 0), 0, 0);
    /* It outranks a linear one. The radius goes 1.5, 3, 9, and the derivative 1, 2, 12. */
    scene = sequence_of(ON(DOUBLE) | ON(SQUARE), "params.iterations=2");
    CHECK_NEAR(estimate_at(scene, 0, 1.5F, 0), 0.5 * 9 * log(9) / 12, 1e-5);

    /* The cylinder is the further at the first point, and the plane at the second. */
    scene = sequence_of(ON(KLEINIAN), "params.iterations=1");
    CHECK_NEAR(estimate_at(scene, 3, 4, 0), (5 - 2) / 2.0, 1e-5);
    CHECK_NEAR(estimate_at(scene, 3, 4, -12), 5 * 12 / 13.0 / 2, 1e-5);

    /* The slab is 4 high, and heights above 1.5 count as that. */
    scene = sequence_of(ON(MASKIT), "params.iterations=1");
    CHECK_NEAR(estimate_at(scene, 7, 1, 7), 1 / 2.0, 1e-6);
    CHECK_NEAR(estimate_at(scene, 7, 2, 7), 1.5 / 2, 1e-6);
    CHECK_NEAR(estimate_at(scene, 7, 3.5F, 7), 0.5 / 2, 1e-6);
    set_keys(scene, "params.step%d_slab=0,9,5", MASKIT); /* no upper face; a least derivative */
    CHECK_NEAR(estimate_at(scene, 7, 3.5F, 7), 3.5 / 5, 1e-6);
}

TEST(the_orbit_of_a_kleinian_group_ends_when_it_comes_to_rest)
{
    floret_scene *scene = sequence_of(ON(KLEINIAN), "params.iterations=4");
    CHECK_NEAR(estimate_at(scene, 3, 4, 0), 3 / 2.0, 1e-5);
    set_keys(scene, "params.step%d_escapes=false", KLEINIAN);
    CHECK_NEAR(estimate_at(scene, 3, 4, 0), 3 / 16.0, 1e-5);
}

TEST(the_bailout_is_the_largest_that_a_step_declares_or_else_a_hundred)
{
    /* This step keeps no derivative, so the analytic estimate is the radius at the orbit's end. */
    floret_scene *scene = sequence_of(ON(TRIPLE), "params.derivative=analytic");
    CHECK_NEAR(estimate_at(scene, 1, 0, 0), 243, 1e-3);
    /* The square declares 1000, though its turn never comes. */
    set_keys(scene, "params.estimate=linear params.step%d_muted=false params.step%d_from=99",
             SQUARE, SQUARE);
    CHECK_NEAR(estimate_at(scene, 1, 0, 0), 2187, 1e-2);
    set_keys(scene, "params.bailout=10");
    CHECK_NEAR(estimate_at(scene, 1, 0, 0), 27, 1e-4);
}

TEST(a_numeric_derivative_agrees_with_the_analytic_one)
{
    const floret_scene *analytic = sequence_of(ON(DOUBLE) | ON(SQUARE), "");
    const floret_scene *numeric = sequence_of(ON(DOUBLE) | ON(SQUARE), "params.derivative=numeric");
    for (int i = 0; i < 20; i++) {
        float x = (float)random_between(0.3, 2), y = (float)random_between(-2, 2),
              z = (float)random_between(-2, 2);
        double expected = estimate_at(analytic, x, y, z);
        assert_true(expected > 0.01);
        CHECK_NEAR(estimate_at(numeric, x, y, z), expected, 1e-3 * expected);
    }
    /* A step may ask for it. A linear estimate is then halved, for safety. */
    CHECK_NEAR(estimate_at(sequence_of(ON(TRIPLE), ""), 3, 4, 12), 13 / 2.0, 1e-3);
}

TEST(a_whole_formula_draws_its_shape_at_the_orbits_point)
{
    /* Passes 1 and 3 draw unit balls, which the doubling has shrunk to a half and a quarter. */
    floret_scene *scene = sequence_of(ON(DOUBLE) | ON(SPHERE), "params.iterations=4");
    CHECK_NEAR(estimate_at(scene, 0, 3, 4), 4.5, 1e-5);
    set_keys(scene, "params.step%d_from=3 params.step%d_radius=2", SPHERE, SPHERE);
    CHECK_NEAR(estimate_at(scene, 0, 3, 4), 5 - 2 / 8.0, 1e-5);
    /* Two shapes make a union. The wall's formula takes floats. */
    scene = sequence_of(ON(SPHERE) | ON(WALL), "params.iterations=2");
    CHECK_NEAR(estimate_at(scene, 3, 0, 0), 2, 1e-5);
    CHECK_NEAR(estimate_at(scene, 17, 0, 0), 3, 1e-5);
}

TEST(the_choice_of_solid_says_which_points_are_hit)
{
    /* The estimate is the height above the unit ball. Only the first point is within the bailout,
     * and so never escapes. A # marks each point that is hit. */
    static const struct {
        float height, bailout;
    } points[] = {{0.5F, 5}, {0.002F, 1}, {0.007F, 1}, {0.02F, 1}, {0.5F, 1}};
    static const char *const cases[][2] = {{"near", "-##--"},
                                           {"filled", "###--"},
                                           {"trapped", "#----"},
                                           {"shell", "--#--"},
                                           {"cutter", "-###-"}};
    floret_scene *scene = sequence_of(ON(SPHERE), "params.iterations=3");
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char hits[LENGTH(points) + 1] = "";
        for (size_t k = 0; k < LENGTH(points); k++) {
            set_keys(scene, "params.solid=%s params.bailout=%g", cases[i][0], points[k].bailout);
            hits[k] = estimate_at(scene, 0, 1 + points[k].height, 0) < threshold ? '#' : '-';
        }
        CHECK(strcmp(hits, cases[i][1]) == 0, "%s hits %s", cases[i][0], hits);
    }
    /* A cutter is negated when it is subtracted, and then clears 1.5 thresholds around it. */
    CHECK_NEAR(-estimate_at(scene, 0, 1.015F, 0), threshold, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_take_their_turns_in_order),
        cmocka_unit_test(a_weight_blends_the_direction_and_the_length_apart),
        cmocka_unit_test(steps_add_the_point_or_the_julia_constant),
        cmocka_unit_test(each_kind_of_estimate_has_its_formula),
        cmocka_unit_test(a_step_declares_its_estimate_unless_it_is_muted),
        cmocka_unit_test(the_orbit_of_a_kleinian_group_ends_when_it_comes_to_rest),
        cmocka_unit_test(the_bailout_is_the_largest_that_a_step_declares_or_else_a_hundred),
        cmocka_unit_test(a_numeric_derivative_agrees_with_the_analytic_one),
        cmocka_unit_test(a_whole_formula_draws_its_shape_at_the_orbits_point),
        cmocka_unit_test(the_choice_of_solid_says_which_points_are_hit),
    };
    return RUN_GPU_TESTS(tests);
}
