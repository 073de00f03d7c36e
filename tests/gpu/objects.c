/* Objects, against the geometry of spheres and boxes, and against formulas on their own. */
#include "gpu.h"

enum { SOLIDS = 4, UNION = 0, SUBTRACT, INTERSECT };

/* The unit ball or the cube from -1 to 1, with an object's placement. */
typedef struct solid {
    bool is_box;
    double position[3], degrees[3], scale;
    int combine;
} solid;

/* Undoes the turns about x, y and z, last first. */
static void turn_back(const solid *s, double v[3])
{
    for (int axis = 2; axis >= 0; axis--) {
        double angle = -s->degrees[axis] * M_PI / 180, a = v[(axis + 1) % 3], b = v[(axis + 2) % 3];
        v[(axis + 1) % 3] = a * cos(angle) - b * sin(angle);
        v[(axis + 2) % 3] = a * sin(angle) + b * cos(angle);
    }
}

/* Stores the distances at which a ray enters and leaves the solid. For a miss, the first is the
 * larger. */
static void cross_solid(const solid *s, const double eye[3], const double direction[3],
                        double span[2])
{
    double from[3], along[3];
    for (int i = 0; i < 3; i++) {
        from[i] = (eye[i] - s->position[i]) / s->scale;
        along[i] = direction[i] / s->scale;
    }
    turn_back(s, from);
    turn_back(s, along);
    double middle = -dot(from, along) / dot(along, along);
    double half_squared = middle * middle - (dot(from, from) - 1) / dot(along, along);
    double half = s->is_box ? INFINITY : half_squared > 0 ? sqrt(half_squared) : -1;
    span[0] = middle - half;
    span[1] = middle + half;
    for (int i = 0; s->is_box && i < 3; i++) {
        span[0] = fmax(span[0], (-copysign(1, along[i]) - from[i]) / along[i]);
        span[1] = fmin(span[1], (copysign(1, along[i]) - from[i]) / along[i]);
    }
}

/* Returns the depth of the combined solid, or infinity. That is the nearest crossing of any one
 * solid beyond which the ray is inside the combination. */
static double true_depth(const solid *solids, const double eye[3], const double direction[3])
{
    double spans[SOLIDS][2], depth = INFINITY;
    for (int i = 0; i < SOLIDS; i++)
        cross_solid(&solids[i], eye, direction, spans[i]);
    for (int k = 0; k < 2 * SOLIDS; k++) {
        double t = spans[k / 2][k % 2] + 1e-9;
        bool is_inside = false;
        for (int i = 0; i < SOLIDS; i++) {
            bool is_in_this = spans[i][0] < t && t < spans[i][1];
            if (solids[i].combine == UNION)
                is_inside |= is_in_this;
            else
                is_inside &= is_in_this == (solids[i].combine == INTERSECT);
        }
        if (is_inside) depth = fmin(depth, t);
    }
    return depth;
}

#define FOUR_SOLIDS                                                                                \
    "'objects': [{'name': '0', 'formula': 'box'}, {'name': '1', 'formula': 'sphere'}, "            \
    "{'name': '2', 'formula': 'box'}, {'name': '3', 'formula': 'sphere'}]"

static void place_at_random(floret_scene *scene, solid *s, int index)
{
    static const char *const combines[] = {"union", "subtract", "intersect"};
    *s = (solid){.is_box = index % 2 == 0, .combine = index ? (int)random_below(3) : UNION};
    s->scale = random_between(0.4, 0.9) + (s->combine == INTERSECT ? 0.5 : 0);
    for (int i = 0; i < 3; i++) {
        s->position[i] = random_between(-0.6, 0.6);
        s->degrees[i] = random_between(-180, 180);
    }
    set_keys(scene,
             "objects.%d.position=%.17g,%.17g,%.17g objects.%d.rotation=%.17g,%.17g,%.17g "
             "objects.%d.scale=%.17g objects.%d.combine=%s",
             index, s->position[0], s->position[1], s->position[2], index, s->degrees[0],
             s->degrees[1], s->degrees[2], index, s->scale, index, combines[s->combine]);
}

TEST(combined_and_transformed_spheres_and_boxes_lie_at_their_true_depths)
{
    floret_scene *scene = scene_of_json(FOUR_SOLIDS, "camera.eye=3,-3.5,2 trace.detail=100");
    double hits = 0;
    for (int trial = 0; trial < 24; trial++) {
        solid solids[SOLIDS];
        for (int i = 0; i < SOLIDS; i++)
            place_at_random(scene, &solids[i], i);
        const floret_result *r =
            render(scene, settings_of("size=64x48 path=two-pass shortcuts=bounds"), LAYER(DEPTH));
        int wrong = 0; /* A ray that grazes an edge may count either way. */
        for (size_t i = 0; i < pixel_count(r); i++) {
            double eye[3], direction[3], found = floats_of(r, FLORET_LAYER_DEPTH)[i];
            pixel_ray(scene, r, i, eye, direction);
            double depth = true_depth(solids, eye, direction);
            hits += isfinite(depth) != 0;
            wrong += found != depth && !(fabs(found - depth) < 0.005);
        }
        CHECK(wrong <= 15, "in trial %d, %d depths are wrong", trial, wrong);
    }
    assert_true(hits > 5000);
}

/* There are four copies along x, at 7, 9, 11 and 13, and endless ones along z. The last point is
 * 0.1 from both the ball and the plane. */
TEST(copies_are_centred_and_a_blend_bulges_by_a_quarter_of_its_width)
{
    floret_scene *scene = scene_of_json(
        "'objects': [{'name': 'a', 'formula': 'sphere', 'scale': 0.5, 'repeat': [2, 0, 3], "
        "'repeat_count': [4, 0, 0], 'position': [10, 0, 0]}, {'name': 'b', 'formula': 'plane', "
        "'position': [0, 0, -100]}]",
        "camera.eye=0,-5,0");
    for (int x = 7; x <= 13; x += 2)
        CHECK_NEAR(estimate_at(scene, x, 0, 300), -0.5, 1e-4);
    CHECK_NEAR(estimate_at(scene, 20, 0, 0), 6.5, 1e-4);
    CHECK_NEAR(estimate_at(scene, 7, 4, 0), 3.5, 1e-4);
    set_keys(scene, "objects.a.repeat=0,0,0 objects.b.position=0,0,-0.7 objects.b.blend=0.4");
    CHECK_NEAR(estimate_at(scene, 10, 0, -0.6), 0.1 - 0.4 / 4, 1e-5);
}

/* Each distance is from a point in the plane y = 0, by plane geometry. The water's may be out by
 * the height of its waves. */
TEST(the_built_in_shapes_have_their_true_distances)
{
    static const struct {
        const char *name;
        double x, z, distance;
    } cases[] = {{"box", 4, 5, 5},           {"plane", 9, -2, -2},  {"cylinder", 4, -5, 5},
                 {"cylinder", 0.5, 0, -0.5}, {"cone", 0, 3, 2},     {"cone", 2.5, 1, 2.2360680},
                 {"cone", 0, -0.9, -0.1},    {"torus", 4, 4, 4.75}, {"water", 0, 3, 3}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        bool has_rounding =
            strcmp(cases[i].name, "box") == 0 || strcmp(cases[i].name, "cylinder") == 0;
        const floret_scene *scene =
            scene_of(cases[i].name, "%s", has_rounding ? "params.rounding=0" : "");
        CHECK_NEAR(estimate_at(scene, cases[i].x, 0, cases[i].z), cases[i].distance,
                   strcmp(cases[i].name, "water") == 0 ? 0.021 : 1e-5);
    }
}

#define VIEW "camera.eye=1.9,-1.9,1.3 "

TEST(a_fractal_keeps_its_look_as_an_object_and_its_shape_within_its_bounds)
{
    floret_settings settings = settings_of("size=96x64 path=single");
    uint32_t layers = LAYER(PICTURE) | LAYER(DEPTH) | LAYER(OBJECT);
    floret_scene *alone = scene_of_json("'formula': 'mandelbulb'", VIEW);
    const floret_result *expected = render(alone, settings, layers);
    floret_scene *listed = scene_of_json("'objects': [{'formula': 'mandelbulb'}]", "");
    assert_true(psnr(expected, render(listed, settings, layers)) > 50);

    /* The second is out of sight, and only makes the first test its bounds. */
    floret_scene *second =
        scene_of_json("'objects': [{'formula': 'sphere', 'position': [0, 0, 50]}, "
                      "{'formula': 'mandelbulb'}]",
                      VIEW);
    const floret_result *r = render(second, settings, layers);
    check_depths_agree(alone, expected, r);
    for (size_t i = 0; i < pixel_count(r); i++)
        CHECK_NEAR(floats_of(r, FLORET_LAYER_OBJECT)[i],
                   isinf(floats_of(r, FLORET_LAYER_DEPTH)[i]) ? 0 : 2, 0);
}

/* The ball reaches to x = 1, and the eye is 1e-9 beyond that. */
TEST(a_deep_view_of_a_moved_and_turned_object_keeps_its_digits)
{
    floret_scene *scene = scene_of_json(
        "'objects': [{'formula': 'box', 'position': [9, 9, 9]}, {'formula': 'sphere', 'scale': "
        "0.3, "
        "'position': [0.7, 0.1, 0], 'rotation': [10, 20, 30]}]",
        "camera.eye=1.000000001,0.1,0 camera.target=1,0.1,0 light.shadows=false trace.detail=10");
    const floret_result *r = render(scene, settings_of("size=9x9"), LAYER(DEPTH));
    assert_int_equal(r->settings->precision, FLORET_PRECISION_DOUBLE);
    CHECK_NEAR(floats_of(r, FLORET_LAYER_DEPTH)[40], 1e-9, 1e-11);
    assert_string_equal(warnings, "");
}

TEST(objects_of_one_file_keep_their_names_and_parameters_apart_and_errors_their_lines)
{
    write_text("ball.glsl",
               "uniform float radius = 1.0;\nstruct ball { vec3 centre; float radius; };\n"
               "float real = 0.0;\nvoid floret_init() { real = radius; }\n"
               "float max(float a, float b, float c) { return max(a, max(b, c)); }\n"
               "float de(vec3 p) { ball b = ball(vec3(0), max(0.0, real, 0.0)); "
               "return length(p - b.centre) - b.radius; }\n");
    floret_scene *scene = scene_of_json(
        "'objects': [{'formula': 'ball.glsl'}, {'formula': 'ball.glsl', 'position': [10, 0, 0], "
        "'params': {'radius': 3}}, {'name': 'h', 'formula': [{'step': 'scale', 'scale': 2}], "
        "'params': {'iterations': 1, 'radius': 1}, 'position': [0, 0, 20]}]",
        VIEW);
    CHECK_NEAR(estimate_at(scene, 2, 0, 0), 1, 1e-5);
    CHECK_NEAR(estimate_at(scene, 6, 0, 0), 1, 1e-5);
    CHECK_NEAR(estimate_at(scene, 0, 0, 22), 1.5, 1e-5);
    write_text("bad.glsl", "float de(vec3 p)\n{\n    return lenght(p);\n}\n");
    OK(floret_scene_set(scene, "objects.h.formula", "bad.glsl", &err));
    CHECK_REFUSED(floret_evaluate(renderer, scene, (const float[1][3]){{0}}, 1, &(float){0}, &err),
                  "bad.glsl:3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(combined_and_transformed_spheres_and_boxes_lie_at_their_true_depths),
        cmocka_unit_test(copies_are_centred_and_a_blend_bulges_by_a_quarter_of_its_width),
        cmocka_unit_test(the_built_in_shapes_have_their_true_distances),
        cmocka_unit_test(a_fractal_keeps_its_look_as_an_object_and_its_shape_within_its_bounds),
        cmocka_unit_test(a_deep_view_of_a_moved_and_turned_object_keeps_its_digits),
        cmocka_unit_test(
            objects_of_one_file_keep_their_names_and_parameters_apart_and_errors_their_lines),
    };
    return RUN_GPU_TESTS(tests);
}
