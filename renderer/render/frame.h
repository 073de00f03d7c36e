/* One frame, ready to run: its passes, the band that they work in, and the scene as uniforms.
 * Files, the window and the exposure meter all record their work through this. */
#ifndef FLORET_RENDER_FRAME_H
#define FLORET_RENDER_FRAME_H

#include "passes/workspace.h"
#include "render/schedule.h"

/* A pass's time goes to the timer of its index in the list. This timer takes the time of all other
 * commands. */
enum { TIMER_OTHER = GPU_MAX_TIMERS - 1 };

/* It owns nothing, and may be copied. */
typedef struct frame_state {
    pass_list list; /* with the config; its pipelines must be found before recording */
    stage_list stages;
    band_layout band;
    const floret_scene *scene; /* from which recording fills the tables. Borrowed. */
    struct fl_uniforms uniforms;
    /* For bloom's proxy, the size of the image that it stands for; else zero. */
    floret_extent full_size;
    bool skips_stores; /* do all the work but write no pixel */
    /* For motion blur, a scene that recording moves to each sample's moment; else NULL.
     * Borrowed. */
    floret_scene *moving;
    double time, shutter_seconds;
} frame_state;

/* Lists the passes, lays out the band, and fills in the uniforms. The scene must have passed its
 * check, and must outlive the frame. */
void frame_setup(frame_state *frame, const gpu_info *gpu, const render_config *config,
                 const floret_scene *scene);

/* Fills in the frame's uniforms again, from its scene or from a copy at another time. */
void frame_refill_uniforms(frame_state *frame, const floret_scene *scene);

/* Returns a schedule that cuts the frame's region into submissions. The frame must outlive it. */
schedule frame_schedule(const frame_state *frame);

/* Records a job's passes into commands that have begun, with the timestamps of the config's
 * profile. */
void frame_record(frame_state *frame, gpu_commands *commands, workspace *space,
                  const tile_job *job);

/* Whether all the pipelines that trace the frame have run before, so that a time will include no
 * compiling. */
bool frame_has_run(const frame_state *frame);

static inline const render_config *frame_config(const frame_state *frame)
{
    return &frame->list.config;
}

#endif
