#include "camera_path.h"

#include <string.h>

/* The camera at one time. `clearance` is the distance estimate at its eye at that time. */
typedef struct probe {
    double time, clearance, target_distance;
    double3 eye;
} probe;

/* Sets `has_failed` on an error or a cancellation. After that, it does no more work. */
static probe probe_at(camera_path *path, double time)
{
    floret_camera view = {0};
    float estimate = 0;
    const float at_eye[1][3] = {{0}}; /* floret_evaluate takes offsets from the eye. */
    bool ok = !path->has_failed && !SDL_AtomicGet(&path->is_cancelled);
    if (ok) ok = floret_scene_set_numbers(path->scene, "time", &time, 1, NULL);
    if (ok) ok = floret_scene_camera(path->scene, &view, NULL);
    if (ok) ok = floret_evaluate(path->renderer, path->scene, at_eye, 1, &estimate, NULL);
    path->has_failed = !ok;
    return (probe){.time = time,
                   .clearance = estimate,
                   .target_distance = view.target_distance,
                   .eye = double3_from(view.eye)};
}

/* Many estimators are never negative inside their solid, but only tiny. */
static bool is_inside(probe p)
{
    return p.clearance < 1e-4 * p.target_distance;
}

/* The estimates at the two ends are the radii of empty spheres. If those cover the segment, it is
 * clear. Otherwise its halves are tested, down to `halvings` levels. */
static bool enters_solid(camera_path *path, probe from, probe to, int halvings)
{
    if (is_inside(from) || is_inside(to)) return true;
    double length = double3_length(double3_subtract(to.eye, from.eye));
    if (halvings == 0 || from.clearance + to.clearance >= length) return false;
    probe middle = probe_at(path, (from.time + to.time) / 2);
    return enters_solid(path, from, middle, halvings - 1) ||
           enters_solid(path, middle, to, halvings - 1);
}

static int check_path(void *user)
{
    camera_path *path = user;
    char device[16];
    snprintf(device, sizeof device, "%u", path->device_index);
    if (!path->renderer)
        path->renderer = floret_renderer_create(&FLORET_RENDERER_DESC(.device = device), NULL);
    path->has_failed = !path->renderer;
    /* The path stops just short of the end, where a looping film would wrap to its start. */
    double end = floret_scene_duration(path->scene) * (1 - 1e-9);
    probe from = probe_at(path, 0);
    for (int i = 0; i <= PATH_SEGMENTS; i++) {
        const int max_halvings = 4;
        probe to = i < PATH_SEGMENTS ? probe_at(path, end * (i + 1) / PATH_SEGMENTS) : from;
        path->found[i] = (path_point){.time = from.time,
                                      .eye = from.eye,
                                      .enters_solid = enters_solid(path, from, to, max_halvings)};
        from = to;
    }
    SDL_AtomicSet(&path->is_done, true);
    return 0;
}

static void collect(camera_path *path)
{
    SDL_WaitThread(path->thread, NULL);
    path->thread = NULL;
    floret_scene_destroy(&path->scene);
}

bool camera_path_poll(camera_path *path, const floret_scene *scene, unsigned revision,
                      uint32_t device_index)
{
    if (SDL_AtomicSet(&path->is_done, false)) {
        collect(path);
        if (!path->has_failed) memcpy(path->points, path->found, sizeof path->points);
        if (!SDL_AtomicGet(&path->is_cancelled)) path->is_known = !path->has_failed;
        return true;
    }
    if (revision == path->revision) return false;
    /* A check of an older revision is cancelled, and a later call starts the new one. */
    SDL_AtomicSet(&path->is_cancelled, path->thread != NULL);
    if (path->thread) return false;
    path->revision = revision;
    bool flies = floret_track_point(scene, FLORET_CAMERA_TRACK, 1, &(double){0}, &(floret_ease){0});
    if (flies)
        path->scene = floret_scene_copy(scene, NULL);
    else
        path->is_known = false;
    path->device_index = device_index;
    if (path->scene) path->thread = SDL_CreateThread(check_path, "camera path", path);
    if (!path->thread) floret_scene_destroy(&path->scene);
    return false;
}

void camera_path_destroy(camera_path *path)
{
    SDL_AtomicSet(&path->is_cancelled, true);
    collect(path);
    floret_renderer_destroy(&path->renderer);
}
