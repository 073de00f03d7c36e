/* The options that set members of floret_settings. Each is named after its setting. */
#ifndef FLORET_COMMON_TRACING_OPTIONS_H
#define FLORET_COMMON_TRACING_OPTIONS_H

#include "arguments.h"

#include <floret.h>

/* --size is not in this table. Each command lists that itself, because their defaults differ. */
extern const option tracing_option_table[];

enum { MAX_SETTINGS = 32 };

typedef struct tracing_options {
    /* The settings that were given, with values that floret_settings_set has accepted. They are
     * laid over defaults that differ from one command to the next. */
    struct given_setting {
        const char *name, *value;
    } given[MAX_SETTINGS];
    size_t count;
    bool has_size, has_path, has_layout, has_shortcuts, has_profile, has_precision;
    bool has_block, has_relaxation;
    const char *schedule; /* The file that --path names, or NULL. It is not among `given`. */
} tracing_options;

/* Whether a value of --path is the name of a file, and so not that of a built-in path. */
bool names_schedule(const char *path);

bool tracing_options_read(const arguments *args, tracing_options *options, floret_error *err);

/* Replaces the settings that were given, and leaves the others alone. */
void tracing_options_apply(const tracing_options *options, floret_settings *settings);

#endif
