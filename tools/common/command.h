/* The description of a command: its options, its examples and the function that runs it. The
 * parser, --help and the man page all read these tables, and Bash completion reads --help. */
#ifndef FLORET_COMMON_COMMAND_H
#define FLORET_COMMON_COMMAND_H

#include <floret.h>

/* The heading under which the help shows an option. The groups appear in this order, which puts the
 * everyday ones first and the graphics programmer's last. */
typedef enum option_group {
    GROUP_OUTPUT,
    GROUP_WINDOW,
    GROUP_VARIATIONS,
    GROUP_COMPARISON,
    GROUP_REPORTS,
    GROUP_MESH_SHAPE,
    GROUP_PRINTING,
    GROUP_SCENE,
    GROUP_QUALITY,
    GROUP_FILM,
    GROUP_LARGE_JOBS,
    GROUP_COMPOSITING,
    GROUP_DEVICE,
    GROUP_MEASURING,
    GROUP_TRACING,
    GROUP_DEBUGGING,
    GROUP_COUNT
} option_group;

/* A row in a table of options. A table ends in a row of zeros. */
typedef struct option {
    const char *name; /* With its dashes. */
    /* What the help calls the option's value, or NULL if it takes none. Completion offers files for
     * a value that has FILE in it, and folders for FOLDER. */
    const char *value;
    option_group group;
    const char *help; /* Whole sentences, which give the default. */
    /* The words that the value may be, up to a NULL, for the help to list. Where the library has
     * the list, name its setting in `choices_of_setting` instead. Both may be NULL. */
    const char *const *choices;
    const char *choices_of_setting;
    bool repeats; /* Every value counts. Otherwise the last one holds, with a warning. */
} option;

/* A row in a table of examples. A table ends in a row of zeros. */
typedef struct example {
    const char *purpose; /* One sentence that fits on a line of the help. */
    const char *line;    /* As it is typed into a shell. */
} example;

struct arguments;

typedef struct command {
    const char *name;
    const char *operands;    /* As the usage line shows them. */
    const char *summary;     /* For the list of commands, with no full stop. */
    const char *description; /* The sentences that follow the summary in the help, or NULL. */
    size_t min_operands, max_operands;
    const option *tables[8]; /* Those that are not needed are NULL. */
    const example *examples;
    bool (*run)(const struct arguments *args, floret_error *err);
} command;

enum { MAX_OPTIONS = 96 };

typedef struct option_list {
    const option *options[MAX_OPTIONS];
    size_t count;
} option_list;

/* Returns the rows of all the command's tables as one list. */
option_list options_of(const command *c);

const char *group_heading(option_group group);

/* Returns the words that the option's value may be, up to a NULL, or NULL if there is no list. */
const char *const *choices_of(const option *o);

#endif
