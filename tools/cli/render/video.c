#include "video.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <unistd.h>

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
 * `log` takes its messages, or is -1 to share our standard error. */
static int start_ffmpeg(const video *v, const char *path, int input, int log, floret_error *err)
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
    snprintf(output, sizeof output, "file:%s", path ? path : "/dev/null");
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
    /* This reads the file back to move its index to the front. */
    if (path && strcmp(e->muxer, "mp4") == 0) {
        words[count++] = "-movflags";
        words[count++] = "+faststart";
    }
    words[count] = output;
    return process_start(words, input, log, err);
}

/* Writes one black frame, which is small enough for a pipe to hold, and closes the descriptor. */
static bool send_trial_frame(int descriptor, floret_error *err)
{
    uint8_t pixels[TRIAL_SIDE][TRIAL_SIDE][3] = {0};
    floret_image image = {.width = TRIAL_SIDE,
                          .height = TRIAL_SIDE,
                          .channels = 3,
                          .row_bytes = sizeof pixels[0],
                          .pixels = pixels};
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) {
        close(descriptor);
        return FAIL(err, "out of memory");
    }
    bool ok = floret_image_write(&image, stream, "a trial frame", FLORET_FORMAT_PNG, err);
    fclose(stream);
    return ok;
}

typedef struct trial {
    int status;        /* ffmpeg's */
    char message[256]; /* its first line */
} trial;

/* Reads to the end, so that ffmpeg never waits for room, and closes the descriptor. */
static void read_first_line(int descriptor, trial *result)
{
    char chunk[sizeof result->message];
    size_t kept = 0;
    for (ssize_t length; (length = read(descriptor, chunk, sizeof chunk)) > 0;)
        for (ssize_t i = 0; i < length && kept + 1 < sizeof result->message; i++)
            result->message[kept++] = chunk[i];
    result->message[kept] = '\0';
    result->message[strcspn(result->message, "\n")] = '\0';
    close(descriptor);
}

/* False only if ffmpeg could not be run. */
static bool try_encoder(video v, trial *result, floret_error *err)
{
    v.size = (floret_extent){.width = TRIAL_SIDE, .height = TRIAL_SIDE};
    int frames[2], log[2];
    if (!process_pipe(frames, err)) return false;
    if (!send_trial_frame(frames[1], err) || !process_pipe(log, err)) {
        close(frames[0]);
        return false;
    }
    int id = start_ffmpeg(&v, NULL, frames[0], log[1], err);
    close(frames[0]);
    close(log[1]);
    read_first_line(log[0], result);
    if (id < 0)
        return FAIL(err, "a video needs the program ffmpeg; install it, or render frames with -o "
                         "frame%%04d.png");
    result->status = process_wait(id);
    return !was_interrupted() || SET_ERROR(err, FLORET_CANCELLED, "interrupted");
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
        ok = fwrite(chunk, 1, length, to) == length && !was_interrupted();
    if (ferror(from)) ok = false;
    fclose(from);
    return ok;
}

/* Closes the descriptor. */
static bool send_frames(const frames_folder *frames, long first, long last, int descriptor)
{
    FILE *pipe = fdopen(descriptor, "wb");
    if (!pipe) {
        close(descriptor);
        return false;
    }
    bool ok = true;
    for (long frame = first; ok && frame <= last; frame++) {
        char path[PATH_SIZE];
        ok = number_name(frames->pattern, frame, path) && copy_file(path, pipe);
    }
    return fclose(pipe) == 0 && ok;
}

bool video_encode(const video *v, const frames_folder *frames, long first, long last, FILE *stream,
                  floret_error *err)
{
    if (v->size.width % 2 || v->size.height % 2)
        print_warning(NULL, "a video's sides must be even, so it is padded by a pixel");
    int ends[2];
    if (!process_pipe(ends, err)) return false;
    int id = start_ffmpeg(v, frames->scratch, ends[0], -1, err);
    close(ends[0]);
    bool was_sent = send_frames(frames, first, last, ends[1]);
    if (id < 0) return false;
    if (was_interrupted()) kill(id, SIGKILL);
    int status = process_wait(id);
    bool was_encoded = was_sent && status == 0;
    /* ffmpeg needs a file that it can open by name, and the output has no name until it is whole.
     */
    if (was_encoded && copy_file(frames->scratch, stream)) return true;
    if (was_interrupted()) return SET_ERROR(err, FLORET_CANCELLED, "interrupted");
    if (was_encoded)
        return FAIL(err, "cannot write %.900s: %s; the frames are kept in %.900s", v->path,
                    strerror(errno), frames->path);
    return FAIL(err,
                "ffmpeg failed with status %d; the frames are kept as %.1000s, and --resume tries "
                "again",
                status, frames->pattern);
}
