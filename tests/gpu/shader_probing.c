/* Finding a Shadertoy shader's distance, camera and colours. Each is checked against mathematics,
 * or against the picture that the shader draws as written. */
#include "gpu.h"
#include "shaders.h"

#define RING_MAP "float map(vec3 p) { return " RING "; }\n"

/* The parts of a shader whose mainImage makes a ray and marches it. All are GLSL, and only the
 * distance is required. */
typedef struct shader_parts {
    const char *functions;    /* all that comes before mainImage */
    const char *camera;       /* a CAMERA; FIXED_CAMERA by default */
    const char *before_march; /* statements, which may change the ray */
    const char *distance;     /* an expression of p */
    const char *colour;       /* of a hit; white by default */
} shader_parts;

/* Returns the shader's text, which lasts until the next call. */
static const char *shader_text(shader_parts parts)
{
    static char text[2048];
    snprintf(text, sizeof text, "%s" MAIN_IMAGE("%s%s" MARCH("%s", "%s")),
             parts.functions ? parts.functions : "", parts.camera ? parts.camera : FIXED_CAMERA,
             parts.before_march ? parts.before_march : "", parts.distance,
             parts.colour ? parts.colour : "vec3(1)");
    return text;
}

/* Opens a shader and lets the renderer probe it, which may leave one note in `warnings`. */
static floret_scene *probed(const char *source, const char *keys)
{
    floret_scene *scene = scene_of_glsl(source, keys);
    warnings[0] = '\0';
    assert_true(floret_scene_needs_framing(scene));
    OK(floret_frame_scene(renderer, scene, &err));
    assert_false(floret_scene_needs_framing(scene));
    CHECK(strchr(warnings, '\n') == strrchr(warnings, '\n'), "not one note: %s", warnings);
    return scene;
}

/* Checks at random points that the field is that of RING, with its x and y turned by `angle`. */
static void check_ring(const floret_scene *scene, double angle)
{
    enum { POINTS = 16 };
    floret_camera camera;
    OK(floret_scene_camera(scene, &camera, &err));
    float offsets[POINTS][3], estimates[POINTS];
    for (size_t i = 0; i < POINTS; i++)
        for (size_t k = 0; k < 3; k++)
            offsets[i][k] = (float)(random_between(-2, 2) - camera.eye[k]);
    OK(floret_evaluate(renderer, scene, (const float(*)[3])offsets, POINTS, estimates, &err));
    for (size_t i = 0; i < POINTS; i++) {
        double x = offsets[i][0] + camera.eye[0], y = offsets[i][1] + camera.eye[1];
        double turned_x = cos(angle) * x - sin(angle) * y,
               turned_y = sin(angle) * x + cos(angle) * y;
        double expected =
            hypot(hypot(turned_x, offsets[i][2] + camera.eye[2]) - 1.2, turned_y) - 0.4;
        CHECK_NEAR(estimates[i], expected, 1e-4);
    }
}

/* Checks that tracing the field gives the outline that the shader draws as written, to within 2% of
 * its pixels. The shader must draw its hits bright and its misses black. */
static void check_outline(const floret_scene *scene)
{
    floret_scene *own = floret_scene_copy(scene, &err), *field = floret_scene_copy(scene, &err);
    OK(own);
    OK(field);
    OK(floret_scene_set_as_written(own, true, &err));
    set_keys(field, "trace.threshold=0.001 light.shadows=false light.occlusion=false");
    floret_settings settings = settings_of("size=96x64 path=single");
    const floret_result *drawn = render(own, settings, LAYER(LINEAR));
    const float *depths = floats_of(render(field, settings, LAYER(DEPTH)), FLORET_LAYER_DEPTH);
    int hits = 0, differing = 0;
    for (size_t i = 0; i < pixel_count(drawn); i++) {
        hits += green(drawn, i) > 0;
        differing += (green(drawn, i) > 0) != (isfinite(depths[i]) != 0);
    }
    CHECK(hits > 100 && differing <= hits / 50, "%d pixels differ, of %d hits", differing, hits);
    floret_scene_destroy(&own);
    floret_scene_destroy(&field);
}

/* The distance may have any name, be a member of a struct, come back through an out parameter, or
 * lie behind a function that takes no point. A function called map may be a decoy. */
TEST(the_distance_is_found_by_what_it_does)
{
    static const struct {
        shader_parts parts;
        const char *note;
    } cases[] = {
        {{.functions = "float swell; float map(vec3 p) { return 9.0; }\n"
                       "float worldGap(vec3 p) {\n"
                       "    float sum; for (int i; i < 2; i++) sum += 0.5 * (" RING ");\n"
                       "    return sum - swell; }\n",
          .distance = "worldGap(p) + 0.0 * map(p)"},
         "worldGap(p);"},
        {{.functions = "struct Paint { int id; };\n"
                       "struct Found { float glow; Paint paint; float gap; };\n"
                       "float map(vec2 p) { return p.x; }\n"
                       "Found map(vec3 p) { return Found(p.y, Paint(2), " RING "); }\n",
          .distance = "map(p).gap"},
         "map(p).gap;"},
        {{.functions = "void look(float size, vec3 at, out float gap) {\n"
                       "    vec3 p = at; gap = " RING " - size; }\n"
                       "float near;\n",
          .distance = "(look(0.0, p, near), near)"},
         "(look(size, p, gap), gap);"},
        {{.functions = "struct Ray { vec3 at; }; float ring(vec3 p) { return " RING "; }\n"
                       "float gap_of(Ray r) { return ring(r.at); }\n",
          .distance = "gap_of(Ray(p))"},
         "ring(p);"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        floret_scene *scene = probed(shader_text(cases[i].parts), "");
        CHECK_CONTAINS(warnings, cases[i].note);
        check_ring(scene, 0);
    }
}

/* The march lies two calls deep. Before it come a ray that finds the focus and a loop of samples,
 * and after it the global is spoilt. A global turns the ring by 0.3 + 0.1 t, and an argument by a
 * further 0.25 t. */
// clang-format off
static const char turning_ring[] =
    "mat2 turn(float a) { return mat2(cos(a), sin(a), -sin(a), cos(a)); }\n"
    "mat2 tilt;\n"
    "float map(vec3 p, mat2 more) { p.xy = more * tilt * p.xy; return " RING "; }\n"
    "vec4 trace(vec3 from, vec3 way) {\n"
    "    vec4 pixel;\n"
         MARCH("map(p, turn(0.25 * iTime))", "vec3(1)")
    "    return pixel;\n"
    "}\n"
    "vec4 shade(vec3 from, vec3 way) { vec4 c = trace(from, way); tilt = mat2(0); return c; }\n"
    BEGIN_MAIN_IMAGE
         FIXED_CAMERA
    "    vec3 focus = from;\n"
    "    for (int i = 0; i < 30; i++) focus += ahead * map(focus, mat2(1));\n"
    "    for (int k = 0; k < 2; k++) {\n"
    "        tilt = turn(0.3 + 0.1 * iTime);\n"
    "        pixel += 0.5 * shade(from, way);\n"
    "    }\n"
    "}\n";
// clang-format on

TEST(globals_and_arguments_have_the_values_that_mainimage_gives_them_at_every_time)
{
    floret_scene *scene = probed(turning_ring, "");
    CHECK_CONTAINS(warnings, "map(p, more)");
    check_ring(scene, 0.3);
    set_time(scene, 2);
    check_ring(scene, 1.0);
    check_outline(scene);

    OK(floret_scene_save(scene, NULL, "saved.json", false, &err));
    floret_scene *saved = scene_of("saved.json", "time=1");
    assert_false(floret_scene_needs_framing(saved));
    check_ring(saved, 0.65);
}

/* The camera circles far from the origin and zooms, and at two seconds it jumps. Its rays start on
 * the image plane, and not at the eye. */
#define CIRCLING_EYE                                                                               \
    "vec3(60.0 + 6.0 * sin(iTime), iTime < 2.0 ? 3.0 : -1.0, 40.0 - 6.0 * cos(iTime))"

TEST(the_camera_is_the_shaders_own_and_follows_it_in_time)
{
    const shader_parts parts = {
        .functions = "float map(vec3 p) {\n"
                     "    p -= vec3(60, 1, 40); p.xy = p.yx;\n"
                     "    return min(" RING ", length(p - 1.3) - 0.4); }\n",
        .camera = CAMERA(CIRCLING_EYE, "vec3(60, 1.5, 40)", "(2.0 + 0.3 * sin(iTime))"),
        .before_march = "from += way;\n",
        .distance = "map(p)"};
    floret_scene *scene = probed(shader_text(parts), "animation.duration=4");
    CHECK_CONTAINS(warnings, "keyframes from 0 to 4 s");
    static const double times[] = {0, 0.77, 59 / 30.0, 2, 3.9};
    for (size_t i = 0; i < LENGTH(times); i++) {
        double t = times[i];
        set_time(scene, t);
        floret_camera camera;
        OK(floret_scene_camera(scene, &camera, &err));
        CHECK_NEAR(camera.eye[0], 60 + 6 * sin(t), 5e-3);
        CHECK_NEAR(camera.eye[1], t < 2 ? 3 : -1, 5e-3);
        CHECK_NEAR(camera.tan_half_fov, 1 / (2 + 0.3 * sin(t)), 2e-3);
        check_outline(scene);
    }
    set_time(scene, 5);
    render(scene, settings_of("size=8x8 path=single"), LAYER(DEPTH));
    CHECK_CONTAINS(warnings, "stands still");
}

TEST(a_right_handed_or_an_orthographic_camera_is_matched_too)
{
    static const char *const changes_of_ray[] = {
        "way = reflect(way, right); way.xy = mat2(0.8, 0.6, -0.6, 0.8) * way.xy;\n",
        "from += 2.0 * (s.x * right + s.y * above); way = ahead;\n"};
    for (size_t i = 0; i < LENGTH(changes_of_ray); i++) {
        const shader_parts parts = {
            .functions = RING_MAP, .before_march = changes_of_ray[i], .distance = "map(p)"};
        check_outline(probed(shader_text(parts), ""));
    }
}

/* Only the rays that enter a bounding ball march, from where they enter it. Each pixel takes two.
 */
// clang-format off
static const char bounded_ball[] =
    "float map(vec3 p) { return length(p) - 1.0; }\n"
    "vec4 trace(vec2 place) {\n"
    "    vec4 pixel;\n"
         CAMERA("vec3(0, 0, -1.6)", "vec3(2, 1, 0)", "0.5")
    "    float along = -dot(from, way), inside = along * along - dot(from, from) + 1.5;\n"
    "    if (inside < 0.0 || along < 0.0) return pixel;\n"
    "    from += way * (along - sqrt(inside));\n"
         MARCH("map(p)", "vec3(1)")
    "    return pixel;\n"
    "}\n"
    MAIN_IMAGE("for (int k = 0; k < 2; k++) pixel += trace(place + 0.01 * float(k));");
// clang-format on

TEST(a_wide_view_that_few_rays_enter_is_matched)
{
    check_outline(probed(bounded_ball, ""));
}

TEST(a_distance_that_depends_on_the_ray_is_no_field)
{
    const shader_parts parts = {.functions =
                                    "float map(vec3 p, vec2 s) {\n"
                                    "    return (length(p) - 1.0) / (1.0 + 40.0 * dot(s, s)); }\n",
                                .distance = "map(p, s)"};
    floret_scene *scene = probed(shader_text(parts), "");
    CHECK_CONTAINS(warnings, "more than the point");
    assert_true(floret_scene_is_as_written(scene));
}

/* The middle of the picture returns before it has given the global its value. */
TEST(a_shader_whose_centre_does_not_march_is_set_up_by_another_pixel)
{
    const shader_parts parts = {.functions = "float size = 9.0; float f(vec3 p) { return " RING
                                             " - size; }\n",
                                .before_march = "if (abs(s.x) < 0.2) return;\nsize = 0.0;\n",
                                .distance = "f(p)"};
    floret_scene *scene = probed(shader_text(parts), "camera.mirror=false");
    check_ring(scene, 0);
    /* A left-handed camera needs the mirror, but a key that the caller has set stays as it is. */
    CHECK_VALUE(scene, "camera.mirror", "false");
}

TEST(a_camera_that_was_placed_stays)
{
    floret_scene *scene = probed(RING_MAP MARCHES("map(p)"), "camera.eye=0,3,4");
    floret_camera camera;
    OK(floret_scene_camera(scene, &camera, &err));
    CHECK(camera.eye[1] == 3 && camera.eye[2] == 4 && camera.right[0] == 1, "it has moved");
    check_ring(scene, 0);
}

/* Two balls side by side, whose distances are a and b. From the front, the middle row of a 9x3
 * picture shows the first in column 5, and the second in column 3. */
#define BALLS                                                                                      \
    "float a = length(p - vec3(2.5, 0, 0)) - 2.0, b = length(p + vec3(2.5, 0, 0)) - 2.0;\n"
#define FRONT CAMERA("vec3(0, 0, -8)", "vec3(0)", "2.0")

static const float *albedo_at(const floret_scene *scene, size_t column)
{
    const floret_result *result = render(scene, settings_of("size=9x3 path=single"), LAYER(ALBEDO));
    return floats_of(result, FLORET_LAYER_ALBEDO) + 3 * (9 + column);
}

TEST(a_material_or_a_colour_in_the_result_chooses_the_colour)
{
    const shader_parts with_material = {
        .functions = "vec2 map(vec3 p) { " BALLS "return a < b ? vec2(a, 7) : vec2(b, -2); }\n",
        .camera = FRONT,
        .distance = "map(p).x",
        .colour = "map(p).y > 0.0 ? vec3(0.9, 0, 0) : vec3(0, 0, 0.9)"};
    floret_scene *scene = probed(shader_text(with_material), "material.specular=0");
    CHECK_CONTAINS(warnings, "material map(p).y");
    const float *right = albedo_at(scene, 5), *left = albedo_at(scene, 3);
    CHECK(right[0] > 0.7 && right[2] < 0.1 && left[2] > 0.7 && left[0] < 0.1, "not red and blue");

    const shader_parts with_colour = {.functions = "vec4 map(vec3 p) { " BALLS
                                                   "return vec4(0.9, 0.3, 0.1, min(a, b)); }\n",
                                      .camera = FRONT,
                                      .distance = "map(p).w"};
    scene = probed(shader_text(with_colour), "material.specular=0");
    CHECK_CONTAINS(warnings, "map(p).w, and its colour map(p).xyz");
    CHECK_NEAR(albedo_at(scene, 5)[1], 0.3, 0.03);
}

TEST(an_inline_march_runs_as_written_unless_a_comment_gives_its_distance)
{
    const shader_parts inline_box = {.functions =
                                         "vec3 shift(vec3 p) { return p - vec3(0, 0, 1); }\n",
                                     .distance = "length(max(abs(shift(p)) - 0.3, 0.0))"};
    floret_scene *scene = probed(shader_text(inline_box), "");
    CHECK_CONTAINS(warnings, "runs as written");
    assert_true(floret_scene_is_as_written(scene));

    scene = probed("#define HOOP " RING "\n// @distance (HOOP)\n" MARCHES(RING), "");
    assert_false(floret_scene_is_as_written(scene));
    check_ring(scene, 0);
}

/* The steps of this march do not depend on the function, so nothing shows that it is a distance. */
// clang-format off
#define VOLUME                                                                                     \
    "float cloud(vec3 p) { return " RING "; }\n"                                                   \
    BEGIN_MAIN_IMAGE                                                                               \
         FIXED_CAMERA                                                                              \
    "    for (float t = 0.0; t < 8.0; t += 0.02)\n"                                                \
    "        if (cloud(from + t * way) < 0.0) pixel = vec4(1);\n"                                  \
    "}\n"
// clang-format on

TEST(a_comment_names_the_function_of_a_march_with_even_steps)
{
    assert_true(floret_scene_is_as_written(probed(VOLUME, "")));
    floret_scene *scene = probed("// @distance cloud\n" VOLUME, "");
    check_ring(scene, 0);
    check_outline(scene);
}

TEST(a_shader_whose_lighting_does_not_compile_keeps_its_usual_estimator)
{
    const shader_parts parts = {
        .functions = RING_MAP, .distance = "map(p)", .colour = "from_another_tab(p)"};
    floret_scene *scene = probed(shader_text(parts), "");
    CHECK_CONTAINS(warnings, "does not compile");
    check_ring(scene, 0);

    scene = scene_of_glsl("float map(vec3 p) { return hoop(p); }\n" MARCHES("map(p)"), "");
    CHECK_REFUSED(floret_frame_scene(renderer, scene, &err), "Common tab");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_distance_is_found_by_what_it_does),
        cmocka_unit_test(
            globals_and_arguments_have_the_values_that_mainimage_gives_them_at_every_time),
        cmocka_unit_test(the_camera_is_the_shaders_own_and_follows_it_in_time),
        cmocka_unit_test(a_right_handed_or_an_orthographic_camera_is_matched_too),
        cmocka_unit_test(a_wide_view_that_few_rays_enter_is_matched),
        cmocka_unit_test(a_distance_that_depends_on_the_ray_is_no_field),
        cmocka_unit_test(a_shader_whose_centre_does_not_march_is_set_up_by_another_pixel),
        cmocka_unit_test(a_camera_that_was_placed_stays),
        cmocka_unit_test(a_material_or_a_colour_in_the_result_chooses_the_colour),
        cmocka_unit_test(an_inline_march_runs_as_written_unless_a_comment_gives_its_distance),
        cmocka_unit_test(a_comment_names_the_function_of_a_march_with_even_steps),
        cmocka_unit_test(a_shader_whose_lighting_does_not_compile_keeps_its_usual_estimator),
    };
    return RUN_GPU_TESTS(tests);
}
