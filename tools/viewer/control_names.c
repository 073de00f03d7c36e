#include "control_names.h"

#include "arrays.h"

#include <stdio.h>
#include <string.h>

typedef struct control_name {
    const char *option, *label;
} control_name;

/* The labels are those of panel/mesh_rows.c and panel/mutation_view.c. */
static const control_name names[] = {
    {"--resolution", "Resolution"},
    {"--bounds X0,Y0,Z0,X1,Y1,Z1", "Part > A box"},
    {"--bounds view", "Part > What the view shows"},
    {"--triangles", "Triangles"},
    {"--size", "Size in mm"},
    {"--thickness", "Thickness in mm"},
    {"--drop-dust", "Dust in %"},
    {"--vary colours", "the Colours button"},
};

/* Returns the row of the option that `text` starts with, or NULL. */
static const control_name *find_option(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strncmp(text, names[i].option, strlen(names[i].option)) == 0) return &names[i];
    return NULL;
}

void name_controls(const char *error, char text[MESSAGE_SIZE])
{
    text[0] = '\0';
    /* An option counts only at the start of a word, so that a file's name is left alone. */
    while (*error) {
        size_t used = strlen(text);
        const control_name *name = find_option(error);
        if (name) error += strlen(name->option);
        size_t length = strcspn(error, " ");
        length += strspn(error + length, " ");
        snprintf(text + used, MESSAGE_SIZE - used, "%s%.*s", name ? name->label : "", (int)length,
                 error);
        error += length;
    }
}
