#include "notices.h"

#include "gui_widgets.h"
#include "input.h"
#include "opening.h"
#include "saving.h"

#include <math.h>

enum { NOTICE_EMS = 30, QUESTION_EMS = 24, HELP_EMS = 32 }; /* The widths of the windows. */

static void show_hints(viewer *v)
{
    if (v->browser.purpose != BROWSING_NOTHING || v->mutation.is_open) return;
    bool places = v->placing.kind != PLACING_NOTHING;
    bool can_fly = !floret_scene_is_as_written(v->document.scene);
    bool is_new = can_fly && !v->has_flown && v->document.unsaved == UNSAVED_NOTHING;
    if (!places && !is_new && !v->offers_last_view) return;
    gui_begin_stacked_window("hints", v->layout.picture_area, NOTICE_EMS);
    if (places) {
        if (gui_button("Never mind")) v->placing.kind = PLACING_NOTHING;
        gui_same_line();
        gui_text("Click on the picture where it is to go.");
    } else if (is_new) {
        gui_text("%s fly, drag orbits, the wheel dives. F1 lists the keys.", movement_keys());
    }
    if (!places && v->offers_last_view && gui_button("Go back to the view of the last run"))
        restore_last_view(v);
    gui_end_window();
}

static void show_job(viewer *v)
{
    job *j = &v->job;
    if (!j->process) return;
    char amount[64], caption[128];
    if (j->frames > 0)
        snprintf(amount, sizeof amount, "Frame %.0f of %.0f",
                 fmin(floor(j->done * j->frames) + 1, j->frames), j->frames);
    else
        snprintf(amount, sizeof amount, "%.0f%%", floor(100 * j->done));
    snprintf(caption, sizeof caption, j->time_left[0] ? "%s, %s left" : "%s", amount, j->time_left);
    gui_begin_stacked_window("job", v->layout.picture_area, NOTICE_EMS);
    gui_progress(j->done, caption);
    if (gui_button("Cancel")) job_cancel(j);
    gui_same_line();
    gui_unwrapped_text("%s", j->is_bench ? "The benchmark is running" : base_name(j->result_path));
    gui_end_window();
}

static void show_messages(viewer *v)
{
    if (note_has_expired(&v->messages)) v->messages.note[0] = '\0';
    const char *error = current_error(v);
    bool is_too_deep = v->status->decades_left < 0.3 && v->status->clearance > 0;
    bool is_loading = v->loader.thread || (v->status->is_compiling && !v->status->resolution.width);
    if (!error[0] && !is_too_deep && !is_loading && !v->messages.note[0]) return;
    gui_begin_stacked_window("messages", v->layout.picture_area, NOTICE_EMS);
    if (error[0]) gui_alert(error);
    if (is_too_deep)
        gui_alert("The precision is running out; any closer, and detail turns to noise.");
    if (is_loading) gui_text("Compiling...");
    if (v->messages.note[0]) gui_text("%s", v->messages.note);
    gui_end_window();
}

static void show_help(viewer *v)
{
    gui_begin_dialog("help", v->layout.below_menus, HELP_EMS);
    v->shows_help = !gui_button("Close the help");
    show_bindings();
    gui_end_window();
}

static void show_log(viewer *v)
{
    gui_begin_pane("log", v->layout.picture_area, false);
    v->job.shows_log = !gui_button("Close");
    gui_begin_scrolling("text", 0, 0, false);
    gui_fixed_text(v->job.log);
    gui_end_scrolling();
    gui_end_window();
}

static void show_question(viewer *v)
{
    gui_begin_dialog("question", v->layout.below_menus, QUESTION_EMS);
    gui_text("%s", v->question.text);
    if (gui_button("Replace")) answer_yes(v);
    gui_same_line();
    if (gui_button("Keep it")) v->question.text[0] = '\0';
    gui_end_window();
}

static void show_quit_question(viewer *v)
{
    gui_begin_dialog("quit", v->layout.below_menus, QUESTION_EMS);
    const char *left = document_left_unsaved(&v->document);
    if (left) gui_text("You left %s with changes that are not saved. Undo goes back to it.", left);
    if (v->job.process && !v->job.is_bench)
        gui_text("%s is still being exported.", v->job.result_path);
    if (v->document.unsaved == UNSAVED_WORK) {
        gui_text("The scene has changes that are not saved to %s.", v->save_path);
        if (gui_button("Save and quit")) save_and_quit(v);
        gui_same_line_if_fits("Quit anyway");
    }
    if (gui_button("Quit anyway")) v->is_quitting = true;
    gui_same_line_if_fits("Stay");
    if (gui_button("Stay")) v->asks_to_quit = false;
    gui_end_window();
}

void show_notices(viewer *v)
{
    if (v->job.shows_log) show_log(v);
    /* These stack from the bottom up. The messages are on top, so that no button moves when one
     * comes or goes. */
    show_hints(v);
    show_job(v);
    show_messages(v);
    if (v->shows_help) show_help(v);
    /* The questions come last, so that nothing covers their buttons. */
    if (v->question.text[0]) show_question(v);
    if (v->asks_to_quit && !v->is_quitting) show_quit_question(v);
}
