/* Shortcuts may alter pixels only slightly, and must do less work. */
#include "gpu.h"

static const uint32_t compared = LAYER(PICTURE) | LAYER(DEPTH);

static void check_psnr(const floret_scene *scene, const floret_result *a, const floret_result *b,
                       double min_db)
{
    CHECK(psnr(a, b) >= min_db, "%s with shortcuts %#x: %g dB", floret_scene_name(scene),
          b->settings->shortcuts, psnr(a, b));
}

TEST(each_shortcut_alone_keeps_the_picture)
{
    floret_scene *scene = plain_scene("bench/bulb");
    const floret_result *exact = render(scene, settings_of("size=251x141 path=single"), compared);
    for (const char *const *name = floret_setting_choices("shortcuts"); *name; name++) {
        const floret_result *r =
            render(scene, settings_of("size=251x141 path=single shortcuts=%s", *name), compared);
        check_depths_agree(scene, exact, r);
        check_psnr(scene, exact, r, 33);
    }
}

TEST(auto_without_shortcuts_is_two_pass)
{
    floret_scene *scene = scene_of("bench/box", "samples=2");
    assert_true(same_layer(render(scene, settings_of("size=64x36 shortcuts=none"), LAYER(LINEAR)),
                           render(scene, settings_of("size=64x36 path=two-pass"), LAYER(LINEAR)),
                           FLORET_LAYER_LINEAR));
}

TEST(the_shortcuts_fade_out_as_samples_add_up)
{
    for (size_t v = 0; v < LENGTH(bench_views); v += stride(3)) {
        floret_scene *scene = scene_of(bench_views[v], "samples=64");
        check_psnr(scene, render(scene, settings_of("size=160x90 path=single"), compared),
                   render(scene, settings_of("size=160x90"), compared), 40);
    }
}

/* Returns the mean number of evaluations for a pixel, of every kind. */
static double evaluations(const floret_scene *scene, const char *path)
{
    const floret_result *r = render(scene, settings_of("size=320x180 path=%s", path), LAYER(STEPS));
    return r->cone_evaluations + r->primary_evaluations + r->lighting_evaluations;
}

TEST(auto_needs_under_half_the_evaluations_of_single)
{
    for (size_t v = 0; v < LENGTH(bench_views); v += stride(3)) {
        floret_scene *scene = plain_scene(bench_views[v]);
        double single = evaluations(scene, "single"), two_pass = evaluations(scene, "two-pass");
        CHECK(two_pass < single && evaluations(scene, "auto") < single / 2, "%s", bench_views[v]);
    }
}

TEST(whole_powers_by_squaring_equal_those_by_angles)
{
    static const int powers[] = {2, 3, 5, 8, 11, 33};
    for (size_t i = 0; i < 2 * LENGTH(powers); i++) {
        floret_scene *scene = scene_of(
            "mandelbulb", "params.power=%d params.latitude=%zu params.julia=%d params.iterations=4",
            powers[i / 2], i % 2, i % 3 == 2);
        const floret_result *angles =
            render(scene, settings_of("size=96x96 path=single"), compared);
        const floret_result *squares =
            render(scene, settings_of("size=96x96 path=single shortcuts=integer-powers"), compared);
        check_depths_agree(scene, angles, squares);
        check_psnr(scene, angles, squares, 45);
    }
}

static double covered_pixels(const floret_result *r)
{
    double sum = 0;
    for (size_t i = 0; i < pixel_count(r); i++)
        sum += floats_of(r, FLORET_LAYER_ALPHA)[i];
    return sum;
}

/* A ray that starts on the bounding volume takes other steps, so a few grazing rays may differ. A
 * wrong volume would cut far more away. */
TEST(a_bounding_volume_cuts_nothing_away_whatever_the_parameters)
{
    for (int trial = 0; trial < (is_thorough() ? 8 : 4); trial++) {
        double a = random_between(0, 1), b = random_between(0, 1);
        floret_scene *scenes[] = {
            scene_of("mandelbulb", "params.power=%g params.julia=%d camera.fov=60", 1.6 + 8 * a,
                     b < 0.5),
            scene_of("mandelbox", "params.scale=%g params.fold=%g camera.eye=20,-25,15",
                     (trial % 2 ? 1 : -1) * (1.4 + 2 * a), 0.6 + b),
            scene_of("kifs", "params.scale=%g params.rotation=%g,20,%g", 1.4 + a, 60 * b, 30 * a),
            scene_of("quaternion-julia", "params.c=%g,%g,0.2,0 camera.fov=60", a - 1, b / 2),
            scene_of("sierpinski", "params.scale=%g", 1.6 + a / 2),
            scene_of("primitives", "params.blend=%g", a),
        };
        for (size_t s = 0; s < LENGTH(scenes); s++) {
            const floret_result *open =
                render(scenes[s], settings_of("size=96x96 path=single"), LAYER(ALPHA));
            const floret_result *bounded = render(
                scenes[s], settings_of("size=96x96 path=single shortcuts=bounds"), LAYER(ALPHA));
            double covered = covered_pixels(open), lost = covered - covered_pixels(bounded);
            CHECK(covered > 100 && fabs(lost) <= 12, "%s, trial %d: %g of %g pixels lost",
                  floret_scene_name(scenes[s]), trial, lost, covered);
        }
    }
}

TEST(relaxation_does_not_step_through_a_thin_sheet)
{
    floret_scene *scene =
        scene_of_glsl("float de(vec3 p) { return abs(p.z); }", "camera.eye=0,-0.2,2");
    const floret_result *r =
        render(scene, settings_of("size=65x65 path=single shortcuts=relaxation"), LAYER(STEPS));
    assert_true(r->hit_fraction == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shortcut_alone_keeps_the_picture),
        cmocka_unit_test(auto_without_shortcuts_is_two_pass),
        cmocka_unit_test(the_shortcuts_fade_out_as_samples_add_up),
        cmocka_unit_test(auto_needs_under_half_the_evaluations_of_single),
        cmocka_unit_test(whole_powers_by_squaring_equal_those_by_angles),
        cmocka_unit_test(a_bounding_volume_cuts_nothing_away_whatever_the_parameters),
        cmocka_unit_test(relaxation_does_not_step_through_a_thin_sheet),
    };
    return RUN_GPU_TESTS(tests);
}
