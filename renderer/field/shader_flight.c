#include "field/shader_flight.h"

#include "field/shader_view.h"
#include "scene/camera.h"

static const double default_seconds = 30;
/* How far the keyframed camera may stray from the shader's, in half heights of the view. This is
 * half a pixel of a picture that is 1080 high. */
static const double tolerance = 1e-3;
enum { MAX_MOMENTS = 18000, MOMENTS_AT_ONCE = 1024 };

typedef struct moment {
    double time;
    fitted_camera camera;
    bool is_keyed;
} moment;

typedef struct flight {
    ARRAY_OF(moment) moments; /* those at which a camera was found, in order of time */
    double target_distance;
    double3 axis; /* of the world, upwards */
    bool keys_up, keys_fov;
} flight;

static time_span span_of(const floret_scene *scene)
{
    const double last_keyframe_time = 9e5; /* with room for a step, below the limit on keyframes */
    double now = scene_number(scene, KEY_TIME), duration = scene_number(scene, KEY_DURATION);
    time_span span = {.end = duration > 0 ? duration : default_seconds};
    if (now > span.end)
        span = (time_span){.start = floor(now), .end = floor(now) + default_seconds};
    span.end = fmin(span.end, last_keyframe_time);
    return span;
}

static bool probe_moments(pass_runner *runner, const floret_scene *recorder, const march *m,
                          time_span span, flight *f, floret_error *err)
{
    double frames = ceil((span.end - span.start) * scene_number(recorder, KEY_FPS));
    double step = ceil(frames / MAX_MOMENTS) / scene_number(recorder, KEY_FPS);
    uint32_t count = (uint32_t)ceil((span.end - span.start) / step) + 1;
    call_record record = {0};
    bool ok = true;
    for (uint32_t first = 0; ok && first < count; first += MOMENTS_AT_ONCE) {
        call_request request = {.grid = {4, 4},
                                .first_time = span.start + first * step,
                                .time_step = step,
                                .moments = MIN(count - first, MOMENTS_AT_ONCE),
                                .first_site = m->site,
                                .site_count = 1,
                                .max_calls = 8};
        ok = call_record_run(&record, runner, recorder, request, err);
        for (uint32_t i = 0; ok && i < request.moments; i++) {
            moment next = {.time = request.first_time + i * step};
            if (fit_camera(&record, i, m, &next.camera)) ARRAY_PUSH(&f->moments, next);
        }
    }
    call_record_free(&record);
    return ok && (!f->moments.failed || OUT_OF_MEMORY(err));
}

/* Returns roughly how far a point at the target's distance moves in the picture between two
 * cameras, in half heights. */
static double difference(const flight *f, const fitted_camera *a, const fitted_camera *b)
{
    double slope = a->half_height / (a->is_orthographic ? f->target_distance : 1);
    double shift = double3_length(double3_subtract(a->eye, b->eye)) / f->target_distance;
    double turn = double3_length(double3_subtract(a->forward, b->forward));
    double roll = double3_length(double3_subtract(a->up, b->up));
    return fmax((shift + turn) / slope, fmax(roll, fabs(b->half_height / a->half_height - 1)));
}

/* Decides whether the keyframes must hold camera.up and camera.fov. Returns whether the camera
 * moves at all. */
static bool choose_keys(flight *f)
{
    bool moves = false;
    const fitted_camera *first = &f->moments.items[0].camera;
    for (size_t i = 0; i < f->moments.count; i++) {
        const fitted_camera *c = &f->moments.items[i].camera;
        moves |= difference(f, first, c) > fmax(tolerance, first->misfit / 4);
        f->keys_fov |= fabs(c->half_height / first->half_height - 1) > tolerance;
        f->keys_up |= double3_length(double3_subtract(fitted_up(c, f->axis), f->axis)) > 0;
    }
    return moves;
}

static json_t *vector_json(double3 v)
{
    return json_pack("[fff]", v.x, v.y, v.z);
}

static json_t *keyframe_at(const flight *f, const moment *at)
{
    const fitted_camera *c = &at->camera;
    double3 target = double3_add(c->eye, double3_scale(c->forward, f->target_distance));
    json_t *set =
        json_pack("{so so so}", "camera.eye", vector_json(c->eye), "camera.target",
                  vector_json(target), "camera.up", vector_json(f->keys_up ? c->up : f->axis));
    if (f->keys_fov)
        json_object_set_new(set, "camera.fov", json_real(fitted_fov(c, f->target_distance)));
    return json_pack("{sf so}", "time", at->time, "set", set);
}

/* Gives the scene `others`, which are the keyframes that it had before, and one for each keyed
 * moment. */
static bool set_keyframes(floret_scene *scene, const flight *f, json_t *others, floret_error *err)
{
    json_t *keyframes = json_copy(others);
    for (size_t i = 0; i < f->moments.count; i++)
        if (f->moments.items[i].is_keyed)
            json_array_append_new(keyframes, keyframe_at(f, &f->moments.items[i]));
    bool ok = animation_replace(scene, keyframes, err);
    json_decref(keyframes);
    return ok;
}

static bool is_followed(floret_scene *trial, const flight *f, const moment *at)
{
    animation_seek(trial, at->time);
    if (!camera_check(trial, NULL)) return false;
    camera shown = camera_of(trial);
    fitted_camera interpolated = {.eye = shown.eye, .forward = shown.forward, .up = shown.up};
    interpolated.half_height =
        !f->keys_fov ? at->camera.half_height
                     : shown.tan_half_fov * (at->camera.is_orthographic ? f->target_distance : 1);
    return difference(f, &at->camera, &interpolated) <= fmax(tolerance, at->camera.misfit / 4);
}

/* Adds a keyframe in the middle of each segment in which the interpolated camera strays from the
 * shader's. Returns whether it added any. */
static bool split_segments(floret_scene *trial, flight *f)
{
    moment *moments = f->moments.items;
    bool has_split = false, strays = false;
    for (size_t start = 0, i = 1; i < f->moments.count; i++) {
        if (!moments[i].is_keyed) {
            strays = strays || !is_followed(trial, f, &moments[i]);
            continue;
        }
        moments[(start + i) / 2].is_keyed |= strays;
        has_split |= strays;
        strays = false;
        start = i;
    }
    return has_split;
}

/* Starts with keyframes at both ends, and subdivides until they follow the shader. The trials run
 * on a copy without the user's turntable, roll or loop, since the shader's camera has none of
 * those. */
static bool add_keyframes(floret_scene *scene, flight *f, floret_error *err)
{
    floret_scene *trial = floret_scene_copy(scene, err);
    if (!trial) return false;
    static const key_id user_keys[] = {KEY_TURNTABLE, KEY_CAMERA_ROLL, KEY_LOOP};
    for (size_t i = 0; i < COUNT_OF(user_keys); i++)
        trial->values[user_keys[i]].numbers[0] = 0;
    json_t *others = animation_copy_keyframes(scene->animation);
    f->moments.items[0].is_keyed = ARRAY_LAST(&f->moments).is_keyed = true;
    bool ok;
    do {
        ok = set_keyframes(trial, f, others, err);
    } while (ok && split_segments(trial, f));
    if (ok) ok = set_keyframes(scene, f, others, err);
    if (ok) animation_seek(scene, scene_number(scene, KEY_TIME));
    json_decref(others);
    floret_scene_destroy(&trial);
    return ok;
}

bool follow_shader_camera(pass_runner *runner, floret_scene *scene, const floret_scene *recorder,
                          const march *m, time_span *followed, floret_error *err)
{
    *followed = (time_span){0};
    time_span span = span_of(scene);
    bool can_key = scene_number(scene, KEY_TIME) >= 0 && span.end > span.start &&
                   !animation_track(scene->animation, KEY_CAMERA_FOV);
    if (!recorder->formula->uses_time || !can_key) return true;
    flight f = {.target_distance = camera_of(scene).target_distance,
                .axis = double3_unit(scene_vector(scene, KEY_SKY_UP))};
    bool ok = probe_moments(runner, recorder, m, span, &f, err);
    if (ok && f.moments.count > 1 && choose_keys(&f)) {
        f.keys_fov &= !scene->was_set[KEY_CAMERA_FOV];
        ok = add_keyframes(scene, &f, err);
        *followed = span;
    }
    ARRAY_FREE(&f.moments);
    return ok;
}
