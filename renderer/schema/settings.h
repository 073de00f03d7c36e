/* Settings as text. */
#ifndef FLORET_SCHEMA_SETTINGS_H
#define FLORET_SCHEMA_SETTINGS_H

#include "floret.h"

/* ROW(its name in floret.h and, after FL_SHORTCUT_, in the shaders; its name for users), in the
 * order of the bits. */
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
