#include "command.h"

#include "arrays.h"

#include <assert.h>

static const char *const headings[GROUP_COUNT] = {
    [GROUP_OUTPUT] = "Output",
    [GROUP_WINDOW] = "Window",
    [GROUP_VARIATIONS] = "Variations",
    [GROUP_COMPARISON] = "What to compare",
    [GROUP_REPORTS] = "Reports",
    [GROUP_MESH_SHAPE] = "Detail and extent",
    [GROUP_PRINTING] = "3D printing",
    [GROUP_SCENE] = "Changing the scene",
    [GROUP_QUALITY] = "Quality",
    [GROUP_FILM] = "Films",
    [GROUP_LARGE_JOBS] = "Long and large renders",
    [GROUP_COMPOSITING] = "Compositing",
    [GROUP_DEVICE] = "Device and messages",
    [GROUP_MEASURING] = "Measuring",
    [GROUP_TRACING] = "How the GPU traces",
    [GROUP_DEBUGGING] = "Debugging",
};

option_list options_of(const command *c)
{
    option_list list = {0};
    for (size_t i = 0; i < COUNT_OF(c->tables) && c->tables[i]; i++) {
        for (const option *o = c->tables[i]; o->name; o++) {
            assert(list.count < MAX_OPTIONS);
            list.options[list.count++] = o;
        }
    }
    return list;
}

const char *group_heading(option_group group)
{
    return headings[group];
}

const char *const *choices_of(const option *o)
{
    return o->choices_of_setting ? floret_setting_choices(o->choices_of_setting) : o->choices;
}
