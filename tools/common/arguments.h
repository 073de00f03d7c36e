/* The command line, split into options and operands by a command's tables. Each command reads the
 * result once, into a struct of its own, and the rest of its code sees only that struct. */
#ifndef FLORET_COMMON_ARGUMENTS_H
#define FLORET_COMMON_ARGUMENTS_H

#include "command.h"

#include <floret.h>

enum { MAX_ARGUMENTS = 1024 };

/* The options and operands in the order given. All strings are borrowed from argv or the tables. */
typedef struct arguments {
    struct argument {
        const char *name; /* NULL for an operand. */
        const char *value;
    } list[MAX_ARGUMENTS];
    size_t count;
} arguments;

/* The values of a repeated option, or the operands, followed by NULL. */
typedef struct word_list {
    const char *words[MAX_ARGUMENTS + 1];
    size_t count;
} word_list;

/* Fills in `args`. `argv` holds the words after the command's name, and ends in NULL. Refuses an
 * unknown option, a missing value and a wrong number of operands. */
bool arguments_parse(const command *c, char **argv, arguments *args, floret_error *err);

/* Returns the option's last value, or NULL if the option was not given. */
const char *argument_text(const arguments *args, const char *name);

/* Whether the option is on the command line. */
bool argument_is_given(const arguments *args, const char *name);

/* Refuses anything but a number from `min` to `max`. Leaves `number` alone if the option was not
 * given. */
bool argument_number(const arguments *args, const char *name, double min, double max,
                     double *number, floret_error *err);

/* Like argument_number, but also refuses a fraction. */
bool argument_whole_number(const arguments *args, const char *name, double min, double max,
                           double *number, floret_error *err);

/* Collects every value of the option, or every operand if `name` is NULL. */
void argument_list(const arguments *args, const char *name, word_list *list);

/* Returns the operand of a command that takes at most one, or NULL if there is none. */
const char *argument_operand(const arguments *args);

/* An option's value of the form NAME=VALUE. */
typedef struct assignment {
    char name[256];
    const char *value; /* Points into the text that was split. */
} assignment;

/* Splits the text at its first equals sign. Text without one is refused, with a message that shows
 * `form` as what would be right. */
bool split_assignment(const char *text, const char *form, assignment *result, floret_error *err);

#endif
