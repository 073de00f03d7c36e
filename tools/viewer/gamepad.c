#include "gamepad.h"

#include <math.h>

void gamepad_handle_event(SDL_GameController **pad, const SDL_Event *event)
{
    if (event->type != SDL_CONTROLLERDEVICEADDED && event->type != SDL_CONTROLLERDEVICEREMOVED)
        return;
    if (*pad) SDL_GameControllerClose(*pad);
    *pad = NULL;
    for (int i = SDL_NumJoysticks() - 1; i >= 0 && !*pad; i--)
        if (SDL_IsGameController(i)) *pad = SDL_GameControllerOpen(i);
}

/* Returns an axis from -1 to 1. There is a dead zone because a stick never rests exactly at its
 * centre, and the value is squared for finer control near it. */
static double axis(SDL_GameController *pad, SDL_GameControllerAxis which)
{
    const double dead_zone = 0.2;
    double value = SDL_GameControllerGetAxis(pad, which) / (double)SDL_JOYSTICK_AXIS_MAX;
    double beyond = fmin(fmax(fabs(value) - dead_zone, 0) / (1 - dead_zone), 1);
    return copysign(beyond * beyond, value);
}

void gamepad_steer(SDL_GameController *pad, controls *c)
{
    if (!pad) return;
    c->move[0] += axis(pad, SDL_CONTROLLER_AXIS_LEFTX);
    c->move[1] +=
        axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) - axis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    c->move[2] -= axis(pad, SDL_CONTROLLER_AXIS_LEFTY);
    c->look[0] += axis(pad, SDL_CONTROLLER_AXIS_RIGHTX);
    c->look[1] -= axis(pad, SDL_CONTROLLER_AXIS_RIGHTY);
    c->roll += SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) -
               SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    if (SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_A)) c->boost = FAST_BOOST;
}
