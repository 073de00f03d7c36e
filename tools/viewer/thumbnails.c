#include "thumbnails.h"

#include "arrays.h"
#include "gui_canvas.h"
#include "sys_clock.h"
#include "sys_files.h"
#include "sys_folders.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static const struct {
    const char *scene_name;
    const unsigned char *jpeg;
    size_t length;
} builtin_thumbnails[] = {
#include "thumbnails.inc"
};

/* A render is abandoned after this long, so that an endless formula does not hold up the others. */
static const double max_seconds = 90;

/* Puts the picture in the atlas, and frees its pixels. */
static void store_thumbnail(atlas *a, const char *name, floret_image picture)
{
    atlas_put(a, name, &picture, (floret_rect){.width = picture.width, .height = picture.height});
    free(picture.pixels);
}

static bool find_cache_path(const char *scene_path, char path[PATH_SIZE])
{
    sys_file_info info;
    char folder[PATH_SIZE / 2];
    if (!sys_file_describe(scene_path, &info) || !sys_cache_folder(folder, sizeof folder))
        return false;
    uint64_t identity[] = {info.id.device, info.id.inode, info.change_stamp};
    snprintf(path, PATH_SIZE, "%s/floret/thumbnails/%016jx.jpg", folder,
             (uintmax_t)XXH3_64bits(identity, sizeof identity));
    return true;
}

static void start_rendering(viewer *v, const char *scene_path, const char *cache_path)
{
    job *j = &v->thumbnails.job;
    floret_error err;
    char size[32];
    snprintf(size, sizeof size, "%dx%d", SLOT_WIDTH, SLOT_HEIGHT);
    snprintf(v->thumbnails.cache_path, PATH_SIZE, "%s", cache_path);
    v->thumbnails.started_at = sys_now_seconds();
    if (job_create_folder(j, &err)) {
        snprintf(j->scene_path, PATH_SIZE, "%s%s", scene_path[0] == '/' ? "" : "./", scene_path);
        snprintf(j->result_path, PATH_SIZE, "%s/thumbnail.jpg", j->folder);
        j->is_users_file = true;
        const char *options[] = {"--size", size, "--samples",    "4", "--denoise",
                                 "filter", "-o", j->result_path, NULL};
        if (job_start(j, "render", floret_renderer_device(v->renderer)->index, options, &err))
            return;
        job_remove_folder(j);
    }
    store_thumbnail(&v->atlas, cache_path, (floret_image){0});
}

void draw_thumbnail(viewer *v, const char *scene_name, gui_box box)
{
    for (size_t i = 0; i < COUNT_OF(builtin_thumbnails); i++) {
        if (strcmp(builtin_thumbnails[i].scene_name, scene_name) != 0) continue;
        if (!atlas_has(&v->atlas, scene_name))
            store_thumbnail(
                &v->atlas, scene_name,
                decode_picture(builtin_thumbnails[i].jpeg, builtin_thumbnails[i].length));
        atlas_draw(&v->atlas, scene_name, box);
        return;
    }
    char path[PATH_SIZE];
    if (!find_cache_path(scene_name, path)) return;
    if (atlas_has(&v->atlas, path)) {
        if (atlas_draw(&v->atlas, path, box)) return;
        gui_draw_text((gui_box){box.x + gui_em(), box.y, box.width - gui_em(), box.height},
                      "No picture", GUI_DIM);
    } else if (sys_file_exists(path)) {
        store_thumbnail(&v->atlas, path, read_picture(path));
    } else if (!v->thumbnails.job.process) {
        start_rendering(v, scene_name, path);
    }
}

bool poll_thumbnails(viewer *v)
{
    job *j = &v->thumbnails.job;
    if (!j->process) return false;
    if (v->browser.purpose == BROWSING_NOTHING) {
        job_abandon(j); /* The browser has closed, and the picture needs the GPU. */
        return false;
    }
    int status;
    if (sys_now_seconds() - v->thumbnails.started_at > max_seconds)
        job_abandon(j);
    else if (!job_poll(j, &status))
        return false;
    floret_image picture = read_picture(j->result_path);
    job_remove_folder(j);
    /* If the cache cannot be written, the thumbnail is just rendered again in the next run. */
    sys_folder_create_parents(v->thumbnails.cache_path);
    if (picture.pixels) floret_image_save(&picture, v->thumbnails.cache_path, NULL);
    store_thumbnail(&v->atlas, v->thumbnails.cache_path, picture);
    return true;
}
