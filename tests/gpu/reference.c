/* Depths, normals, light and step counts, against answers that are known from mathematics. */
#include "gpu.h"

static const char *const paths[] = {"single", "lds", "two-pass", "fragment", "fragment-two-pass",
                                    "auto"};
/* Some tests try only the path with no shortcuts and the one with all of them. */
static const char *const extremes[] = {"single", "auto"};

/* Returns the distance at which a ray enters a ball about the origin, or infinity. */
static double enter_ball(const double eye[3], const double direction[3], double radius)
{
    double middle = -dot(eye, direction),
           squared = radius * radius - dot(eye, eye) + middle * middle;
    return squared < 0 ? INFINITY : middle - sqrt(squared);
}

/* Checks that each ray stops between the unit ball and the ball that is `slack` hit thresholds
 * larger, and that its position and normal belong to that point. */
static void check_unit_ball(const floret_scene *scene, const floret_result *r, double slack)
{
    size_t hits = 0;
    for (size_t i = 0; i < pixel_count(r); i++) {
        double eye[3], direction[3], depth = floats_of(r, FLORET_LAYER_DEPTH)[i];
        pixel_ray(scene, r, i, eye, direction);
        double threshold = half_pixel(scene, r) * sqrt(dot(eye, eye));
        assert_true(depth <= enter_ball(eye, direction, 1) + 1e-4);
        assert_true(depth >= enter_ball(eye, direction, 1 + slack * threshold));
        assert_true(floats_of(r, FLORET_LAYER_ALPHA)[i] == (isinf(depth) ? 0.0F : 1.0F));
        for (size_t axis = 0; axis < 3 && !isinf(depth); axis++) {
            double point = eye[axis] + depth * direction[axis];
            CHECK_NEAR(floats_of(r, FLORET_LAYER_POSITION)[3 * i + axis], point, 1e-5);
            CHECK_NEAR(floats_of(r, FLORET_LAYER_NORMAL)[3 * i + axis], point,
                       (1 + slack) * threshold);
        }
        hits += !isinf(depth);
    }
    assert_true(hits > pixel_count(r) / 10);
}

static const uint32_t geometry = LAYER(DEPTH) | LAYER(NORMAL) | LAYER(POSITION) | LAYER(ALPHA);

TEST(the_sphere_has_its_depth_and_normals_on_every_path)
{
    floret_scene *scene = scene_of("sphere", "camera.target=0.3,0.1,-0.2");
    for (size_t i = 0; i < LENGTH(paths); i++)
        check_unit_ball(scene,
                        render(scene, settings_of("size=131x97 path=%s", paths[i]), geometry), 1);
}

TEST(the_quaternion_julia_set_of_zero_is_the_unit_ball_even_from_afar)
{
    floret_scene *scene =
        scene_of("quaternion-julia", "params.c=0,0,0,0 camera.eye=9,0,3 camera.fov=16");
    /* Its estimate is half the distance. */
    check_unit_ball(scene, render(scene, settings_of("size=96x96 path=single"), geometry), 2);
}

TEST(a_matt_sphere_follows_lamberts_law)
{
    floret_scene *scene = scene_of(
        "sphere",
        "colour.gradient=white material.specular=0 light.sky_strength=0 light.shadows=false "
        "light.sun_colour=#ffffff light.sun_strength=2 light.sun_direction=0.6,0,0.8 "
        "light.occlusion=false film.tone_map=none film.dither=false");
    const floret_result *r =
        render(scene, settings_of("size=64x64"), LAYER(LINEAR) | LAYER(NORMAL) | LAYER(PICTURE));
    const uint8_t *picture = picture_of(r);
    size_t lit = 0;
    for (size_t i = 0; i < pixel_count(r); i++) {
        const float *normal = floats_of(r, FLORET_LAYER_NORMAL) + 3 * i;
        double light = 2 / M_PI * fmax(0, 0.6 * normal[0] + 0.8 * normal[2]);
        CHECK_NEAR(green(r, i), light, 1e-5);
        CHECK_NEAR(picture[4 * i], 255 * encode_srgb(light), 0.51);
        lit += light > 0;
    }
    assert_true(lit > pixel_count(r) / 10);
}

/* The sun is overhead and the ball's radius is 0.5. The floor is checked well inside and well
 * outside the soft edge of the shadow. */
TEST(a_ball_shades_the_floor_beneath_it)
{
    floret_scene *scene = scene_of_glsl(
        "float de(vec3 p) { return min(p.z, length(p - vec3(0, 0, 2)) - 0.5); }",
        "camera.eye=0,-3,1 light.sun_direction=0,0,1 light.sky_strength=0 light.occlusion=false");
    for (size_t p = 0; p < LENGTH(extremes); p++) {
        const floret_result *r = render(scene, settings_of("size=320x240 path=%s", extremes[p]),
                                        LAYER(LINEAR) | LAYER(POSITION) | LAYER(DEPTH));
        size_t shaded = 0;
        for (size_t i = 0; i < pixel_count(r); i++) {
            const float *point = floats_of(r, FLORET_LAYER_POSITION) + 3 * i;
            float light = floats_of(r, FLORET_LAYER_LINEAR)[3 * i],
                  off_axis = hypotf(point[0], point[1]);
            if (floats_of(r, FLORET_LAYER_DEPTH)[i] > 5 || point[2] > 0.1) continue;
            if (off_axis < 0.3) assert_true(light == 0);
            if (off_axis > 0.8) assert_true(light > 0.5);
            shaded += off_axis < 0.3;
        }
        assert_true(shaded > 100);
    }
}

/* Returns how far the surface reaches from the origin towards an eye that is `distance` away. */
static double extent(const char *formula, const char *keys, const char *eye, double distance,
                     const char *path)
{
    floret_scene *scene = scene_of(formula,
                                   "%s camera.eye=%s camera.target=0,0,0 camera.up=1,1,1 "
                                   "camera.fov=0.002 trace.max_steps=1000",
                                   keys, eye);
    const floret_result *r = render(scene, settings_of("size=1x1 path=%s", path), LAYER(DEPTH));
    return distance - floats_of(r, FLORET_LAYER_DEPTH)[0];
}

/* The cube's half width is 2 (s + 1) / (s - 1) for a scale s above one, and 2 for a scale below
 * minus one. */
TEST(the_mandelbox_reaches_its_bounding_cube_and_no_further)
{
    static const struct {
        const char *keys;
        double half_width;
    } cases[] = {{"params.scale=2", 6},
                 {"params.scale=3", 4},
                 {"params.scale=-1.5", 2},
                 {"params.scale=-2", 2}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        double half_width = cases[i].half_width;
        for (size_t p = 0; p < LENGTH(extremes); p++)
            CHECK_NEAR(extent("mandelbox", cases[i].keys, "12,0,0", 12, extremes[p]), half_width,
                       0.005);
        floret_scene *scene = scene_of(
            "mandelbox",
            "%s params.iterations=20 camera.target=0,0,0 camera.eye=%g,%g,%g trace.detail=8",
            cases[i].keys, 2 * half_width, -2.5 * half_width, 1.5 * half_width);
        const floret_result *r =
            render(scene, settings_of("size=96x96 path=single"), LAYER(POSITION));
        double furthest = 0;
        for (size_t k = 0; k < 3 * pixel_count(r); k++)
            furthest = fmax(furthest, fabsf(floats_of(r, FLORET_LAYER_POSITION)[k]));
        CHECK_NEAR(furthest, half_width, 0.02 * half_width);
    }
}

/* On its axis the bulb is the real iteration x^8 + c, which stays bounded for c from -2^(1/7) to 7
 * / 8^(8/7). The axis is z for polar angles, and x for latitudes. */
TEST(the_bulb_has_its_extent_along_the_axis_in_both_conventions)
{
    double outer = pow(2, 1.0 / 7), inner = 7 / pow(8, 8.0 / 7);
    for (size_t p = 0; p < LENGTH(extremes); p++) {
        CHECK_NEAR(extent("mandelbulb", "params.iterations=40", "0,0,-9", 9, extremes[p]), outer,
                   0.002);
        CHECK_NEAR(extent("mandelbulb", "params.iterations=40 params.latitude=true", "-3,0,0", 3,
                          extremes[p]),
                   outer, 0.002);
        /* This end is a cusp, so the ray stops between its walls before it gets to the bottom. */
        double top = extent("mandelbulb", "params.iterations=40", "0,0,3", 3, extremes[p]);
        assert_true(top > inner - 0.002 && top < inner + 0.03);
    }
    floret_scene *scene = scene_of("mandelbulb", "trace.detail=8");
    const floret_result *r =
        render(scene, settings_of("size=128x128 path=single"), LAYER(POSITION));
    size_t hits = 0;
    for (size_t i = 0; i < pixel_count(r); i++) {
        const float *point = floats_of(r, FLORET_LAYER_POSITION) + 3 * i;
        double radius = hypotf(hypotf(point[0], point[1]), point[2]);
        if (radius == 0) continue; /* a miss */
        assert_true(radius > inner && radius < outer + 0.005);
        hits++;
    }
    assert_true(hits > pixel_count(r) / 10);
}

/* A square is in Sierpinski's carpet unless its two coordinates have a 1 at the same place in base
 * three. */
static bool in_carpet(size_t x, size_t y)
{
    for (; x || y; x /= 3, y /= 3)
        if (x % 3 == 1 && y % 3 == 1) return false;
    return true;
}

/* From so far away the rays are almost parallel, and each pixel is one of the 81 by 81 smallest
 * squares. */
TEST(the_sponge_seen_along_an_axis_is_the_carpet_on_every_path)
{
    enum { SIDE = 81 };
    const double distance = 500;
    floret_scene *scene = scene_of(
        "menger",
        "params.iterations=4 camera.eye=0,%g,0 camera.target=0,0,0 camera.fov=%.12g trace.detail=4",
        -distance - 1, atan(1 / distance) * 360 / M_PI);
    for (size_t p = 0; p < LENGTH(paths); p++) {
        const floret_result *r =
            render(scene, settings_of("size=81x81 path=%s", paths[p]), LAYER(DEPTH));
        for (size_t i = 0; i < pixel_count(r); i++) {
            float depth = floats_of(r, FLORET_LAYER_DEPTH)[i];
            CHECK(in_carpet(i % SIDE, i / SIDE) ? fabs(depth - distance) < 0.01 : isinf(depth),
                  "%s: pixel %zu,%zu has depth %g", paths[p], i % SIDE, i / SIDE, depth);
        }
    }
}

TEST(steps_towards_a_plane_shrink_geometrically)
{
    floret_scene *scene =
        scene_of_glsl("float de(vec3 p) { return p.z; }", "camera.eye=0,-1.5,1 camera.fov=40");
    const floret_result *r = render(scene, settings_of("size=64x64 path=single"), LAYER(STEPS));
    size_t exact = 0;
    for (size_t i = 0; i < pixel_count(r); i++) {
        double eye[3], direction[3];
        pixel_ray(scene, r, i, eye, direction);
        /* After k steps the height is (1 - cos a)^k. One more evaluation finds the hit. */
        double cosine = -direction[2], k = 0;
        while (pow(1 - cosine, k) > half_pixel(scene, r) * (1 - pow(1 - cosine, k)) / cosine)
            k++;
        CHECK_NEAR(floats_of(r, FLORET_LAYER_STEPS)[3 * i + 1], k + 1, 1);
        exact += floats_of(r, FLORET_LAYER_STEPS)[3 * i + 1] == k + 1;
    }
    assert_true(exact >= pixel_count(r) - 4); /* a tie may round either way */
}

/* From three units away the unit ball has a half angle of asin(1 / 3), and its image is a disc. */
TEST(many_samples_give_the_area_that_a_sphere_covers)
{
    floret_scene *scene = scene_of("sphere", "camera.eye=3,0,0 samples=128 trace.detail=200");
    const floret_result *r = render(scene, settings_of("size=24x24"), LAYER(ALPHA));
    double area = 0, radius = tan(asin(1.0 / 3)) / (2 * half_pixel(scene, r));
    for (size_t i = 0; i < pixel_count(r); i++)
        area += floats_of(r, FLORET_LAYER_ALPHA)[i];
    CHECK_NEAR(area, M_PI * radius * radius, 0.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sphere_has_its_depth_and_normals_on_every_path),
        cmocka_unit_test(the_quaternion_julia_set_of_zero_is_the_unit_ball_even_from_afar),
        cmocka_unit_test(a_matt_sphere_follows_lamberts_law),
        cmocka_unit_test(a_ball_shades_the_floor_beneath_it),
        cmocka_unit_test(the_mandelbox_reaches_its_bounding_cube_and_no_further),
        cmocka_unit_test(the_bulb_has_its_extent_along_the_axis_in_both_conventions),
        cmocka_unit_test(the_sponge_seen_along_an_axis_is_the_carpet_on_every_path),
        cmocka_unit_test(steps_towards_a_plane_shrink_geometrically),
        cmocka_unit_test(many_samples_give_the_area_that_a_sphere_covers),
    };
    return RUN_GPU_TESTS(tests);
}
