/* floret: finds the command, runs it, and turns its error into a message and an exit status. */
#include "arguments.h"
#include "arrays.h"
#include "commands.h"
#include "console.h"
#include "errors.h"
#include "help.h"
#include "manual.h"
#include "paths.h"
#include "startup.h"
#include "sys_process.h"
#include "view_command.h"

#include <floret.h>
#include <stdio.h>
#include <string.h>

static const command *const commands[] = {&render_command,  &view_command_spec,
                                          &mesh_command,    &mutate_command,
                                          &bench_command,   &tune_command,
                                          &list_command,    &describe_command,
                                          &new_command,     &save_command,
                                          &stitch_command,  &schema_command,
                                          &devices_command, NULL};

static const example examples[] = {
    {.purpose = "Choose a scene from thumbnails, and fly through it.", .line = "floret view"},
    {.purpose = "Render a scene of the gallery as reef.png.", .line = "floret render gallery/reef"},
    {.purpose = "Make a video that goes round the Mandelbulb in 8 seconds.",
     .line = "floret render mandelbulb --turntable 8"},
    {.purpose = "Make a Mandelbulb for a 3D printer, 60 mm wide.",
     .line = "floret mesh mandelbulb --size 60 -o bulb.stl"},
    {0},
};

/* Replaces this process by floret-view, and so returns only on failure. */
static bool hand_over_to_viewer(char **words, floret_error *err)
{
    static char path[PATH_SIZE];
    sys_sibling_program("floret-view", path, sizeof path);
    words[0] = path;
    sys_process_replace(words);
    return FAIL(err, "cannot start floret-view, which this build may have left out; `floret "
                     "render` needs no window");
}

static void print_usage(FILE *stream)
{
    fprintf(stream, "Floret %s, a GPU sphere tracer for fractals\n\n", floret_version());
    fputs("usage: floret COMMAND [SCENE] [options]\n\nCommands:\n", stream);
    for (const command *const *c = commands; *c; c++)
        fprintf(stream, "  %-10s%s\n", (*c)->name, (*c)->summary);
    fputc('\n', stream);
    print_paragraph(stream, "SCENE is a built-in name, a .json scene, a .glsl formula, a "
                            "Fragmentarium .frag file, a Mandelbulber .fract file, a Shadertoy "
                            "shader or its exported JSON, or a PNG that Floret wrote.");
    print_examples(stream, examples);
    fputs("\nMore help:\n"
          "  floret COMMAND --help         A command's options and examples\n"
          "  man floret                    The same for all commands, with files and more\n"
          "  floret help --man | man -l -  That page, where Floret is not installed\n\n",
          stream);
    print_paragraph(stream, "The manual starts at README.md, which is in Floret's source folder "
                            "and is installed in share/doc/floret.");
}

static const command *find_command(const char *name, floret_error *err)
{
    const char *names[COUNT_OF(commands)] = {0};
    for (size_t i = 0; commands[i]; i++)
        names[i] = commands[i]->name;
    int index = floret_find_name(name, names, "command", err);
    return index < 0 ? NULL : commands[index];
}

static bool is_help_command(const char *word)
{
    return asks_for_help(word) || strcmp(word, "help") == 0;
}

/* `topic` is the word after `floret help`, or NULL. */
static bool run_help(const char *topic, floret_error *err)
{
    if (!topic || is_help_command(topic)) {
        print_usage(stdout);
        return true;
    }
    if (strcmp(topic, "--man") == 0) {
        print_manual(commands);
        return true;
    }
    const command *c = find_command(topic, err);
    if (c) print_command_help(c);
    return c != NULL;
}

/* `words` is the command line without the program's name, and ends in NULL. */
static bool run(char **words, floret_error *err)
{
    if (strcmp(words[0], "--version") == 0) {
        printf("floret %s\n", floret_version());
        return true;
    }
    if (is_help_command(words[0])) return run_help(words[1], err);
    for (char **word = words + 1; *word; word++)
        if (asks_for_help(*word)) return run_help(words[0], err);
    const command *c = find_command(words[0], err);
    if (!c) return false;
    if (c == &view_command_spec) return hand_over_to_viewer(words, err);
    static arguments args;
    if (!arguments_parse(c, words + 1, &args, err)) return false;
    return c->run(&args, err);
}

int main(int argc, char **argv)
{
    prepare_process();
    if (argc < 2) {
        print_usage(stderr);
        return 2;
    }
    floret_error err = {0};
    bool ok = run(argv + 1, &err);
    if (ok && fflush(stdout) != 0) ok = FAIL(&err, "cannot write the output");
    return ok ? 0 : report_failure(&err);
}
