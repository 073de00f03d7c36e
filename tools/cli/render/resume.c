#include "resume.h"

#include "frame_warnings.h"
#include "image_size.h"
#include "manifest.h"
#include "paths.h"
#include "png_reader.h"
#include "provenance.h"
#include "queries.h"
#include "sys_files.h"
#include "targets.h"

#include <floret.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum file_state {
    FILE_MISSING,
    FILE_DIFFERS,
    FILE_UNRECORDED, /* it has the right form, but no provenance */
    FILE_MATCHES,
} file_state;

static file_state examine_png(const frame_output *out, const target *t, const char *path)
{
    png_header found;
    floret_error ignored;
    if (!png_read_header(path, &found, &ignored) || !png_is_whole(path)) return FILE_DIFFERS;
    placement place = target_placement(t, &out->settings);
    bool has_alpha = t->kind == TARGET_PICTURE && scene_flag(out->scene, "film.transparent");
    if (memcmp(&found.region, &place.region, sizeof place.region) != 0) return FILE_DIFFERS;
    if (found.bits != (out->session->targets.sixteen_bits ? 16 : 8)) return FILE_DIFFERS;
    if (found.channels != (has_alpha ? 4 : 3)) return FILE_DIFFERS;
    if (found.provenance[0])
        return strcmp(found.provenance, provenance_of(out, t).json) == 0 ? FILE_MATCHES
                                                                         : FILE_DIFFERS;
    /* Release 0.1 scaled the side outputs of a region by that region alone. */
    if (t->kind != TARGET_PICTURE && place.full_size.width) return FILE_DIFFERS;
    return found.is_from_floret ? FILE_UNRECORDED : FILE_DIFFERS;
}

static file_state examine_other(const frame_output *out, const target *t, const char *path)
{
    manifest_answer answer = manifest_ask(&out->session->manifests, path, provenance_hash(out, t));
    if (answer == MANIFEST_AGREES) return FILE_MATCHES;
    if (answer == MANIFEST_DIFFERS) return FILE_DIFFERS;
    if (t->kind == TARGET_STATS) return FILE_UNRECORDED;
    floret_extent size = read_image_size(path, t->format);
    floret_rect region = target_placement(t, &out->settings).region;
    bool fits = size.width == region.width && size.height == region.height;
    return fits ? FILE_UNRECORDED : FILE_DIFFERS;
}

static file_state examine(const frame_output *out, size_t index)
{
    const target *t = &out->session->targets.list[index];
    const char *path = out->files.paths[index];
    if (!sys_file_is_regular(path)) return FILE_MISSING;
    return target_is_png(t) ? examine_png(out, t, path) : examine_other(out, t, path);
}

static bool is_same_scene(const char *first, const char *second)
{
    uint64_t first_hash, second_hash;
    if (!floret_scene_text_hash(first, &first_hash, NULL)) return false;
    if (!floret_scene_text_hash(second, &second_hash, NULL)) return false;
    return first_hash == second_hash;
}

/* Compares the scene in a PNG from release 0.1, which has every keyframe. Where no scene is to be
 * embedded, the picture must have none. */
static bool embedded_scene_agrees(const frame_output *out)
{
    const targets *all = &out->session->targets;
    if (!target_is_png(&all->list[0])) return true;
    char *found = floret_picture_scene_text(out->files.paths[0], NULL);
    if (!found) return !all->embeds_scene;
    char *ours = all->embeds_scene ? floret_scene_text(out->scene, &out->settings, NULL) : NULL;
    bool agrees = ours && is_same_scene(found, ours);
    free(ours);
    free(found);
    return agrees;
}

static void warn_of_unchecked(const frame_output *out)
{
    const targets *all = &out->session->targets;
    bool has_images = floret_scene_image_hash(out->scene) != 0;
    bool has_side_outputs = all->count > 1;
    const char *unchecked = "";
    if (!all->embeds_scene)
        unchecked = "its scene, settings and images could not be checked, and ";
    else if (has_images && has_side_outputs)
        unchecked = "the contents of its images and of its side outputs could not be checked, and ";
    else if (has_images)
        unchecked = "the contents of its images could not be checked, and ";
    else if (has_side_outputs)
        unchecked = "the contents of its side outputs could not be checked, and ";
    char message[512];
    snprintf(message, sizeof message,
             "keeping a picture that does not record what went into it, as is so for Floret 0.1; "
             "%s" RELEASE_0_1_DIFFERENCES,
             unchecked);
    frame_warnings_add(&out->session->warnings, message);
}

/* Returns false, so that frame_is_done can return its result. */
static bool warn_of_rendering_again(const frame_output *out, size_t index)
{
    char message[PATH_SIZE + 128];
    snprintf(message, sizeof message,
             "%s may come from another scene, other images or other options, or is damaged; "
             "rendering it again",
             out->files.paths[index]);
    frame_warnings_add(&out->session->warnings, message);
    return false;
}

bool frame_is_done(const frame_output *out)
{
    const targets *all = &out->session->targets;
    file_state picture = examine(out, 0);
    if (picture == FILE_MISSING) return false;
    if (picture == FILE_DIFFERS) return warn_of_rendering_again(out, 0);
    if (picture == FILE_UNRECORDED) {
        /* A still with neither provenance nor a scene cannot be checked at all, and is more likely
         * an older picture of the same name. */
        if (!out->session->is_numbered && !all->embeds_scene) return false;
        if (!embedded_scene_agrees(out)) return warn_of_rendering_again(out, 0);
    }
    for (size_t i = 1; i < all->count; i++) {
        file_state side = examine(out, i);
        if (side == FILE_MISSING) return false;
        /* A side output may lack provenance only if the picture lacks it too. */
        if (side != FILE_MATCHES && side != picture) return warn_of_rendering_again(out, i);
    }
    if (picture == FILE_UNRECORDED) warn_of_unchecked(out);
    return true;
}
