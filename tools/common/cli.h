/* What the programs and their commands share. They reach the renderer through floret.h alone. */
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
    const option *tables[6]; /* each ends in a row of zeros */
    bool (*run)(const arguments *args, floret_error *err);
} command;

bool arguments_parse(const command *c, char **argv, arguments *args, floret_error *err);
bool asks_for_help(const char *word);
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

/* open_scene does both of these, and checks the result. */
bool apply_options(floret_scene *scene, const arguments *args, floret_error *err);
floret_scene *load_scene(const char *name, const arguments *args, bool anywhere, floret_error *err);
floret_scene *open_scene(const char *name, const arguments *args, floret_error *err);
/* The same, and adds each file that was read to the inputs of `files`. */
struct file_set;
floret_scene *open_scene_into(const char *name, const arguments *args, struct file_set *files,
                              floret_error *err);
double scene_number(const floret_scene *scene, const char *key);
/* Gives the camera to a scene that has none. */
bool frame_if_needed(floret_renderer *renderer, floret_scene *scene, floret_error *err);
/* The scene's saved settings, as far as the arguments leave them in force, and then those. */
bool settings_for_scene(const floret_scene *scene, const arguments *args, floret_settings *settings,
                        floret_error *err);
bool read_settings(const arguments *args, floret_settings *settings, floret_error *err);
/* Names the device, unless --quiet. */
floret_renderer *open_renderer(const arguments *args, floret_error *err);
/* What that would ask for. */
floret_renderer_desc describe_renderer(const arguments *args);
/* The same as open_renderer, for a description that the caller has adjusted. */
floret_renderer *open_described_renderer(const floret_renderer_desc *desc, const arguments *args,
                                         floret_error *err);

/* ---- console.c ---- */

/* fprintf for text that comes from files. Control characters other than tab and newline are shown
 * as \x1b and the like, so that a file cannot give commands to the terminal. */
void print_escaped(FILE *stream, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Of warnings that differ only in their numbers, the first is printed. */
void print_warning(void *user, const char *message);

/* A warning without its numbers, which is what repeats of it have in common. */
typedef struct warning_key {
    char text[200];
} warning_key;
warning_key warning_key_of(const char *message);

/* Prints a line as a warning, even if it is a repeat. */
void print_warning_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints the error, and returns the exit status for it. */
int report_failure(const floret_error *err);

/* After this, Ctrl-C and SIGTERM only make progress_show return false. */
void catch_interrupts(void);

bool was_interrupted(void);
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

enum { MAX_OUTPUTS = 32, PATH_SIZE = 4096 };

typedef struct outputs {
    floret_file *files[MAX_OUTPUTS];
    char paths[MAX_OUTPUTS][PATH_SIZE];
    size_t count;
} outputs;

/* Puts the number in place of the name's placeholder (see frame_names.h). False if it has none. */
bool number_name(const char *pattern, long frame, char name[PATH_SIZE]);

/* Whatever the letter case. */
bool has_ending(const char *name, const char *ending);

/* The stream lives as long as `o`. Use file_set.h first, to refuse a path that is taken. */
FILE *outputs_add(outputs *o, const char *path, floret_error *err);
bool outputs_commit(outputs *o, floret_error *err);
void outputs_destroy(outputs *o);

/* ---- process.c: other programs, started without a shell ---- */

/* `input` and `output` are descriptors for its standard input, and for its standard output and
 * error, or -1 to share ours. Returns its process id, or -1. */
int process_start(const char *const *argv, int input, int output, floret_error *err);
/* Its exit status, or 128 plus the signal that ended it. */
int process_wait(int id);
/* Neither end is inherited by a program that is started. */
bool process_pipe(int ends[2], floret_error *err);
/* Another of Floret's programs: beside this one if it is there, else by its bare name. */
void sibling_program(const char *name, char path[PATH_SIZE]);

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

#endif
