/* One picture of `floret render` with all its files: a still, or a frame of a film. */
#ifndef FLORET_CLI_SHOT_H
#define FLORET_CLI_SHOT_H

#include "file_set.h"
#include "frame_warnings.h"
#include "locks.h"
#include "manifest.h"
#include "png_reader.h"
#include "targets.h"

/* What the shots of one command share. */
typedef struct shoot {
    const arguments *args;
    floret_scene *scene;
    floret_settings settings;
    floret_renderer *renderer; /* opened by the first shot, once its files are started */
    const char *path;          /* what -o names */
    targets targets;
    bool is_numbered; /* the picture's name takes the frame's number */
    file_set files;
    locks locks;
    manifests manifests;
    frame_warnings warnings;
    progress progress;
    double shots, shots_done;
} shoot;

/* Opens the renderer and gives the scene its camera, unless that has been done. */
bool shoot_prepare(shoot *common, floret_error *err);

enum { STILL = -1 }; /* in place of a frame's number */

typedef struct shot {
    shoot *shoot;
    long frame;
    floret_scene *scene;      /* at the shot's time */
    floret_settings settings; /* resolved */
    uint64_t scene_hash;      /* of both */
    outputs files;            /* one for each target, in their order */
    floret_writer *writer;    /* of the picture */
    char checkpoint[PATH_SIZE + 16];
    bool was_done;             /* by an earlier run */
    int renders, renders_done; /* of the region, for the progress bar */
    floret_result *plain;
    floret_result *counted; /* for the statistics, or NULL */
    /* For counted passes, or NULL. It may be the same result as `counted`, or of a larger region.
     */
    floret_result *counted_layers;
    floret_range scales[MAX_OUTPUTS]; /* of the targets that are pictures of a layer */
    floret_image *slice;
} shot;

/* Renders a frame, or the scene as it stands. Destroy the shot whether or not it succeeds. */
bool shot_render(shot *s, shoot *common, long frame, floret_error *err);
/* Encodes what is left, and lets the files appear. It uses no GPU, so another thread may do this.
 */
bool shot_finish(shot *s, floret_error *err);
void shot_destroy(shot *s);

/* In seconds. */
double time_of_frame(const floret_scene *scene, long frame);

/* Sets the scene's time to the frame's, and checks it. An error names the frame. */
bool seek_frame(floret_scene *scene, long frame, floret_error *err);

/* ---- stats.c ---- */

json_t *stats_json(const shot *r);
void report_shot(const shot *r);

#endif
