#include "frame_write.h"

#include "aovs.h"
#include "frame_warnings.h"
#include "json_output.h"
#include "manifest.h"
#include "outputs.h"
#include "provenance.h"
#include "queries.h"
#include "stats.h"
#include "targets.h"

#include <stdio.h>

static bool write_target(frame_output *out, size_t index, floret_error *err)
{
    const target *t = &out->session->targets.list[index];
    FILE *stream = floret_file_stream(out->files.files[index]);
    if (t->kind == TARGET_STATS) return write_json(stream, stats_json(out), err);
    if (t->kind != TARGET_PICTURE) return write_aov(out, index, err);
    if (t->format == FLORET_FORMAT_EXR)
        return floret_result_write_exr(out->beauty, stream, out->files.paths[index], err);
    const floret_image *picture = floret_result_layer(out->beauty, t->layer);
    if (!picture) return true; /* It went to the writer band by band, as it was rendered. */
    return floret_writer_add_rows(out->writer, picture, err);
}

static bool write_files(frame_output *out, floret_error *err)
{
    const targets *all = &out->session->targets;
    for (size_t i = 0; i < all->count; i++) {
        if (!write_target(out, i, err)) return false;
        if (!needs_manifest(out, &all->list[i])) continue;
        FILE *stream = floret_file_stream(out->files.files[i]);
        if (!manifest_add(out->files.paths[i], stream, provenance_hash(out, &all->list[i]), err))
            return false;
    }
    return outputs_commit(&out->files, err);
}

bool frame_write(frame_output *out, floret_error *err)
{
    if (out->was_done) return true;
    bool ok = write_files(out, err);
    if (ok) floret_checkpoint_remove(out->checkpoint.text);
    if (!ok && out->frame != STILL)
        name_frame_in_error(out->frame, scene_number(out->scene, "time"), err);
    return ok;
}
