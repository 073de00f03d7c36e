/* What a live view keeps from one frame to the next.
 *
 * It has two render targets. While anything changes, the quick one gets a whole picture each frame,
 * at the size that the frame rate allows, and history.c adds those up into a sharper one. At rest,
 * the fine one is filled in over that, at full size.
 * Two frames are in flight, so what the GPU reports is read two frames later and the host never
 * waits for it.
 *
 * A frame goes through these files in turn:
 *   readback.c    takes in what the frame before last reported
 *   configure.c   chooses the config whose pipelines are ready
 *   tasks.c       decides what to trace, and submits it with history.c, metering.c and surveying.c
 *   presenter.c   draws the targets to the window */
#ifndef FLORET_LIVE_STATE_H
#define FLORET_LIVE_STATE_H

#include "field/survey.h"
#include "live/async_compiler.h"
#include "live/presenter.h"
#include "live/rate.h"
#include "render/counts.h"
#include "render/sweep.h"

/* When two settings are compared, the view's own go to the quick target and their rival's to the
 * fine one. These also index the figures in floret_live_status and the rate controllers. */
enum { QUICK, FINE, TARGET_COUNT };

typedef enum live_task {
    TASK_NONE,
    TASK_QUICK,   /* one sample of the whole frame */
    TASK_COUNT,   /* the same by the counting shaders, for their figures */
    TASK_COMPARE, /* the same at a fixed size, to time one of two rivals */
    TASK_REFINE,  /* more samples for a part of the fine target */
} live_task;

/* What a frame copies back to the host. */
typedef struct live_readback {
    struct fl_render_counters counters;
    field_point eye;
    float centre_depth, pointed_depth, pointed_object;
} live_readback;

/* What the host must remember of a frame, to interpret its readback and its times. It is zeroed for
 * each frame. */
typedef struct live_notes {
    live_task task;
    int target;
    int rate;                    /* the controller that its time goes to */
    rate_report timing;          /* all but the time itself */
    int cone_timer, trace_timer; /* -1 for a pass that did not run */
    bool starts_frame;
    double frame_rays; /* of the whole frame, if this submission ends one; else zero */
    count_level counted;
    bool has_meter_reading, ends_survey;
    bool has_clearance;
    double3 eye; /* where that was measured */
    bool has_depths;
    double3 pointer_origin, pointer_direction; /* the ray under the pointer, in world space */
} live_notes;

/* One frame in flight. */
typedef struct live_slot {
    gpu_commands *commands; /* of its task */
    present_frame present;
    gpu_buffer *readback;
    live_notes notes;
} live_slot;

/* One sample of a whole frame. It takes one submission, unless its size is fixed and too large for
 * that. */
typedef struct whole_frame {
    live_task task; /* TASK_NONE while none is under way */
    int target, rate;
    sweep progress;
    bool is_full_size;
    bool is_sized_to_fit; /* the rate controller chose its size */
    bool needs_clearing;  /* it is traced in parts, over a picture of another size */
} whole_frame;

/* The quick frames so far, as seen from the camera of the last. */
typedef struct live_history {
    pass_list list;
    gpu_image *picture;
    cache_key scene_key;   /* a hash of all that it shows, except the camera */
    uint32_t frames;       /* that it holds */
    bool can_run;          /* this frame suits it, and its pipeline is ready */
    bool is_due;           /* the quick frame that is under way is to be added */
    bool starts_from_fine; /* the fine target has a better picture of the last camera's view */
    bool is_shown;         /* it includes the quick target's frame, and is shown in its place */
    floret_extent size, full_size;
    camera view;
    double aspect;
} live_history;

/* The exposure meter's proxy is traced a part at a time, beside the picture. */
typedef struct live_metering {
    workspace space;
    sweep progress;
    bool is_needed;   /* the exposure is not yet the final reading of this picture */
    bool is_current;  /* the picture has not changed since this sweep began */
    bool has_reading; /* of any picture */
    double read_at_ms;
} live_metering;

/* The survey of a formula that may overshoot. It is traced a part at a time too. */
typedef struct live_surveying {
    survey result;
    /* A hash of the formula that `result` is of. The result stands for any view of that formula
     * until the next survey. */
    cache_key formula;
    bool is_running; /* from its first submission until it has been read back */
    uint32_t rays_recorded;
    /* The rest belong to the survey that is running. */
    pass_list list;
    struct fl_uniforms uniforms;
    floret_scene *scene; /* a copy */
    cache_key key;
    gpu_buffer *readback;
} live_surveying;

struct floret_live {
    gpu_device *gpu;
    const gpu_info *info;
    const floret_settings *tuned; /* the renderer's */
    presenter presenter;
    async_compiler compiler;
    workspace shared; /* all but the targets' images */
    render_target targets[TARGET_COUNT];
    live_slot slots[2];
    uint64_t frames;

    /* These hashes show when something has changed, and the times say when it last did. */
    cache_key radiance_key; /* a change drops the samples */
    cache_key film_key;     /* a change only develops them again */
    cache_key specialised_key;
    double changed_at_ms, key_changed_at_ms, counted_at_ms;

    bool has_cleared_counters; /* so that the exposure starts at zero stops */
    bool needs_quick, needs_count;
    whole_frame whole;
    sweep refining;      /* the fine target has refining.first_sample samples in every pixel */
    uint32_t rows_shown; /* of the fine target, which have at least one */
    /* The fine target's samples come from the shaders that a render would use. */
    bool is_specialised;
    uint32_t compared_frames; /* since the last change */
    double compared_ms;       /* the sum of a compared frame's submissions so far */

    rate_controller rates[2]; /* for the view's own settings, and for their rival */
    cache_key rate_keys[2];   /* all that each was calibrated for */
    bool rate_in_doubles[2];  /* and whether its last frame was in doubles */
    live_history history;
    live_metering metering;
    live_surveying surveying;
    bool eye_was_rounded; /* see point_was_rounded */

    floret_error problem;
    floret_live_status status;
};

/* One call of floret_live_draw. */
typedef struct live_frame_ctx {
    floret_live *live;
    floret_live_frame asked; /* with its defaults filled in */
    floret_extent window;    /* its size; the asked settings have the viewport's */
    const floret_scene *scene;
    live_slot *slot;
    /* From configure.c. */
    render_config config;        /* at full size; its pipelines are ready */
    render_config quick_config;  /* the same for quick frames, which may add the denoiser */
    struct fl_uniforms uniforms; /* at full size */
    pass_list eye_probe;
} live_frame_ctx;

/* Returns the samples per pixel that the fine target is to get. The general shaders take only one,
 * since they are dropped when the specialised shaders are ready. */
static inline uint32_t live_wanted_samples(const live_frame_ctx *ctx)
{
    return ctx->config.is_general ? 1 : ctx->config.samples;
}

/* Returns the GPU's milliseconds that a frame may spend on tracing. */
static inline double live_budget_ms(const floret_live *live, double frame_rate)
{
    /* A quarter of the frame is left for the rest of the desktop. If presenting takes most of a
     * frame, the frame rate cannot be met anyway, and tracing gets as long as presenting, up to 20
     * ms. */
    double presenting = isnan(live->status.present_ms) ? 0 : live->status.present_ms;
    return fmax(0.75e3 / frame_rate - presenting, fmin(presenting, 20));
}

#endif
