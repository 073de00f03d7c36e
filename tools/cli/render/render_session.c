#include "render_session.h"

#include "device_options.h"
#include "scene_input.h"

bool render_session_prepare(render_session *session, floret_error *err)
{
    if (!session->renderer) {
        floret_renderer_desc desc = describe_renderer(&session->options->device);
        desc.on_warning = frame_warnings_add;
        desc.user = &session->warnings;
        session->renderer = floret_renderer_create(&desc, err);
        if (!session->renderer) return false;
        report_device(&session->options->device, session->renderer);
    }
    return frame_if_needed(session->renderer, session->scene, err);
}

void render_session_destroy(render_session *session)
{
    locks_release(&session->locks);
    manifests_destroy(&session->manifests);
    dump_close(&session->dump);
    user_shaders_destroy(&session->shaders);
    file_set_destroy(&session->files);
    floret_renderer_destroy(&session->renderer);
    floret_scene_destroy(&session->scene);
}
