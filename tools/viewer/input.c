#include "input.h"

#include "arrays.h"
#include "commands.h"
#include "gamepad.h"
#include "gui_widgets.h"
#include "mouse.h"
#include "opening.h"
#include "queries.h"
#include "saving.h"

#include <floret.h>
#include <math.h>
#include <stdio.h>

/* The keys for flying are scancodes, so they keep their positions on any keyboard layout. The first
 * three rows are in the order of controls.move. */
static const struct {
    SDL_Scancode less, more;
    const char *help;
} axes[] = {{SDL_SCANCODE_A, SDL_SCANCODE_D, "left, right"},
            {SDL_SCANCODE_F, SDL_SCANCODE_R, "down, up"},
            {SDL_SCANCODE_S, SDL_SCANCODE_W, "back, forward"},
            {SDL_SCANCODE_Q, SDL_SCANCODE_E, "roll"}};

static const char *const gestures[][2] = {
    {"Shift", "fly faster"},
    {"Click", "select what is there"},
    {"Drag", "orbit, or move a marker"},
    {"Right drag", "look around"},
    {"Middle drag", "slide"},
    {"Wheel", "approach the point under the cursor"},
    {"Double click", "centre on that point"},
    {"Ctrl+click", "focus on it"},
    {"Drop a file", "open it"},
    {"Shift+drag a value", "change it finely"},
    {"Right click a value", "reset it"},
    {"Gamepad", "sticks fly and look, triggers rise and sink"}};

/* Returns the symbol on a key. It is a copy, because SDL's string lasts only until the next
 * call. */
static value_text name_of(SDL_Scancode scancode)
{
    value_text name;
    snprintf(name.text, sizeof name.text, "%s", SDL_GetKeyName(SDL_GetKeyFromScancode(scancode)));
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
    for (const viewer_command *c = commands; c < commands + COMMAND_COUNT; c++)
        if (c->key) gui_pair(shortcut_name(c).text, c->label);
}

bool is_control_held(Uint16 modifiers)
{
    return modifiers & (KMOD_CTRL | KMOD_GUI);
}

/* Returns 1 while the key steers, and otherwise 0. SDL's newer state is checked too, so that a
 * flight ends as soon as the key is released, even if events are still queued. */
static int steering(const viewer *v, SDL_Scancode scancode)
{
    return v->is_steering[scancode] && SDL_GetKeyboardState(NULL)[scancode];
}

controls held_controls(const viewer *v)
{
    controls c = {.boost = v->modifiers & KMOD_SHIFT ? FAST_BOOST : 1};
    gamepad_steer(v->gamepad, &c);
    if (gui_wants_keyboard() || is_control_held(v->modifiers)) return c;
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        double *rate = i < COUNT_OF(c.move) ? &c.move[i] : &c.roll;
        *rate += steering(v, axes[i].more) - steering(v, axes[i].less);
    }
    return c;
}

/* Whether a key steers is decided when it goes down. So the S of Ctrl+S does not fly the camera if
 * Ctrl is released first. */
static void track_key(viewer *v, const SDL_KeyboardEvent *event)
{
    v->modifiers = event->keysym.mod;
    if (event->repeat) return;
    v->is_steering[event->keysym.scancode] =
        event->state == SDL_PRESSED && !is_control_held(v->modifiers) && !gui_wants_keyboard();
}

static void press_key(viewer *v, SDL_Keysym key)
{
    /* Ctrl+Shift+Z redoes, as Ctrl+Y does. */
    if (key.sym == SDLK_z && (key.mod & KMOD_SHIFT)) key.sym = SDLK_y;
    for (const viewer_command *c = commands; c < commands + COMMAND_COUNT; c++)
        if (c->key && c->key == key.sym && c->with_control == is_control_held(key.mod)) c->act(v);
}

/* A text field takes all keys except Ctrl+Q, and Escape while the browser is open. */
static bool is_for_text(const viewer *v, SDL_Keysym key)
{
    bool quits = key.sym == SDLK_q && is_control_held(key.mod);
    bool closes = key.sym == SDLK_ESCAPE && v->browser.purpose != BROWSING_NOTHING;
    return gui_wants_keyboard() && !quits && !closes;
}

void handle_event(viewer *v, const SDL_Event *event)
{
    gui_event(event);
    gamepad_handle_event(&v->gamepad, event);
    if (event->type == SDL_QUIT) ask_to_quit(v);
    if (event->type == SDL_DROPFILE) {
        request_scene(v, event->drop.file, false);
        SDL_free(event->drop.file);
    }
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) track_key(v, &event->key);
    if (!v->document.scene) return;
    if (event->type == SDL_KEYDOWN && !is_for_text(v, event->key.keysym)) {
        bool may_repeat = event->key.keysym.sym == SDLK_z;
        if (!event->key.repeat || may_repeat) press_key(v, event->key.keysym);
    }
    handle_mouse(v, event);
}
