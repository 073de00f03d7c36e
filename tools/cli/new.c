#include "new.h"

#include "console.h"
#include "errors.h"
#include "paths.h"
#include "sys_files.h"

#include <floret.h>
#include <stdio.h>

static const char starter[] = {
#include "starter.glsl.inc"
    0};

static bool run_new(const arguments *args, floret_error *err)
{
    const char *name = argument_operand(args);
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s%s", name, has_ending(name, ".glsl") ? "" : ".glsl");
    if (!name[0]) return REFUSE(err, "the name is empty");
    if (sys_file_exists(path))
        return REFUSE(err, "%.1000s is there already; choose another name", path);
    floret_file *file = floret_file_create(path, err);
    if (!file) return false;
    fputs(starter, floret_file_stream(file));
    bool ok = floret_file_commit(file, err);
    floret_file_destroy(&file);
    if (ok) print_escaped(stderr, "wrote %s; open it with `floret view`\n", path);
    return ok;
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
