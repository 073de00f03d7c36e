/* The shader files stand alone, keep to their layers, and agree with the host. These tests call
 * shaderc themselves, so that no cache can answer in its place. */
#include "base/assets.h"
#include "formula/formula.h"
#include "schema/interface.h"
#include "schema/switches.h"
#include "support.h"

#include <ctype.h>
#include <shaderc/shaderc.h>
#include <stdlib.h>

#define ROOT "shaders/"

/* What the host puts before and after an entry: the constants, and a formula with every hook. */
static const char constants[] = "const bool fl_is_constant[] = {true};\n"
                                "const ivec4 fl_constants[] = {ivec4(0)};\n"
                                "#define fl_double_constants dvec4[](dvec4(0))\n";
static const char test_formula[] =
    "#include \"sdf/formula_prologue.glsl\"\n"
    "fl_real radius = fl_real_parameter(0).x;\n"
    "void floret_init() {}\n"
    "float floret_bounding_radius() { return 1.0; }\n"
    "vec3 floret_bounding_box() { return vec3(1.0); }\n"
    "vec3 floret_colour(vec3 p, vec3 normal) { return normal; }\n"
    "vec3 floret_background(vec3 direction) { return direction; }\n"
    "vec4 floret_main_image(vec2 place) { return place.xyxy; }\n"
    "float fl_formula_distance(fl_real3 p) { return float(length(p) - radius); }\n";

static shaderc_compiler_t compiler;
static text included; /* the names of the files that the last compilation included */

static bool starts_with(const char *string, const char *start)
{
    return strncmp(string, start, strlen(start)) == 0;
}

static shaderc_include_result *resolve(void *user, const char *name, int type,
                                       const char *requester, size_t depth)
{
    (void)user, (void)type, (void)depth;
    const asset *file = assets;
    while (file->path &&
           !(starts_with(file->path, ROOT) && strcmp(file->path + strlen(ROOT), name) == 0))
        file++;
    shaderc_include_result *result = calloc(1, sizeof *result);
    CHECK(result && file->path, "%s includes %s, which does not exist", requester, name);
    text_printf(&included, "%s\n", file->path);
    *result = (shaderc_include_result){.source_name = file->path,
                                       .source_name_length = strlen(file->path),
                                       .content = file->text,
                                       .content_length = strlen(file->text)};
    return result;
}

static void release(void *user, shaderc_include_result *result)
{
    (void)user;
    free(result);
}

static shaderc_shader_kind stage_of(const char *name)
{
    if (ends_with_ignoring_case(name, ".vert")) return shaderc_vertex_shader;
    if (ends_with_ignoring_case(name, ".frag")) return shaderc_fragment_shader;
    return shaderc_compute_shader;
}

/* Compiles the switches, `before`, the file and `after`. The caller releases the result. */
static shaderc_compilation_result_t compile(const switch_set *switches, const char *before,
                                            const char *name, const char *after)
{
    text glsl = {0};
    switch_set for_stage = *switches;
    for_stage.values[SWITCH_FRAGMENT] = stage_of(name) == shaderc_fragment_shader;
    switches_write(&for_stage, &glsl);
    text_printf(&glsl, "%s%s#include \"%s\"\n%s", constants, before, name, after);
    text_free(&included);
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_1);
    shaderc_compile_options_set_forced_version_profile(options, 450, shaderc_profile_none);
    shaderc_compile_options_set_include_callbacks(options, resolve, release, NULL);
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler, text_string(&glsl), glsl.length, stage_of(name), "test", "main", options);
    shaderc_compile_options_release(options);
    text_free(&glsl);
    CHECK(shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success,
          "%s: %s", name, shaderc_result_get_error_message(result));
    return result;
}

/* Compiles a pass that evaluates a formula. Every binding that a shader names gets a number. */
static shaderc_compilation_result_t compile_entry(const switch_set *switches, const char *name)
{
    static const char prefix[] = "FL_BINDING_";
    text before = {0}, after = {0};
    int count = 0;
    for (const asset *file = assets; file->path; file++) {
        for (const char *at = file->text; (at = strstr(at, prefix)); at++) {
            const char *binding = at + strlen(prefix);
            int length = (int)strspn(binding, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
            text_printf(&before, "#undef FL_BINDING_%.*s\n#define FL_BINDING_%.*s %d\n", length,
                        binding, length, binding, count++);
            text_printf(&before, "#define FL_ACCESS_%.*s\n", length, binding);
        }
    }
    text_add(&after, "#include \"trace/user_march.glsl\"\n"
                     "floret_hit floret_march(floret_ray r, float a, float b, int n) { return "
                     "floret_miss(); }\n");
    text_printf(&after, "%s#include \"sdf/formula_adapter.glsl\"\n", test_formula);
    shaderc_compilation_result_t result =
        compile(switches, text_string(&before), name, text_string(&after));
    text_free(&before);
    text_free(&after);
    return result;
}

static switch_set all_switches(int value)
{
    switch_set switches;
    for (size_t i = 0; i < SWITCH_COUNT; i++)
        switches.values[i] = value;
    switches.values[SWITCH_RECORDS_CALLS] = 0; /* which needs the functions of passes/calls.comp */
    return switches;
}

/* The folders of the tracer. Each may include only itself and those before it. */
static const char *const folders[] = {"core/", "sdf/", "trace/", "shading/", "film/", "passes/"};
enum { PASSES = LENGTH(folders) - 1, ELSEWHERE };

static size_t folder_of(const char *name)
{
    size_t folder = 0;
    while (folder < ELSEWHERE && !starts_with(name, folders[folder]))
        folder++;
    return folder;
}

static size_t folder_of_asset(const asset *file)
{
    return starts_with(file->path, ROOT) ? folder_of(file->path + strlen(ROOT)) : ELSEWHERE;
}

TEST(every_library_file_compiles_alone)
{
    /* The uniforms come after the file, so they define its accessors but declare nothing for it. */
    const char *after =
        "#define FL_BINDING_UNIFORMS 0\n#define FL_BINDING_TABLES 1\n#define FL_ACCESS_TABLES\n"
        "#include \"passes/resources/uniforms.glsl\"\nvoid main() {}\n";
    size_t count = 0;
    for (const asset *file = assets; file->path; file++) {
        if (folder_of_asset(file) >= PASSES) continue;
        const char *name = file->path + strlen(ROOT);
        const char *before = strcmp(name, "sdf/formula_adapter.glsl") == 0 ? test_formula : "";
        if (strcmp(name, "sdf/objects_adapter.glsl") == 0)
            before = "#define FL_EACH_OBJECT(OBJECT)\n#define FL_OBJECTS_BACKGROUND abs\n";
        for (int value = 0; value <= 1; value++) {
            switch_set switches = all_switches(value);
            shaderc_result_release(compile(&switches, before, name, after));
        }
        count++;
    }
    CHECK(count > 40, "only %zu files were found", count);
}

TEST(folders_include_only_earlier_ones_and_only_passes_have_resources)
{
    static const char directive[] = "#include \"";
    for (const asset *file = assets; file->path; file++) {
        size_t folder = folder_of_asset(file);
        if (folder == ELSEWHERE) continue;
        for (const char *at = file->text; (at = strstr(at, directive)); at++)
            CHECK(folder_of(at + strlen(directive)) <= folder, "%s: %.40s", file->path, at);
        if (ends_with_ignoring_case(file->path, ".glsl"))
            CHECK(strstr(file->text, "_GLSL\n#define FL_"), "%s has no guard", file->path);
        if (folder == PASSES) continue;
        CHECK(!strstr(file->text, "layout("), "%s declares a resource", file->path);
        CHECK(!strstr(file->text, "void main("), "%s has a main()", file->path);
    }
}

TEST(the_cone_pass_includes_no_shading_or_film)
{
    switch_set switches = all_switches(1);
    shaderc_result_release(compile_entry(&switches, "passes/cone.comp"));
    CHECK_CONTAINS(text_string(&included), ROOT "trace/cone.glsl");
    assert_null(strstr(text_string(&included), ROOT "shading/"));
    assert_null(strstr(text_string(&included), ROOT "film/"));
}

static bool is_switch(const char *name)
{
#define SWITCH_NAME(id, ...) "FL_" #id,
    static const char *const names[] = {SHADER_SWITCHES(SWITCH_NAME) NULL};
    return floret_find_name(name, names, "switch", NULL) >= 0;
}

/* The preprocessor would silently take a misspelt name for zero. */
TEST(every_name_in_a_condition_is_a_switch)
{
    for (const asset *file = assets; file->path; file++) {
        if (folder_of_asset(file) == ELSEWHERE) continue;
        for (const char *line = file->text; (line = strstr(line, "\n#")); line++) {
            if (!starts_with(line, "\n#if ") && !starts_with(line, "\n#elif ")) continue;
            const char *end = strchr(line + 1, '\n');
            for (const char *at = line; (at = strstr(at, "FL_")) && at < end; at++) {
                char name[64] = {0};
                for (size_t i = 0; i + 1 < sizeof name && (isupper(at[i]) || at[i] == '_'); i++)
                    name[i] = at[i];
                CHECK(is_switch(name), "%s: %s is no switch", file->path, name);
            }
        }
    }
}

TEST(a_mask_of_concerns_copies_only_its_switches)
{
    switch_set all = all_switches(1), switches = {0};
    switches_copy(&switches, &all, CONCERN_DEVICE | CONCERN_FILM);
    const switch_set expected = {.values = {[SWITCH_LAVAPIPE] = 1,
                                            [SWITCH_NVIDIA] = 1,
                                            [SWITCH_HAS_TRANSPARENCY] = 1,
                                            [SWITCH_AS_WRITTEN] = 1,
                                            [SWITCH_HAS_STEREO] = 1,
                                            [SWITCH_PROJECTION] = 1,
                                            [SWITCH_HAS_GRADING] = 1,
                                            [SWITCH_HAS_METER] = 1,
                                            [SWITCH_HAS_TANH] = 1,
                                            [SWITCH_HAS_AGX] = 1}};
    assert_memory_equal(&switches, &expected, sizeof expected);
}

/* From the SPIR-V specification. An instruction's first word holds its length and its opcode. */
enum { HEADER_WORDS = 5, OP_NAME = 5, OP_MEMBER_NAME = 6, OP_MEMBER_DECORATE = 72, OFFSET = 35 };

/* Returns the byte offset that the compiler gave a member of a struct, or SIZE_MAX. */
static size_t offset_in_spirv(shaderc_compilation_result_t spirv, const char *type,
                              const char *member)
{
    const uint32_t *words = (const uint32_t *)shaderc_result_get_bytes(spirv);
    const uint32_t *end = words + shaderc_result_get_length(spirv) / sizeof *words;
    /* A struct appears twice under one name if it is also copied; only one has offsets. */
    uint32_t named_id = 0, ids[2] = {0}, index = 0;
    for (const uint32_t *op = words + HEADER_WORDS; op < end; op += *op >> 16) {
        uint32_t opcode = *op & 0xffff;
        if (opcode == OP_NAME && strcmp((const char *)(op + 2), type) == 0) named_id = op[1];
        if (opcode == OP_MEMBER_NAME && op[1] == named_id &&
            strcmp((const char *)(op + 3), member) == 0) {
            ids[ids[0] != 0] = named_id;
            index = op[2];
        }
        if (opcode == OP_MEMBER_DECORATE && (op[1] == ids[0] || op[1] == ids[1]) &&
            op[2] == index && op[3] == OFFSET)
            return op[4];
    }
    return SIZE_MAX;
}

#define CHECK_OFFSET(type, member)                                                                 \
    assert_int_equal(offset_in_spirv(spirv, #type, #member), offsetof(struct type, member))

/* A member that C misplaced would move those after it, so the last of each struct stands for all.
 */
TEST(c_and_glsl_place_members_alike)
{
    switch_set switches = all_switches(1);
    shaderc_compilation_result_t spirv = compile_entry(&switches, "passes/samples.comp");
    CHECK_OFFSET(fl_uniforms, film);
    CHECK_OFFSET(fl_uniforms, frame);
    CHECK_OFFSET(fl_uniforms, samples);
    CHECK_OFFSET(fl_uniforms, parameters);
    CHECK_OFFSET(fl_camera_uniforms, half_separation);
    CHECK_OFFSET(fl_marching_uniforms, out_of_steps);
    CHECK_OFFSET(fl_light_uniforms, listed_count);
    CHECK_OFFSET(fl_lamp_uniforms, intensity);
    CHECK_OFFSET(fl_sky_uniforms, sun_air_mass);
    CHECK_OFFSET(fl_ground_uniforms, is_catcher);
    CHECK_OFFSET(fl_material_uniforms, bump);
    CHECK_OFFSET(fl_medium_uniforms, mist_size);
    CHECK_OFFSET(fl_film_uniforms, vignette);
    CHECK_OFFSET(fl_frame_uniforms, tables_hash);
    CHECK_OFFSET(fl_listed_light, is_visible);
    CHECK_OFFSET(fl_light_cluster, holds_suns);
    CHECK_OFFSET(fl_tables, stops);
    CHECK_OFFSET(fl_sample_uniforms, lens);
    CHECK_OFFSET(fl_tile_constants, total_samples);
    CHECK_OFFSET(fl_block_result, evaluations);
    CHECK_OFFSET(fl_render_counters, metered_stops);
    CHECK_OFFSET(fl_worklist_header, count);
    shaderc_result_release(spirv);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_library_file_compiles_alone),
        cmocka_unit_test(folders_include_only_earlier_ones_and_only_passes_have_resources),
        cmocka_unit_test(the_cone_pass_includes_no_shading_or_film),
        cmocka_unit_test(every_name_in_a_condition_is_a_switch),
        cmocka_unit_test(a_mask_of_concerns_copies_only_its_switches),
        cmocka_unit_test(c_and_glsl_place_members_alike),
    };
    compiler = shaderc_compiler_initialize();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    shaderc_compiler_release(compiler);
    text_free(&included);
    return failures;
}
