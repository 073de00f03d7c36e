/* The viewer runs `floret mesh` and `floret mutate`, whose errors name command-line options. This
 * rewrites them to name the controls that set those options. */
#ifndef FLORET_VIEWER_CONTROL_NAMES_H
#define FLORET_VIEWER_CONTROL_NAMES_H

#include "messages.h"

/* Copies an error of one of those two commands to `text`, with each option replaced by the label
 * of its control. An option that has no control stays as it is. */
void name_controls(const char *error, char text[MESSAGE_SIZE]);

#endif
