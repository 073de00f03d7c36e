#include "input.h"

#include "arrays.h"
#include "command_line.h"
#include "gui.h"
#include "messages.h"
#include "opening.h"
#include "queries.h"
#include "saving.h"
#include "timeline.h"

#include <floret.h>
#include <math.h>
#include <stdio.h>

/* Keys that are held go by their place on the keyboard, whatever is printed on them. */
static const struct {
    SDL_Scancode less, more;
    const char *help;
} axes[] = {{SDL_SCANCODE_A, SDL_SCANCODE_D, "left, right"},
            {SDL_SCANCODE_F, SDL_SCANCODE_R, "down, up"},
            {SDL_SCANCODE_S, SDL_SCANCODE_W, "back, forward"},
            {SDL_SCANCODE_Q, SDL_SCANCODE_E, "roll"}};

static void toggle_panel(viewer *v)
{
    v->hides_panel = !v->hides_panel;
}

static void toggle_help(viewer *v)
{
    v->shows_help = !v->shows_help;
}

static void dismiss(viewer *v)
{
    v->shows_help = v->offers_last_view = v->job.shows_log = false;
    v->question.text[0] = v->messages.error[0] = v->messages.note[0] = '\0';
}

static void reset_camera(viewer *v)
{
    copy_camera(v->document.scene, v->document.origin.base);
    v->navigator.approach = 0;
    after_edit(v, true, NULL);
}

static void undo(viewer *v)
{
    undo_or_redo(v, -1);
}

static void redo(viewer *v)
{
    undo_or_redo(v, 1);
}

static void quit(viewer *v)
{
    v->is_quitting = true;
}

/* Commands are bound to the letter on the key, wherever the layout puts it. */
static const struct {
    SDL_Keycode key;
    bool with_control;
    void (*act)(viewer *v);
    const char *help;
} commands[] = {{SDLK_HOME, false, reset_camera, "back to the scene's camera"},
                {SDLK_TAB, false, toggle_panel, "hide or show the panel"},
                {SDLK_F1, false, toggle_help, "this help"},
                {SDLK_ESCAPE, false, dismiss, "close messages"},
                {SDLK_SPACE, false, toggle_play, "play or stop"},
                {SDLK_k, false, add_keyframe, "add a keyframe"},
                {SDLK_l, false, restore_last_view, "the view of the last run"},
                {SDLK_z, true, undo, "undo"},
                {SDLK_y, true, redo, "redo"},
                {SDLK_s, true, ask_to_save, "save the scene"},
                {SDLK_e, true, ask_to_export, "export a picture"},
                {SDLK_c, true, copy_command, "copy the floret render command"},
                {SDLK_q, true, quit, "quit"}};

static const char *const gestures[][2] = {{"Shift", "fly faster"},
                                          {"Drag", "orbit"},
                                          {"Right drag", "look around"},
                                          {"Middle drag", "slide"},
                                          {"Wheel", "approach the point under the cursor"},
                                          {"Double click", "centre on that point"},
                                          {"Ctrl+click", "focus on it"},
                                          {"Drop a file", "open it"}};

/* SDL's own string lasts only until the next call. */
static value_text name_of(SDL_Scancode place)
{
    value_text name;
    snprintf(name.text, sizeof name.text, "%s", SDL_GetKeyName(SDL_GetKeyFromScancode(place)));
    return name;
}

const char *movement_keys(void)
{
    static char keys[80];
    snprintf(keys, sizeof keys, "%.15s %.15s %.15s %.15s", name_of(axes[2].more).text,
             name_of(axes[0].less).text, name_of(axes[2].less).text, name_of(axes[0].more).text);
    return keys;
}

void show_bindings(void)
{
    char keys[80];
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        snprintf(keys, sizeof keys, "%.30s, %.30s", name_of(axes[i].less).text,
                 name_of(axes[i].more).text);
        gui_pair(keys, axes[i].help);
    }
    for (size_t i = 0; i < COUNT_OF(gestures); i++)
        gui_pair(gestures[i][0], gestures[i][1]);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        snprintf(keys, sizeof keys, "%s%s", commands[i].with_control ? "Ctrl+" : "",
                 SDL_GetKeyName(commands[i].key));
        gui_pair(keys, commands[i].help);
    }
}

static bool is_control_held(Uint16 modifiers)
{
    return modifiers & (KMOD_CTRL | KMOD_GUI);
}

/* Returns 1 while the key steers, and otherwise 0. SDL's own state ends a flight as soon as the key
 * is let go. */
static int steering(const viewer *v, SDL_Scancode place)
{
    return v->is_steering[place] && SDL_GetKeyboardState(NULL)[place];
}

controls held_controls(const viewer *v)
{
    controls c = {.boost = v->modifiers & KMOD_SHIFT ? 3 : 1};
    if (gui_wants_keyboard() || is_control_held(v->modifiers)) return c;
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        double *rate = i < COUNT_OF(c.move) ? &c.move[i] : &c.roll;
        *rate = steering(v, axes[i].more) - steering(v, axes[i].less);
    }
    return c;
}

/* What a key is for is settled when it goes down, so the S of Ctrl+S does not fly the camera if
 * Ctrl is let go first. */
static void track_key(viewer *v, const SDL_KeyboardEvent *event)
{
    v->modifiers = event->keysym.mod;
    if (event->repeat) return;
    v->is_steering[event->keysym.scancode] =
        event->state == SDL_PRESSED && !is_control_held(v->modifiers) && !gui_wants_keyboard();
}

static void press_key(viewer *v, SDL_Keysym key)
{
    if (key.sym == SDLK_z && (key.mod & KMOD_SHIFT)) key.sym = SDLK_y;
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (commands[i].key == key.sym && commands[i].with_control == is_control_held(key.mod))
            commands[i].act(v);
}

static void press_button(viewer *v, const SDL_MouseButtonEvent *click)
{
    floret_scene *scene = v->document.scene;
    bool is_left = click->button == SDL_BUTTON_LEFT;
    if (is_left && is_control_held(v->modifiers)) {
        if (focus_on(scene, v->status->pointed_at)) after_edit(v, true, NULL);
        if (scene_number(scene, "camera.aperture") == 0)
            show_note(&v->messages, "Focused; raise camera.aperture to see it");
    } else if (is_left && click->clicks == 2) {
        if (centre_on(scene, v->status->pointed_at)) after_edit(v, true, NULL);
    } else {
        v->dragging = click->button;
    }
}

static void move_mouse(viewer *v, const SDL_MouseMotionEvent *motion)
{
    int width, height;
    SDL_GetWindowSize(v->window, &width, &height);
    double ratio = (double)v->settings.width / fmax(width, 1), x = motion->xrel / fmax(height, 1),
           y = motion->yrel / fmax(height, 1);
    v->frame.pointer[0] = motion->x * ratio;
    v->frame.pointer[1] = motion->y * ratio;
    if (!v->dragging) return;
    floret_scene *scene = v->document.scene;
    double fov = scene_number(scene, "camera.fov") * M_PI / 180;
    if (v->dragging == SDL_BUTTON_LEFT)
        turn_camera(scene, 3 * x, -3 * y, true);
    else if (v->dragging == SDL_BUTTON_RIGHT)
        turn_camera(scene, 1.5 * fov * x, -1.5 * fov * y, false);
    else
        pan_camera(scene, v->status, -x, y);
    v->has_flown = true;
    after_edit(v, true, NULL);
}

void handle_event(viewer *v, const SDL_Event *event)
{
    gui_event(event);
    if (event->type == SDL_QUIT) quit(v);
    if (event->type == SDL_DROPFILE) {
        request_scene(v, event->drop.file, false);
        SDL_free(event->drop.file);
    }
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) track_key(v, &event->key);
    if (!v->document.scene) return;
    if (event->type == SDL_KEYDOWN && !gui_wants_keyboard() &&
        (!event->key.repeat || event->key.keysym.sym == SDLK_z))
        press_key(v, event->key.keysym);
    if (event->type == SDL_MOUSEBUTTONDOWN && !gui_wants_mouse()) press_button(v, &event->button);
    if (event->type == SDL_MOUSEBUTTONUP) v->dragging = 0;
    if (event->type == SDL_MOUSEMOTION) move_mouse(v, &event->motion);
    if (event->type == SDL_MOUSEWHEEL && !gui_wants_mouse())
        start_approach(&v->navigator, v->document.scene, v->status->pointed_at, event->wheel.y);
}
