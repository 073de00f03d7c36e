/* A live view. It has two canvases. While anything changes, the quick one gets a whole picture each
 * frame, at the size that the frame rate allows. At rest, the fine one is filled in over it. */
#ifndef FLORET_LIVE_LIVE_H
#define FLORET_LIVE_LIVE_H

#include "live/builder.h"
#include "live/painter.h"
#include "live/rate.h"
#include "render/sweep.h"

enum { QUICK, FINE };

/* The label of the timestamps round the meter, whose time is no part of the picture's. */
enum { LABEL_METER = GPU_MAX_LABELS - 1 };

typedef enum chore {
    CHORE_NONE,
    CHORE_QUICK,
    CHORE_COUNT, /* a quick frame by the counting shaders, for their figures */
    CHORE_REFINE,
    CHORE_RACE, /* a timed frame of one of two rivals */
} chore;

/* What a frame sends back to the host. */
typedef struct live_report {
    struct fl_render_counters tally;
    float4 eye;      /* as passes/evaluate.comp leaves it */
    float depths[2]; /* at the centre and under the pointer */
} live_report;

/* A frame in flight, and what is needed to read its report. */
typedef struct live_slot {
    gpu_batch work;
    easel easel;
    gpu_buffer report;
    chore chore;
    int side;           /* the canvas that it traced into */
    rate_report timing; /* all but its time, which comes with the report */
    int rival;          /* whose rate controller that goes to: 0 for the view's own settings */
    double frame_rays;  /* of the whole frame, if this submission ends one; else zero */
    bool starts_frame;
    bool is_counted, is_metered;
    bool has_clearance, has_depths;
    double3 eye;
    double3 pointer_origin, pointer_direction;
} live_slot;

/* One call of floret_live_draw. */
typedef struct live_turn {
    floret_live_frame frame;
    live_slot *slot;
    plan plan;
    struct fl_uniforms data; /* at full size */
    program program;
    bool is_specialised;
} live_turn;

/* One sample of a whole frame. It takes one submission, unless a fixed size makes it too dear. */
typedef struct whole_frame {
    tracer tracer;
    sweep progress;
    chore chore; /* CHORE_NONE while none is under way */
    int side;    /* the canvas that it goes to */
    bool is_full_size;
    bool is_sized_to_fit; /* the rate controller chose its size */
    double3 eye;
} whole_frame;

struct floret_live {
    gpu_device *gpu;
    const floret_settings *tuned;
    painter painter;
    builder builder;
    workspace workspace; /* but for its layers, which are a canvas's */
    canvas canvases[2];
    live_slot slots[2];
    uint64_t frames;

    cache_key shown;       /* all that the picture depends on */
    cache_key specialised; /* and all that its best program does */
    double changed_ms, respecialised_ms, counted_ms, drawn_ms;
    bool needs_quick, needs_count;
    uint32_t laps;                /* of a race, since the last change */
    double lap_ms;                /* of the lap that is being reported, so far */
    VkPipeline warm_pipelines[8]; /* the latest that have run; a first run may include compiling */
    size_t warm_count;
    rate_controller rates[2]; /* for the view's own settings, and for their rival */
    cache_key rate_keys[2];   /* all that each was calibrated for */
    whole_frame whole;

    /* The meter's proxy is traced a part at a time too, into a buffer of its own. */
    gpu_buffer proxy_layers;
    sweep proxy_progress;
    bool is_proxy_current; /* nothing has changed since its first part */
    double metered_ms;
    bool has_exposure;
    bool was_rounded; /* as the formula said of the eye */

    /* The fine canvas has `refining.first_sample` samples in every pixel. */
    sweep refining;
    uint32_t rows_shown;
    bool is_fine_final; /* it was started by the program that a render would use */

    floret_error problem;
    floret_live_status status;
};

/* ---- programs.c ---- */

/* Fills in the turn's plan, data and program. False, with or without a problem, if there is none.
 */
bool live_choose_program(floret_live *live, live_turn *turn);
/* False if that program is not there yet. */
bool live_get_program(floret_live *live, const live_turn *turn, const plan *p,
                      program_variant variant, bool may_start, program *result);
bool live_make_plan(floret_live *live, const floret_live_frame *frame,
                    const floret_settings *settings, plan *result);

/* ---- chores.c ---- */

/* Submits what the picture needs next, if anything, and says whether it has settled. */
bool live_trace(floret_live *live, live_turn *turn, floret_error *err);
/* The GPU's milliseconds that a frame may spend on tracing. */
double live_budget_ms(const floret_live *live, double frame_rate);

/* ---- report.c ---- */

/* Records the copying of the depths at the centre and under the pointer. */
void live_ask_depths(const canvas *c, live_slot *slot, const floret_live_frame *frame);
/* Waits for the slot, and learns what it has to tell. */
bool live_read_report(floret_live *live, live_slot *slot, double frame_rate, floret_error *err);

static inline bool layer_is_counted(floret_layer layer)
{
    return layer >= FLORET_LAYER_STEPS;
}

#endif
