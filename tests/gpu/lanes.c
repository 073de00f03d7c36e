/* Lane use and branch coherence over the whole frame, against answers that are known. */
#include "gpu.h"

static floret_work work_named(const floret_result *r, const char *name)
{
    const floret_work *work;
    for (size_t i = 0; (work = floret_result_work(r, i)); i++)
        if (strcmp(work->name, name) == 0) return *work;
    stop_test(__FILE__, __LINE__, "no work is called %s", name);
}

static const floret_result *count_branches(const floret_scene *scene, floret_settings settings)
{
    return render_job(scene, settings, &FLORET_JOB(.count_branches = true));
}

/* Returns settings for an image that is one subgroup in a row. In EMPTY_VIEW, half of its lanes
 * have p.x < 0, except at the eye. */
static floret_settings one_subgroup(void)
{
    return settings_of("size=%ux1 path=single layout=%ux1", lanes(), lanes());
}

TEST(an_if_is_coherent_where_all_lanes_agree)
{
    floret_scene *scene = scene_of_glsl(
        "uniform float split = 0.0; uniform int n = 3;\n"
        "float de(vec3 p) {\n"
        "    float d = 1.0;\n"
        "    if (p.x < split) d = max(d, p.z * 1e-9);\n"
        "    if (n > 0)\n"
        "        for (int i = 0; i < n + int(p.x < split); i++) d = max(d, p.z * 1e-9);\n"
        "    return d; }",
        EMPTY_VIEW);
    const floret_result *r = count_branches(scene, one_subgroup());
    /* At the first of the 100 steps all lanes are at the eye. The second `if` is uniform. */
    CHECK_NEAR(r->branch_coherence, (1 + 100) / 200.0, 1e-12);
    assert_true(r->lane_use_all == 1);
    /* The loop runs three times at each step, and at 99 steps once more for half the lanes. The
     * branches come in order of the lanes that they lose. */
    const struct {
        uint32_t line;
        double executions, coherence, lost_lanes;
    } expected[] = {{4, 100, 0.01, 99 * 0.5}, {6, 399, 300.0 / 399, 99 * 0.5}, {5, 100, 1, 0}};
    for (size_t i = 0; i < LENGTH(expected); i++) {
        const floret_branch *branch = floret_result_branch(r, i);
        assert_int_equal(branch->line, expected[i].line);
        assert_int_equal(branch->is_loop, branch->line == 6);
        CHECK_NEAR(branch->executions * lanes(), expected[i].executions, 1e-9);
        CHECK_NEAR(branch->coherence, expected[i].coherence, 1e-12);
        CHECK_NEAR(branch->lost_lanes, expected[i].lost_lanes, 1e-9);
    }
    assert_string_equal(floret_result_branch(r, 0)->text,
                        "if (p.x < split) d = max(d, p.z * 1e-9);");
    assert_null(floret_result_branch(r, LENGTH(expected)));
    CHECK_NEAR(r->loop_lane_use, (300 + 99 * 0.5) / 399, 1e-12);

    OK(floret_scene_set(scene, "params.split", "1e6", &err));
    r = count_branches(scene, one_subgroup());
    assert_true(r->branch_coherence == 1 && r->loop_lane_use == 1);
    assert_true(floret_result_branch(r, 0)->lost_lanes == 0);
}

/* A quarter of the lanes have a pixel, so each pixel's 100 steps come with 300 idle ones. */
TEST(lanes_that_a_subgroup_never_filled_are_idle)
{
    floret_scene *scene = scene_of_glsl("float de(vec3 p) { return 1.0; }", EMPTY_VIEW);
    /* A workgroup that is too small, one that is too narrow for lavapipe's rows, and an image that
     * is too small. */
    const floret_settings quarters[] = {
        settings_of("size=%ux3 path=single layout=%ux1", lanes(), lanes() / 4),
        settings_of("size=%ux1 path=single layout=%ux16", lanes() / 4, lanes() / 4),
        settings_of("size=%ux1 path=single layout=%ux1", lanes() / 4, lanes())};
    for (size_t i = 0; i < LENGTH(quarters); i++) {
        const floret_result *r = render(scene, quarters[i], LAYER(WASTE));
        assert_true(r->lane_use == 0.25 && r->lane_use_all == 0.25);
        assert_true(r->branch_coherence == 1); /* there is no `if` */
        for (size_t pixel = 0; pixel < pixel_count(r); pixel++)
            assert_true(floats_of(r, FLORET_LAYER_WASTE)[pixel] == 300);
    }
}

TEST(cones_and_their_barrier_count_as_lane_steps)
{
    /* A workgroup has one block. Its cone has a subgroup to itself, for which all the pixels wait.
     */
    uint32_t side = 8, pixels = side * side;
    floret_scene *scene = scene_of("sphere", "camera.fov=5 light.shadows=false");
    const floret_result *r =
        render(scene, settings_of("size=32x32 path=lds layout=8x8 block=%u", side), LAYER(STEPS));
    floret_work cones = work_named(r, "cones"), barrier = work_named(r, "barrier");
    assert_true(cones.evaluations > 0 && barrier.evaluations == 0);
    CHECK_NEAR(cones.lane_steps, cones.evaluations * lanes(), 1e-9);
    CHECK_NEAR(barrier.lane_steps, cones.evaluations * pixels, 1e-9);
    CHECK_NEAR(barrier.lane_steps, r->barrier_wait, 1e-9);
    /* The sphere fills the view, so every pixel has a normal, which takes four evaluations, and
     * ambient occlusion, which takes five. */
    assert_true(work_named(r, "normals").evaluations == 4 &&
                work_named(r, "normals").lane_steps == 4);
    assert_true(work_named(r, "occlusion").evaluations == 5 &&
                work_named(r, "shadows").evaluations == 0);

    r = render(scene, settings_of("size=64x64 path=two-pass block=%u", side), LAYER(STEPS));
    assert_true(work_named(r, "barrier").lane_steps == 0);
    assert_true(work_named(r, "cones").lane_steps < 2 * work_named(r, "cones").evaluations);
}

/* Returns the mean over the pixels of the sum of a layer's channels. */
static double mean_of(const floret_result *r, floret_layer layer)
{
    double sum = 0;
    for (size_t i = 0; i < pixel_count(r) * floret_layer_describe(layer)->channels; i++)
        sum += floats_of(r, layer)[i];
    return sum / (double)pixel_count(r);
}

/* The totals for each kind of work are summed by atomics, and the layers are stored for each pixel,
 * so each is a check on the other. */
TEST(the_kinds_of_work_add_up_to_the_steps_and_waste_layers)
{
    static const char *const cases[][2] = {
        {"path=single", "light.mode=path glow.strength=0.4"},
        {"path=persistent", "light.mode=path glow.strength=0.4"},
        {"path=fragment-two-pass shortcuts=all", "material.metalness=1"}};
    floret_work shadows[LENGTH(cases)], bounces[LENGTH(cases)];
    for (size_t i = 0; i < LENGTH(cases); i++) {
        floret_scene *scene = scene_of("menger", "params.iterations=2 %s", cases[i][1]);
        const floret_result *r =
            render(scene, settings_of("size=45x29 %s", cases[i][0]), LAYER(STEPS) | LAYER(WASTE));
        floret_work all = {0};
        const floret_work *work;
        for (size_t kind = 0; (work = floret_result_work(r, kind)); kind++) {
            assert_true(work->evaluations <= work->lane_steps);
            assert_true(work->loop_passes <= work->loop_lane_steps);
            CHECK_NEAR(work->loop_passes, 2 * work->evaluations, 1e-9);
            all.evaluations += work->evaluations;
            all.lane_steps += work->lane_steps;
        }
        CHECK_NEAR(all.evaluations, mean_of(r, FLORET_LAYER_STEPS), 1e-3);
        CHECK_NEAR(r->lane_use_all, all.evaluations / all.lane_steps, 1e-12);
        floret_work cones = work_named(r, "cones");
        double idle = all.lane_steps - all.evaluations - work_named(r, "barrier").lane_steps -
                      (cones.lane_steps - cones.evaluations);
        /* The last case is left out of these two checks. The idle lanes of its shared shadows
         * belong to no pixel, and their subgroups hold blocks beyond the image, which are not
         * counted. */
        if (i < 2) {
            CHECK_NEAR(mean_of(r, FLORET_LAYER_WASTE), idle, 0.01);
            CHECK_NEAR(remainder(all.lane_steps * (double)pixel_count(r), lanes()), 0, 1e-6);
        }
        assert_int_equal(work_named(r, "glow").evaluations > 0, i < 2);
        shadows[i] = work_named(r, "shadows");
        bounces[i] = work_named(r, "bounces");
        assert_true(shadows[i].evaluations > 0 && bounces[i].evaluations > 0);
    }
    /* Both paths trace the same rays, though one mixes their kinds in a subgroup. */
    CHECK_NEAR(shadows[1].evaluations / shadows[0].evaluations, 1, 0.03);
    CHECK_NEAR(bounces[1].evaluations / bounces[0].evaluations, 1, 0.03);
}

/* With several samples, the default anti-aliasing ignores the layout. The benchmark compares this
 * hash so as not to rank a pipeline against itself. */
TEST(renders_that_run_the_same_pipelines_have_one_work_hash)
{
    floret_scene *scene = scene_of("sphere", "samples=4");
    uint64_t square = render(scene, settings_of("size=16x16 layout=8x8"), 0)->work_hash;
    assert_true(square == render(scene, settings_of("size=16x16 layout=2x64"), 0)->work_hash);
    assert_true(square != render(scene, settings_of("size=16x16 pitch=17"), 0)->work_hash);
    OK(floret_scene_set(scene, "params.radius", "0.9", &err));
    assert_true(square != render(scene, settings_of("size=16x16 layout=8x8"), 0)->work_hash);
}

TEST(a_ceiling_can_be_measured_again_after_other_renders)
{
    floret_scene *scene = scene_of_glsl("float de(real3 p) { return float(p.x - 1.0); }",
                                        "camera.eye=1.000000001,0,0 camera.target=1,0,0");
    floret_settings s = settings_of("size=16x16 precision=double");
    const floret_result *r = render_job(scene, s, &FLORET_JOB(.ceiling = true));
    double again = 0;
    const floret_result *other = render(plain_scene("sphere"), s, LAYER(STEPS));
    OK(floret_measure_ceiling(renderer, scene, r, &again, &err));
    assert_true(r->ceiling > 0 && again > 0);
    CHECK_REFUSED(floret_measure_ceiling(renderer, scene, other, &again, &err), "has no ceiling");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_if_is_coherent_where_all_lanes_agree),
        cmocka_unit_test(lanes_that_a_subgroup_never_filled_are_idle),
        cmocka_unit_test(cones_and_their_barrier_count_as_lane_steps),
        cmocka_unit_test(the_kinds_of_work_add_up_to_the_steps_and_waste_layers),
        cmocka_unit_test(renders_that_run_the_same_pipelines_have_one_work_hash),
        cmocka_unit_test(a_ceiling_can_be_measured_again_after_other_renders),
    };
    return RUN_GPU_TESTS(tests);
}
