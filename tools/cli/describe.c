/* `floret describe` shows a scene's parameters and keys. */
#include "arguments.h"
#include "commands.h"
#include "console.h"
#include "scene_input.h"
#include "scene_options.h"

#include <floret.h>
#include <stdio.h>

typedef struct describe_options {
    const char *scene_name;
    scene_options scene;
    bool markdown;
} describe_options;

static const option describe_option_table[] = {
    {.name = "--markdown",
     .group = GROUP_OUTPUT,
     .help = "Print only the keys, as a Markdown table."},
    {0},
};

static bool read_options(const arguments *args, describe_options *options, floret_error *err)
{
    options->scene_name = argument_operand(args);
    options->markdown = argument_is_given(args, "--markdown");
    return scene_options_read(args, &options->scene, err);
}

static void print_words(const char *before, const char *const *words, const char *after)
{
    for (size_t i = 0; words[i]; i++)
        print_escaped(stdout, "%s%s", i ? ", " : before, words[i]);
    fputs(after, stdout);
}

static void print_key(const floret_scene *scene, const floret_key *key, bool markdown)
{
    char value[FLORET_VALUE_TEXT_SIZE];
    floret_scene_get(scene, key->name, value, NULL);
    print_escaped(stdout, markdown ? "| `%s` | `%s` | %s" : "  %-22s %-16s %s", key->name, value,
                  key->help);
    bool has_slider = key->type == FLORET_TYPE_NUMBER || key->type == FLORET_TYPE_INTEGER;
    if (has_slider && key->slider_min < key->slider_max)
        printf(" (%g to %g)", key->slider_min, key->slider_max);
    floret_stops stops;
    if (floret_scene_get_stops(scene, key->name, &stops, NULL) &&
        stops.count > FLORET_MAX_GRADIENT_COLOURS)
        printf(" (it has %zu colours, and may be shortened here)", stops.count);
    if (key->choices) print_words(" (", key->choices, ")");
    puts(markdown ? " |" : "");
}

static const char *formula_of(const floret_scene *scene, size_t object)
{
    return floret_object_is_sequence(scene, object) ? "sequence"
                                                    : floret_object_formula(scene, object);
}

static void print_overview(const floret_scene *scene)
{
    const char *description = floret_scene_description(scene);
    print_escaped(stdout, "%s%s%s\nformula: %s\n", floret_scene_name(scene),
                  *description ? ": " : "", description, formula_of(scene, FLORET_OWN_FORMULA));
    for (size_t i = 0; floret_object_formula(scene, i); i++)
        print_escaped(stdout, "object %zu: %s (%s)\n", i + 1,
                      floret_scene_item(scene, FLORET_LIST_OBJECTS, i), formula_of(scene, i));
    if (floret_scene_duration(scene) > 0)
        printf("film: %g seconds\n", floret_scene_duration(scene));
    for (size_t i = 0; floret_scene_preset(scene, i); i++)
        print_escaped(stdout, "preset: %s\n", floret_scene_preset(scene, i));
}

static bool run_describe(const arguments *args, floret_error *err)
{
    describe_options options;
    if (!read_options(args, &options, err)) return false;
    floret_scene *scene = open_scene(options.scene_name, &options.scene, NULL, err);
    if (!scene) return false;
    if (options.markdown) {
        puts("| Key | Value | Meaning (usual range) |\n|---|---|---|");
    } else {
        print_overview(scene);
        printf("\n  %-22s %-16s %s\n", "key", "value", "meaning (usual range)");
    }
    for (size_t i = 0; floret_scene_key(scene, i); i++)
        print_key(scene, floret_scene_key(scene, i), options.markdown);
    floret_scene_destroy(&scene);
    return true;
}

static const example examples[] = {
    {.purpose = "List all that can be changed in the Mandelbulb.",
     .line = "floret describe mandelbulb"},
    {.purpose = "Show only the parameters of the Mandelbox's formula.",
     .line = "floret describe mandelbox | grep params"},
    {.purpose = "Show the values two seconds into a film.",
     .line = "floret describe gallery/dive --time 2"},
    {0},
};

const command describe_command = {
    .name = "describe",
    .operands = "SCENE [options]",
    .summary = "Show a scene's keys, with their values and meanings",
    .description = "These are the keys that --set and scene files take. The formula's own start "
                   "with \"params.\".",
    .min_operands = 1,
    .max_operands = 1,
    .tables = {scene_option_table, picture_option_table, describe_option_table},
    .examples = examples,
    .run = run_describe,
};
