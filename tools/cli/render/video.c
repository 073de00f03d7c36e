/* MP4 and WebM, through ffmpeg. */
#include "shot.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

bool video_check(const char *path, floret_error *err)
{
    floret_file *trial = floret_file_create(path, err);
    if (!trial) return false;
    floret_file_destroy(&trial);
    int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    int id = process_start((const char *[]){"ffmpeg", "-version", NULL}, nowhere, nowhere, err);
    close(nowhere);
    if (id < 0)
        return FAIL(err, "a video needs the program ffmpeg; install it, or render frames with -o "
                         "frame%%04d.png");
    process_wait(id);
    return true;
}

static bool copy_file(const char *path, FILE *to)
{
    FILE *from = fopen(path, "rb");
    char chunk[1 << 16];
    bool ok = from != NULL;
    for (size_t length; ok && (length = fread(chunk, 1, sizeof chunk, from)) > 0;)
        ok = fwrite(chunk, 1, length, to) == length && !was_interrupted();
    if (from) fclose(from);
    return ok;
}

/* The pictures are sRGB: the primaries of BT.709, with their own curve. */
static int start_ffmpeg(const shoot *common, bool is_webm, const char *scratch, int input,
                        floret_error *err)
{
    char rate[32], filters[200], output[PATH_SIZE + 8];
    bool has_alpha = is_webm && scene_number(common->scene, "film.transparent") != 0;
    snprintf(rate, sizeof rate, "%.9g", scene_number(common->scene, "animation.fps"));
    snprintf(filters, sizeof filters,
             "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv,format=%s",
             has_alpha ? "yuva420p" : "yuv420p");
    snprintf(output, sizeof output, "file:%s", scratch);
    // clang-format off
    return process_start((const char *[]){
        "ffmpeg", "-loglevel", "error", "-y", "-f", "image2pipe", "-c:v", "png", "-framerate", rate,
        "-i", "-", "-vf", filters, "-colorspace", "bt709", "-color_primaries", "bt709",
        "-color_trc", "iec61966-2-1", "-color_range", "tv",
        "-c:v", is_webm ? "libvpx-vp9" : "libx264", "-crf", is_webm ? "24" : "16",
        is_webm ? "-b:v" : "-movflags", is_webm ? "0" : "+faststart",
        "-f", is_webm ? "webm" : "mp4", output, NULL}, input, -1, err);
    // clang-format on
}

bool video_encode(const shoot *common, const char *path, const char *scratch, long first, long last,
                  floret_error *err)
{
    floret_settings s = common->settings;
    if (floret_renderer_resolve(common->renderer, &s, NULL) &&
        (s.region.width | s.region.height) & 1)
        print_warning(NULL, "a video's sides must be even, so it is padded by a pixel");
    bool is_webm = has_ending(path, ".webm");
    if (!is_webm && scene_number(common->scene, "film.transparent") != 0)
        print_warning(NULL, "an MP4 cannot be transparent, and its background is black; WebM can");
    int ends[2];
    if (!process_pipe(ends, err)) return false;
    int id = start_ffmpeg(common, is_webm, scratch, ends[0], err);
    close(ends[0]);
    FILE *pipe = fdopen(ends[1], "wb");
    bool ok = id >= 0 && pipe;
    char name[PATH_SIZE];
    for (long frame = first; ok && frame <= last; frame++)
        ok = number_name(common->path, frame, name) && copy_file(name, pipe);
    if (id >= 0 && was_interrupted()) kill(id, SIGKILL);
    ok &= (pipe ? fclose(pipe) : close(ends[1])) == 0;
    int status = id >= 0 ? process_wait(id) : 127;
    if (was_interrupted())
        ok = SET_ERROR(err, FLORET_CANCELLED, "interrupted");
    else if (!ok || status != 0)
        ok = FAIL(err,
                  "ffmpeg failed with status %d; the frames are kept as %.1000s, and --resume "
                  "tries again",
                  status, common->path);
    else if (rename(scratch, path) != 0)
        ok = FAIL(err, "cannot write %s: %s", path, strerror(errno));
    remove(scratch);
    return ok;
}
