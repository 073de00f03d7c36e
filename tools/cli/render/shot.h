/* One picture of `floret render` with all its files: a still, or a frame of a film. */
#ifndef FLORET_CLI_SHOT_H
#define FLORET_CLI_SHOT_H

#include "passes.h"

/* What the shots of one command share. */
typedef struct shoot {
    const arguments *args;
    floret_scene *scene;
    floret_settings settings;
    floret_renderer *renderer; /* opened by the first shot, once its files are started */
    const char *path;
    bool is_numbered;
    progress progress;
    double shots, shots_done;
} shoot;

typedef struct shot {
    shoot *shoot;
    floret_scene *scene; /* at the shot's time */
    floret_settings settings;
    outputs files; /* the picture is the first */
    floret_format format;
    floret_layer layer; /* that the picture is made from */
    FILE *picture_stream, *stats_stream, *slice_stream;
    floret_writer *writer;
    passes passes;
    char checkpoint[PATH_SIZE + 16];
    bool was_done; /* by an earlier run */
    floret_result *plain, *counted;
    floret_image *slice;
} shot;

/* Renders a frame, or with -1 the scene as it stands. Destroy the shot whether or not it succeeds.
 */
bool shot_render(shot *s, shoot *common, long frame, floret_error *err);
/* Encodes what is left, and lets the files appear. It uses no GPU, so another thread may do this.
 */
bool shot_finish(shot *s, floret_error *err);
void shot_destroy(shot *s);

/* The scene at a frame, for the caller to destroy. */
floret_scene *scene_at_frame(const floret_scene *scene, long frame, floret_error *err);

/* ---- stats.c ---- */

json_t *stats_json(const shot *r);
void report_shot(const shot *r);

/* ---- film.c ---- */

bool names_video(const char *path);
bool render_film(shoot *common, floret_error *err);

/* ---- video.c ---- */

/* Refuses a name that cannot be written, and fails if there is no ffmpeg. */
bool video_check(const char *path, floret_error *err);
/* Encodes the numbered PNG files. `scratch` names a file that may be made and removed. */
bool video_encode(const shoot *common, const char *path, const char *scratch, long first, long last,
                  floret_error *err);

#endif
