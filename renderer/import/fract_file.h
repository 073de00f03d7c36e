/* The text of a Mandelbulber 2 scene, cut into sections of keys and values. */
#ifndef FLORET_IMPORT_FRACT_FILE_H
#define FLORET_IMPORT_FRACT_FILE_H

#include "base/text.h"
#include "base/vector.h"

#include <jansson.h>

enum { FRACT_SLOTS = 9, FRACT_MAIN = 0, FRACT_MAX_KEY_BYTES = 128 };

/* It starts as {0}, but for `err`. */
typedef struct fract_file {
    double version;
    /* [main_parameters], and then [fractal_1] to [fractal_9]. Each member is [text, line]. */
    json_t *sections[1 + FRACT_SLOTS];
    json_t *keyframes, *frames; /* the lines of those two tables, each as [text, line] */
    text description;
    /* A value that cannot be read counts as its default and sets `has_failed`, so one check after
     * the last read is enough. `err` describes the first such value. */
    bool has_failed;
    floret_error *err;
} fract_file;

/* Whether a text starts as such a file does. */
bool fract_has_header(const char *string);

/* Fills in the file from its text. The caller frees it whether or not this succeeds. */
bool fract_parse(fract_file *file, const char *string);

/* Returns a file that has only the version and copies of the sections. Changing them leaves the
 * original as it is. The caller frees the copy. */
fract_file fract_copy_sections(const fract_file *file);
void fract_file_free(fract_file *file);

/* A key's name, returned by value so that it can be an argument. */
typedef struct fract_name {
    char text[2 * FRACT_MAX_KEY_BYTES];
} fract_name;
fract_name fract_name_of(const char *format, ...) PRINTF_LIKE(1, 2);
#define NAME(...) (fract_name_of(__VA_ARGS__).text)

/* Returns the value's text, or NULL if the section lacks the key. */
const char *fract_text(const fract_file *file, int section, const char *key);

/* Reads exactly `count` numbers, with decimal points or commas, from a text. */
bool fract_read_numbers(const char *string, double *numbers, size_t count);

/* Reads `count` numbers from a key's value. If the key is missing, `numbers` stays as it is. */
void fract_numbers(fract_file *file, int section, const char *key, double *numbers, size_t count);

/* Returns the index of a choice, which a file gives either as that index or by name. `words` has
 * the names, separated by spaces. */
int fract_choice(fract_file *file, int section, const char *key, const char *words, int initial);

/* Returns whether a switch in any section is "true", or `initial` if it is missing. */
bool fract_section_flag(fract_file *file, int section, const char *key, bool initial);

/* These read [main_parameters], and return `initial` for a key that is missing. A colour's channels
 * run from 0 to 1, and its default is written as the file would write it. */
bool fract_flag(fract_file *file, const char *key, bool initial);
double fract_number(fract_file *file, const char *key, double initial);
int fract_integer(fract_file *file, const char *key, int initial);
double3 fract_vector(fract_file *file, const char *key, double3 initial);
double3 fract_colour(fract_file *file, const char *key, const char *initial);

/* Fails the file, with an error that names the key, its line and what was `expected`. */
void fract_refuse(fract_file *file, int section, const char *key, const char *expected);

/* Gives a key a value, which errors will say is on `line`. */
void fract_set(fract_file *file, int section, const char *key, const char *value, int line);

#endif
