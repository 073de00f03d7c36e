/* Questions to the distance field at chosen points. */
#ifndef FLORET_FIELD_PROBE_H
#define FLORET_FIELD_PROBE_H

#include "passes/runner.h"

/* A scene's field as some frame would see it. A formula may depend on the time and on the eye. */
typedef struct field_view {
    const floret_scene *scene;
    const struct fl_uniforms *uniforms;
    bool in_doubles;
} field_view;

/* Refuses a Shadertoy shader that runs as written. */
bool check_has_field(const floret_scene *scene, floret_error *err);

/* Whether doubles would let this scene go deeper on this device. */
bool can_use_doubles(const gpu_info *gpu, const floret_scene *scene);

/* Returns the ulp, or unit in the last place, of points whose coordinates reach `magnitude`. */
double field_ulp(const floret_scene *scene, double magnitude, bool in_doubles);

/* Returns a phrase for messages, which says what keeps the scene from going deeper. `was_rounded`
 * comes from point_was_rounded. */
const char *why_precision_ends(const gpu_info *gpu, const floret_scene *scene, bool in_doubles,
                               bool was_rounded);

/* One vec4 of passes/evaluate.comp. */
typedef struct field_point {
    float offset[3]; /* from the eye, in world space; probing overwrites it */
    float estimate;  /* of the distance to the surface, which probing fills in */
} field_point;

/* After probing: whether the formula passed the point through a float, although it was a double. */
static inline bool point_was_rounded(field_point point)
{
    return point.offset[0] != 0;
}

/* Starts a list for one pass that asks about the field, whatever the frame's settings. */
void begin_field_passes(pass_list *list, const gpu_info *gpu, const field_view *view);

/* Appends a pass that has the formula, the uniforms and one buffer, and returns it. */
pass *add_field_pass(pass_list *list, const char *name, const char *shader, pass_binding data);

/* Appends the pass called "evaluate", with room for `count` points in points_resource. It serves
 * any values of the scene's numeric keys. */
void add_evaluate_pass(pass_list *list, uint32_t count);

/* Records such a pass for `count` items from `first`, each in `rows` ways. */
void record_field_pass(gpu_commands *commands, workspace *space, const pass *p, uint32_t first,
                       uint32_t count, uint32_t rows);

/* What run_field_pass does. */
typedef struct field_job {
    uint32_t count, rows;
    uint32_t first_workgroups; /* how many are safe in one submission, whatever the formula costs */
    resource buffer;           /* which the pass works on */
    bool sends_data;           /* else the pass only writes */
    void *data;                /* the buffer's contents, before and after */
} field_job;

/* Runs the one pass of a list. The first submission is small, and the later ones are as large as
 * its time allows. This waits for the GPU, and needs it idle, as do the two functions below. */
bool run_field_pass(pass_runner *runner, const field_view *view, pass_list *list,
                    const field_job *job, floret_error *err);

/* Fills in the estimate of each point. */
bool probe_points(pass_runner *runner, const field_view *view, field_point *points, uint32_t count,
                  floret_error *err);

/* Does the work of floret_evaluate, for a scene that has a field. */
bool field_evaluate(pass_runner *runner, const floret_scene *scene, const float (*offsets)[3],
                    size_t count, float *estimates, floret_error *err);

#endif
