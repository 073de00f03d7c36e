/* Opening Shadertoy's shaders and exports, and the rewriting behind that. No device is needed. */
#include "glsl/edits.h"
#include "glsl/statements.h"
#include "scene/scene.h"
#include "scenes.h"
#include "shaders.h"

#define SHADER "float map(vec3 p) { return " RING "; }\n" MARCHES("map(p)")

/* Appends a random statement, with as many others inside it as `depth` allows. */
static void add_statement(text *out, int depth)
{
    static const char *const heads[] = {"for (int i = 0; i < f(2); i++) ", "while (a[1] > 0) ",
                                        "if (a) ", "if (b) { x; } else "};
    uint32_t kind = depth > 0 ? random_below(7) : 6;
    text_add(out, kind < 4    ? heads[kind]
                  : kind == 4 ? "do "
                  : kind == 5 ? "{ y; "
                              : "x = f(a, b);");
    if (kind < 6) add_statement(out, depth - 1);
    if (kind == 4) text_add(out, " while (c);");
    if (kind == 5) text_add(out, " }");
}

/* The statement is followed by a while loop, which must not be taken for the end of a do loop. */
TEST(a_statement_ends_where_its_grammar_says)
{
    for (int round = 0; round < 500; round++) {
        text glsl = {0};
        add_statement(&glsl, 6);
        size_t length = glsl.length;
        text_add(&glsl, " while (z) next(); }");
        CHECK(statement_last(token_first(glsl.data)).end == glsl.data + length, "%s", glsl.data);
        text_free(&glsl);
    }
}

TEST(edits_keep_lines_and_their_order)
{
    const char *original = "a b\nc\nd";
    edits changes = {0};
    text_add(edits_replace(&changes, original + 2, original + 5), "X");
    text_add(edits_insert(&changes, original + 4), "dropped");
    text_add(edits_insert(&changes, original + 2), "1");
    text_add(edits_insert(&changes, original + 2), "2");
    text out = {0};
    OK(edits_apply(&changes, original, &out, &err));
    assert_string_equal(out.data, "a  1  2  X \n\nd");
    edits_free(&changes);
    text_free(&out);
}

TEST(a_shader_is_known_under_any_ending_but_a_scenes_formula_stays_plain)
{
    static const char *const names[] = {"a.glsl", "a.frag", "a.txt", "shader"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        write_text(names[i], "\xef\xbb\xbf// No #include here\r\n" SHADER);
        floret_scene *scene = must_load(names[i]);
        CHECK(scene->formula->reading && floret_scene_needs_framing(scene), "%s", names[i]);
        floret_scene_destroy(&scene);
    }
    write_json("plain.json", "{'formula': 'a.glsl', 'camera': {'eye': [1, 2, 3]}}");
    floret_scene *scene = must_load("plain.json");
    assert_true(!scene->formula->reading && !floret_scene_needs_framing(scene));
    OK(floret_scene_set_as_written(scene, true, &err));
    assert_true(formula_is_as_written(scene->formula));
    floret_scene_destroy(&scene);

    scene = must_load("sphere");
    CHECK_REFUSED(floret_scene_set_as_written(scene, true, &err), "mainImage");
    floret_scene_destroy(&scene);
}

/* Opens an export as written. Its buffers A and B read the channels in `a_reads` and `b_reads`, and
 * its Image tab reads Buffer B, which alone marches. */
static floret_scene *load_tabs(const char *a_reads, const char *b_reads)
{
    char json[2048];
    snprintf(
        json, sizeof json,
        "[{'info': {'name': 'Hoop', 'username': 'A. Author'}, 'renderpass': ["
        "{'type': 'image', 'inputs': [{'channel': 0, 'type': 'buffer', 'id': 'b'}],"
        " 'code': 'void mainImage(out vec4 c, vec2 at) { c = texelFetch(iChannel0, ivec2(at), 0);"
        " /* This is the longest of the tabs, by a comment that runs on and on, and on again. */ "
        "}'},"
        "{'type': 'common', 'name': 'Common', 'code': 'float hoop(vec3 p)\\r\\n{ return p.y; }'},"
        "{'type': 'buffer', 'name': 'Buffer A', 'outputs': [{'id': 'a'}], 'inputs': [%s],"
        " 'code': 'void mainImage(out vec4 c, vec2 at) {}'},"
        "{'type': 'buffer', 'name': 'Buffer B', 'outputs': [{'id': 'b'}], 'inputs': [%s],"
        " 'code': 'void mainImage(out vec4 c, vec2 at) { while (c.y < 9.) c += hoop(c.xyz); }'}]}]",
        a_reads, b_reads);
    write_json("tabs.json", json);
    floret_scene *scene = must_load("tabs.json");
    OK(floret_scene_set_as_written(scene, true, &err));
    return scene;
}

TEST(an_export_shows_the_tab_that_marches_and_names_what_is_left_out)
{
    const char *reads_a = "{'channel': 1, 'ctype': 'buffer', 'id': 'a'}";
    floret_scene *scene = load_tabs(reads_a, "");
    assert_string_equal(floret_scene_left_out(scene), "the tab Image (Buffer B is shown)");
    assert_string_equal(floret_scene_description(scene), "Hoop, by A. Author on Shadertoy");
    OK(floret_scene_save(scene, NULL, "saved.json", false, &err));
    floret_scene *saved = must_load("saved.json");
    assert_string_equal(saved->formula->glsl, scene->formula->glsl);
    CHECK_CONTAINS(saved->formula->glsl, "float hoop");
    assert_string_equal(floret_scene_left_out(saved), floret_scene_left_out(scene));
    floret_scene_destroy(&saved);
    floret_scene_destroy(&scene);

    for (int has_feedback = 0; has_feedback < 2; has_feedback++) {
        scene = load_tabs(has_feedback ? reads_a : "", reads_a);
        const char *left_out = floret_scene_left_out(scene);
        CHECK(strstr(left_out, "Buffer A (it reads as zero)") &&
                  has_feedback == (strstr(left_out, "feedback between buffers") != NULL),
              "%s", left_out);
        floret_scene_destroy(&scene);
    }
}

TEST(a_longer_buffer_of_noise_does_not_displace_the_image_tabs_march)
{
    write_json("noise.json",
               "{'renderpass': [{'type': 'common', 'code': 'float f(vec3 p) { return p.y; }'},"
               "{'type': 'buffer', 'name': 'Buffer A', 'outputs': [{'id': 1}], 'code':"
               " 'void mainImage(out vec4 c, vec2 at) { for (int octave = 0; octave < 9; octave++)"
               "  c += f(at.xyy * float(octave)) / exp2(float(octave)); }'},"
               "{'type': 'image', 'inputs': [{'channel': 0, 'type': 'buffer', 'id': 1}], 'code':"
               " 'void mainImage(out vec4 c, vec2 at) { for (;;) if ((c += f(c.xyz)).x > 9.) "
               "break; }'}]}");
    floret_scene *scene = must_load("noise.json");
    OK(floret_scene_set_as_written(scene, true, &err));
    assert_string_equal(floret_scene_left_out(scene), "the tab Buffer A (it reads as zero)");
    floret_scene_destroy(&scene);
}

TEST(reading_a_fixed_texel_is_taken_for_reading_a_buffers_state)
{
    write_text("state.glsl",
               "\nfloat de(vec3 p) { return texelFetch(iChannel0, ivec2(2, 0), 0).x; }");
    floret_scene *scene = must_load("state.glsl");
    CHECK_CONTAINS(floret_scene_left_out(scene), "line 2 reads from a buffer");
    floret_scene_destroy(&scene);
}

TEST(a_new_comment_overrules_the_saved_distance)
{
    write_json("s.json", "{'formula': {'shadertoy': 's.glsl', 'distance': 'map(p)'}}");
    for (int has_hint = 0; has_hint < 2; has_hint++) {
        write_text("s.glsl", has_hint ? "// @distance map(p) - 0.125;\n" SHADER : SHADER);
        floret_scene *scene = must_load("s.json");
        assert_true(has_hint == (strstr(scene->formula->glsl, "0.125") != NULL));
        floret_scene_destroy(&scene);
    }
}

TEST(bad_input_is_refused_with_its_cause)
{
    write_text("s.glsl", SHADER);
    write_text("inline.glsl", MARCHES(RING));
    write_text("plain.glsl", "float de(vec3 p) { return p.y; }");
    static const char *const cases[][2] = {
        {"{'Error': 'Shader not found'}", "Shader not found"},
        {"{'formula': {'shadertoy': 'export.json'}}", "floret save"},
        {"{'renderpass': []}", "type \"image\""},
        {"[{'renderpass': []}, {'renderpass': []}]", "2 shaders"},
        {"{'Shader': {'renderpass': [{'type': 'image', 'code': '\\nvoid mainImage() {'}]}}",
         "(Image):2"},
        {"{'renderpass': [{'type': 'image', 'code': 'float x;'}]}", "no mainImage"},
        {"{'formula': {'shadertoy': 'plain.glsl'}}", "no mainImage"},
        {"{'formula': {'shadertoy': 's.glsl', 'distnce': 'map'}}", "distance"},
        {"{'formula': {'shadertoy': 's.glsl', 'distance': 'mop'}}", "float mop(vec3 p)"},
        {"{'formula': {'shadertoy': 's.glsl', 'as_written': 1}}", "true or false"},
        {"{'formula': {'shadertoy': 's.glsl', 'material': 'p.x'}}", "go together"},
        {"{'objects': [{'formula': 'inline.glsl'}]}", "@distance"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_json("bad.json", cases[i][0]);
        CHECK_REFUSED(floret_scene_load("bad.json", &err), cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_statement_ends_where_its_grammar_says),
        cmocka_unit_test(edits_keep_lines_and_their_order),
        cmocka_unit_test(a_shader_is_known_under_any_ending_but_a_scenes_formula_stays_plain),
        cmocka_unit_test(an_export_shows_the_tab_that_marches_and_names_what_is_left_out),
        cmocka_unit_test(a_longer_buffer_of_noise_does_not_displace_the_image_tabs_march),
        cmocka_unit_test(reading_a_fixed_texel_is_taken_for_reading_a_buffers_state),
        cmocka_unit_test(a_new_comment_overrules_the_saved_distance),
        cmocka_unit_test(bad_input_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
