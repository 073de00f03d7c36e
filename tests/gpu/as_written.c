/* Shadertoy shaders that run as written, against the values that their own formulas give. */
#include "gpu.h"
#include "shaders.h"

#include <stb_image_write.h>

static floret_scene *as_written(const char *source, const char *keys)
{
    floret_scene *scene = scene_of_glsl(source, keys);
    OK(floret_scene_set_as_written(scene, true, &err));
    return scene;
}

/* `y` counts from the bottom, as fragCoord does. */
static const float *colour_at(const floret_result *result, size_t x, size_t y)
{
    const floret_settings *s = result->settings;
    return floats_of(result, FLORET_LAYER_LINEAR) + 3 * ((s->height - 1 - y) * s->width + x);
}

static void check_colour(const float *found, double red, double green_part, double blue)
{
    CHECK_NEAR(found[0], red, 1e-5);
    CHECK_NEAR(found[1], green_part, 1e-5);
    CHECK_NEAR(found[2], blue, 1e-5);
}

/* Red and green are the pixel's column and row, as bytes. Such a shader's colours are final, so the
 * film's keys must change none of them. */
TEST(pixels_have_the_shaders_own_bytes)
{
    floret_scene *scene = as_written(
        MAIN_IMAGE("pixel = vec4(floor(place) / 255.0, gl_FragCoord.x / iResolution.x, 0.25);"),
        "film.exposure=2 film.bloom=0.5 film.transparent=true film.denoise=filter");
    const floret_result *result = render(scene, settings_of("size=255x3"), LAYER(PICTURE));
    for (int i = 0; i < 3 * 255; i++) {
        const uint8_t *rgba = picture_of(result) + 4 * (size_t)i;
        CHECK(rgba[0] == i % 255 && rgba[1] == 2 - i / 255 && rgba[3] == 255, "pixel %d", i);
        CHECK_NEAR(rgba[2], i % 255 + 0.5, 0.51);
    }
    CHECK_CONTAINS(warnings, "film.bloom does nothing");
    CHECK_REFUSED(floret_evaluate(renderer, scene, (const float[1][3]){{0}}, 1, &(float){0}, &err),
                  "no distance field");
}

/* Each row of the image shows three of the inputs, divided by 100. The mouse is given as a share of
 * the 8x3 image, and a channel's default image is 256 texels wide. */
TEST(iframe_imouse_and_the_other_inputs_mean_what_they_do_on_shadertoy)
{
    floret_scene *scene = as_written(
        MAIN_IMAGE("vec3 rows[3] = vec3[](vec3(iFrame, iFrameRate, 1.0 / iTimeDelta), iMouse.xyz,\n"
                   "    vec3(iTime, iChannelResolution[2].x / 16.0, iChannelTime[1] + iDate.w));\n"
                   "pixel.rgb = rows[int(place.y)] / 100.0;"),
        "animation.fps=24 params.relative_mouse=0.5,1,0.25,0");
    for (int frame = 60; frame < 66; frame++) {
        set_time(scene, frame / 24.0);
        const floret_result *result = render(scene, settings_of("size=8x3"), LAYER(LINEAR));
        check_colour(colour_at(result, 0, 0), frame / 100.0, 0.24, 0.24);
        check_colour(colour_at(result, 0, 1), 0.04, 0.03, 0.02);
        check_colour(colour_at(result, 0, 2), frame / 2400.0, 0.16, frame / 1200.0);
    }
}

/* At 60 frames a second, 1.05 s is frame 63. Version 1 always counted 30 frames a second. */
TEST(a_formula_gets_the_frames_number_unless_its_scene_is_of_version_1)
{
    write_text("frame.glsl", "float de(vec3 p) { return float(iFrame); }");
    for (int version = 1; version <= 2; version++) {
        write_json("frame.json", version == 1 ? "{'version': 1, 'formula': 'frame.glsl'}"
                                              : "{'version': 2, 'formula': 'frame.glsl'}");
        floret_scene *scene = scene_of("frame.json", "animation.fps=60 time=1.05");
        CHECK_NEAR(estimate_at_eye(scene), version == 1 ? 31 : 63, 0);
    }
}

/* Shaders rely on what browsers do: variables start at zero, a function without a return gives
 * zero, an index is clamped to its array, names such as half and fma are free, and a discarded
 * pixel or a NaN is black. */
TEST(a_shader_may_rely_on_the_rules_of_webgl)
{
    floret_scene *scene = as_written(
        "#if GL_ES && __VERSION__ == 300\nprecision mediump float;\n#else\n#error\n#endif\n"
        "#define iMouse vec4(0.1)\n"
        "uniform float unset; const int N = 3; float table[N] = float[N](iMouse.x, 0.2, 0.3);\n"
        "float half(float x); float half(mediump float x) { float clamp[1]; if (x < clamp[N - 3]) "
        "return 1.0; }\n"
        "float max3(float a, float b, float c) { return max(a, max(b, c)); }\n"
        "float fma(float x) { float other[N], sum; for (int i; i < N; i++) sum += x; return sum; "
        "}\n" MAIN_IMAGE(
            "int x = int(place.x);\n"
            "while (x == 7) if (x > 0) discard; else x++;\n"
            "pixel.rgb = vec3(table[x - 2], fma(max3(0.0, 0.25, 0.1)) + unset + half(place.x), "
            "sqrt(5.0 - place.x));"),
        "");
    const floret_result *result = render(scene, settings_of("size=8x1"), LAYER(LINEAR));
    check_colour(colour_at(result, 0, 0), 0.1, 0.75, 1);
    check_colour(colour_at(result, 3, 0), 0.2, 0.75, 1);
    check_colour(colour_at(result, 6, 0), 0.3, 0.75, 0);
    check_colour(colour_at(result, 7, 0), 0, 0, 0);
}

/* For a derivative, a thread runs the shader for its neighbours too. Blue is 1 * (0.25 + 0.125)
 * only if each of those runs starts with fresh globals. */
static const char derivatives[] =
    "float runs[1]; struct S { float x; } seen = S(0.25);\n"
    "void note(inout float x) { x += 0.125; }\n" MAIN_IMAGE(
        "runs[0]++; note(seen.x);\n"
        "float x = dFdx(place.x * place.x), y = dFdy(3.0 * place.y);\n"
        "pixel.rgb = vec3(x / 100.0, y * fwidth(place).x / 10.0,\n"
        "                 runs[0] * seen.x);");

TEST(derivatives_are_those_of_a_quad_on_every_path_and_layout)
{
    floret_scene *scene = as_written(derivatives, "");
    const floret_result *whole = render(scene, settings_of("size=13x7"), LAYER(LINEAR));
    for (size_t i = 0; i < pixel_count(whole); i++) {
        size_t x = i % 13, left = x - x % 2; /* (left + 1.5)^2 - (left + 0.5)^2 */
        check_colour(colour_at(whole, x, i / 13), (2.0 * (double)left + 2) / 100, 0.3, 0.375);
    }
    static const char *const others[] = {"path=single layout=1x32", "path=lds layout=5x3",
                                         "path=fragment region=3,1,7,5", "path=persistent",
                                         "path=single layout=8x8 order=morton region=1,2,9,3"};
    for (size_t i = 0; i < LENGTH(others); i++) {
        const floret_result *part =
            render(scene, settings_of("size=13x7 %s", others[i]), LAYER(LINEAR));
        check_part_of(whole, part, FLORET_LAYER_LINEAR);
        bool has_cones = strstr(others[i], "lds") || strstr(others[i], "persistent");
        CHECK(has_cones == (strstr(warnings, "becomes single") != NULL), "%s", warnings);
    }
}

/* The step lies at the centre of the middle pixel, so half of that pixel's samples are white. */
TEST(samples_average_the_shaders_values)
{
    floret_scene *scene = as_written(MAIN_IMAGE("pixel = vec4(step(1.5, place.x));"), "samples=64");
    const floret_result *result = render(scene, settings_of("size=3x1"), LAYER(LINEAR));
    CHECK_NEAR(green(result, 0), 0, 0);
    CHECK_NEAR(green(result, 1), 0.5, 0.04);
    CHECK_NEAR(green(result, 2), 1, 0);
}

/* A pixel in column x makes x passes, so the lanes of a column are alike and those of a row are
 * not. */
TEST(steps_are_passes_through_loops_and_lanes_follow_the_layout)
{
    floret_scene *scene =
        as_written(MAIN_IMAGE("for (int i = 0; i < int(place.x); i++) pixel.g += 0.01;"), "");
    double lane_use[2];
    for (int by_rows = 0; by_rows < 2; by_rows++) {
        floret_settings settings =
            settings_of("size=64x64 path=single order=rows layout=%s", by_rows ? "64x1" : "1x64");
        const floret_result *result = render(scene, settings, LAYER(STEPS));
        for (size_t x = 0; x < 64; x++)
            CHECK_NEAR(floats_of(result, FLORET_LAYER_STEPS)[3 * x + 1], x + 1, 0);
        lane_use[by_rows] = result->lane_use;
    }
    if (!floret_renderer_device(renderer)->has_ballots) return;
    /* A row's subgroup waits for its last column. */
    double lanes = floret_renderer_device(renderer)->subgroup_size;
    CHECK_NEAR(lane_use[0], 1, 1e-6);
    CHECK_NEAR(lane_use[1], 65 / (64 + lanes), 1e-6);
}

TEST(a_picture_of_one_colour_brings_a_warning_that_it_may_fade_in)
{
    floret_scene *scene = as_written(MAIN_IMAGE("pixel = vec4(iTime * place.x);"), "");
    render(scene, settings_of("size=8x8"), LAYER(PICTURE));
    CHECK(strstr(warnings, "same colour") && strstr(warnings, "fade in"), "%s", warnings);
    set_keys(scene, "time=0.02");
    render(scene, settings_of("size=8x8"), LAYER(PICTURE));
    assert_string_equal(warnings, "");
}

/* Channel 0 repeats and is flipped, as by default, and so reads the white texel. Channel 1 clamps
 * and is not flipped, and so reads the black one. The keyboard is zero. The last image is one of
 * Shadertoy's own, a noise whose green is its red moved by 37,17. */
TEST(an_exports_channels_have_their_images_and_settings)
{
    const uint8_t texels[] = {0, 51, 102, 255}; /* two rows, the top one first */
    assert_true(stbi_write_png("wood.png", 2, 2, 1, texels, 0));
    write_json(
        "tabs.json",
        "{'renderpass': [{'type': 'common', 'code': 'const float far = 7.75;'},"
        " {'type': 'image', 'code': 'void mainImage(out vec4 c, vec2 at) {"
        "  vec2 uv = vec2(far, 0.25);"
        "  if (at.x < 1.0) c.rgb = vec3(texture(iChannel0, uv).r, texture(iChannel1, uv - 8.0).r,"
        "                               texture(iChannel2, uv).r + iChannelResolution[0].x / 8.0);"
        "  else c.rgb = vec3(texelFetch(iChannel3, ivec2(3, 5), 0).r"
        "                    == texelFetch(iChannel3, ivec2(40, 22), 0).g); }',"
        "  'inputs': [{'channel': 0, 'type': 'texture', 'filepath': '/media/a/wood.png'},"
        "   {'channel': 1, 'ctype': 'texture', 'src': '/media/a/wood.png',"
        "    'sampler': {'wrap': 'clamp', 'vflip': 'false', 'srgb': 'true'}},"
        "   {'channel': 2, 'type': 'keyboard'},"
        "   {'channel': 3, 'type': 'texture', 'filepath': '/media/a/f735bee5b64e.png'}]}]}");
    floret_scene *scene = plain_scene("tabs.json");
    OK(floret_scene_set_as_written(scene, true, &err));
    const floret_result *result = render(scene, settings_of("size=2x1"), LAYER(LINEAR));
    check_colour(colour_at(result, 0, 0), 1, 0, 0.25);
    check_colour(colour_at(result, 1, 0), 1, 1, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_have_the_shaders_own_bytes),
        cmocka_unit_test(iframe_imouse_and_the_other_inputs_mean_what_they_do_on_shadertoy),
        cmocka_unit_test(a_formula_gets_the_frames_number_unless_its_scene_is_of_version_1),
        cmocka_unit_test(a_shader_may_rely_on_the_rules_of_webgl),
        cmocka_unit_test(derivatives_are_those_of_a_quad_on_every_path_and_layout),
        cmocka_unit_test(samples_average_the_shaders_values),
        cmocka_unit_test(steps_are_passes_through_loops_and_lanes_follow_the_layout),
        cmocka_unit_test(a_picture_of_one_colour_brings_a_warning_that_it_may_fade_in),
        cmocka_unit_test(an_exports_channels_have_their_images_and_settings),
    };
    return RUN_GPU_TESTS(tests);
}
