/* `floret list` lists the built-in scenes and steps. */
#include "commands.h"
#include "console.h"

#include <floret.h>
#include <stdio.h>

static bool print_scenes(floret_error *err)
{
    for (size_t i = 0; floret_builtin_scene(i); i++) {
        floret_scene *scene = floret_scene_load(floret_builtin_scene(i), err);
        if (!scene) return false;
        const char *description = floret_scene_description(scene);
        print_escaped(stdout, "%-21s %s%s\n", floret_scene_name(scene),
                      *description ? "" : "A view of the ",
                      *description ? description : floret_scene_formula(scene));
        floret_scene_destroy(&scene);
    }
    return true;
}

static void print_steps(void)
{
    enum { STEPS_PER_LINE = 6 };
    printf("\nSteps for hybrids:");
    for (size_t i = 0; floret_builtin_step(i); i++)
        printf("%s%s", i % STEPS_PER_LINE ? " " : "\n  ", floret_builtin_step(i));
    putchar('\n');
}

static void print_mandelbulber_steps(void)
{
    const char *step;
    for (size_t i = 0, count = 0; (step = floret_mandelbulber_step(i)); i++) {
        if (!floret_step_is_installed(step)) continue;
        if (count == 0) printf("\nSteps from the installation of Mandelbulber:\n");
        printf("  %s\n", step);
        count++;
    }
}

static bool run_list(const arguments *args, floret_error *err)
{
    (void)args;
    if (!print_scenes(err)) return false;
    print_steps();
    print_mandelbulber_steps();
    return true;
}

static const example examples[] = {
    {.purpose = "List them all.", .line = "floret list"},
    {.purpose = "List only the gallery.", .line = "floret list | grep gallery/"},
    {0},
};

const command list_command = {
    .name = "list",
    .operands = "",
    .summary = "List the built-in scenes and steps",
    .description = "A scene's name can stand wherever a command takes a SCENE. Steps are the parts "
                   "that hybrid fractals are made of.",
    .examples = examples,
    .run = run_list,
};
