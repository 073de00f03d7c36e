/* Handles SDL's events and the keyboard. The help is written from the same tables as the
 * bindings. */
#ifndef FLORET_VIEWER_INPUT_H
#define FLORET_VIEWER_INPUT_H

#include "navigate.h"
#include "state.h"

#include <SDL.h>

void handle_event(viewer *v, const SDL_Event *event);

/* The Command key of a Mac, or the Super key elsewhere, counts as Ctrl too. */
bool is_control_held(Uint16 modifiers);

/* Returns what the held keys and the gamepad ask of the camera. */
controls held_controls(const viewer *v);

/* Lists every key and gesture in the GUI's current window. */
void show_bindings(void);

/* Returns "W A S D", or what those keys are called on this keyboard, in a static buffer. */
const char *movement_keys(void);

#endif
