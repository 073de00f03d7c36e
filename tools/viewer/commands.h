/* The commands that have a shortcut or a menu entry. The keyboard, the menus and the help all read
 * this one table. */
#ifndef FLORET_VIEWER_COMMANDS_H
#define FLORET_VIEWER_COMMANDS_H

#include "queries.h"
#include "state.h"

typedef struct viewer_command {
    const char *menu; /* The menu that lists it, or NULL. */
    const char *label;
    void (*act)(viewer *v);
    SDL_Keycode key; /* The key by its printed symbol, whatever the layout; or zero. */
    bool with_control;
} viewer_command;

enum { COMMAND_COUNT = 20 };
extern const viewer_command commands[COMMAND_COUNT];

/* Returns a name such as "Ctrl+S", which is empty for a command without a key. */
value_text shortcut_name(const viewer_command *c);

#endif
