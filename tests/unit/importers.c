/* The table of importers, and the ways by which a formula reaches a scene. */
#include "import/importers.h"
#include "scene/load.h"
#include "scenes.h"

#define FRAG                                                                                       \
    "uniform float Size; slider[0,1,4]\nuniform float Unused; slider[0,1,4]\n"                     \
    "float round(float x) { return x; }\nfloat DE(vec3 p) { return round(p.x) - Size; }\n"         \
    "#preset Default\nSize = 2\nEye = 0,0,-7\n#endpreset\n"
#define SHADERTOY "float map(vec3 p) { return p.y; }\nvoid mainImage(out vec4 c, vec2 at) {}\n"

/* Checks that FRAG was read by the rules of its dialect, and destroys the scene. Those rules drop
 * the unused slider, and rename the function that clashes with GLSL's. */
static void check_frag(floret_scene *scene, const char *size)
{
    OK(scene);
    CHECK_VALUE(scene, "params.Size", size);
    CHECK_REFUSED(floret_scene_set(scene, "params.Unused", "1", &err), "unknown parameter");
    CHECK_CONTAINS(scene->formula->glsl, "fl_user_round");
    floret_scene_destroy(&scene);
}

TEST(a_frag_file_is_read_in_its_dialect_however_it_is_named)
{
    write_text("a.FRAG", FRAG);
    floret_scene *opened = must_load("a.FRAG");
    char *embedded = floret_scene_text(opened, NULL, &err);
    OK(embedded);
    check_frag(opened, "2");

    write_text("embedded.json", embedded);
    free(embedded);
    check_frag(must_load("embedded.json"), "2");

    write_text("named.json", "{\"formula\": \"a.FRAG\"}");
    check_frag(must_load("named.json"), "2");

    /* A new formula changes no other key, so its preset does not apply. Saving must keep that. */
    floret_scene *changed = must_load("sphere");
    OK(floret_scene_set(changed, "formula", "a.FRAG", &err));
    OK(floret_scene_save(changed, NULL, "changed.json", false, &err));
    check_frag(changed, "1");
    check_frag(must_load("changed.json"), "1");
}

TEST(a_shadertoy_shader_has_y_up_unless_it_says_otherwise)
{
    static const struct {
        const char *name, *contents, *up;
    } cases[] = {{"toy.glsl", SHADERTOY, "0,1,0"},
                 {"toy.json",
                  "{\"formula\": {\"name\": \"toy.frag\", \"source\": \"float DE(vec3 p) { return "
                  "p.y; } void mainImage() {}\"}}",
                  "0,1,0"},
                 {"toy.fs", "// @default camera.up = 1,0,0\n" SHADERTOY, "1,0,0"},
                 {"own.glsl", "float de(vec3 p) { return p.y; } // mainImage\n", "0,0,1"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_text(cases[i].name, cases[i].contents);
        floret_scene *scene = must_load(cases[i].name);
        CHECK_VALUE(scene, "camera.up", cases[i].up);
        floret_scene_destroy(&scene);
    }
}

/* Every file of this made-up format is a sphere, seen with a narrow lens. */
static bool read_ball(const json_t *spec, const file_scope *scope, imported_formula *result,
                      floret_error *error)
{
    (void)spec;
    json_t *name = json_string("sphere");
    result->formula = formula_read(name, scope, error);
    OK(result->formula && formula_link(result->formula, error));
    result->keys.document = json_pack("{sf}", "camera.fov", 7.0);
    json_decref(name);
    return result->formula != NULL;
}

TEST(a_new_format_needs_only_a_row)
{
    const importer table[] = {{.endings = {".ball"}, .read_formula = read_ball},
                              *importer_for(importer_table, "")};
    floret_scene *scene =
        scene_parse(table, "{\"formula\": \"a.ball\"}", &(file_scope){.path = "a.json"}, &err);
    OK(scene);
    CHECK_VALUE(scene, "camera.fov", "7");
    OK(floret_scene_set(scene, "formula", "menger", &err));
    OK(floret_scene_set(scene, "formula", "b.ball", &err));
    assert_string_equal(floret_scene_formula(scene), "sphere");
    CHECK_REFUSED(floret_scene_save(scene, NULL, "c.ball", false, &err), "end it in .json");
    floret_scene_destroy(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frag_file_is_read_in_its_dialect_however_it_is_named),
        cmocka_unit_test(a_shadertoy_shader_has_y_up_unless_it_says_otherwise),
        cmocka_unit_test(a_new_format_needs_only_a_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
