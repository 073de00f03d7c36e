#include "video.h"

#include "arrays.h"
#include "console.h"
#include "errors.h"
#include "frame_names.h"
#include "paths.h"
#include "sys_process.h"
#include "sys_signals.h"
#include "sys_streams.h"

#include <errno.h>
#include <math.h>
#include <string.h>

typedef struct encoder {
    const char *ending, *muxer;
    const char *name;
    const char *crf; /* its constant quality, or NULL if it only takes a bit rate */
    bool has_alpha;
} encoder;

/* In order of preference. Some distributions build ffmpeg without x264, for its patents. */
static const encoder encoders[] = {
    {.ending = ".mp4", .muxer = "mp4", .name = "libx264", .crf = "16"},
    {.ending = ".mp4", .muxer = "mp4", .name = "libopenh264"},
    {.ending = ".webm", .muxer = "webm", .name = "libvpx-vp9", .crf = "24", .has_alpha = true},
};

/* A generous rate, as fractals have detail everywhere, within what H.264's levels allow. */
static const double bits_per_pixel = 0.4, min_bit_rate = 5e5, max_bit_rate = 2e8;

enum { TRIAL_SIDE = 64 };

/* Starts ffmpeg on the PNG files that arrive at `input`. With no `path` it discards the video.
 * `log` takes its messages, or is NULL to share our standard error. Returns its process id, or
 * -1. */
static int start_ffmpeg(const video *v, const char *path, FILE *input, FILE *log, floret_error *err)
{
    const encoder *e = v->encoder;
    char rate[32], bit_rate[32], filters[200], output[PATH_SIZE + 8];
    snprintf(rate, sizeof rate, "%.9g", v->fps);
    double bits_per_second = bits_per_pixel * v->size.width * v->size.height * v->fps;
    snprintf(bit_rate, sizeof bit_rate, "%.0f",
             e->crf ? 0 : fmin(fmax(bits_per_second, min_bit_rate), max_bit_rate));
    snprintf(filters, sizeof filters,
             "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=black@0,"
             "scale=out_color_matrix=bt709:out_range=tv,format=%s",
             v->is_transparent && e->has_alpha ? "yuva420p" : "yuv420p");
    snprintf(output, sizeof output, "file:%s", path ? path : sys_null_device());
    /* The pictures are sRGB: the primaries of BT.709, with their own curve. */
    // clang-format off
    const char *words[40] = {
        "ffmpeg", "-loglevel", "error", "-y", "-f", "image2pipe", "-c:v", "png", "-framerate", rate,
        "-i", "-", "-vf", filters, "-colorspace", "bt709", "-color_primaries", "bt709",
        "-color_trc", "iec61966-2-1", "-color_range", "tv", "-c:v", e->name, "-b:v", bit_rate,
        "-f", e->muxer};
    // clang-format on
    size_t count = 0;
    while (words[count])
        count++;
    if (e->crf) {
        words[count++] = "-crf";
        words[count++] = e->crf;
    }
    /* With its index at the front, an MP4 can play while it downloads. ffmpeg reads the file back
     * to move it there, so this needs a real file. */
    if (path && strcmp(e->muxer, "mp4") == 0) {
        words[count++] = "-movflags";
        words[count++] = "+faststart";
    }
    words[count] = output;
    int id = sys_process_start(words, input, log);
    if (id < 0) (void)FAIL(err, "cannot start ffmpeg: %s", strerror(errno));
    return id;
}

static bool open_pipe(sys_pipe *ends, floret_error *err)
{
    if (sys_pipe_open(ends)) return true;
    return FAIL(err, "cannot make a pipe: %s", strerror(errno));
}

/* Writes one black frame, which is small enough for a pipe to hold, and closes the stream. */
static bool send_trial_frame(FILE *stream, floret_error *err)
{
    uint8_t pixels[TRIAL_SIDE][TRIAL_SIDE][3] = {0};
    floret_image image = {.width = TRIAL_SIDE,
                          .height = TRIAL_SIDE,
                          .channels = 3,
                          .row_bytes = sizeof pixels[0],
                          .pixels = pixels};
    bool ok = floret_image_write(&image, stream, "a trial frame", FLORET_FORMAT_PNG, err);
    fclose(stream);
    return ok;
}

typedef struct trial {
    int status;        /* ffmpeg's exit status */
    char message[256]; /* the first line that it printed */
} trial;

/* Reads to the end, so that ffmpeg never waits for room in the pipe, and closes the stream. */
static void read_first_line(FILE *log, trial *result)
{
    if (!fgets(result->message, sizeof result->message, log)) result->message[0] = '\0';
    result->message[strcspn(result->message, "\n")] = '\0';
    while (fgetc(log) != EOF)
        continue;
    fclose(log);
}

/* Encodes one tiny frame, and puts ffmpeg's answer in `result`. Returns false only if ffmpeg could
 * not be run, or the user interrupted it. */
static bool try_encoder(video v, trial *result, floret_error *err)
{
    v.size = (floret_extent){.width = TRIAL_SIDE, .height = TRIAL_SIDE};
    sys_pipe frames, log;
    if (!open_pipe(&frames, err)) return false;
    bool ok = send_trial_frame(frames.writer, err);
    if (ok) ok = open_pipe(&log, err);
    if (!ok) {
        fclose(frames.reader);
        return false;
    }
    int id = start_ffmpeg(&v, NULL, frames.reader, log.writer, err);
    fclose(frames.reader);
    fclose(log.writer);
    read_first_line(log.reader, result);
    if (id < 0)
        return FAIL(err, "a video needs the program ffmpeg; install it, or render frames with -o "
                         "frame%%04d.png");
    result->status = sys_process_wait(id);
    return !sys_was_interrupted() || INTERRUPTED(err);
}

bool video_choose_encoder(video *v, floret_error *err)
{
    const encoder *preferred = NULL;
    trial first = {0};
    for (const encoder *e = encoders; e < encoders + COUNT_OF(encoders); e++) {
        if (!has_ending(v->path, e->ending)) continue;
        v->encoder = e;
        trial result;
        if (!try_encoder(*v, &result, err)) return false;
        if (result.status == 0) {
            if (preferred)
                print_warning_line("this ffmpeg cannot encode with %s; using %s, which needs more "
                                   "bits for the same quality",
                                   preferred->name, e->name);
            return true;
        }
        if (preferred) continue;
        preferred = e;
        first = result;
    }
    bool is_mp4 = has_ending(v->path, ".mp4");
    return FAIL(err,
                "this ffmpeg cannot encode %s with %s (status %d%s%s); use %s, or render frames "
                "with -o frame%%04d.png",
                v->path, is_mp4 ? "libx264 or libopenh264" : "libvpx-vp9", first.status,
                first.message[0] ? ": " : "", first.message, is_mp4 ? ".webm" : ".mp4");
}

static bool copy_file(const char *path, FILE *to)
{
    FILE *from = fopen(path, "rb");
    if (!from) return false;
    char chunk[1 << 16];
    bool ok = true;
    for (size_t length; ok && (length = fread(chunk, 1, sizeof chunk, from)) > 0;)
        ok = fwrite(chunk, 1, length, to) == length && !sys_was_interrupted();
    if (ferror(from)) ok = false;
    fclose(from);
    return ok;
}

/* Writes the frames' files to ffmpeg's pipe, one after another, and closes the pipe. */
static bool send_frames(const frames_folder *frames, long first, long last, FILE *pipe)
{
    bool ok = true;
    for (long frame = first; ok && frame <= last; frame++) {
        char path[PATH_SIZE];
        ok = number_name(frames->pattern, frame, path);
        if (ok) ok = copy_file(path, pipe);
    }
    return fclose(pipe) == 0 && ok;
}

bool video_encode(const video *v, const frames_folder *frames, long first, long last, FILE *stream,
                  floret_error *err)
{
    if (v->size.width % 2 || v->size.height % 2)
        print_warning(NULL, "a video's sides must be even, so it is padded by a pixel");
    sys_pipe ends;
    if (!open_pipe(&ends, err)) return false;
    int id = start_ffmpeg(v, frames->scratch, ends.reader, NULL, err);
    fclose(ends.reader);
    bool was_sent = send_frames(frames, first, last, ends.writer);
    if (id < 0) return false;
    if (sys_was_interrupted()) sys_process_kill(id);
    int status = sys_process_wait(id);
    bool was_encoded = was_sent && status == 0;
    /* ffmpeg needs a file that it can open by name, and the output has no name until it is
     * whole. */
    if (was_encoded && copy_file(frames->scratch, stream)) return true;
    if (sys_was_interrupted()) return INTERRUPTED(err);
    if (was_encoded)
        return FAIL(err, "cannot write %.900s: %s; the frames are kept in %.900s", v->path,
                    strerror(errno), frames->path);
    return FAIL(err,
                "ffmpeg failed with status %d; the frames are kept as %.1000s, and --resume tries "
                "again",
                status, frames->pattern);
}
