/* A user's own schedule or marching loop, and the settings that such a user sweeps. */
#include "gpu.h"

static const uint32_t compared = LAYER(PICTURE) | LAYER(DEPTH);

static floret_shader *shader_of(const char *path, const char *source)
{
    write_text(path, source);
    bool is_schedule = strstr(path, ".comp");
    return floret_shader_load(path, is_schedule ? FLORET_SHADER_SCHEDULE : FLORET_SHADER_MARCH,
                              &err);
}

/* A schedule in which each thread takes two pixels. It declares names that the formula, the
 * marching loop and the tracer also have, and they must not clash. */
static const char pairs[] =
    "#version 450\n"
    "#define PER_THREAD 2\n"
    "precision highp float;\n"
    "float min(float a, float b, float c) { return min(a, min(b, c)); }\n"
    "layout(local_size_x = floret_layout.x / PER_THREAD, local_size_y = floret_layout.y) in;\n"
    "struct Place { int de; };\n"
    "const int iterations = PER_THREAD, fl_pi = 0;\n"
    "int de(Place place) { return place.de * iterations + fl_pi; }\n"
    "void main() {\n"
    "    for (int i = 0; i < iterations; i++) {\n"
    "        ivec2 pixel = floret_first_pixel();\n"
    "        pixel += ivec2(de(Place(int(gl_LocalInvocationID.x))) + i, gl_LocalInvocationID.y);\n"
    "        floret_render_pixel(pixel, floret_block_span(pixel));\n"
    "    }\n"
    "}\n";

/* Plain sphere tracing, written with the functions that a user's marching loop may call. */
static const char plain_march[] =
    "const float iterations = 1.0;\n"
    "floret_hit floret_march(floret_ray ray, float start, float end, int max_steps) {\n"
    "    float t = start, outside_t = start, outside_excess = 1.0;\n"
    "    for (int i = 0; i < max_steps; i++) {\n"
    "        float estimate = floret_distance(ray, t), excess = estimate - floret_threshold(ray, "
    "t);\n"
    "        if (!(excess > 0.0)) return floret_hit_between(outside_t, outside_excess, t, "
    "excess);\n"
    "        outside_t = t, outside_excess = excess;\n"
    "        t += estimate * floret_step_scale() * iterations;\n"
    "        if (t > end) return floret_miss();\n"
    "    }\n"
    "    return floret_out_of_steps(t);\n"
    "}\n";

TEST(a_schedule_and_a_march_that_do_what_floret_does_give_its_picture_and_counts)
{
    floret_shader *schedule = shader_of("pairs.comp", pairs),
                  *march = shader_of("plain.glsl", plain_march);
    OK(schedule && march);
    floret_scene *scene = scene_of("menger", "params.iterations=2 samples=2 light.mode=path");
    uint32_t layers = compared | LAYER(STEPS);
    const floret_result *usual = render(scene, settings_of("size=45x29 path=two-pass"), layers);
    floret_settings s = settings_of("size=45x29 layout=16x4");
    s.schedule = schedule;
    s.march = march;
    const floret_result *own = render(scene, s, layers);
    assert_int_equal(own->path, FLORET_PATH_TWO_PASS);
    CHECK(psnr(usual, own) > 50, "%g dB", psnr(usual, own));
    CHECK_NEAR(own->cone_evaluations, usual->cone_evaluations, 1e-3);
    CHECK_NEAR(own->primary_evaluations, usual->primary_evaluations, 1e-2);
    CHECK_NEAR(own->lighting_evaluations, usual->lighting_evaluations, 0.1);
    assert_true(own->mean_samples == 2);
    for (size_t i = 0; i < 3 * pixel_count(own); i += 3)
        CHECK_NEAR(floats_of(own, FLORET_LAYER_STEPS)[i], floats_of(usual, FLORET_LAYER_STEPS)[i],
                   1e-3);

    s.tile = 7;
    s.region = (floret_rect){11, 5, 20, 17};
    check_part_of(own, render(scene, s, layers), FLORET_LAYER_PICTURE);

    s = settings_of("path=persistent");
    s.march = march;
    CHECK_REFUSED(floret_renderer_resolve(renderer, &s, &err), "cannot run on the persistent path");
    s.march = schedule;
    CHECK_REFUSED(floret_renderer_resolve(renderer, &s, &err), "given as the march");
    floret_shader_destroy(&schedule);
    floret_shader_destroy(&march);
}

TEST(pixels_that_a_schedule_leaves_out_are_not_those_of_an_earlier_frame)
{
    floret_shader *lazy = shader_of("lazy.comp", "layout(local_size_x = 1) in; void main() {}");
    /* With film.noise, a later pass develops whatever radiance it finds. */
    floret_scene *scene = scene_of("sphere", "samples=16 film.noise=0.05 film.dither=false");
    floret_settings s = settings_of("size=16x16 path=single");
    render(scene, s, compared);
    s.schedule = lazy;
    const floret_result *untouched = render(scene, s, compared);
    for (size_t i = 0; i < pixel_count(untouched); i++)
        assert_memory_equal(picture_of(untouched) + 4 * i, "\0\0\0", 3);

    render(plain_scene("sphere"), s, compared);
    CHECK_CONTAINS(warnings, "your schedule left 256 pixels black");
    floret_shader_destroy(&lazy);
}

/* Returns whether a schedule or a marching loop with this text loads and renders. The ending of
 * `path` says which it is. */
static bool renders(const char *path, const char *source)
{
    floret_shader *shader = shader_of(path, source);
    if (!shader) return false;
    floret_settings s = settings_of("size=8x8 path=single");
    if (strstr(path, ".comp"))
        s.schedule = shader;
    else
        s.march = shader;
    floret_result *r = floret_render(renderer, plain_scene("sphere"), &s, NULL, &err);
    bool ok = r != NULL;
    floret_result_destroy(&r);
    floret_shader_destroy(&shader);
    return ok;
}

TEST(mistakes_are_refused_with_the_users_own_lines_and_names)
{
    CHECK_REFUSED(renders("a.comp", "int helper() { return 1; }\n\nvoid main() { helper(2); }"),
                  "a.comp:3: error: 'helper'");
    CHECK_REFUSED(renders("a.comp", "layout(CONSTANT_ID = 2000) const int n = 1; void main() {}"),
                  "found \"CONSTANT_ID\"");
    CHECK_REFUSED(renders("a.comp", "void start() {}"), "found no function main");
    CHECK_REFUSED(renders("a.comp", "\nlayout(binding = 9) buffer B { int b; };\nvoid main() {}"),
                  "a.comp:2: found \"buffer\"");
    CHECK_REFUSED(
        renders("a.comp", "layout(local_size_x = 1024, local_size_y = 2) in; void main() {}"),
        "1024x2x1 threads");
    CHECK_REFUSED(
        renders("a.comp",
                "shared vec3 a[100000]; "
                "void main() { floret_render_pixel(ivec2(a[0]), floret_whole_span(ivec2(0))); }"),
        "1600000 bytes of shared memory");
    CHECK_REFUSED(renders("b.glsl", "float march() { return 1.0; }"),
                  "expected \"floret_hit floret_march(");
    CHECK_REFUSED(
        renders("b.glsl", "floret_hit floret_march(floret_ray ray) { return floret_miss(); }"),
        "int max_steps)");
    CHECK_REFUSED(floret_shader_load("missing.comp", FLORET_SHADER_SCHEDULE, &err), "missing.comp");
    CHECK_REFUSED(floret_shader_load("b.glsl", FLORET_SHADER_SCHEDULE, &err),
                  "expected a .comp file");
}

TEST(any_block_agrees_with_single_and_with_itself_in_tiles)
{
    floret_scene *scene = plain_scene("bench/menger");
    const floret_result *single = render(scene, settings_of("size=251x141 path=single"), compared);
    static const char *const cases[] = {"path=lds block=2", "path=auto block=7",
                                        "path=fragment-two-pass block=32"};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const floret_result *r = render(scene, settings_of("size=251x141 %s", cases[i]), compared);
        check_depths_agree(scene, single, r);
        CHECK(psnr(single, r) >= 30, "%s: %g dB", cases[i], psnr(single, r));
        floret_settings part = settings_of("size=251x141 tile=19 region=101,43,50,30 %s", cases[i]);
        check_part_of(r, render(scene, part, compared), FLORET_LAYER_PICTURE);
    }
    CHECK_REFUSED(floret_renderer_resolve(renderer, &FLORET_SETTINGS(.block = 33), &err),
                  "from 2 to 32");
}

TEST(relaxation_lengthens_every_step_by_its_factor)
{
    /* The estimate is always one, so the unbounding spheres overlap even after steps of nearly two,
     * and no step is taken back. */
    floret_scene *scene =
        scene_of_glsl("float de(vec3 p) { return 1.0; }",
                      "camera.eye=0,0,0 camera.target=0,1,0 trace.far=120.5 trace.detail=1000");
    static const double factors[] = {1, 1.25, 1.875};
    for (size_t i = 0; i < LENGTH(factors); i++) {
        floret_settings s = settings_of("size=8x8 path=single relaxation=%g", factors[i]);
        CHECK_NEAR(render(scene, s, LAYER(STEPS))->primary_evaluations, 120 / factors[i] + 1, 1e-9);
    }
}

TEST(the_fragment_paths_equal_their_compute_twins_through_every_attachment)
{
    /* These draw the picture, the radiance of some blocks only, and a pilot picture. */
    static const char *const cases[] = {"samples=3", "samples=40 film.noise=0.05",
                                        "samples=16 film.aa=adaptive film.denoise=filter"};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        floret_scene *scene = scene_of("sphere", "%s", cases[i]);
        const floret_result *compute =
            render(scene, settings_of("size=53x37 path=two-pass"), compared);
        const floret_result *drawn = render(
            scene, settings_of("size=53x37 path=fragment-two-pass tile=24 pitch=7"), compared);
        CHECK(psnr(compute, drawn) > 55, "%s: %g dB", cases[i], psnr(compute, drawn));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_schedule_and_a_march_that_do_what_floret_does_give_its_picture_and_counts),
        cmocka_unit_test(pixels_that_a_schedule_leaves_out_are_not_those_of_an_earlier_frame),
        cmocka_unit_test(mistakes_are_refused_with_the_users_own_lines_and_names),
        cmocka_unit_test(any_block_agrees_with_single_and_with_itself_in_tiles),
        cmocka_unit_test(relaxation_lengthens_every_step_by_its_factor),
        cmocka_unit_test(the_fragment_paths_equal_their_compute_twins_through_every_attachment),
    };
    return RUN_GPU_TESTS(tests);
}
