#include "fract_scenes.h"

#include <stdio.h>

floret_scene *opened;

static char answer[FLORET_VALUE_TEXT_SIZE];

int use_made_up_installation(void **state)
{
    (void)state;
    return setenv("FLORET_MANDELBULBER", MADE_UP_INSTALLATION, 1);
}

int hide_installation(void **state)
{
    (void)state;
    return setenv("FLORET_MANDELBULBER", "not-installed", 1);
}

int close_scene(void **state)
{
    (void)state;
    floret_scene_destroy(&opened);
    return 0;
}

void write_fract(const char *path, const char *version, const char *lines)
{
    FILE *stream = fopen(path, "wb");
    CHECK(stream, "cannot write %s", path);
    fprintf(stream,
            "# Mandelbulber settings file\n# version %s\n# only modified parameters\n"
            "[main_parameters]\n%s",
            version, lines);
    fclose(stream);
}

floret_scene *try_file(const char *path)
{
    floret_scene_destroy(&opened);
    opened = floret_scene_load(path, &err);
    return opened;
}

floret_scene *try_fract(const char *version, const char *lines)
{
    write_fract("scene.fract", version, lines);
    return try_file("scene.fract");
}

char *opened_text(void)
{
    char *string = floret_scene_text(opened, NULL, &err);
    OK(string);
    return string;
}

void check_key(const char *file, int line, const char *key, const double *expected, size_t count)
{
    double found[4];
    if (!floret_scene_get_numbers(opened, key, found, &err))
        stop_test(file, line, "%s", err.message);
    for (size_t i = 0; i < count; i++)
        if (!(fabs(found[i] - expected[i]) <= 1e-6))
            stop_test(file, line, "%s[%zu] is %.9g, not %.9g", key, i, found[i], expected[i]);
}

static void add_name(const char *name)
{
    size_t length = strlen(answer);
    snprintf(answer + length, sizeof answer - length, "%s%s", length ? " " : "", name);
}

const char *names_in(floret_list list)
{
    answer[0] = '\0';
    for (size_t i = 0; floret_scene_item(opened, list, i); i++)
        add_name(floret_scene_item(opened, list, i));
    return answer;
}

const char *steps_of(size_t object)
{
    answer[0] = '\0';
    for (size_t i = 0; floret_object_step(opened, object, i); i++)
        add_name(floret_object_step(opened, object, i));
    return answer;
}

bool leaves_out(const char *words)
{
    const char *warning = floret_scene_left_out(opened);
    return warning && strstr(warning, words);
}
