/* A journal of the bands that a render has finished. It only grows, and each record has a checksum,
 * so however the render is stopped, at most the last record is damaged. */
#ifndef FLORET_RENDER_CHECKPOINT_H
#define FLORET_RENDER_CHECKPOINT_H

#include "base/text.h"
#include "scene/scene.h"
#include "schema/interface.h"

/* The same rows of each layer. One that the job does not want has no width. */
typedef struct band_images {
    floret_image layers[FL_LAYERS];
    uint32_t rows;
} band_images;

/* The caller fills in the first five members, and zeroes the rest. No file is touched until a band
 * is read or written. */
typedef struct checkpoint {
    const char *path; /* borrowed; NULL where there is to be none */
    const warning_sink *warnings;
    const floret_scene *scene;       /* borrowed */
    const floret_settings *settings; /* borrowed */
    uint32_t layers;                 /* FLORET_LAYER_BITs */
    FILE *stream;                    /* locked while it is open */
    text pixels;                     /* of the band that was read last */
} checkpoint;

void checkpoint_destroy(checkpoint *c);

/* Opens the file for checkpoint_read, if there is one. A checkpoint of another render is
 * refused. */
bool checkpoint_resume(checkpoint *c, floret_error *err);

/* Reads the next band. The layers of `band` must have their width and format, and this fills in the
 * rows and pixels, which live until the next call. It returns false after the last good band, and
 * cuts the file there so that writing can go on. */
bool checkpoint_read(checkpoint *c, uint32_t max_rows, band_images *band);

/* Appends a band. A failure gives a warning, and the render goes on without a checkpoint. */
void checkpoint_write(checkpoint *c, const band_images *band);

#endif
