/* floret: finds the command, runs it, and turns its error into a message and an exit status. */
#include "arguments.h"
#include "arrays.h"
#include "bench/bench.h"
#include "bench/tune.h"
#include "console.h"
#include "describe.h"
#include "devices.h"
#include "errors.h"
#include "list.h"
#include "mesh.h"
#include "mutate/mutate.h"
#include "new.h"
#include "paths.h"
#include "render/render.h"
#include "save.h"
#include "schema.h"
#include "startup.h"
#include "stitch.h"
#include "sys_process.h"

#include <floret.h>
#include <stdio.h>
#include <string.h>

/* The viewer is a program of its own, so that this one needs no display. */
static const command view_command = {
    .name = "view", .operands = "[SCENE]", .summary = "Explore in a window"};

static const command *const commands[] = {
    &render_command, &view_command,   &mesh_command,     &mutate_command, &bench_command,
    &tune_command,   &list_command,   &describe_command, &new_command,    &save_command,
    &stitch_command, &schema_command, &devices_command};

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
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  floret %s %-*s %s\n", commands[i]->name,
                26 - (int)strlen(commands[i]->name), commands[i]->operands, commands[i]->summary);
    fputs("\nSCENE is a built-in name, a .json scene, a .glsl formula, a .frag or .fract file, a\n"
          "Shadertoy shader or its exported JSON, or a PNG that Floret wrote.\n"
          "`floret COMMAND --help` lists a command's options. Try: floret render mandelbulb\n",
          stream);
}

static bool run(char **words, floret_error *err)
{
    if (strcmp(words[0], "--version") == 0) {
        printf("floret %s\n", floret_version());
        return true;
    }
    bool help = asks_for_help(words[0]) || strcmp(words[0], "help") == 0;
    if (help) words++;
    if (!words[0]) {
        print_usage(stdout);
        return true;
    }
    const char *names[COUNT_OF(commands) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        names[i] = commands[i]->name;
    int index = floret_find_name(words[0], names, "command", err);
    if (index < 0) return false;
    if (commands[index] == &view_command)
        return hand_over_to_viewer(help ? (char *[]){"", "--help", NULL} : words, err);
    for (char **word = words + 1; *word; word++)
        help |= asks_for_help(*word);
    if (help) {
        print_command_help(commands[index]);
        return true;
    }
    static arguments args;
    if (!arguments_parse(commands[index], words + 1, &args, err)) return false;
    return commands[index]->run(&args, err);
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
