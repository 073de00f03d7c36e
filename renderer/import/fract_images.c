/* The images that a .fract file names. */
#include "import/fract_parts.h"

#include <stdlib.h>

fract_name fract_find_image(fract_draft *d, const char *key, const char *initial)
{
    const file_scope *scope = d->import->scope;
    const char *name = fract_text(d->file, FRACT_MAIN, key);
    if (!name || !name[0]) name = initial;
    skip_word(&name, "$SHARED_DIR/");
    const char *last_part = reference_file_part(name);

    /* Files give the paths of their authors' computers, so the name alone is tried too. */
    const fract_name tries[] = {fract_name_of("%s", name), fract_name_of("%s", last_part),
                                fract_name_of("textures/%s", last_part)};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        char *path = scope_find(scope, scope->path, tries[i].text, NULL);
        bool is_image = path && texture_has_ending(path);
        free(path);
        if (is_image) return tries[i];
    }
    draft_leave_out(
        d, NAME("the image %.80s (put it beside the scene, as a PNG or JPEG file)", last_part));
    return (fract_name){""};
}

/* Returns a new list of the red, green and blue of each third of the image, or an empty list if it
 * cannot be read. */
static json_t *read_mean_colours(fract_draft *d, const char *key, const char *initial)
{
    json_t *means = json_array();
    const file_scope *scope = d->import->scope;
    fract_name name = fract_find_image(d, key, initial);
    char *path = name.text[0] ? scope_find(scope, scope->path, name.text, NULL) : NULL;
    texture *image = path ? texture_load(path, NULL) : NULL;
    if (path && !image)
        draft_leave_out(d, NAME("the image %.80s, which is damaged", path_file_part(path)));
    for (uint32_t third = 0; image && third < 3; third++) {
        size_t first = (size_t)image->size.width * (third * image->size.height / 3);
        size_t count = (size_t)image->size.width * MAX(image->size.height / 3, 1);
        for (size_t channel = 0; channel < 3; channel++) {
            double sum = 0;
            for (size_t i = first; i < first + count; i++)
                sum += image->texels[i][channel];
            json_array_append_new(means, json_real(sum / (double)count / 255));
        }
    }
    texture_release(&image);
    free(path);
    return means;
}

void fract_mean_colours(fract_draft *d, const char *key, const char *initial, double3 thirds[3])
{
    json_t *known = d->import->mean_colours;
    if (!json_object_get(known, key))
        json_object_set_new(known, key, read_mean_colours(d, key, initial));
    const json_t *means = json_object_get(known, key);
    for (size_t i = 0; i < json_array_size(means) / 3; i++)
        thirds[i] = (double3){json_real_value(json_array_get(means, 3 * i)),
                              json_real_value(json_array_get(means, 3 * i + 1)),
                              json_real_value(json_array_get(means, 3 * i + 2))};
}
