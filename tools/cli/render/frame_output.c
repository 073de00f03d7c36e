#include "frame_output.h"

#include "file_set.h"
#include "frame_names.h"
#include "manifest.h"

#include <string.h>

/* An ordinary still leaves no manifest, which would only be clutter in the user's folder. */
bool needs_manifest(const frame_output *out, const target *t)
{
    return !target_is_png(t) && (out->session->is_numbered || out->session->options->resume);
}

bool frame_output_open(frame_output *out, render_session *session, long frame, floret_error *err)
{
    memset(out, 0, sizeof *out);
    out->session = session;
    out->frame = frame;
    const targets *all = &out->session->targets;
    for (const target *t = all->list; t < all->list + all->count; t++) {
        char numbered[PATH_SIZE];
        if (out->frame != STILL && !name_frame(t->name, out->frame, numbered, err)) return false;
        const char *path = out->frame == STILL ? t->name : numbered;
        if (!file_set_check_output(&out->session->files, path, err)) return false;
        if (!outputs_add(&out->files, path, err)) return false;
        if (needs_manifest(out, t) && !manifest_check(path, err)) return false;
    }
    out->checkpoint = checkpoint_path_of(out->files.paths[0]);
    return true;
}

void frame_output_destroy(frame_output *out)
{
    if (out->counted == out->counted_layers) out->counted = NULL;
    floret_result_destroy(&out->beauty);
    floret_result_destroy(&out->counted);
    floret_result_destroy(&out->counted_layers);
    floret_image_destroy(&out->slice);
    floret_writer_destroy(&out->writer);
    outputs_destroy(&out->files);
    floret_scene_destroy(&out->scene);
}

floret_writer_desc describe_writer(const frame_output *out, size_t index,
                                   const char *provenance_text)
{
    const targets *all = &out->session->targets;
    const target *t = &all->list[index];
    placement place = target_placement(t, &out->settings);
    return FLORET_WRITER_DESC(.stream = floret_file_stream(out->files.files[index]),
                              .name = out->files.paths[index], .format = t->format,
                              .region = place.region, .full_size = place.full_size,
                              .sixteen_bits = all->sixteen_bits && target_is_png(t),
                              .provenance = provenance_text);
}
