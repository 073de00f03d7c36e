#include "commands.h"

#include "browser.h"
#include "command_line.h"
#include "mutation.h"
#include "opening.h"
#include "saving.h"
#include "timeline.h"

static void open_browser(viewer *v)
{
    browse(v, BROWSING_SCENES, NULL);
}

static void open_recent(viewer *v)
{
    v->browser.source = SOURCE_RECENT;
    open_browser(v);
}

static void save_as(viewer *v)
{
    browse(v, BROWSING_TO_SAVE, NULL);
}

static void show_export(viewer *v)
{
    v->raised_tab = TAB_EXPORT;
    v->browser.purpose = BROWSING_NOTHING;
}

static void undo(viewer *v)
{
    undo_or_redo(v, -1);
}

static void redo(viewer *v)
{
    undo_or_redo(v, 1);
}

static void reset_camera(viewer *v)
{
    copy_camera(v->document.scene, v->document.origin.base);
    v->navigator.approach = 0;
    after_moving(v);
}

static void toggle_panel(viewer *v)
{
    v->hides_panel = !v->hides_panel;
    v->mutation.is_open = false;
    v->browser.purpose = BROWSING_NOTHING;
}

static void toggle_help(viewer *v)
{
    v->shows_help = !v->shows_help;
}

/* Closes the topmost layer: a popup, or else the dialogs, or else the browser, the variations or a
 * placement. Unless it closes a popup, it clears the messages too. */
static void dismiss(viewer *v)
{
    if (gui_close_popups()) return;
    bool had_dialog = v->shows_help || v->job.shows_log || v->asks_to_quit || v->question.text[0];
    v->shows_help = v->offers_last_view = v->job.shows_log = v->asks_to_quit = false;
    v->question.text[0] = v->messages.error[0] = v->messages.note[0] = '\0';
    if (had_dialog) return;
    v->placing.kind = PLACING_NOTHING;
    v->browser.purpose = BROWSING_NOTHING;
    v->mutation.is_open = false;
}

const viewer_command commands[COMMAND_COUNT] = {
    {"File", "New hybrid", new_hybrid, SDLK_n, true},
    {"File", "Open...", open_browser, SDLK_o, true},
    {"File", "Open a recent scene...", open_recent, 0, false},
    {"File", "Open the view of the last run", restore_last_view, SDLK_l, false},
    {"File", "Save", ask_to_save, SDLK_s, true},
    {"File", "Save as...", save_as, 0, false},
    {"File", "Export...", show_export, 0, false},
    {"File", "Export now", ask_to_export, SDLK_e, true},
    {"File", "Copy the render command", copy_command, SDLK_c, true},
    {"File", "Quit", ask_to_quit, SDLK_q, true},
    {"Edit", "Undo", undo, SDLK_z, true},
    {"Edit", "Redo", redo, SDLK_y, true},
    {"Edit", "Mutate", toggle_mutation, SDLK_m, false},
    {"Edit", "Add a keyframe", add_keyframe, SDLK_k, false},
    {"Edit", "Start and stop the camera gently", ease_camera_ends, 0, false},
    {"View", "Back to the scene's camera", reset_camera, SDLK_HOME, false},
    {"View", "Play or stop", toggle_play, SDLK_SPACE, false},
    {"View", "The picture alone", toggle_panel, SDLK_TAB, false},
    {"Help", "Keys and gestures", toggle_help, SDLK_F1, false},
    {NULL, "Close or cancel", dismiss, SDLK_ESCAPE, false},
};

value_text shortcut_name(const viewer_command *c)
{
    value_text name;
    snprintf(name.text, sizeof name.text, "%s%s", c->with_control ? "Ctrl+" : "",
             c->key ? SDL_GetKeyName(c->key) : "");
    return name;
}
