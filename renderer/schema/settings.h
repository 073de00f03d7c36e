/* What the library knows of settings besides floret.h. settings.c reads and writes them as text. */
#ifndef FLORET_SCHEMA_SETTINGS_H
#define FLORET_SCHEMA_SETTINGS_H

#include "floret.h"

/* The shortcuts, in the order of their bits: ROW(the name after FLORET_SHORTCUT_ in floret.h and
 * after FL_SHORTCUT_ in the shaders, the name for users). */
#define SHORTCUTS(ROW)                                                                             \
    ROW(BOUNDS, "bounds")                                                                          \
    ROW(CONSTANTS, "constants")                                                                    \
    ROW(INTEGER_POWERS, "integer-powers")                                                          \
    ROW(SHARED_SHADOWS, "shared-shadows")                                                          \
    ROW(SHADOW_STRIDES, "shadow-strides")                                                          \
    ROW(RELAXATION, "relaxation")

#define SHORTCUT_BIT(id, name) | FLORET_SHORTCUT_##id
enum { KNOWN_SHORTCUTS = 0 SHORTCUTS(SHORTCUT_BIT) };

/* The size of floret_settings in release 0.1, with its padding. */
#define SETTINGS_SIZE_0_1 offsetof(floret_settings, schedule)

enum { DEFAULT_BLOCK = 4, MIN_BLOCK = 2, MAX_BLOCK = 32 }; /* pixels a side */
#define DEFAULT_RELAXATION 1.4F

/* Refuses enum values that only a later version's header has. */
bool settings_check_choices(const floret_settings *settings, floret_error *err);

#endif
