#include "image/oidn.h"

#include "platform/os.h"

#include <stdatomic.h>
#include <stdlib.h>

#define LIBRARY_NAME "libOpenImageDenoise.so.2"
#define OR_USE_THE_FILTER "Floret's own denoiser, --denoise filter, needs no library"

/* ---- The part of the library's C interface that Floret uses. Its enums are ints. ---- */

typedef struct oidn_device oidn_device;
typedef struct oidn_buffer oidn_buffer;
typedef struct oidn_filter oidn_filter;

enum { OIDN_DEVICE_TYPE_DEFAULT = 0, OIDN_FORMAT_FLOAT3 = 3 };
enum { OIDN_ERROR_NONE = 0, OIDN_ERROR_OUT_OF_MEMORY = 4 };

/* ROW(the result's type, the name after "oidn", the parameters). All are in version 2.0. */
// clang-format off
#define OIDN_FUNCTIONS(ROW)                                                                        \
    ROW(oidn_device *, NewDevice, int type)                                                        \
    ROW(void, CommitDevice, oidn_device *)                                                         \
    ROW(int, GetDeviceError, oidn_device *, const char **message)                                  \
    ROW(void, ReleaseDevice, oidn_device *)                                                        \
    ROW(oidn_buffer *, NewBuffer, oidn_device *, size_t bytes)                                     \
    ROW(void, WriteBuffer, oidn_buffer *, size_t offset, size_t bytes, const void *from)           \
    ROW(void, ReadBuffer, oidn_buffer *, size_t offset, size_t bytes, void *to)                    \
    ROW(void, ReleaseBuffer, oidn_buffer *)                                                        \
    ROW(oidn_filter *, NewFilter, oidn_device *, const char *type)                                 \
    ROW(void, SetFilterImage, oidn_filter *, const char *name, oidn_buffer *, int format,          \
        size_t width, size_t height, size_t offset, size_t pixel_stride, size_t row_stride)        \
    ROW(void, SetFilterBool, oidn_filter *, const char *name, bool value)                          \
    ROW(void, SetFilterProgressMonitorFunction, oidn_filter *,                                     \
        bool (*monitor)(void *user, double done), void *user)                                      \
    ROW(void, CommitFilter, oidn_filter *)                                                         \
    ROW(void, ExecuteFilter, oidn_filter *)                                                        \
    ROW(void, ReleaseFilter, oidn_filter *)
// clang-format on

typedef struct oidn_functions {
#define DECLARE(result, name, ...) result (*name)(__VA_ARGS__);
    OIDN_FUNCTIONS(DECLARE)
#undef DECLARE
} oidn_functions;

/* ---- Setting up ---- */

enum { INPUT_LIGHT, INPUT_ALBEDO, INPUT_NORMAL, INPUT_COUNT };

struct oidn_denoiser {
    oidn_functions api;
    floret_extent size;
    oidn_device *device;
    /* The device may be a GPU that cannot reach the host's memory, so it gets copies. */
    oidn_buffer *inputs[INPUT_COUNT];
    oidn_filter *filter;
    /* These three pass between the library's threads and the caller's while a job runs. */
    _Atomic float done; /* from 0 to 1 */
    atomic_bool is_cancelled, has_ended;
};

static bool load_functions(oidn_functions *api, floret_error *err)
{
    const char *reason;
    os_library *library = os_library_load(LIBRARY_NAME, &reason);
    if (!library)
        return REFUSE(err,
                      "film.denoise is oidn, but Open Image Denoise 2 cannot be loaded (%s). "
                      "Install your distribution's package, conda-forge's openimagedenoise or the "
                      "release from openimagedenoise.org, and put its lib folder on "
                      "LD_LIBRARY_PATH. " OR_USE_THE_FILTER,
                      reason);
#define LOAD(result, name, ...)                                                                    \
    api->name = (result(*)(__VA_ARGS__))os_library_function(library, "oidn" #name);                \
    if (!api->name) missing = "oidn" #name;
    const char *missing = NULL;
    OIDN_FUNCTIONS(LOAD)
#undef LOAD
    if (!missing) return true;
    return REFUSE(err,
                  "film.denoise is oidn, but " LIBRARY_NAME " has no function %s; install Open "
                  "Image Denoise 2 again. " OR_USE_THE_FILTER,
                  missing);
}

static bool create_device(oidn_denoiser *d, floret_error *err)
{
    d->device = d->api.NewDevice(OIDN_DEVICE_TYPE_DEFAULT);
    if (d->device) d->api.CommitDevice(d->device);
    const char *message = NULL;
    if (d->api.GetDeviceError(d->device, &message) == OIDN_ERROR_NONE && d->device) return true;
    /* The library loads a module for each kind of device, and does not say why one failed. */
    return REFUSE(err,
                  "film.denoise is oidn, but Open Image Denoise cannot make a device (%s). Its "
                  "device modules may be missing, or may need a newer libstdc++ than this process "
                  "has loaded, as conda-forge's do. Put its whole lib folder on LD_LIBRARY_PATH "
                  "before the program starts. " OR_USE_THE_FILTER,
                  message ? message : "it gives no reason");
}

/* Reports the first error of this thread's calls since the last check. */
static bool check_calls(const oidn_denoiser *d, floret_error *err)
{
    const char *message = NULL;
    int code = d->api.GetDeviceError(d->device, &message);
    if (code == OIDN_ERROR_NONE) return true;
    if (code == OIDN_ERROR_OUT_OF_MEMORY)
        return FAIL(err,
                    "Open Image Denoise has too little memory for %ux%u pixels; if it runs on a "
                    "GPU, set OIDN_DEFAULT_DEVICE=cpu, or else use --denoise filter",
                    d->size.width, d->size.height);
    return FAIL(err, "Open Image Denoise failed: %s", message ? message : "it gives no reason");
}

static size_t image_bytes(const oidn_denoiser *d)
{
    return sizeof(float[3]) * d->size.width * d->size.height;
}

/* The library may call this on any of its threads. */
static bool note_progress(void *denoiser, double done)
{
    oidn_denoiser *d = denoiser;
    d->done = (float)done;
    return !d->is_cancelled;
}

/* Strides of zero mean that the pixels have no gaps. */
static void bind_image(const oidn_denoiser *d, const char *name, int input)
{
    d->api.SetFilterImage(d->filter, name, d->inputs[input], OIDN_FORMAT_FLOAT3, d->size.width,
                          d->size.height, 0, 0, 0);
}

static bool create_filter(oidn_denoiser *d, floret_error *err)
{
    for (int i = 0; i < INPUT_COUNT; i++)
        d->inputs[i] = d->api.NewBuffer(d->device, image_bytes(d));
    d->filter = d->api.NewFilter(d->device, "RT");
    if (!check_calls(d, err)) return false;
    bind_image(d, "color", INPUT_LIGHT);
    bind_image(d, "albedo", INPUT_ALBEDO);
    bind_image(d, "normal", INPUT_NORMAL);
    bind_image(d, "output", INPUT_LIGHT);
    /* "cleanAux" stays off: a lens, a shutter or detail within a pixel makes the guides noisy. */
    d->api.SetFilterBool(d->filter, "hdr", true);
    d->api.SetFilterProgressMonitorFunction(d->filter, note_progress, d);
    d->api.CommitFilter(d->filter);
    return check_calls(d, err);
}

bool oidn_reserve(oidn_denoiser **denoiser, floret_extent size, floret_error *err)
{
    oidn_denoiser *d = *denoiser;
    if (d && d->size.width == size.width && d->size.height == size.height) return true;
    oidn_destroy(denoiser);
    *denoiser = d = allocate(1, sizeof *d, err);
    if (!d) return false;
    d->size = size;
    if (!load_functions(&d->api, err)) goto fail;
    if (!create_device(d, err)) goto fail;
    if (!create_filter(d, err)) goto fail;
    return true;
fail:
    oidn_destroy(denoiser);
    return false;
}

void oidn_destroy(oidn_denoiser **denoiser)
{
    oidn_denoiser *d = *denoiser;
    if (!d) return;
    if (d->filter) d->api.ReleaseFilter(d->filter);
    for (int i = 0; i < INPUT_COUNT; i++)
        if (d->inputs[i]) d->api.ReleaseBuffer(d->inputs[i]);
    if (d->device) d->api.ReleaseDevice(d->device);
    free(d);
    *denoiser = NULL;
}

/* ---- Denoising ---- */

typedef struct worker {
    oidn_denoiser *denoiser;
    const oidn_job *job;
    floret_error *err; /* the worker's alone until it has ended */
    bool ok;
} worker;

static void *run_filter(void *user)
{
    worker *w = user;
    oidn_denoiser *d = w->denoiser;
    d->api.WriteBuffer(d->inputs[INPUT_LIGHT], 0, image_bytes(d), w->job->light->pixels);
    d->api.WriteBuffer(d->inputs[INPUT_ALBEDO], 0, image_bytes(d), w->job->albedo->pixels);
    d->api.WriteBuffer(d->inputs[INPUT_NORMAL], 0, image_bytes(d), w->job->normal->pixels);
    d->api.ExecuteFilter(d->filter);
    d->api.ReadBuffer(d->inputs[INPUT_LIGHT], 0, image_bytes(d), w->job->light->pixels);
    w->ok = check_calls(d, w->err);
    d->has_ended = true;
    return NULL;
}

/* oidnExecuteFilter blocks, and reports progress on the library's own threads. So it runs on a
 * thread of its own, which leaves the caller's thread free to pass the progress on. */
bool oidn_denoise(oidn_denoiser *d, const oidn_job *job, floret_error *err)
{
    enum { POLL_MS = 10 };
    d->done = 0;
    d->is_cancelled = false;
    d->has_ended = false;
    worker w = {.denoiser = d, .job = job, .err = err};
    os_thread *thread = os_thread_start(run_filter, &w);
    if (!thread) return FAIL(err, "cannot start a thread for Open Image Denoise");
    do {
        d->is_cancelled = !job->on_progress(job->user, d->done);
        os_sleep_ms(POLL_MS);
    } while (!d->has_ended && !d->is_cancelled);
    os_thread_join(&thread);
    return d->is_cancelled ? INTERRUPTED(err) : w.ok;
}
