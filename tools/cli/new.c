/* `floret new` writes a formula to start from. */
#include "arguments.h"
#include "commands.h"
#include "console.h"
#include "errors.h"
#include "outputs.h"
#include "paths.h"
#include "sys_files.h"

#include <floret.h>
#include <stdio.h>

static const char starter[] = {
#include "starter.glsl.inc"
};

static bool run_new(const arguments *args, floret_error *err)
{
    const char *name = argument_operand(args);
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s%s", name, has_ending(name, ".glsl") ? "" : ".glsl");
    if (!name[0]) return REFUSE(err, "the name is empty");
    if (sys_file_exists(path))
        return REFUSE(err, "%.1000s is there already; choose another name", path);
    if (!write_whole_file(path, starter, sizeof starter, err)) return false;
    print_escaped(stderr, "wrote %s; open it with `floret view`\n", path);
    return true;
}

static const example examples[] = {
    {.purpose = "Write mine.glsl.", .line = "floret new mine"},
    {.purpose = "Open it. The picture changes whenever you save the file.",
     .line = "floret view mine.glsl"},
    {0},
};

const command new_command = {
    .name = "new",
    .operands = "NAME",
    .summary = "Write a formula to start from",
    .description = "It writes NAME.glsl, a small fractal in GLSL for you to edit. It never "
                   "replaces a file.",
    .min_operands = 1,
    .max_operands = 1,
    .examples = examples,
    .run = run_new,
};
