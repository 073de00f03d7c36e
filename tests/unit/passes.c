/* The lists of passes that frames get. No device is needed to make or compile them. */
#include "field/probe.h"
#include "field/survey.h"
#include "field/target.h"
#include "passes/frame_passes.h"
#include "passes/parameters.h"
#include "passes/prelude.h"
#include "passes/resources.h"
#include "render/frame.h"
#include "support.h"

/* Every GPU test runs on lavapipe, and so never compiles the text that a real GPU gets. */
static const gpu_info real_gpu = {.device = {.max_group_threads = 1024,
                                             .has_ballots = true,
                                             .has_fragment_ballots = true,
                                             .has_doubles = true},
                                  .max_workgroup_size = {1024, 1024},
                                  .max_storage_buffer_bytes = 1U << 27,
                                  .max_shared_bytes = 32768,
                                  .max_attachment_side = 4096,
                                  .can_draw = true,
                                  .is_nvidia = true};

static floret_scene *scene;
static frame_state frame;

static int load_scene(void **state)
{
    (void)state;
    scene = floret_scene_load("mandelbulb", &err);
    return scene ? 0 : -1;
}

static int destroy_scene(void **state)
{
    (void)state;
    floret_scene_destroy(&scene);
    return 0;
}

static void set(const char *key, const char *value)
{
    OK(floret_scene_set(scene, key, value, &err));
}

static render_config config_for(floret_path path)
{
    render_config config;
    OK(config_from_settings(&real_gpu, &FLORET_SETTINGS(.path = path), &FLORET_SETTINGS(.width = 0),
                            &config, &err));
    config_suit_scene(&config, scene);
    return config;
}

/* Compiles each pass, and checks that it binds no more storage buffers than Floret asks of a
 * device. */
static void compile_all(const pass_list *list)
{
    for (const pass *p = list->passes; p < list->passes + list->count; p++) {
        spirv code;
        OK(pass_compile(list, p, &code, &err));
        assert_int_equal(code.words[0], 0x07230203); /* SPIR-V's magic number */
        spirv_free(&code);
        uint32_t storage_buffers = 0;
        for (uint32_t i = 0; i < pass_binding_count(p); i++)
            storage_buffers +=
                p->bindings[i].use != GPU_SAMPLES && p->bindings[i].use != GPU_READS_UNIFORMS;
        assert_in_range(storage_buffers, 1, GPU_REQUIRED_STORAGE_BUFFERS);
    }
}

TEST(every_pass_compiles_for_a_real_gpu)
{
    set("samples", "16");
    for (floret_path path = FLORET_PATH_SINGLE; path_describe(path); path++) {
        set("film.aa", path == FLORET_PATH_SINGLE ? "lds" : "adaptive");
        render_config config = config_for(path);
        config.is_counting = config.keeps_points = config.is_general = path % 2;
        config.is_progressive = path == FLORET_PATH_SINGLE;
        frame_setup(&frame, &real_gpu, &config, scene);
        compile_all(&frame.list);
    }
    begin_field_passes(
        &frame.list, &real_gpu,
        &(field_view){.scene = scene, .uniforms = &frame.uniforms, .in_doubles = true});
    add_evaluate_pass(&frame.list, 1);
    add_survey_pass(&frame.list);
    add_depths_pass(&frame.list);
    compile_all(&frame.list);
}

static floret_path chosen_path(const gpu_info *gpu, floret_settings settings)
{
    render_config config;
    OK(config_from_settings(gpu, &settings, &FLORET_SETTINGS(.width = 0), &config, &err));
    config_suit_scene(&config, scene);
    return config.path->id;
}

TEST(auto_takes_persistent_threads_only_where_they_pay)
{
    const floret_settings large = FLORET_SETTINGS(.width = 1920, .height = 1080);
    assert_int_equal(chosen_path(&real_gpu, large), FLORET_PATH_TWO_PASS);
    set("light.mode", "path");
    assert_int_equal(chosen_path(&real_gpu, large), FLORET_PATH_PERSISTENT);
    floret_settings other = large;
    other.region = (floret_rect){.width = 8, .height = 8};
    assert_int_equal(chosen_path(&real_gpu, other), FLORET_PATH_PERSISTENT);
    assert_int_equal(chosen_path(&real_gpu, FLORET_SETTINGS(.width = 320, .height = 180)),
                     FLORET_PATH_TWO_PASS);

    gpu_info software = real_gpu, without_ballots = real_gpu;
    software.is_software = true;
    without_ballots.device.has_ballots = false;
    assert_int_equal(chosen_path(&software, large), FLORET_PATH_TWO_PASS);
    assert_int_equal(chosen_path(&without_ballots, large), FLORET_PATH_TWO_PASS);
    assert_int_equal(chosen_path(&without_ballots, FLORET_SETTINGS(.path = FLORET_PATH_PERSISTENT)),
                     FLORET_PATH_TWO_PASS);
    set("film.aa", "adaptive");
    assert_int_equal(chosen_path(&real_gpu, large), FLORET_PATH_TWO_PASS);
}

TEST(a_denoised_frame_compiles_for_a_real_gpu_and_its_memory_ignores_the_height)
{
    set("light.mode", "path");
    set("film.denoise", "filter");
    set("film.noise", "0.02");
    render_config config = config_for(FLORET_PATH_AUTO);
    frame_setup(&frame, &real_gpu, &config, scene);
    compile_all(&frame.list);
    uint32_t rows = frame.band.rows;
    config_resize(&config, (floret_extent){1920, FLORET_MAX_SIDE});
    frame_setup(&frame, &real_gpu, &config, scene);
    assert_int_equal(frame.band.rows, rows);
}

/* The cone pass writes the blocks, and here is declared only to read them. */
TEST(a_shader_that_does_more_than_its_pass_declares_does_not_compile)
{
    render_config config = config_for(FLORET_PATH_TWO_PASS);
    frame_setup(&frame, &real_gpu, &config, scene);
    pass cone = *pass_list_find(&frame.list, "cone");
    pass_bind(&cone, (pass_binding){"BLOCKS", GPU_READS, blocks_resource()});
    spirv code;
    CHECK_REFUSED(pass_compile(&frame.list, &cone, &code, &err), "readonly");
}

TEST(developing_is_fused_with_tracing_unless_a_filter_stands_between)
{
    render_config config = config_for(FLORET_PATH_TWO_PASS);
    frame_setup(&frame, &real_gpu, &config, scene);
    pass_list *list = &frame.list;
    pass_list_begin(list, &real_gpu, &config, scene);
    add_trace_passes(list);
    pass_list filtered = *list;
    add_develop_passes(list);
    assert_null(pass_list_find(list, "develop"));
    assert_false(pass_uses(pass_list_find(list, "trace"), radiance_resource()));

    resource output = {.name = "filtered", .bytes_per_pixel = sizeof(float4)};
    for (uint32_t apron = 2; apron <= 3; apron++)
        pass_list_add(&filtered, &(pass){.name = "filter",
                                         .shader = "filter.comp",
                                         .apron = apron,
                                         .bindings = {{"INPUT", GPU_READS, filtered.radiance},
                                                      {"OUTPUT", GPU_WRITES, output}}});
    filtered.radiance = output;
    add_develop_passes(&filtered);
    assert_true(pass_uses(pass_list_find(&filtered, "develop"), output));
    assert_false(pass_list_find(&filtered, "trace")->switches.values[SWITCH_DEVELOPS]);
    /* Aprons add up, and developing shares the last filter's stage. */
    stage_list stages = stages_of(&filtered);
    assert_int_equal(stages.count, 3);
    assert_true(stages.stages[0].apron == 5);
    assert_true(stages.stages[1].apron == 3);
    assert_true(stages.stages[2].apron == 0);
}

static cache_key key_of(const char *name, bool is_progressive)
{
    render_config config = config_for(FLORET_PATH_TWO_PASS);
    config.is_progressive = is_progressive;
    frame_setup(&frame, &real_gpu, &config, scene);
    return pass_key(&frame.list, pass_list_find(&frame.list, name));
}

TEST(film_keys_change_no_pipeline_of_a_live_view_and_no_cone_pass)
{
    cache_key cone = key_of("cone", false), fused = key_of("trace", false);
    cache_key trace = key_of("trace", true), develop = key_of("develop", true);
    set("film.exposure", "1.5");
    set("film.tone_map", "agx");
    set("film.auto_exposure", "true");
    assert_true(cache_keys_equal(cone, key_of("cone", false)));
    assert_true(cache_keys_equal(trace, key_of("trace", true)));
    assert_true(cache_keys_equal(develop, key_of("develop", true)));
    assert_false(cache_keys_equal(fused, key_of("trace", false)));
}

/* Counts the parameters that the shader reads from uniforms, in a scene of that many fractals. */
static size_t count_variables(size_t fractals)
{
    floret_scene *many = floret_scene_load("mandelbulb", &err);
    for (size_t i = 1; i < fractals; i++)
        OK(floret_scene_add_item(many, FLORET_LIST_OBJECTS, NULL, "menger", &err));
    size_t count = 0;
    for (size_t i = 0; i < parameter_count(many); i++)
        count += !parameter_is_constant(many, i);
    floret_scene_destroy(&many);
    return count;
}

/* A driver unrolls a loop whose length is a constant, and the code of many fractals would then
 * overflow the instruction cache. So from three on, their iterations are uniforms. */
TEST(the_loops_of_three_fractals_stay_rolled)
{
    assert_int_equal(count_variables(1), 0);
    assert_int_equal(count_variables(2), 0);
    assert_int_equal(count_variables(3), 3);
}

int main(void)
{
#define WITH_SCENE(test) cmocka_unit_test_setup_teardown(test, load_scene, destroy_scene)
    const struct CMUnitTest tests[] = {
        WITH_SCENE(every_pass_compiles_for_a_real_gpu),
        WITH_SCENE(auto_takes_persistent_threads_only_where_they_pay),
        WITH_SCENE(a_denoised_frame_compiles_for_a_real_gpu_and_its_memory_ignores_the_height),
        WITH_SCENE(a_shader_that_does_more_than_its_pass_declares_does_not_compile),
        WITH_SCENE(developing_is_fused_with_tracing_unless_a_filter_stands_between),
        WITH_SCENE(film_keys_change_no_pipeline_of_a_live_view_and_no_cone_pass),
        cmocka_unit_test(the_loops_of_three_fractals_stay_rolled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
