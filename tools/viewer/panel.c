#include "panel.h"

#include "arrays.h"
#include "command_line.h"
#include "gui.h"
#include "input.h"
#include "job.h"
#include "messages.h"
#include "opening.h"
#include "panel_keys.h"
#include "panel_shape.h"
#include "panel_speed.h"
#include "panel_timeline.h"
#include "paths.h"
#include "queries.h"
#include "saving.h"

#include <floret.h>
#include <math.h>
#include <string.h>

enum { MESSAGE_EMS = 32 }; /* The width of the windows in the bottom right corner. */

static void show_scenes(viewer *v)
{
    for (size_t i = 0; floret_builtin_scene(i); i++) {
        const char *name = floret_builtin_scene(i);
        bool is_for_measuring = strncmp(name, "bench/", 6) == 0 || strncmp(name, "lab/", 4) == 0;
        if (!is_for_measuring && gui_list_item(name, strcmp(name, v->document.origin.name) == 0))
            request_scene(v, name, false);
    }
}

static void show_files(viewer *v)
{
    char path[PATH_SIZE] = "";
    if (gui_text_field("open", path, sizeof path) && path[0]) request_scene(v, path, false);
    gui_text_field("scene file", v->save_path, sizeof v->save_path);
    if (gui_button("Save")) ask_to_save(v);
    gui_text_field("picture or film", v->export_path, sizeof v->export_path);
    gui_text_field("size", v->export_size, sizeof v->export_size);
    if (gui_button("Export")) ask_to_export(v);
    gui_same_line();
    if (gui_button("Copy the command")) copy_command(v);
}

static void show_state(const viewer *v)
{
    const floret_live_status *status = v->status;
    floret_camera now, home;
    gui_unwrapped_text("%ux%u, %u of %.0f samples%s", status->resolution.width,
                       status->resolution.height, status->samples,
                       scene_number(v->document.scene, "samples"),
                       status->is_compiling ? ", compiling" : "");
    if (floret_scene_camera(v->document.scene, &now, NULL) &&
        floret_scene_camera(v->document.origin.base, &home, NULL))
        gui_unwrapped_text("Zoom %.3g in %s, 1e%.0f more to go",
                           fmax(home.target_distance, 1) * home.tan_half_fov /
                               (now.target_distance * now.tan_half_fov),
                           status->precision == FLORET_PRECISION_DOUBLE ? "doubles" : "floats",
                           floor(fmax(status->decades_left, 0)));
}

static void show_side(viewer *v)
{
    static const struct {
        const char *name;
        void (*show)(viewer *v);
    } tabs[] = {{"Shape", show_shape}, {"Look", show_look},     {"Scenes", show_scenes},
                {"Speed", show_speed}, {"Film", show_timeline}, {"File", show_files}};
    gui_begin_window("panel", 0, 0, 22, true);
    if (gui_button("Undo")) undo_or_redo(v, -1);
    gui_same_line();
    if (gui_button("Redo")) undo_or_redo(v, 1);
    gui_same_line();
    if (gui_button("Help")) v->shows_help = !v->shows_help;
    gui_same_line();
    gui_text("%s", floret_scene_name(v->document.origin.base));
    show_state(v);
    if (gui_begin_tabs()) {
        for (size_t i = 0; i < COUNT_OF(tabs); i++) {
            if (!gui_begin_tab(tabs[i].name)) continue;
            tabs[i].show(v);
            gui_end_tab();
        }
        gui_end_tabs();
    }
    gui_end_window();
}

static void show_question(viewer *v)
{
    gui_begin_window("question", 0.5F, 0.4F, 22, false);
    gui_text("%s", v->question.text);
    if (gui_button("Replace")) answer_yes(v);
    gui_same_line();
    if (gui_button("Keep it")) v->question.text[0] = '\0';
    gui_end_window();
}

static void show_hints(viewer *v)
{
    if (v->has_flown && !v->offers_last_view) return;
    gui_begin_stacked_window("hints", MESSAGE_EMS);
    if (!v->has_flown)
        gui_text("%s fly, drag orbits, the wheel dives. F1 lists the keys.", movement_keys());
    if (v->offers_last_view && gui_button("Go back to the view of the last run"))
        restore_last_view(v);
    gui_end_window();
}

static void show_job(job *j)
{
    if (!j->process) return;
    gui_begin_stacked_window("job", MESSAGE_EMS);
    gui_progress(j->done);
    if (gui_button("Cancel")) job_cancel(j);
    gui_end_window();
}

static void show_messages(viewer *v)
{
    if (note_has_expired(&v->messages)) v->messages.note[0] = '\0';
    const char *error = current_error(v);
    bool is_too_deep = v->status->decades_left < 0.3 && v->status->clearance > 0;
    bool is_loading = v->loader.thread || (v->status->is_compiling && !v->status->resolution.width);
    if (!error[0] && !is_too_deep && !is_loading && !v->messages.note[0]) return;
    gui_begin_stacked_window("messages", MESSAGE_EMS);
    if (error[0]) gui_alert(error);
    if (is_too_deep)
        gui_alert("The precision is running out; any closer, and detail turns to noise.");
    if (is_loading) gui_text("Compiling...");
    if (v->messages.note[0]) gui_text("%s", v->messages.note);
    gui_end_window();
}

static void show_help(void)
{
    gui_begin_window("help", 0.7F, 0.3F, 28, false);
    show_bindings();
    gui_end_window();
}

static void show_log(job *j)
{
    gui_begin_window("log", 1, 0, 60, true);
    j->shows_log = !gui_button("Close");
    gui_fixed_text(j->log);
    gui_end_window();
}

void show_panel(viewer *v)
{
    v->frame.count = false;
    if (!v->hides_panel) show_side(v);
    if (v->compares) gui_vertical_line((float)(v->frame.wipe * v->settings.width));
    if (v->job.shows_log) show_log(&v->job);
    if (v->shows_help) show_help();
    /* From the bottom up, so that what comes and goes by itself moves no button. */
    show_hints(v);
    show_job(&v->job);
    show_messages(v);
    if (v->question.text[0]) show_question(v); /* Last, so that nothing covers its answers. */
}
