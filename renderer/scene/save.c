/* From a scene to the text of a scene file. */
#include "base/os.h"
#include "formula/hybrid.h"
#include "scene/json_text.h"
#include "scene/load.h"

#include <stdlib.h>

typedef struct saver {
    const floret_scene *scene;
    const char *path; /* of the file to be; NULL for a scene that stands alone */
    bool anywhere;
    const floret_scene *defaults; /* values equal to these are left out; may be NULL */
} saver;

/* How the file to be can name `path`, for the caller to free; NULL if it may not. */
static char *refer_to(const saver *s, const char *path)
{
    if (!s->path) return NULL;
    return s->anywhere ? os_real_path(path) : path_beneath(s->path, path);
}

static bool is_within_reach(const saver *s, const listing *l)
{
    bool reached = l->origin == ORIGIN_FILE;
    for (size_t i = 0; reached && source_file(&l->source, i); i++) {
        char *way = refer_to(s, source_file(&l->source, i));
        json_t *name = way ? json_string(way) : NULL; /* it must be UTF-8 */
        reached = name != NULL;
        json_decref(name);
        free(way);
    }
    return reached;
}

static json_t *listing_json(const saver *s, const listing *l, bool is_frag)
{
    if (l->origin == ORIGIN_BUILTIN) return json_string(l->name);
    if (is_within_reach(s, l)) {
        char *way = refer_to(s, l->name);
        json_t *name = json_string(way);
        free(way);
        return name;
    }
    json_t *name = json_string(path_file_part(l->name));
    return json_pack("{so ss}", "name",
                     name ? name : json_string(is_frag ? "formula.frag" : "formula.glsl"), "source",
                     text_string(&l->source.text));
}

static json_t *formula_json(const saver *s)
{
    const formula *f = s->scene->formula;
    if (!f->is_hybrid) return listing_json(s, &f->own, f->is_frag);
    json_t *steps = json_array();
    for (size_t i = 0; i < f->step_count; i++)
        json_array_append_new(steps,
                              json_pack("{so}", "step", listing_json(s, &f->steps[i], false)));
    return steps;
}

/* An image cannot be copied in. Out of reach it keeps only its name, for -I to find. */
static json_t *environment_json(const saver *s, const char *path)
{
    char *way = path[0] ? refer_to(s, path) : NULL;
    json_t *name = json_string(way ? way : path_file_part(path));
    free(way);
    return name;
}

static json_t *group_in(json_t *root, const char *name, size_t length)
{
    if (!json_object_getn(root, name, length))
        json_object_setn_new(root, name, length, json_object());
    return json_object_getn(root, name, length);
}

static bool put_key(const saver *s, json_t *root, int index)
{
    const floret_key *key = scene_key_at(s->scene, index);
    const key_value *value = &s->scene->values[index];
    bool places_camera = index == KEY_CAMERA_EYE || index == KEY_CAMERA_TARGET;
    if (places_camera ? s->scene->needs_framing
                      : s->defaults && values_equal(key, value, &s->defaults->values[index]))
        return true;
    json_t *json =
        index == KEY_ENVIRONMENT ? environment_json(s, value->text) : value_to_json(key, value);
    size_t step;
    const char *own = s->scene->formula->is_hybrid ? hybrid_split_key(key->name, &step) : NULL;
    const char *dot = strchr(key->name, '.');
    if (own && strcmp(own, "step") != 0)
        return json_object_set_new(json_array_get(json_object_get(root, "formula"), step), own,
                                   json) == 0;
    if (!dot) return json_object_set_new(root, key->name, json) == 0;
    return json_object_set_new(group_in(root, key->name, (size_t)(dot - key->name)), dot + 1,
                               json) == 0;
}

static json_t *settings_json(const floret_settings *asked)
{
    floret_settings s;
    copy_sized(&s, sizeof s, asked);
    bool is_part = s.region.width && (s.region.width != s.width || s.region.height != s.height);
    const struct {
        const char *name;
        bool is_set;
    } kept[] = {{"size", s.width != 0},
                {"region", is_part},
                {"path", true},
                {"shortcuts", s.shortcuts != 0},
                {"precision", true}};
    json_t *settings = json_object();
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        char value[FLORET_VALUE_TEXT_SIZE];
        if (kept[i].is_set && floret_settings_get(&s, kept[i].name, value, NULL))
            json_object_set_new(settings, kept[i].name, json_string(value));
    }
    return settings;
}

static char *scene_text(const saver *s, const floret_settings *settings, floret_error *err)
{
    const floret_scene *scene = s->scene, *defaults = s->defaults;
    json_t *root =
        json_pack("{si ss* so}", "version", SCENE_FORMAT_VERSION, "description",
                  scene->description[0] ? scene->description : NULL, "formula", formula_json(s));
    bool ok = root != NULL;
    for (int i = 0; ok && i < scene_key_count(scene); i++) /* the parameters first */
        ok = put_key(s, root, (i + KEY_COUNT) % scene_key_count(scene));
    if (ok && (scene->animation || (defaults && defaults->animation)))
        ok = json_object_set_new(group_in(root, "animation", strlen("animation")), "keys",
                                 animation_copy_keyframes(scene->animation)) == 0;
    if (ok && json_object_size(scene->presets) &&
        !(defaults && json_equal(scene->presets, defaults->presets)))
        ok = json_object_set(root, "presets", scene->presets) == 0;
    if (ok && settings) ok = json_object_set_new(root, "settings", settings_json(settings)) == 0;
    char *string = ok ? json_text_format(root, err) : NULL;
    if (!ok)
        error_set(err, FLORET_FAILED,
                  "cannot save the scene: out of memory, or a path is not UTF-8");
    json_decref(root);
    return string;
}

char *floret_scene_text(const floret_scene *scene, const floret_settings *settings,
                        floret_error *err)
{
    return scene_text(&(saver){.scene = scene}, settings, err);
}

char *floret_scene_frame_text(const floret_scene *scene, const floret_settings *settings,
                              floret_error *err)
{
    return floret_scene_text(scene, settings, err);
}

uint64_t floret_scene_image_hash(const floret_scene *scene)
{
    return scene->environment ? scene->environment->file_hash : 0;
}

bool floret_scene_save(const floret_scene *scene, const floret_settings *settings, const char *path,
                       bool anywhere, floret_error *err)
{
    saver s = {scene, path, anywhere, NULL};
    floret_scene *defaults =
        scene_create(formula_retain(scene->formula), &(file_scope){.path = path}, err);
    if (!defaults) return false;
    /* A .frag file that is copied in leaves its presets behind, and the defaults that they gave. */
    if (!scene->formula->scene || is_within_reach(&s, &scene->formula->own)) s.defaults = defaults;
    char *string = scene_text(&s, settings, err);
    floret_file *file = string ? floret_file_create(path, err) : NULL;
    if (file) fputs(string, floret_file_stream(file));
    bool ok = file && floret_file_commit(file, err);
    floret_file_destroy(&file);
    free(string);
    floret_scene_destroy(&defaults);
    return ok;
}
