#include "import/picture.h"

#include "image/png.h"
#include "import/installation_scope.h"
#include "scene/load.h"
#include "schema/json_text.h"

#include <stdlib.h>

/* A picture records the camera that it was taken with. Release 0.1 let the camera overshoot between
 * keyframes, so that may not be where the keyframes lead; the picture's own camera then holds. */
static void hold_pictured_camera(floret_scene *scene, const char *string)
{
    static const key_id keys[] = {KEY_CAMERA_EYE, KEY_CAMERA_TARGET, KEY_CAMERA_UP};
    json_t *root = scene->animation ? json_text_parse(string, "", NULL) : NULL;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const floret_key *key = &scene_keys[keys[i]];
        json_t *stored =
            json_object_get(json_object_get(root, "camera"), strchr(key->name, '.') + 1);
        key_value pictured = {0};
        if (!stored || !value_from_json(key, stored, &pictured, NULL)) continue;
        if (!values_equal(key, &pictured, &scene->values[keys[i]]))
            floret_scene_set_numbers(scene, key->name, pictured.numbers, 3, NULL);
    }
    json_decref(root);
}

char *floret_picture_scene_text(const char *path, floret_error *err)
{
    return png_read_scene(path, SCENE_MAX_BYTES, err);
}

floret_scene *picture_import(const importer *table, const file_scope *scope, floret_error *err)
{
    char *string = floret_picture_scene_text(scope->path, err);
    if (!string) return NULL;
    /* A picture of a .fract scene may name one of Mandelbulber's own images. */
    installation_scope widened;
    installation_scope_begin(&widened, scope, "textures");
    widened.scope.is_picture = true;
    floret_scene *scene = scene_parse(table, string, &widened.scope, err);
    installation_scope_end(&widened);
    if (scene) hold_pictured_camera(scene, string);
    free(string);
    return scene;
}
