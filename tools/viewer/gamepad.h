/* Flying with a gamepad. SDL maps each model to one layout. */
#ifndef FLORET_VIEWER_GAMEPAD_H
#define FLORET_VIEWER_GAMEPAD_H

#include "navigate.h"

#include <SDL.h>

/* When a gamepad is plugged in or out, this sets `*pad` to the newest one, or to NULL if there is
 * none. SDL_Quit closes it. */
void gamepad_handle_event(SDL_GameController **pad, const SDL_Event *event);

/* Adds the gamepad's sticks, triggers and buttons to the controls. `pad` may be NULL. */
void gamepad_steer(SDL_GameController *pad, controls *c);

#endif
