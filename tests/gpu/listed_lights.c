/* A scene's list of lights, its fog and its daylight, against what optics says of them. */
#include "gpu.h"

/* Returns a matt white floor under so many default lights. The camera sees only a small patch about
 * the origin. */
static floret_scene *lit_floor(size_t lights, const char *mode)
{
    floret_scene *scene = scene_of(
        "plane",
        DARKNESS "colour.gradient=white colour.source=trap material.specular=0 "
                 "camera.eye=0,-0.3,0.3 camera.fov=0.1 samples=64 light.bounces=0 light.mode=%s",
        mode);
    for (size_t i = 0; i < lights; i++)
        OK(floret_scene_add_item(scene, FLORET_LIST_LIGHTS, NULL, NULL, &err));
    return scene;
}

static double radiance(const floret_scene *scene)
{
    return mean_green(render_light(scene, "9x9"));
}

/* Returns the irradiance of that floor, which is pi times the radiance of a white Lambertian
 * surface. */
static double irradiance(const floret_scene *scene)
{
    return M_PI * radiance(scene);
}

/* The light is five away at a cosine of 0.8, so a point gives 25 * 0.8 / 5^2, and a sun 25 *
 * 0.8. */
TEST(each_type_of_light_gives_its_irradiance)
{
    for (size_t m = 0; m < LENGTH(light_modes); m++) {
        floret_scene *scene = lit_floor(1, light_modes[m]);
        set_keys(scene, "lights.light1.position=3,0,4 lights.light1.strength=25");
        CHECK_NEAR(irradiance(scene), 0.8, 0.002);
        set_keys(scene, "lights.light1.radius=1");
        CHECK_NEAR(irradiance(scene), 0.8, 0.004);
        set_keys(scene, "lights.light1.type=spot");
        CHECK_NEAR(irradiance(scene), 0.8, 0.004);
        set_keys(scene, "lights.light1.target=3,0,0"); /* 37 degrees off a beam of 22.5 */
        CHECK_NEAR(irradiance(scene), 0, 0);
        set_keys(scene, "lights.light1.type=sun lights.light1.target=0,0,0");
        CHECK_NEAR(irradiance(scene), 20, 0.05);

        /* By Lambert's formula for a parallel rectangle, as four with a corner overhead. */
        set_keys(scene, "lights.light1.type=area lights.light1.position=0,0,1 "
                        "lights.light1.size=2,4 lights.light1.strength=8");
        double expected = 2 * (atan(2 / sqrt(2)) / sqrt(2) + 2 * atan(1 / sqrt(5)) / sqrt(5));
        CHECK_NEAR(irradiance(scene), expected, 0.01);
        set_keys(scene, "lights.light1.target=0,0,2");
        CHECK_NEAR(irradiance(scene), 0, 0);
    }
}

/* The first light is a sun overhead. Each of the others gives its strength times the cosine, over
 * its squared distance. */
TEST(lights_add_linearly_however_many_there_are)
{
    static const size_t counts[] = {2, 9, 200};
    for (size_t trial = 0; trial < LENGTH(light_modes) * LENGTH(counts); trial++) {
        size_t count = counts[trial / LENGTH(light_modes)];
        floret_scene *scene = lit_floor(count, light_modes[trial % LENGTH(light_modes)]);
        set_keys(scene,
                 "lights.light1.type=sun lights.light1.position=0,0,1 lights.light1.strength=2");
        double sum = 2;
        for (size_t i = 2; i <= count; i++) {
            double x = random_between(-2, 2), z = random_between(1, 3),
                   strength = random_between(0, 4);
            set_keys(scene, "lights.light%zu.position=%.17g,0,%.17g lights.light%zu.strength=%.17g",
                     i, x, z, i, strength);
            sum += strength * z / pow(hypot(x, z), 3);
        }
        CHECK_NEAR(irradiance(scene), sum, 0.005 * sum);
    }
}

/* A ball of light has the radiance strength / (pi radius^2), which is four here. */
TEST(a_light_is_seen_and_mirrored_with_its_true_radiance)
{
    for (size_t m = 0; m < LENGTH(light_modes); m++) {
        floret_scene *scene = lit_floor(1, light_modes[m]);
        set_keys(scene, "material.metalness=1 material.roughness=0 lights.light1.position=0,2,2 "
                        "lights.light1.radius=0.5 lights.light1.strength=3.14159265");
        CHECK_NEAR(radiance(scene), 4, 0.02);
        assert_string_equal(warnings, "");
        set_keys(scene, "light.shadows=false");
        CHECK_NEAR(radiance(scene), 4, 0.02);
        set_keys(scene, "camera.target=0,2,2");
        CHECK_NEAR(radiance(scene), 4, 1e-4);
        set_keys(scene, "lights.light1.visible=false");
        CHECK_NEAR(radiance(scene), 0, 0);
    }
}

/* Light i has the radiance i, so the value that the camera sees tells which one it found. */
TEST(the_camera_finds_each_light_of_a_long_list)
{
    enum { COUNT = 40 };
    floret_scene *scene = lit_floor(COUNT, "direct");
    for (int i = 1; i <= COUNT; i++)
        set_keys(scene,
                 "lights.light%d.position=%.17g,%.17g,5 lights.light%d.radius=0.1 "
                 "lights.light%d.strength=%.17g",
                 i, 9 * cos(i), 9 * sin(i), i, i, 0.01 * M_PI * i);
    for (int i = 1; i <= COUNT; i += 3) {
        set_keys(scene, "samples=1 camera.target=%.17g,%.17g,5", 9 * cos(i), 9 * sin(i));
        CHECK_NEAR(radiance(scene), i, 1e-3);
    }
}

/* The light alone gives 16 / 4^2, and the edge of the roof lies straight below its centre. */
TEST(a_ball_of_light_that_is_half_hidden_gives_half)
{
    for (size_t m = 0; m < LENGTH(light_modes); m++) {
        floret_scene *scene = lit_floor(1, light_modes[m]);
        OK(floret_scene_add_item(scene, FLORET_LIST_OBJECTS, "roof", "box", &err));
        set_keys(scene,
                 "objects.roof.params.size=4,4,0.01 objects.roof.position=2,0,2 "
                 "light.occlusion=false light.shadow_softness=0.1 "
                 "lights.light1.position=0,0,4 lights.light1.radius=1 lights.light1.strength=16");
        CHECK_NEAR(irradiance(scene), 0.5, 0.03);
    }
}

/* Returns a scene whose camera looks along y through even fog, five above the floor. */
static floret_scene *foggy_air(size_t lights)
{
    floret_scene *scene = lit_floor(lights, "direct");
    set_keys(scene, "camera.eye=0,0,5 camera.target=0,1,5 fog.amount=0.2");
    return scene;
}

/* Returns what that fog scatters to the camera from a light at (x, y, 5) with the default strength
 * of 10. It is single scattering with the Henyey-Greenstein phase function, by the midpoint rule.
 */
static double scattered_radiance(double x, double y)
{
    double sum = 0, g = 0.45, step = 1e-3;
    for (int i = 0; i < 100000; i++) {
        double t = (i + 0.5) * step, distance = hypot(x, y - t), cosine = (y - t) / distance;
        double phase = (1 - g * g) / (4 * M_PI * pow(1 + g * g - 2 * g * cosine, 1.5));
        sum += 10 / (distance * distance) * phase * 0.2 * exp(-0.2 * t) * step;
    }
    return sum;
}

TEST(fog_scatters_a_lamps_light_as_the_integral_says)
{
    floret_scene *scene = foggy_air(1);
    set_keys(scene, "lights.light1.position=0.5,2,5");
    double expected = scattered_radiance(0.5, 2);
    CHECK_NEAR(radiance(scene), expected, 0.01 * expected);
    set_keys(scene, "lights.light1.position=0.5,2,-1"); /* under the floor */
    CHECK_NEAR(radiance(scene), 0, 0);
}

/* There are more lights than a ray has candidates, and one shadow ray stands for them all. Every
 * other light is bright but under the floor, so the sum is right only if the choice is fair. */
TEST(fog_scatters_the_sum_of_many_lamps_of_which_half_are_hidden)
{
    const size_t count = 40;
    floret_scene *scene = foggy_air(count);
    set_keys(scene, "samples=1024");
    double sum = 0;
    for (size_t i = 1; i <= count; i += 2) {
        double x = random_between(0.5, 3), y = random_between(0, 4);
        set_keys(scene, "lights.light%zu.position=%.17g,%.17g,5", i, x, y);
        set_keys(scene, "lights.light%zu.position=%.17g,%.17g,-1 lights.light%zu.strength=100",
                 i + 1, x, y, i + 1);
        sum += scattered_radiance(x, y);
    }
    CHECK_NEAR(radiance(scene), sum, 0.015 * sum);
}

/* The gas shines as 1 / (1 + r^2)^2, with r in units of the halo's size. A ray straight through its
 * centre gathers the value of the key. */
TEST(a_halo_is_a_shining_gas_that_ends_at_the_surface)
{
    floret_scene *scene = lit_floor(1, "direct");
    set_keys(scene, "camera.eye=0,0,5 camera.target=0,1,5 lights.light1.position=0,10,5 "
                    "lights.light1.halo=3 lights.light1.halo_size=0.5");
    CHECK_NEAR(radiance(scene), 3, 0.01 * 3);

    /* Down past the light, and into a floor that it does not light from below. */
    set_keys(scene, "camera.eye=0,0,1 camera.target=0,0.001,0 lights.light1.position=0.3,0,-0.2");
    double sum = 0, step = 1e-4;
    for (int i = 0; i < 10000; i++) {
        double radius = hypot(0.3, (i + 0.5) * step + 0.2) / 0.5;
        sum += 3 / (M_PI / 2) / pow(1 + radius * radius, 2) * step / 0.5;
    }
    CHECK_NEAR(radiance(scene), sum, 0.02 * sum);
}

TEST(fog_thins_with_height_hides_the_horizon_and_mist_has_its_depth)
{
    floret_scene *scene = scene_of(
        "plane", DARKNESS "colour.source=trap camera.eye=0,0,1 camera.target=0,1,2 camera.fov=0.1 "
                          "fog.colour=#ffffff fog.amount=0.5 fog.height=2 fog.base=1");
    /* The density at the eye is the amount over the target's distance, which is sqrt(2). A ray that
     * climbs at 45 degrees for ever crosses as much fog as fog.height / sin(45) of that density. */
    CHECK_NEAR(radiance(scene), 1 - exp(-0.5 / sqrt(2) * 2 * sqrt(2)), 1e-3);

    set_keys(scene, "camera.target=0,1,1 camera.fov=4 light.sky_strength=1 sky.horizon=#000000");
    const floret_result *r = render_light(scene, "1x32");
    for (size_t i = 0; i < pixel_count(r); i++)
        CHECK_NEAR(green(r, i), 1, 1e-3);

    set_keys(scene, DARKNESS "camera.target=0,0.001,0 fog.amount=0 fog.mist=0.7 fog.mist_size=0.05 "
                             "trace.detail=100 samples=64");
    CHECK_NEAR(radiance(scene), 1 - exp(-0.7), 0.005);
}

TEST(the_daylight_sky_is_blue_at_noon_and_red_round_a_setting_sun)
{
    floret_scene *scene = scene_of(
        "sphere",
        "sky.daylight=true camera.eye=0,5,0 camera.target=0,6,1 light.sun_direction=0,-0.3,1");
    floret_settings settings = settings_of("path=single size=1x1");
    const float *noon = floats_of(render(scene, settings, LAYER(LINEAR)), FLORET_LAYER_LINEAR);
    set_keys(scene, "camera.target=0,6,0.02 light.sun_direction=0.2,1,0.02");
    const float *dusk = floats_of(render(scene, settings, LAYER(LINEAR)), FLORET_LAYER_LINEAR);
    set_keys(scene, "light.sun_direction=0.2,1,-0.5");
    const float *night = floats_of(render(scene, settings, LAYER(LINEAR)), FLORET_LAYER_LINEAR);
    assert_true(noon[2] > noon[1] && noon[1] > noon[0]);
    assert_true(dusk[0] > dusk[1] && dusk[1] > dusk[2]);
    assert_true(night[0] < 1e-3 * dusk[0]);
}

TEST(a_shadow_catchers_alpha_is_the_share_of_the_light_that_is_lost)
{
    floret_scene *scene = scene_of(
        "sphere", WHITE_SKY "ground.enabled=true ground.height=-2 ground.shadow_catcher=true "
                            "film.transparent=true camera.eye=3,0,-1.5 camera.target=0,0,-2 "
                            "camera.fov=0.1 samples=256");
    floret_settings settings = settings_of("path=single size=1x1");
    const floret_result *r = render(scene, settings, LAYER(ALPHA) | LAYER(LINEAR));
    CHECK_NEAR(floats_of(r, FLORET_LAYER_ALPHA)[0], 0.25, 0.02); /* the ball's squared sine */
    CHECK_NEAR(green(r, 0), 0, 0);
    set_keys(scene, "light.sky_strength=0 light.sun_strength=1 light.sun_direction=0,0,1");
    CHECK_NEAR(floats_of(render(scene, settings, LAYER(ALPHA)), FLORET_LAYER_ALPHA)[0], 1, 0);
    set_keys(scene, "camera.target=2,0,-2");
    CHECK_NEAR(floats_of(render(scene, settings, LAYER(ALPHA)), FLORET_LAYER_ALPHA)[0], 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_of_light_gives_its_irradiance),
        cmocka_unit_test(lights_add_linearly_however_many_there_are),
        cmocka_unit_test(a_light_is_seen_and_mirrored_with_its_true_radiance),
        cmocka_unit_test(the_camera_finds_each_light_of_a_long_list),
        cmocka_unit_test(a_ball_of_light_that_is_half_hidden_gives_half),
        cmocka_unit_test(fog_scatters_a_lamps_light_as_the_integral_says),
        cmocka_unit_test(fog_scatters_the_sum_of_many_lamps_of_which_half_are_hidden),
        cmocka_unit_test(a_halo_is_a_shining_gas_that_ends_at_the_surface),
        cmocka_unit_test(fog_thins_with_height_hides_the_horizon_and_mist_has_its_depth),
        cmocka_unit_test(the_daylight_sky_is_blue_at_noon_and_red_round_a_setting_sun),
        cmocka_unit_test(a_shadow_catchers_alpha_is_the_share_of_the_light_that_is_lost),
    };
    return RUN_GPU_TESTS(tests);
}
