#include "state.h"

#include <math.h>

const char *current_error(const viewer *v)
{
    if (v->messages.error[0] || !v->status->problem) return v->messages.error;
    return v->status->problem->message;
}

void after_edit(viewer *v, bool ok, const floret_error *err)
{
    if (ok)
        document_mark_edited(&v->document, UNSAVED_WORK);
    else
        show_note(&v->messages, "%s", err->message);
}

void after_restructuring(viewer *v, bool ok, const floret_error *err)
{
    v->document.is_restructured |= ok;
    v->selected = valid_selection(v->document.scene, v->selected);
    after_edit(v, ok, err);
}

void after_moving(viewer *v)
{
    v->has_flown = true;
    document_mark_edited(&v->document, UNSAVED_VIEW);
}

void set_text(viewer *v, const char *key, const char *value)
{
    floret_error err;
    after_edit(v, floret_scene_set(v->document.scene, key, value, &err), &err);
}

double view_height(const floret_scene *scene)
{
    floret_camera c;
    return floret_scene_camera(scene, &c, NULL) ? 2 * c.target_distance * c.tan_half_fov : 1;
}

double magnification(const viewer *v)
{
    return fmax(view_height(v->document.origin.base), 1) / view_height(v->document.scene);
}

void select_part(viewer *v, selection s)
{
    v->selected = valid_selection(v->document.scene, s);
    v->raised_tab = TAB_SCENE;
    v->search[0] = '\0';
    v->selected_stop = 0;
}
