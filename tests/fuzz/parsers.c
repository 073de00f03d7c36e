/* The entry point through which libFuzzer reaches Floret's parsers. The variable FLORET_FUZZ names
 * the one to try. A fault shows as a sanitizer's report, or as a call of abort(). */
#include "glsl/compiler.h"
#include "image/read.h"
#include "mandelbulber/step.h"
#include "platform/cache.h"
#include "platform/os.h"
#include "render/checkpoint.h"
#include "scene/excerpt.h"
#include "scene/relink.h"
#include "schema/palette.h"
#include "shadertoy/link.h"

#include <stdlib.h>
#include <zlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The preprocessor is shaderc's, and too slow to fuzz through, so the linker puts this in its
 * place. */
// NOLINTNEXTLINE(clang-diagnostic-reserved-identifier)
bool __wrap_shader_preprocess(const source *lines, const char *name, text *result,
                              floret_error *err)
{
    (void)name, (void)err;
    text_add(result, text_string(&lines->text));
    return true;
}

static void write_file(const char *path, const uint8_t *data, size_t size)
{
    FILE *stream = fopen(path, "wb");
    if (!stream) abort();
    fwrite(data, 1, size, stream);
    fclose(stream);
}

/* Makes each program that probing might, with the first call that it could find as the march. */
static void rewrite_shader(floret_scene *scene)
{
    static recording sites;
    floret_scene_set_as_written(scene, true, NULL);
    for (sites.search = SITES_IN_LOOPS; sites.search <= SITES_BEHIND_HELPERS; sites.search++) {
        formula *recorder = shadertoy_link_recorder(&scene->formula->own, &sites, NULL);
        if (!recorder) return;
        formula_release(&recorder);
        if (sites.site_count == 0) continue;
        json_t *reading = json_pack("{ss}", "distance", sites.sites[0].members[0].expression);
        scene_relink(scene, reading, NULL);
        json_decref(reading);
    }
}

/* Opens a file as a scene. Whatever opens must also survive a preset, a change of time and
 * saving. */
static void open_file(const char *path)
{
    floret_error err;
    floret_scene *scene = floret_scene_load(path, &err);
    if (!scene) return;
    if (floret_scene_preset(scene, 0))
        floret_scene_apply_preset(scene, floret_scene_preset(scene, 0), &err);
    if (floret_scene_is_shadertoy(scene)) rewrite_shader(scene);
    floret_scene_set(scene, "time", "0.7", &err);
    floret_scene_camera(scene, &(floret_camera){0}, &err);
    free(floret_scene_text(scene, floret_scene_settings(scene), &err));
    if (scene->animation) json_decref(excerpt_keyframes(scene, &err));
    floret_scene_destroy(&scene);
}

/* Tries a text of the form key=value as a setting and as a key. A value that is accepted must read
 * back as a text that is accepted too. */
static void set_key(floret_scene *scene, char *assignment)
{
    char *equals = strchr(assignment, '='), value[FLORET_VALUE_TEXT_SIZE];
    if (!equals) return;
    *equals = '\0';
    floret_settings_set(&FLORET_SETTINGS(.width = 0), assignment, equals + 1, NULL);
    /* Some values name files, which could be anywhere on this computer. */
    bool names_file = strstr(assignment, "formula") || strstr(assignment, "environment") ||
                      strstr(assignment, "texture") || palette_file_length(equals + 1) > 0;
    if (names_file || !floret_scene_set(scene, assignment, equals + 1, NULL)) return;
    if (!floret_scene_get(scene, assignment, value, NULL) ||
        !floret_scene_set(scene, assignment, value, NULL))
        abort();
}

/* Gives each record or chunk its right checksum, or the fuzzer would never get past them. */
static void mend_checksums(uint8_t *data, size_t size, size_t at, bool is_png)
{
    while (at + 12 <= size) {
        size_t length = 0;
        for (size_t i = 0; i < 4; i++)
            length = (length << 8) | data[at + (is_png ? i : 3 - i)];
        if (length > size - at - 12) return;
        uLong crc =
            is_png ? crc32_z(0, data + at + 4, length + 4) : crc32_z(0, data + at + 8, length);
        for (size_t i = 0; i < 4; i++)
            data[is_png ? at + 11 + length - i : at + 4 + i] = (uint8_t)(crc >> (8 * i));
        at += length + (is_png ? 12 : 8);
    }
}

static void read_checkpoint(const floret_scene *scene)
{
    checkpoint c = {.path = "input",
                    .warnings = &(warning_sink){0},
                    .scene = scene,
                    .settings = floret_scene_settings(scene),
                    .layers = 1};
    band_images images = {.layers = {{.width = 32, .channels = 4}}};
    /* A checkpoint of another scene is refused, but its file stays open, so its bands can still be
     * read. */
    checkpoint_resume(&c, NULL);
    while (checkpoint_read(&c, 64, &images))
        continue;
    checkpoint_destroy(&c);
}

static void read_cache(const uint8_t *data, size_t size)
{
    char *path = os_user_path(OS_FOLDER_CACHE, "programs/00000000000000000000000000000001");
    os_make_parents(path);
    write_file(path, data, size);
    free(path);
    text contents = {0};
    if (cache_load((cache_key){1, 0}, &contents)) abort(); /* no input should hit the checksum */
}

/* One text serves as the installation's header and as a formula, since each reader passes over what
 * is meant for the other. Its length chooses which formula it poses as. */
static void translate_opencl(const char *c_text)
{
    static const char *const names[] = {"testing", "jos_kleinian", "abox_mod1", "scator_power2"};
    const char *name = names[strlen(c_text) % COUNT_OF(names)];
    opencl_headers headers = {0};
    source glsl = {0};
    floret_error err;
    opencl_headers_add(&headers, c_text);
    mandelbulber_step_translate(mandelbulber_formula_named(name), &headers, c_text, "input", &glsl,
                                &err);
    source_free(&glsl);
    opencl_headers_free(&headers);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static floret_scene *scene;
    if (!scene) scene = floret_scene_load("mandelbulb", NULL);
    const char *parser = getenv("FLORET_FUZZ");
    uint8_t *copy = calloc(size + 1, 1);
    if (!parser || !copy) abort();
    memcpy(copy, data, size);
    char path[32];
    snprintf(path, sizeof path, "input.%s", parser);
    if (strcmp(parser, "set") == 0) {
        set_key(scene, (char *)copy);
    } else if (strcmp(parser, "cache") == 0) {
        read_cache(data, size);
    } else if (strcmp(parser, "opencl") == 0) {
        translate_opencl((char *)copy);
    } else if (strcmp(parser, "hdr") == 0) {
        write_file(path, data, size);
        floret_image *image = image_read_hdr(path, NULL, NULL);
        floret_image_destroy(&image);
    } else if (palette_file_length(path) > 0) {
        write_file(path, data, size);
        floret_stops stops;
        if (palette_read(path, "", &stops, NULL) &&
            !floret_scene_set_stops(scene, "colour.gradient", &stops, NULL))
            abort();
    } else if (strcmp(parser, "checkpoint") == 0) {
        mend_checksums(copy, size, strlen("Floret checkpoint 1\n"), false);
        write_file("input", copy, size);
        read_checkpoint(scene);
    } else {
        if (strcmp(parser, "png") == 0) mend_checksums(copy, size, 8, true);
        write_file(path, copy, size);
        open_file(path);
    }
    free(copy);
    return 0;
}
