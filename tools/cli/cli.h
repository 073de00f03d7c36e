/* What the commands of `floret` share. They reach the renderer through floret.h alone. */
#ifndef FLORET_CLI_H
#define FLORET_CLI_H

#include <floret.h>
#include <jansson.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For `return REFUSE(...)`: these set the error and are false. */
#define SET_ERROR(err, code, ...)                                                                  \
    ((err)->status = (code), snprintf((err)->message, sizeof(err)->message, __VA_ARGS__), false)
#define REFUSE(err, ...) SET_ERROR(err, FLORET_BAD_INPUT, __VA_ARGS__)
#define FAIL(err, ...) SET_ERROR(err, FLORET_FAILED, __VA_ARGS__)

/* ---- arguments.c ---- */

typedef struct option {
    const char *name;  /* with its dashes */
    const char *value; /* what the help calls its value; NULL if it takes none */
    const char *help;
    bool repeats;
} option;

enum { MAX_ARGUMENTS = 1024 };

/* The strings are argv's own. An operand has no name. */
typedef struct arguments {
    struct argument {
        const char *name, *value;
    } list[MAX_ARGUMENTS];
    size_t count;
} arguments;

typedef struct command {
    const char *name;
    const char *operands;
    const char *summary;
    size_t least_operands, most_operands;
    const option *tables[4]; /* each ends in a row of zeros */
    bool (*run)(const arguments *args, floret_error *err);
} command;

bool arguments_parse(const command *c, char **argv, arguments *args, floret_error *err);
void print_command_help(const command *c);

/* Each value of a repeated option in turn, or each operand if `name` is NULL; then NULL. */
const char *argument_at(const arguments *args, const char *name, size_t index);
/* The option's last value, "" for one that takes none, or NULL if it was not given. */
const char *argument(const arguments *args, const char *name);
/* Leaves `number` alone if the option was not given. */
bool argument_number(const arguments *args, const char *name, double least, double most,
                     double *number, floret_error *err);

/* ---- setup.c: from options to a scene, settings and a renderer ---- */

extern const option scene_options[], tracing_options[], device_options[];

/* Splits "NAME=VALUE" and returns the value, or refuses it as the option's `form`. */
const char *split_assignment(const char *assignment, char name[256], const char *form,
                             floret_error *err);

floret_scene *open_scene(const char *name, const arguments *args, floret_error *err);
bool read_settings(const arguments *args, floret_settings *settings, floret_error *err);
/* Names the device, unless --quiet. */
floret_renderer *open_renderer(const arguments *args, floret_error *err);

/* ---- console.c ---- */

/* Each different warning is printed once. */
void print_warning(void *user, const char *message);

/* After this, Ctrl-C and SIGTERM only make progress_show return false. */
void catch_interrupts(void);

double now_seconds(void);

typedef struct progress {
    const char *label;
    bool quiet;
    double started, last_shown; /* seconds */
    bool has_line;              /* the terminal's cursor is still on the bar */
} progress;

progress progress_start(const char *label, const arguments *args);
/* `done` is from 0 to 1. False once the user has interrupted. */
bool progress_show(progress *p, double done);
void progress_end(progress *p);

/* ---- outputs.c: files that are started before the work, and appear together after it ---- */

enum { MAX_OUTPUTS = 32 };

typedef struct outputs {
    floret_file *files[MAX_OUTPUTS];
    const char *paths[MAX_OUTPUTS];
    size_t count;
} outputs;

/* The stream lives as long as `o`. */
FILE *outputs_add(outputs *o, const char *path, floret_error *err);
bool outputs_commit(outputs *o, floret_error *err);
void outputs_destroy(outputs *o);

/* ---- figures.c ---- */

typedef struct setting_text {
    char text[FLORET_VALUE_TEXT_SIZE];
} setting_text;
/* A fragment path's layout and order are "none". */
setting_text setting_of(const floret_settings *settings, const char *name);

/* null for NaN. */
json_t *json_figure(double figure);
/* Takes any bytes: what is not UTF-8 becomes a question mark. */
json_t *json_text(const char *string);
/* Takes over `root`, which is NULL if memory ran out. */
bool write_json(FILE *stream, json_t *root, floret_error *err);

double total_evaluations(const floret_result *counted);

/* ---- The commands ---- */

extern const command render_command, bench_command, tune_command, list_command, describe_command,
    devices_command;

#endif
