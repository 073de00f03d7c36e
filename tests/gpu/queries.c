/* What an embedder asks of the field: a formula from a string, and points and rays in doubles. */
#include "gpu.h"

TEST(a_string_is_a_formula_however_its_lines_end)
{
    floret_scene *scene = floret_scene_from_glsl(
        "\xef\xbb\xbf// @default camera.fov = 20\r\nuniform float r = 2.0;\r\n"
        "float de(vec3 p) { return length(p) - r; }\r\n",
        "ball", &err);
    OK(scene);
    assert_string_equal(floret_scene_name(scene), "ball");
    CHECK_VALUE(scene, "camera.fov", "20");

    /* It is saved with its text, and opens again. */
    OK(floret_scene_set(scene, "params.r", "3", &err));
    OK(floret_scene_save(scene, NULL, "ball.json", false, &err));
    floret_scene_destroy(&scene);
    floret_sample sample;
    OK(floret_query_points(renderer, plain_scene("ball.json"), NULL, (const double[][3]){{0, 0, 5}},
                           1, &sample, &err));
    CHECK_NEAR(sample.distance, 2, 1e-6);

    CHECK_REFUSED(floret_scene_from_glsl("", NULL, &err), "formula");
    CHECK_REFUSED(floret_scene_from_glsl("\n#include \"ball.json\"", "mine", &err), "mine:2");
}

TEST(points_give_a_spheres_distance_and_gradient)
{
    enum { COUNT = 70000 }; /* more than one batch */
    static double points[COUNT][3];
    static floret_sample samples[COUNT];
    for (size_t i = 0; i < 3 * COUNT; i++)
        points[i / 3][i % 3] = random_between(0.1, i % 2 ? 1 : 50) * (random_below(2) ? 1 : -1);
    const floret_scene *scene = plain_scene("sphere");
    OK(floret_query_points(renderer, scene, NULL, (const double(*)[3])points, COUNT, samples,
                           &err));
    for (size_t i = 0; i < COUNT; i++) {
        double radius = sqrt(dot(points[i], points[i]));
        CHECK_NEAR(samples[i].distance, radius - 1, 1e-6 * radius + 1e-6);
        for (size_t axis = 0; axis < 3; axis++)
            CHECK_NEAR(samples[i].gradient[axis], points[i][axis] / radius, 2e-3);
        assert_int_equal(samples[i].object, 1);
    }
    OK(floret_query_points(renderer, scene, NULL, NULL, 0, NULL, &err));
    points[5][1] = NAN;
    CHECK_REFUSED(
        floret_query_points(renderer, scene, NULL, (const double(*)[3])points, 9, samples, &err),
        "point 5");
}

TEST(points_and_rays_keep_the_digits_of_doubles)
{
    if (!floret_renderer_device(renderer)->has_doubles) skip();
    const floret_scene *scene = plain_scene("sphere");
    floret_query_desc fine = FLORET_QUERY_DESC(.tolerance = 1e-13);
    floret_sample sample;
    OK(floret_query_points(renderer, scene, &fine, (const double[][3]){{0, 1 + 3e-11, 0}}, 1,
                           &sample, &err));
    CHECK_NEAR(sample.distance, 3e-11, 1e-14);
    CHECK_NEAR(sample.gradient[1], 1, 0.01);
    floret_hit hit;
    OK(floret_cast_rays(renderer, scene, &fine, &(floret_ray){{0, 1 + 3e-11, 0}, {0, -7, 0}}, 1,
                        &hit, &err));
    CHECK_NEAR(hit.point[1], 1, 2e-13);
}

/* The four rays hit the ball at 0.6,0,0.8, hit the face of the box, pass between the two, and start
 * inside the box. The third also shows that queries leave out the ground. */
TEST(rays_hit_the_right_object_or_miss)
{
    const floret_scene *scene =
        scene_of_json("'objects': [{'name': 'a', 'formula': 'sphere'}, {'name': 'b', "
                      "'formula': 'box', 'position': [5, 0, 0]}]",
                      "ground.enabled=true");
    const floret_ray rays[] = {{{0.6, 0, 4}, {0, 0, -2}},
                               {{5.5, -9, 0.5}, {0, 1, 0}},
                               {{2.5, 0, 4}, {0, 0, -1}},
                               {{5, 0, 0.5}, {1, 0, 0}}};
    floret_hit hits[LENGTH(rays)];
    floret_query_desc desc = FLORET_QUERY_DESC(.tolerance = 1e-4);
    OK(floret_cast_rays(renderer, scene, &desc, rays, LENGTH(rays), hits, &err));
    CHECK_NEAR(hits[0].distance, 3.2, 3e-4);
    CHECK_NEAR(hits[0].point[2], 0.8, 3e-4);
    CHECK_NEAR(dot(hits[0].normal, (double[]){0.6, 0, 0.8}), 1, 1e-4);
    assert_true(hits[0].object == 1 && !hits[0].out_of_steps);
    CHECK_NEAR(hits[1].distance, 8, 3e-4);
    assert_true(hits[1].object == 2 && hits[1].normal[1] < -0.999);
    assert_true(isinf(hits[2].distance) && hits[2].object == 0);
    assert_true(hits[3].distance == 0 && hits[3].object == 2);

    /* A formula in floats has a normal even at a tolerance that floats cannot hold. */
    OK(floret_cast_rays(renderer, scene_of_glsl("float de(vec3 p) { return length(p) - 1.0; }", ""),
                        &FLORET_QUERY_DESC(.tolerance = 1e-9), rays, 1, hits, &err));
    CHECK_NEAR(dot(hits[0].normal, (double[]){0.6, 0, 0.8}), 1, 0.01);

    desc.max_distance = 5;
    OK(floret_cast_rays(renderer, scene, &desc, rays, 2, hits, &err));
    assert_true(isfinite(hits[0].distance) && isinf(hits[1].distance));
    CHECK_REFUSED(
        floret_cast_rays(renderer, scene, NULL, &(floret_ray){{1, 2, 3}, {0, 0, 0}}, 1, hits, &err),
        "ray 0");
    desc.tolerance = -1;
    CHECK_REFUSED(floret_cast_rays(renderer, scene, &desc, rays, 1, hits, &err), "tolerance");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_string_is_a_formula_however_its_lines_end),
        cmocka_unit_test(points_give_a_spheres_distance_and_gradient),
        cmocka_unit_test(points_and_rays_keep_the_digits_of_doubles),
        cmocka_unit_test(rays_hit_the_right_object_or_miss),
    };
    return RUN_GPU_TESTS(tests);
}
