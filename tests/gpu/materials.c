/* Glass, translucency, gradients and textures, against what optics says of them. */
#include "gpu.h"

#include <stb_image_write.h>

#define GLASS "colour.gradient=white material.transmission=1 material.roughness=0 "
#define HEAD_ON "camera.eye=5,0,0 camera.projection=orthographic camera.fov=25 trace.detail=20 "

/* Returns a unit ball of glass. With params.depth=0 its estimate is never negative, as with most
 * fractals, and the renderer must still find its far side. */
static floret_scene *glass_ball(const char *keys)
{
    floret_scene *scene = scene_of_glsl(
        "uniform float depth = 1.0;\nfloat de(vec3 p) { return max(length(p) - 1.0, -depth); }\n",
        GLASS HEAD_ON);
    set_keys(scene, "%s", keys);
    return scene;
}

/* Clear glass neither loses nor makes energy, so under an even sky of radiance one it has that
 * radiance too. The last two kinds are checked only in the mean. */
TEST(a_clear_glass_ball_vanishes_in_a_white_furnace)
{
    static const char *const kinds[] = {"params.depth=1", "params.depth=0", "material.ior=2.4",
                                        "material.roughness=0.4"};
    for (size_t m = 0; m < LENGTH(light_modes); m++) {
        for (size_t k = 0; k < LENGTH(kinds); k++) {
            floret_scene *scene = glass_ball(WHITE_SKY "samples=16 light.glass_bounces=64");
            set_keys(scene, "light.mode=%s %s", light_modes[m], kinds[k]);
            const floret_result *r = render_light(scene, "33x33");
            CHECK_NEAR(mean_green(r), 1, 0.005);
            for (size_t i = 0; k < 2 && i < pixel_count(r); i++)
                CHECK_NEAR(green(r, i), 1, 0.01);
        }
    }
}

/* Returns the sky's radiance at an elevation, when its horizon is black and its zenith and ground
 * are white. */
static double sky_at(double radians)
{
    return 1.25 * fabs(sin(radians)) / (fabs(sin(radians)) + 0.25);
}

/* A ray through a ball turns by twice the difference of its angles of incidence and refraction. The
 * share that is mirrored instead is Schlick's approximation, and turns by twice the angle of
 * incidence. */
TEST(a_glass_ball_bends_light_by_snells_law)
{
    floret_scene *scene = glass_ball(WHITE_SKY "sky.horizon=#000000");
    for (int trial = 0; trial < 4; trial++) {
        double ior = trial % 2 ? 1.2 : 1.5, f0 = pow((ior - 1) / (ior + 1), 2);
        set_keys(scene, "material.ior=%g params.depth=%d", ior, trial / 2);
        const floret_result *r = render_light(scene, "1x65");
        for (int row = 10; row < 30; row++) {
            double incidence = asin((32 - row) * 5 * 2 * half_pixel(scene, r));
            double deviation = 2 * (incidence - asin(sin(incidence) / ior));
            double fresnel = f0 + (fmin(25 * f0, 1) - f0) * pow(1 - cos(incidence), 5);
            CHECK_NEAR(green(r, (size_t)row),
                       (1 - fresnel) * sky_at(deviation) + fresnel * sky_at(2 * incidence), 0.004);
        }
    }
}

/* With an index of one, a ray runs straight along a chord of the ball. The absorption's colour is
 * red, so red passes whole. */
TEST(absorption_follows_beers_law)
{
    for (size_t m = 0; m < LENGTH(light_modes); m++) {
        floret_scene *scene = glass_ball(
            WHITE_SKY "material.ior=1 material.absorption=0.3 material.absorption_colour=#ff0000");
        set_keys(scene, "light.mode=%s", light_modes[m]);
        const floret_result *r = render_light(scene, "1x65");
        for (size_t row = 10; row <= 32; row++) {
            double height = (32 - (double)row) * 5 * 2 * half_pixel(scene, r);
            CHECK_NEAR(green(r, row), exp(-0.3 * 2 * sqrt(1 - height * height)), 0.003);
            CHECK_NEAR(floats_of(r, FLORET_LAYER_LINEAR)[3 * row], 1, 1e-4);
        }
    }
}

/* In the sun the chalk would have the radiance one. The glass's shadow takes a quarter of that, and
 * the camera's ray crosses half a unit of absorbing glass. */
TEST(what_lies_in_glass_is_seen_and_lit_through_it)
{
    floret_scene *scene = scene_of_json(
        "'objects': [{'formula': 'sphere', 'material': 'glass'}, {'formula': 'sphere', 'scale': "
        "0.5, "
        "'material': 'chalk'}], 'materials': [{'name': 'chalk', 'specular': 0}, {'name': 'glass', "
        "'transmission': 1, 'ior': 1, 'roughness': 0, 'absorption': 1}]",
        DARKNESS HEAD_ON
        "light.mode=path light.sun_strength=3.14159265 light.sun_colour=#ffffff "
        "light.sun_direction=1,0,0 light.glass_shadow=0.25 samples=64 trace.detail=200");
    const floret_result *r = render_light(scene, "65x65");
    CHECK_NEAR(middle_green(r), 0.75 * exp(-0.5), 0.015);
    assert_true(psnr(render(scene, settings_of("path=single size=33x33"), LAYER(PICTURE)),
                     render(scene, settings_of("path=persistent size=33x33"), LAYER(PICTURE))) >
                50);
}

TEST(a_thin_translucent_sheet_passes_its_share_of_the_light_and_a_thick_one_none)
{
    floret_scene *scene = scene_of(
        "box", DARKNESS HEAD_ON
        "colour.gradient=white material.specular=0 material.translucency=0.4 "
        "params.rounding=0 params.size=0.002,9,9 material.translucency_depth=1 samples=64 "
        "trace.detail=500 "
        "light.sun_strength=3.14159265 light.sun_colour=#ffffff light.sun_direction=-1,0,0");
    CHECK_NEAR(mean_green(render_light(scene, "9x9")), 0.4, 0.01);
    set_keys(scene, "light.sun_direction=1,0,0");
    CHECK_NEAR(mean_green(render_light(scene, "9x9")), 0.6, 0.01);
    set_keys(scene, "params.size=1,9,9 material.translucency_depth=0.01");
    CHECK_NEAR(mean_green(render_light(scene, "9x9")), 1, 0.001);
}

/* A wall that fills the view from -1 to 1 in y and z. Its gradient runs from the bottom up. */
static floret_scene *wall(const char *keys)
{
    floret_scene *scene = scene_of_glsl(
        "float de(vec3 p) { floret_note_orbit(p); return p.x; }\n",
        "camera.eye=1,0,0 camera.projection=orthographic camera.fov=90 trace.detail=100 "
        "colour.source=position colour.axis=0,0,0.5 colour.offset=0.5 colour.gradient=white");
    set_keys(scene, "%s", keys);
    return scene;
}

/* Renders the layers that show a surface before any light falls on it. */
static const floret_result *surfaces(const floret_scene *scene)
{
    return render(scene, settings_of("path=single size=20x20"),
                  LAYER(ALBEDO) | LAYER(EMISSION) | LAYER(MEAN_NORMAL));
}

static double green_at(const floret_result *r, floret_layer layer, size_t column, size_t row)
{
    return floats_of(r, layer)[3 * (20 * row + column) + 1];
}

TEST(stops_lie_at_their_positions_and_emission_follows_the_gradient)
{
    const floret_result *r =
        surfaces(wall("colour.gradient=#000000@0.1,#ffffff@0.3,#ffffff@0.8,#000000@0.8 "
                      "material.emission_change=2 material.change_band=0.4,0.6"));
    for (size_t row = 0; row < 20; row++) {
        double position = 1 - ((double)row + 0.5) / 20;
        double albedo = position > 0.8 ? 0 : fmin(fmax((position - 0.1) / 0.2, 0), 1);
        CHECK_NEAR(green_at(r, FLORET_LAYER_ALBEDO, 0, row), albedo, 1e-4);
        CHECK_NEAR(green_at(r, FLORET_LAYER_EMISSION, 0, row),
                   2 * albedo * fmin(fmax((position - 0.4) / 0.2, 0), 1), 1e-4);
    }
}

TEST(a_trap_gives_the_distance_from_its_shape)
{
    static const char *const shapes[] = {"point", "line", "plane", "cross", "sphere", "cube"};
    /* The pixel lies at 0, 0.35, 0.45, and so at 0.6, 0.3, 0.4 from the centre. */
    const double distances[] = {sqrt(0.61), sqrt(0.45), 0.4, 0.3, 1 - sqrt(0.61), 0.4};
    for (size_t i = 0; i < LENGTH(shapes); i++) {
        floret_scene *scene =
            wall("colour.source=trap colour.offset=0 colour.gradient=#000000,#ffffff "
                 "colour.trap_centre=-0.6,0.05,0.05");
        set_keys(scene, "colour.trap_shape=%s", shapes[i]);
        CHECK_NEAR(green_at(surfaces(scene), FLORET_LAYER_ALBEDO, 13, 5), distances[i], 0.003);
    }
}

/* The sRGB byte 188 is a light of 0.503. The ramp is a height, which climbs 12 / 255 in each of the
 * 20 texels of a unit. */
TEST(a_texture_stands_upright_and_bump_tilts_the_normal_against_its_slope)
{
    uint8_t ramp[20][20], corner[20][20];
    for (int y = 0; y < 20; y++) {
        for (int x = 0; x < 20; x++) {
            ramp[y][x] = (uint8_t)(12 * x);
            corner[y][x] = x < 10 && y < 10 ? 188 : 0; /* half the light, at the top left */
        }
    }
    assert_true(stbi_write_png("ramp.png", 20, 20, 1, ramp, 0));
    assert_true(stbi_write_png("corner.png", 20, 20, 1, corner, 0));
    /* One tile is the view's top right quarter. */
    floret_scene *scene =
        wall("material.texture=corner.png material.bump_texture=ramp.png material.bump=0.5");
    const floret_result *r = surfaces(scene);
    CHECK_NEAR(green_at(r, FLORET_LAYER_ALBEDO, 12, 2), 0.503, 0.002);
    CHECK_NEAR(green_at(r, FLORET_LAYER_ALBEDO, 17, 2) + green_at(r, FLORET_LAYER_ALBEDO, 12, 7), 0,
               0);
    double slope = 0.5 * 12 * 20 / 255;
    CHECK_NEAR(green_at(r, FLORET_LAYER_MEAN_NORMAL, 15, 5), -slope / hypot(1, slope), 0.005);
}

/* A subgroup that is a column of pixels spans several mipmap levels. A driver that took one level
 * for all of its lanes would make the two layouts differ. */
TEST(a_receding_texture_does_not_depend_on_a_pixels_neighbours)
{
    uint8_t noise[64][64];
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i / 64][i % 64] = (uint8_t)random_below(256);
    assert_true(stbi_write_png("noise.png", 64, 64, 1, noise, 0));
    floret_scene *scene =
        scene_of("plane", "material.texture=noise.png camera.eye=0,-3,1 samples=1");
    const floret_result *in_columns =
        render(scene, settings_of("path=single size=8x32 layout=1x32 order=rows"), LAYER(LINEAR));
    const floret_result *in_rows =
        render(scene, settings_of("path=single size=8x32 layout=8x4 order=rows"), LAYER(LINEAR));
    assert_true(same_layer(in_columns, in_rows, FLORET_LAYER_LINEAR));
}

/* The estimate is the image's value, a quarter of the way from a texel of 0.2 to one of 1. The
 * second image is 0.4 everywhere. */
TEST(a_formula_reads_the_image_that_it_names_or_that_the_scene_gives_it)
{
    assert_true(stbi_write_png("two.png", 2, 1, 1, (uint8_t[]){51, 255}, 0));
    assert_true(stbi_write_png("one.png", 1, 1, 1, (uint8_t[]){102}, 0));
    write_text("heights.frag", "uniform sampler2D map; file[two.png]\n"
                               "float DE(vec3 p) { return texture2D(map, vec2(0.375, 0.5)).g; }\n");
    floret_scene *scene = scene_of("heights.frag", "camera.eye=1,1,1");

    CHECK_NEAR(estimate_at_eye(scene), 0.75 * 0.2 + 0.25, 1e-6);
    assert_null(floret_scene_left_out(scene));
    set_keys(scene, "params.map=one.png");
    OK(floret_scene_add_item(scene, FLORET_LIST_OBJECTS, "far", "sphere", &err));
    set_keys(scene, "objects.far.position=50,0,0");
    CHECK_NEAR(estimate_at_eye(scene), 0.4, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clear_glass_ball_vanishes_in_a_white_furnace),
        cmocka_unit_test(a_glass_ball_bends_light_by_snells_law),
        cmocka_unit_test(absorption_follows_beers_law),
        cmocka_unit_test(what_lies_in_glass_is_seen_and_lit_through_it),
        cmocka_unit_test(
            a_thin_translucent_sheet_passes_its_share_of_the_light_and_a_thick_one_none),
        cmocka_unit_test(stops_lie_at_their_positions_and_emission_follows_the_gradient),
        cmocka_unit_test(a_trap_gives_the_distance_from_its_shape),
        cmocka_unit_test(a_texture_stands_upright_and_bump_tilts_the_normal_against_its_slope),
        cmocka_unit_test(a_receding_texture_does_not_depend_on_a_pixels_neighbours),
        cmocka_unit_test(a_formula_reads_the_image_that_it_names_or_that_the_scene_gives_it),
    };
    return RUN_GPU_TESTS(tests);
}
