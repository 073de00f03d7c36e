#include "schema/switches.h"

#include "schema/settings.h"

typedef enum switch_kind { KIND_FLAG, KIND_NUMBER } switch_kind;

#define SWITCH_ROW(id, its_kind, its_concerns, its_comment)                                        \
    [SWITCH_##id] = {.name = "FL_" #id,                                                            \
                     .kind = KIND_##its_kind,                                                      \
                     .concerns = its_concerns,                                                     \
                     .comment = its_comment},

static const struct switch_row {
    const char *name;
    switch_kind kind;
    uint32_t concerns;
    const char *comment;
} rows[SWITCH_COUNT] = {SHADER_SWITCHES(SWITCH_ROW)};

void switches_set_shortcuts(switch_set *switches, uint32_t shortcuts)
{
#define SET_SHORTCUT(id, name)                                                                     \
    switches->values[SWITCH_SHORTCUT_##id] = (shortcuts & FLORET_SHORTCUT_##id) != 0;
    SHORTCUTS(SET_SHORTCUT)
#undef SET_SHORTCUT
}

void switches_copy(switch_set *to, const switch_set *from, uint32_t concerns)
{
    for (switch_id id = 0; id < SWITCH_COUNT; id++)
        if (rows[id].concerns & concerns) to->values[id] = from->values[id];
}

void switches_write(const switch_set *switches, text *glsl)
{
    for (switch_id id = 0; id < SWITCH_COUNT; id++) {
        const struct switch_row *row = &rows[id];
        int value = switches->values[id];
        if (row->kind == KIND_FLAG)
            text_printf(glsl, "#define %s (%d != 0) // %s\n", row->name, value != 0, row->comment);
        else
            text_printf(glsl, "#define %s %d // %s\n", row->name, value, row->comment);
    }
}
