/* The options that choose a device, and the renderer that they ask for. */
#ifndef FLORET_COMMON_DEVICE_OPTIONS_H
#define FLORET_COMMON_DEVICE_OPTIONS_H

#include "arguments.h"

#include <floret.h>

extern const option device_option_table[];

typedef struct device_options {
    const char *name; /* An index or a part of a name, or NULL for the best device. */
    bool validate;    /* Also set by FLORET_VALIDATE=1 in the environment. */
    bool quiet;
} device_options;

device_options device_options_read(const arguments *args);

/* Returns the description of a renderer on the chosen device, whose warnings go to
 * print_warning. */
floret_renderer_desc describe_renderer(const device_options *options);

/* Prints which device the renderer uses, unless --quiet was given. */
void report_device(const device_options *options, const floret_renderer *renderer);

/* Creates the renderer that describe_renderer describes, and reports its device. */
floret_renderer *open_renderer(const device_options *options, floret_error *err);

#endif
