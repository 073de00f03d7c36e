#include "window.h"

#include "arrays.h"
#include "console.h"
#include "device_options.h"
#include "errors.h"
#include "gui.h"
#include "messages.h"
#include "queries.h"
#include "sys_clock.h"

#include <SDL.h>
#include <SDL_vulkan.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef FLORET_HAS_XLIB
#include <X11/Xlib.h>
#endif

static bool is_video_driver(const char *name)
{
    return strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

/* X11 counts in pixels, and its desktops publish the scale that the user chose as the resource
 * Xft.dpi. The size that a monitor reports of itself is too often wrong to be of use. */
static double x11_scale(void)
{
    double scale = 1;
#ifdef FLORET_HAS_XLIB
    const double unscaled_dpi = 96, max_scale = 4;
    Display *display = is_video_driver("x11") ? XOpenDisplay(NULL) : NULL;
    if (!display) return scale;
    const char *dpi = XGetDefault(display, "Xft", "dpi");
    if (dpi) scale = fmin(fmax(strtod(dpi, NULL) / unscaled_dpi, 1), max_scale);
    XCloseDisplay(display);
#endif
    return scale;
}

/* Returns 1 on X11. Wayland and macOS measure windows in points, which may be several pixels. */
static double pixels_per_point(SDL_Window *window)
{
    int points, pixels;
    SDL_GetWindowSize(window, &points, NULL);
    SDL_Vulkan_GetDrawableSize(window, &pixels, NULL);
    return fmax((double)pixels / fmax(points, 1), 1);
}

static bool start_video(floret_error *err)
{
    /* SDL's defaults are those of a game. The user's environment variables overrule these hints. */
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || is_video_driver("offscreen") || is_video_driver("dummy"))
        return FAIL(
            err,
            "there is no display to open a window on; `floret render` makes pictures without one");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* Without it, only the gamepad is missing. */
    return true;
}

/* The default size grows with the scale, as far as the display has room. */
static floret_extent first_size(const viewer *v, double scale)
{
    double width = v->settings.width, height = v->settings.height;
    SDL_Rect usable;
    if (v->options->tracing.has_size || SDL_GetDisplayUsableBounds(0, &usable) != 0)
        scale = 1;
    else
        scale = fmax(fmin(scale, fmin(usable.w / width, usable.h / height)), 1);
    return (floret_extent){.width = (uint32_t)lround(width * scale),
                           .height = (uint32_t)lround(height * scale)};
}

static bool create_surface(void *window, void *instance, void *surface)
{
    return SDL_Vulkan_CreateSurface(window, instance, surface);
}

static bool start_drawing(viewer *v, floret_error *err)
{
    floret_image font = gui_start(v->window, (float)v->scale);
    v->has_gui = v->atlas.needs_upload = true;
    v->live = floret_live_create(
        v->renderer,
        &FLORET_LIVE_DESC(.create_surface = create_surface, .user = v->window, .font = &font), err);
    if (!v->live) return false;
    v->status = floret_live_get_status(v->live);
    return true;
}

static void stop_drawing(viewer *v)
{
    floret_live_destroy(&v->live);
    v->status = NULL;
    if (v->has_gui) gui_stop();
    v->has_gui = false;
}

/* Creates the renderer and starts drawing with it. On failure, this leaves nothing open. */
static bool try_device(viewer *v, const floret_renderer_desc *desc, floret_error *err)
{
    v->renderer = floret_renderer_create(desc, err);
    if (v->renderer && start_drawing(v, err)) return true;
    stop_drawing(v);
    floret_renderer_destroy(&v->renderer);
    return false;
}

/* Tries each usable device but the default, either the GPUs or the software devices. */
static bool try_other_devices(viewer *v, floret_renderer_desc desc, const floret_device_list *list,
                              bool wants_software)
{
    const floret_device *device;
    for (size_t i = 0; (device = floret_device_list_get(list, i)); i++) {
        if (device->is_default || device->unusable || is_software_device(device) != wants_software)
            continue;
        char index[16];
        snprintf(index, sizeof index, "%u", device->index);
        desc.device = index;
        if (try_device(v, &desc, NULL)) return true;
    }
    return false;
}

/* The default device may be unable to present, as with a GPU that has no outputs or a remote X
 * server. Unless the user named a device, the others are then tried, the GPUs first. */
static bool open_device(viewer *v, const char *const *extensions, floret_error *err)
{
    floret_renderer_desc desc = describe_renderer(&v->options->device);
    desc.window_extensions = extensions;
    if (try_device(v, &desc, err)) return true;
    floret_device_list *list = desc.device ? NULL : floret_device_list_create(NULL);
    if (!list) return false;
    bool is_open =
        try_other_devices(v, desc, list, false) || try_other_devices(v, desc, list, true);
    floret_device_list_destroy(&list);
    if (!is_open) return false;
    const floret_device *device = floret_renderer_device(v->renderer);
    show_note(&v->messages, "drawing with device %u, %s, because the default failed: %s",
              device->index, device->name, err->message);
    print_warning(NULL, v->messages.note);
    return true;
}

bool window_open(viewer *v, floret_error *err)
{
    if (!start_video(err)) return false;
    double desktop_scale = x11_scale();
    floret_extent size = first_size(v, desktop_scale);
    v->window = SDL_CreateWindow(
        "Floret", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, (int)size.width,
        (int)size.height, SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    const char *extensions[8] = {0};
    unsigned count = COUNT_OF(extensions) - 1;
    if (!v->window || !SDL_Vulkan_GetInstanceExtensions(v->window, &count, extensions))
        return FAIL(err, "cannot open a window: %s; `floret render` needs none", SDL_GetError());
    v->scale = v->options->scale;
    if (v->scale == 0) v->scale = desktop_scale * pixels_per_point(v->window);
    if (!open_device(v, extensions, err)) return false;

    bool is_slow = is_software_device(floret_renderer_device(v->renderer));
    v->rival = FLORET_SETTINGS(.path = FLORET_PATH_SINGLE, .width = is_slow ? 256 : 1920,
                               .height = is_slow ? 144 : 1080);
    /* This refuses settings from the command line that the device cannot run. */
    floret_settings resolved = v->settings;
    return floret_renderer_resolve(v->renderer, &resolved, err);
}

void window_close(viewer *v)
{
    stop_drawing(v);
    floret_renderer_destroy(&v->renderer);
    if (v->window) SDL_DestroyWindow(v->window);
    v->window = NULL;
    SDL_Quit();
}

bool window_follow_scale(viewer *v, floret_error *err)
{
    /* With a fractional scale, the rounding of the window's size moves the ratio a little. */
    const double tolerance = 0.1;
    if (v->options->scale > 0 || is_video_driver("x11")) return true;
    double scale = pixels_per_point(v->window);
    if (fabs(scale - v->scale) < tolerance) return true;
    v->scale = scale;
    stop_drawing(v);
    return start_drawing(v, err);
}

/* On Wayland the live view does not wait for vertical sync, because a hidden window would wait
 * forever. */
void window_pace(const viewer *v, double started)
{
    if (!is_video_driver("wayland")) return;
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(v->window), &mode);
    double frames_per_second = mode.refresh_rate > 0 ? mode.refresh_rate : 60;
    double seconds_left = started + 1 / frames_per_second - sys_now_seconds();
    if (seconds_left > 0) SDL_Delay((Uint32)(1e3 * seconds_left));
}
