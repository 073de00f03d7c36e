/* MP4 and WebM, through ffmpeg. */
#ifndef FLORET_CLI_VIDEO_H
#define FLORET_CLI_VIDEO_H

#include "frames_folder.h"

#include <floret.h>
#include <stdio.h>

typedef struct video {
    const char *path; /* borrowed */
    double fps;
    bool is_transparent;
    floret_extent size;            /* of a frame; may be filled in after the encoder is chosen */
    const struct encoder *encoder; /* from video_choose_encoder */
} video;

/* Finds an encoder that works by encoding one tiny frame. Fails if there is none, or no ffmpeg. */
bool video_choose_encoder(video *v, floret_error *err);

/* Encodes the frames from `first` to `last`, and writes the video to `stream`. */
bool video_encode(const video *v, const frames_folder *frames, long first, long last, FILE *stream,
                  floret_error *err);

#endif
