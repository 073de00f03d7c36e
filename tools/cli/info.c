/* floret list, describe and devices. */
#include "commands.h"

static void print_words(const char *before, const char *const *words, const char *after)
{
    for (size_t i = 0; words[i]; i++)
        print_escaped(stdout, "%s%s", i ? ", " : before, words[i]);
    fputs(after, stdout);
}

static bool run_list(const arguments *args, floret_error *err)
{
    (void)args;
    for (size_t i = 0; floret_builtin_scene(i); i++) {
        floret_scene *scene = floret_scene_load(floret_builtin_scene(i), err);
        if (!scene) return false;
        const char *description = floret_scene_description(scene);
        print_escaped(stdout, "%-20s %s%s\n", floret_scene_name(scene),
                      *description ? "" : "A view of the ",
                      *description ? description : floret_scene_formula(scene));
        floret_scene_destroy(&scene);
    }
    printf("\nSteps for hybrids:");
    for (size_t i = 0; floret_builtin_step(i); i++)
        printf("%s%s", i % 6 ? " " : "\n  ", floret_builtin_step(i));
    putchar('\n');
    return true;
}

const command list_command = {"list", "",      "List the built-in scenes and steps", 0, 0,
                              {0},    run_list};

static void print_key(const floret_scene *scene, const floret_key *key, bool markdown)
{
    char value[FLORET_VALUE_TEXT_SIZE];
    floret_scene_get(scene, key->name, value, NULL);
    print_escaped(stdout, markdown ? "| `%s` | `%s` | %s" : "  %-22s %-16s %s", key->name, value,
                  key->help);
    bool has_slider = key->type == FLORET_TYPE_NUMBER || key->type == FLORET_TYPE_INTEGER;
    if (has_slider && key->slider_min < key->slider_max)
        printf(" (%g to %g)", key->slider_min, key->slider_max);
    if (key->choices) print_words(" (", key->choices, ")");
    puts(markdown ? " |" : "");
}

static bool run_describe(const arguments *args, floret_error *err)
{
    floret_scene *scene = open_scene(argument_at(args, NULL, 0), args, err);
    if (!scene) return false;
    bool markdown = argument(args, "--markdown") != NULL;
    if (markdown) {
        puts("| Key | Value | Meaning (usual range) |\n|---|---|---|");
    } else {
        const char *description = floret_scene_description(scene);
        print_escaped(stdout, "%s%s%s\nformula: %s\n", floret_scene_name(scene),
                      *description ? ": " : "", description, floret_scene_formula(scene));
        for (size_t i = 0; floret_scene_preset(scene, i); i++)
            print_escaped(stdout, "preset: %s\n", floret_scene_preset(scene, i));
        printf("\n  %-22s %-16s %s\n", "key", "value", "meaning (usual range)");
    }
    for (size_t i = 0; floret_scene_key(scene, i); i++)
        print_key(scene, floret_scene_key(scene, i), markdown);
    floret_scene_destroy(&scene);
    return true;
}

static const option describe_options[] = {{"--markdown", NULL, "print the keys as a table", false},
                                          {0}};

const command describe_command = {"describe",  "SCENE", "Show a scene's parameters and keys",
                                  1,           1,       {scene_options, describe_options},
                                  run_describe};

static bool run_devices(const arguments *args, floret_error *err)
{
    (void)args;
    floret_device_list *list = floret_device_list_create(err);
    if (!list) return false;
    for (size_t i = 0; floret_device_list_get(list, i); i++) {
        const floret_device *d = floret_device_list_get(list, i);
        printf("%u: %s%s\n   %s, %.1f GiB, driver %s\n", d->index, d->name,
               d->is_default ? " [default]" : "", d->kind, (double)d->memory_bytes / (1 << 30),
               d->driver);
        if (d->unusable)
            printf("   unusable: %s\n", d->unusable);
        else
            printf("   %u threads a workgroup, %u lanes a subgroup%s%s\n", d->max_group_threads,
                   d->subgroup_size, d->has_timestamps ? "" : ", no timestamps",
                   d->has_ballots ? "" : ", no ballots");
    }
    floret_device_list_destroy(&list);
    return true;
}

const command devices_command = {"devices", "", "List the Vulkan devices", 0, 0, {0}, run_devices};
