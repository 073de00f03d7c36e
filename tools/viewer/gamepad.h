/* Flying with a gamepad. SDL maps each model to one layout. */
#ifndef FLORET_VIEWER_GAMEPAD_H
#define FLORET_VIEWER_GAMEPAD_H

#include "navigate.h"

#include <SDL.h>

/* Keeps `*pad` open on the gamepad that was plugged in last, or NULL. SDL_Quit closes it. */
void gamepad_handle_event(SDL_GameController **pad, const SDL_Event *event);

/* Adds its sticks, triggers and buttons to the controls. `pad` may be NULL. */
void gamepad_steer(SDL_GameController *pad, controls *c);

#endif
