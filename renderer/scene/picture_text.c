/* The text of a scene that a rendered picture carries, from which it can be rendered again. */
#include "scene/excerpt.h"
#include "scene/serialise.h"

/* Returns the name to store for a key's image. Pictures get shared, so it must reveal nothing of
 * the folders above the scene's own. */
static const char *image_name_in_picture(const floret_scene *scene, int index)
{
    const char *name = json_string_value(scene->attachments[index].text);
    bool is_kept = name_is_utf8(name) && name[0] != '/' && name[0] != '\\' && !strstr(name, "..");
    if (is_kept && strpbrk(name, "/\\")) return name;
    return path_file_part(scene->values[index].text);
}

static json_t *image_names_in_picture(const floret_scene *scene)
{
    json_t *names = json_object();
    for (int i = 0; i < scene_key_count(scene); i++)
        if (scene_image_hash_at(scene, i))
            json_object_set_new(names, scene_key_at(scene, i)->name,
                                json_string(image_name_in_picture(scene, i)));
    return names;
}

static char *picture_text(const floret_scene *scene, const floret_settings *settings,
                          json_t *excerpt, floret_error *err)
{
    /* A frame that looks at no other time is the same if it is paused. That is how release 0.1
     * describes it, so the checkpoints and parts that it wrote still match. */
    bool pauses = scene_number(scene, KEY_PAUSED) != 0 || frame_reach_seconds(scene) == 0;
    serialiser s = {.scene = scene,
                    .image_names = image_names_in_picture(scene),
                    .settings = settings ? settings_to_json(settings) : NULL,
                    .excerpt = excerpt,
                    .pauses = pauses};
    char *string = scene_serialise(&s, err);
    json_decref(s.settings);
    json_decref(s.image_names);
    return string;
}

char *floret_scene_text(const floret_scene *scene, const floret_settings *settings,
                        floret_error *err)
{
    return picture_text(scene, settings, NULL, err);
}

char *floret_scene_frame_text(const floret_scene *scene, const floret_settings *settings,
                              floret_error *err)
{
    if (!scene->animation ||
        json_array_size(scene->animation->keyframes) <= MAX_KEYFRAMES_PER_FRAME)
        return picture_text(scene, settings, NULL, err);
    json_t *excerpt = excerpt_keyframes(scene, err);
    char *string = excerpt ? picture_text(scene, settings, excerpt, err) : NULL;
    json_decref(excerpt);
    return string;
}
