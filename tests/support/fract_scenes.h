/* Short ways to open a .fract scene and to check its keys. The checks look at `opened`. */
#ifndef FLORET_TESTS_FRACT_SCENES_H
#define FLORET_TESTS_FRACT_SCENES_H

#include "scenes.h"

#define PARAMS "objects.fractal.params."

/* The last scene that was tried, or NULL if it was refused. The next one destroys it. */
extern floret_scene *opened;

/* Runs the tests with support/mandelbulber as the installation. */
#define RUN_FRACT_TESTS(tests) cmocka_run_group_tests(tests, use_made_up_installation, close_scene)
int use_made_up_installation(void **state);
int hide_installation(void **state);
int close_scene(void **state);

/* `lines` follow the header and [main_parameters], so the first of them is line 5. */
void write_fract(const char *path, const char *version, const char *lines);

/* These return `opened`. The second writes scene.fract first. */
floret_scene *try_file(const char *path);
floret_scene *try_fract(const char *version, const char *lines);

/* Returns `opened` as a scene file, for the caller to free. */
char *opened_text(void);

/* Checks that the key's value starts with these numbers, to within 1e-6. */
#define CHECK_KEY(key, ...)                                                                        \
    check_key(__FILE__, __LINE__, key, (const double[]){__VA_ARGS__},                              \
              LENGTH(((const double[]){__VA_ARGS__})))
void check_key(const char *file, int line, const char *key, const double *expected, size_t count);

#define CHECK_TEXT(key, expected) CHECK_VALUE(opened, key, expected)

/* These return the names of a list's items, and of an object's steps, with spaces between them. The
 * text lasts until the next call. */
const char *names_in(floret_list list);
const char *steps_of(size_t object);

/* Returns whether these words are in the warning of what the importer left out. */
bool leaves_out(const char *words);

#endif
