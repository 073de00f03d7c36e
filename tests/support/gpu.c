#include "gpu.h"

#include "sys_clock.h"

#include <stb_image_write.h>

floret_renderer *renderer;
char warnings[4096];

const char *const light_modes[2] = {"direct", "path"};
const char *const bench_views[4] = {"bench/bulb", "bench/bulb-close", "bench/box", "bench/menger"};

static floret_scene *scenes[1024];
static floret_result *results[1024];
static size_t scene_count, result_count, validation_messages;

static void on_warning(void *user, const char *message)
{
    (void)user;
    size_t used = strlen(warnings);
    snprintf(warnings + used, sizeof warnings - used, "%s\n", message);
    if (!strstr(message, "validation")) return;
    validation_messages++;
    print_error("%s\n", message);
}

int open_gpu(void **state)
{
    (void)state;
    /* FLORET_VALIDATE=0 is for a GPU whose machine lacks the layers. */
    const char *validate = getenv("FLORET_VALIDATE");
    renderer =
        floret_renderer_create(&FLORET_RENDERER_DESC(.validate = !validate || validate[0] != '0',
                                                     .on_warning = on_warning),
                               &err);
    if (!renderer) print_error("%s\n", err.message);
    return renderer ? 0 : -1;
}

int close_gpu(void **state)
{
    (void)state;
    while (scene_count > 0)
        floret_scene_destroy(&scenes[--scene_count]);
    while (result_count > 0)
        floret_result_destroy(&results[--result_count]);
    floret_renderer_destroy(&renderer);
    if (validation_messages) exit(1); /* cmocka would let a failed teardown pass */
    return 0;
}

uint32_t lanes(void)
{
    return floret_renderer_device(renderer)->subgroup_size;
}

/* Applies a list of "name=value" to either `scene` or `settings`. The other is NULL. */
static void assign_all(floret_scene *scene, floret_settings *settings, const char *format,
                       va_list values)
{
    char list[1024], *rest;
    int length = vsnprintf(list, sizeof list, format, values);
    CHECK(length < (int)sizeof list, "the list of keys is too long: %s", list);
    for (char *name = strtok_r(list, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        char *value = strchr(name, '=');
        CHECK(value, "%s has no value", name);
        *value++ = '\0';
        OK(scene ? floret_scene_set(scene, name, value, &err)
                 : floret_settings_set(settings, name, value, &err));
    }
}

floret_scene *plain_scene(const char *name)
{
    CHECK(scene_count < LENGTH(scenes), "the tests have made too many scenes");
    floret_scene *scene = must_load(name);
    scenes[scene_count++] = scene;
    OK(floret_scene_set(scene, "samples", "1", &err));
    return scene;
}

floret_scene *scene_of(const char *name, const char *keys, ...)
{
    floret_scene *scene = plain_scene(name);
    va_list values;
    va_start(values, keys);
    assign_all(scene, NULL, keys, values);
    va_end(values);
    return scene;
}

floret_scene *scene_of_glsl(const char *source, const char *keys)
{
    write_text("formula.glsl", source);
    return scene_of("formula.glsl", "%s", keys);
}

floret_scene *scene_of_json(const char *members, const char *keys)
{
    char json[16384];
    snprintf(json, sizeof json, "{'version': 2, %s}", members);
    write_json("scene.json", json);
    return scene_of("scene.json", "%s", keys);
}

void set_keys(floret_scene *scene, const char *keys, ...)
{
    va_list values;
    va_start(values, keys);
    assign_all(scene, NULL, keys, values);
    va_end(values);
}

floret_settings settings_of(const char *settings, ...)
{
    floret_settings result = FLORET_SETTINGS(.width = 0);
    va_list values;
    va_start(values, settings);
    assign_all(NULL, &result, settings, values);
    va_end(values);
    return result;
}

void set_float_bits(floret_scene *scene, const char *key, float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    OK(floret_scene_set_numbers(scene, key, &(double){bits}, 1, &err));
}

double estimate_at(const floret_scene *scene, double x, double y, double z)
{
    floret_camera camera;
    OK(floret_scene_camera(scene, &camera, &err));
    const float offset[3] = {(float)(x - camera.eye[0]), (float)(y - camera.eye[1]),
                             (float)(z - camera.eye[2])};
    float estimate;
    OK(floret_evaluate(renderer, scene, &offset, 1, &estimate, &err));
    return estimate;
}

double estimate_at_eye(const floret_scene *scene)
{
    float estimate;
    OK(floret_evaluate(renderer, scene, (const float[1][3]){{0}}, 1, &estimate, &err));
    return estimate;
}

const floret_result *render_job(const floret_scene *scene, floret_settings settings,
                                const floret_job *job)
{
    CHECK(result_count < LENGTH(results), "the tests have made too many renders");
    warnings[0] = '\0';
    floret_result *result = floret_render(renderer, scene, &settings, job, &err);
    OK(result);
    results[result_count++] = result;
    return result;
}

const floret_result *render(const floret_scene *scene, floret_settings settings, uint32_t layers)
{
    return render_job(scene, settings, &FLORET_JOB(.layers = layers));
}

const floret_result *render_light(const floret_scene *scene, const char *size)
{
    return render(scene, settings_of("path=single size=%s", size), LAYER(LINEAR));
}

const uint8_t *picture_of(const floret_result *result)
{
    return floret_result_layer(result, FLORET_LAYER_PICTURE)->pixels;
}

const float *floats_of(const floret_result *result, floret_layer layer)
{
    return floret_result_layer(result, layer)->pixels;
}

double green(const floret_result *result, size_t pixel)
{
    return floats_of(result, FLORET_LAYER_LINEAR)[3 * pixel + 1];
}

double middle_green(const floret_result *result)
{
    return green(result, pixel_count(result) / 2);
}

double mean_green(const floret_result *result)
{
    double sum = 0;
    for (size_t i = 0; i < pixel_count(result); i++)
        sum += green(result, i);
    return sum / (double)pixel_count(result);
}

size_t pixel_count(const floret_result *result)
{
    return (size_t)result->settings->region.width * result->settings->region.height;
}

bool same_layer(const floret_result *a, const floret_result *b, floret_layer layer)
{
    const floret_image *image = floret_result_layer(a, layer);
    return pixel_count(a) == pixel_count(b) &&
           memcmp(image->pixels, floats_of(b, layer), image->row_bytes * image->height) == 0;
}

void check_part_of(const floret_result *whole, const floret_result *part, floret_layer layer)
{
    const floret_image *all = floret_result_layer(whole, layer),
                       *some = floret_result_layer(part, layer);
    floret_rect region = part->settings->region;
    size_t pixel_bytes = all->channels * (all->is_float ? sizeof(float) : 1);
    for (size_t y = 0; y < region.height; y++)
        assert_memory_equal((const char *)some->pixels + y * some->row_bytes,
                            (const char *)all->pixels + (region.y + y) * all->row_bytes +
                                region.x * pixel_bytes,
                            region.width * pixel_bytes);
}

double psnr(const floret_result *a, const floret_result *b)
{
    const uint8_t *first = picture_of(a);
    const uint8_t *second = picture_of(b);
    double error = 0;
    for (size_t i = 0; i < 4 * pixel_count(a); i++)
        error += pow(first[i] - second[i], 2);
    return 10 * log10(255.0 * 255 * 3 * (double)pixel_count(a) / error);
}

double half_pixel(const floret_scene *scene, const floret_result *result)
{
    return tan(key_number(scene, "camera.fov", 0) * M_PI / 360) / result->settings->height;
}

double encode_srgb(double light)
{
    return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

void check_depths_agree(const floret_scene *scene, const floret_result *a, const floret_result *b)
{
    const float *first = floats_of(a, FLORET_LAYER_DEPTH),
                *second = floats_of(b, FLORET_LAYER_DEPTH);
    double hits = 0, swapped = 0, moved = 0, four_pixels = 8 * half_pixel(scene, a);
    for (size_t i = 0; i < pixel_count(a); i++) {
        hits += !isinf(first[i]);
        if (!isinf(first[i]) != !isinf(second[i]))
            swapped++;
        else if (!isinf(first[i]) && !(fabsf(first[i] - second[i]) <= four_pixels * first[i]))
            moved++;
    }
    CHECK(hits > 0, "no ray hits %s", floret_scene_name(scene));
    const floret_settings *s = b->settings;
    double count = (double)pixel_count(a);
    CHECK(swapped <= 0.0005 * count && moved <= 0.005 * count,
          "%s on path %d at %ux%u: of %g pixels, %g swapped and %g moved", floret_scene_name(scene),
          s->path, s->layout.width, s->layout.height, count, swapped, moved);
}

static void normalise(double v[3])
{
    double length = sqrt(dot(v, v));
    for (int i = 0; i < 3; i++)
        v[i] /= length;
}

static void cross(const double a[3], const double b[3], double out[3])
{
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

void pixel_ray(const floret_scene *scene, const floret_result *result, size_t pixel, double eye[3],
               double direction[3])
{
    double from[4], forward[4], up[4], right[3];
    OK(floret_scene_get_numbers(scene, "camera.eye", from, &err));
    OK(floret_scene_get_numbers(scene, "camera.target", forward, &err));
    OK(floret_scene_get_numbers(scene, "camera.up", up, &err));
    for (int i = 0; i < 3; i++) {
        eye[i] = from[i];
        forward[i] -= from[i];
    }
    normalise(forward);
    cross(forward, up, right);
    normalise(right);
    cross(right, forward, up);
    size_t width = result->settings->width, column = pixel % width, row = pixel / width;
    double x = 2.0 * (double)column + 1 - (double)width;
    double y = result->settings->height - 1 - 2.0 * (double)row;
    for (int i = 0; i < 3; i++)
        direction[i] = forward[i] + (x * right[i] + y * up[i]) * half_pixel(scene, result);
    normalise(direction);
}

void write_panorama(const char *path, size_t rows, double (*light)(double across, double down))
{
    float *pixels = malloc(2 * rows * rows * sizeof *pixels);
    for (size_t y = 0; y < rows; y++)
        for (size_t x = 0; x < 2 * rows; x++)
            pixels[y * 2 * rows + x] = (float)light(((double)x + 0.5) / 2 / (double)rows,
                                                    ((double)y + 0.5) / (double)rows);
    assert_true(stbi_write_hdr(path, 2 * (int)rows, (int)rows, 1, pixels));
    free(pixels);
}

floret_live *create_live(void)
{
    floret_live *live = floret_live_create(renderer, NULL, &err);
    OK(live);
    return live;
}

void draw_patiently(floret_live *live, const floret_live_frame *frame, time_t started)
{
    OK(floret_live_draw(live, frame, &err));
    CHECK(difftime(time(NULL), started) < 240, "the view has been drawing for four minutes");
    /* Without a pause, the frames would take CPU time from the compiler that they wait for. */
    const double pause_seconds = 0.02;
    if (floret_live_get_status(live)->is_compiling) sys_sleep(pause_seconds);
}

const floret_live_status *settle(floret_live *live, floret_live_frame frame)
{
    const floret_live_status *status = floret_live_get_status(live);
    time_t started = time(NULL);
    for (int rested = 0; rested < 3; rested = status->is_settled ? rested + 1 : 0)
        draw_patiently(live, &frame, started);
    return status;
}

void check_equals_a_render(floret_live *live, const floret_scene *scene, floret_settings settings)
{
    const floret_live_status *status =
        settle(live, FLORET_LIVE_FRAME(.scene = scene, .settings = &settings));
    CHECK(!status->problem, "%s", status->problem->message);
    floret_image *picture = floret_live_picture(live, &err);
    OK(picture);
    const floret_image *fresh =
        floret_result_layer(render(scene, settings, LAYER(PICTURE)), FLORET_LAYER_PICTURE);
    assert_int_equal(picture->width, fresh->width);
    assert_memory_equal(picture->pixels, fresh->pixels, fresh->row_bytes * fresh->height);
    floret_image_destroy(&picture);
}
