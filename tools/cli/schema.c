/* `floret schema` prints a JSON Schema of scene files, made from the table of keys. */
#include "commands.h"
#include "json_output.h"

#include <floret.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

/* The parts of the schema that do not come from the library's keys and settings. */
static const char skeleton[] = {
#include "schema_skeleton.json.inc"
    0};

static json_t *words_json(const char *const *words)
{
    json_t *list = json_array();
    for (; *words; words++)
        json_array_append_new(list, json_string(*words));
    return list;
}

static json_t *numbers_schema(const floret_key *key)
{
    json_t *one =
        json_pack("{ss sf sf}", "type", key->type == FLORET_TYPE_INTEGER ? "integer" : "number",
                  "minimum", key->least, "maximum", key->most);
    if (key->components == 1) return one;
    return json_pack("{ss so si si}", "type", "array", "items", one, "minItems", key->components,
                     "maxItems", key->components);
}

static json_t *key_schema(const floret_key *key)
{
    switch (key->type) {
    case FLORET_TYPE_BOOL: return json_pack("{ss}", "type", "boolean");
    case FLORET_TYPE_FILE: return json_pack("{ss}", "type", "string");
    case FLORET_TYPE_CHOICE: return json_pack("{so}", "enum", words_json(key->choices));
    case FLORET_TYPE_COLOUR:
        return json_pack("{s[{ss ss} o]}", "anyOf", "type", "string", "pattern",
                         "^#[0-9a-fA-F]{6}$", numbers_schema(key));
    case FLORET_TYPE_GRADIENT:
        return json_pack("{s[{so} {ss ss} {ss}]}", "anyOf", "enum", words_json(key->choices),
                         "type", "string", "pattern", "^#|[.](map|MAP|ugr|UGR|ggr|GGR)(#|$)",
                         "type", "array");
    default: return numbers_schema(key);
    }
}

static json_t *closed_object(void)
{
    return json_pack("{ss s{} sb}", "type", "object", "properties", "additionalProperties", false);
}

/* A scene may have a key whole, as "camera.fov", or as the member "fov" of "camera". This adds both
 * forms to `top`, the properties of the root, and takes over the reference to `schema`. */
static void add_key(json_t *top, const char *name, json_t *schema)
{
    size_t length = strcspn(name, ".");
    json_object_set_new(top, name, schema);
    if (!name[length]) return;
    if (!json_object_getn(top, name, length))
        json_object_setn_new(top, name, length, closed_object());
    json_object_set(json_object_get(json_object_getn(top, name, length), "properties"),
                    name + length + 1, schema);
}

/* Adds the schema of the objects, the materials or the lights. The library describes only the keys
 * that a scene has, so this adds one item to the scene and reads that item's keys. */
static bool add_list(json_t *top, floret_scene *scene, floret_list list, int max_items,
                     floret_error *err)
{
    if (!floret_scene_add_item(scene, list, "item", "sphere", err)) return false;
    json_t *item = closed_object(), *members = json_object_get(item, "properties");
    json_object_set_new(members, "name",
                        json_pack("{ss ss}", "type", "string", "pattern", "^[^.=]+$"));
    char start[32];
    size_t length = (size_t)snprintf(start, sizeof start, "%s.item.", floret_list_name(list));
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(scene, i)); i++) {
        if (key->group || strncmp(key->name, start, length) != 0) continue;
        bool names_material = strcmp(key->name + length, "material") == 0;
        json_t *schema = names_material ? json_pack("{ss}", "type", "string") : key_schema(key);
        json_object_set_new(schema, "description", json_string(key->help));
        json_object_set_new(members, key->name + length, schema);
    }
    if (list == FLORET_LIST_OBJECTS) {
        json_object_set(members, "formula", json_object_get(top, "formula"));
        json_object_set(members, "params", json_object_get(top, "params"));
        json_object_set_new(item, "patternProperties", json_pack("{s{}}", "^params[.]"));
        json_object_set_new(item, "required", json_pack("[s]", "formula"));
    }
    json_object_set_new(
        top, floret_list_name(list),
        json_pack("{ss si so}", "type", "array", "maxItems", max_items, "items", item));
    return true;
}

/* Adds the keys that every scene has, whatever its formula. */
static void add_common_keys(json_t *top, const floret_scene *scene)
{
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(scene, i)); i++) {
        bool is_parameter = key->group != NULL;
        if (is_parameter) continue;
        json_t *schema = key_schema(key);
        json_object_set_new(schema, "description", json_string(key->help));
        add_key(top, key->name, schema);
    }
}

/* Adds the members of "animation" that are not keys. */
static void add_animation(json_t *top)
{
    add_key(top, "animation.keys",
            json_pack("{ss s{ss}}", "type", "array", "items", "$ref", "#/definitions/keyframe"));
    add_key(top, "animation.held",
            json_pack("{ss s{ss} ss}", "type", "array", "items", "type", "string", "description",
                      "Keys whose own values hold against their keyframes, until the time is set"));
    add_key(top, "animation.excerpt",
            json_pack("{ss ss}", "type", "boolean", "description",
                      "Only the keyframes near the scene's time are here"));
}

static void add_settings(json_t *top)
{
    json_t *settings = closed_object();
    json_object_set_new(
        settings, "description",
        json_string("Options of floret render without their dashes, each as a string"));
    for (const char *const *name = floret_setting_names(); *name; name++)
        json_object_set_new(json_object_get(settings, "properties"), *name,
                            json_pack("{ss}", "type", "string"));
    json_object_set_new(top, "settings", settings);
}

static bool run_schema(const arguments *args, floret_error *err)
{
    (void)args;
    floret_scene *scene = floret_scene_load("sphere", err);
    if (!scene) return false;
    json_t *root = json_loads(skeleton, 0, NULL);
    json_t *top = json_object_get(root, "properties");
    add_settings(top);
    add_common_keys(top, scene);
    add_animation(top);
    bool ok = add_list(top, scene, FLORET_LIST_OBJECTS, FLORET_MAX_OBJECTS, err);
    if (ok) ok = add_list(top, scene, FLORET_LIST_MATERIALS, FLORET_MAX_MATERIALS, err);
    if (ok) ok = add_list(top, scene, FLORET_LIST_LIGHTS, FLORET_MAX_LIGHTS, err);
    floret_scene_destroy(&scene);
    if (ok) return write_json(stdout, root, err);
    json_decref(root);
    return false;
}

static const example examples[] = {
    {.purpose = "Write the schema to a file.", .line = "floret schema > scene.schema.json"},
    {.purpose = "Look up the camera's keys with jq.",
     .line = "floret schema | jq .properties.camera"},
    {0},
};

const command schema_command = {
    .name = "schema",
    .operands = "",
    .summary = "Print the JSON Schema of scene files",
    .description = "An editor uses it to complete and check keys, if a scene names it as its "
                   "\"$schema\".",
    .examples = examples,
    .run = run_schema,
};
