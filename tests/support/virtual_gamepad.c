/* Preloaded before SDL. While the file "gamepad" exists, SDL has a virtual gamepad, whose six axes
 * are the numbers in that file. */
#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static void follow_file(void)
{
    static SDL_Joystick *joystick;
    static int index;
    char *text = SDL_LoadFile("gamepad", NULL);
    if (text && !joystick) {
        index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
        joystick = SDL_JoystickOpen(index);
    } else if (!text && joystick) {
        SDL_JoystickClose(joystick);
        SDL_JoystickDetachVirtual(index);
        joystick = NULL;
    }
    char *next = text;
    for (int axis = 0; text && axis < SDL_CONTROLLER_AXIS_MAX; axis++)
        SDL_JoystickSetVirtualAxis(joystick, axis, (Sint16)strtol(next, &next, 10));
    SDL_free(text);
}

int SDL_WaitEventTimeout(SDL_Event *event, int timeout)
{
    follow_file();
    int (*real)(SDL_Event *, int) = (int (*)(SDL_Event *, int))dlsym(
        dlopen("libSDL2-2.0.so.0", RTLD_NOW), "SDL_WaitEventTimeout");
    return real(event, timeout);
}
