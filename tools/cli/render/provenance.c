/* Stored files are compared with this text. So that they still match in a later release, a new
 * member must be written only where its option is used. */
#include "provenance.h"

#include "console.h"
#include "hash.h"
#include "queries.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Every value is one of Floret's own names or numbers, so none needs escaping. */
static void add_member(provenance *p, const char *name, const char *value)
{
    size_t length = strlen(p->json);
    snprintf(p->json + length, sizeof p->json - length, "%c\"%s\":\"%.64s\"", length ? ',' : '{',
             name, value);
}

static void add_hash(provenance *p, const char *name, uint64_t hash)
{
    add_member(p, name, hash_text_of(hash).digits);
}

provenance provenance_of(const frame_output *out, const target *t)
{
    const targets *all = &out->session->targets;
    provenance p = {""};
    add_member(&p, "content", t->content);
    add_hash(&p, "scene", out->scene_hash);
    add_hash(&p, "images", floret_scene_image_hash(out->scene));
    const floret_settings *s = &out->settings;
    if (s->schedule) add_hash(&p, "schedule", floret_shader_hash(s->schedule));
    if (s->march) add_hash(&p, "march", floret_shader_hash(s->march));
    if (t->kind == TARGET_PICTURE && all->embeds_scene) add_member(&p, "embedded", "scene");
    if (t->layer == FLORET_LAYER_STEPS) add_member(&p, "count", all->counts_name);
    bool has_heat_scale = t->layer == FLORET_LAYER_STEPS || t->layer == FLORET_LAYER_WASTE;
    if (has_heat_scale && all->heatmap_max > 0 && !target_holds_floats(t)) {
        char max[32];
        snprintf(max, sizeof max, "%.17g", all->heatmap_max);
        add_member(&p, "heatmap_max", max);
    }
    /* The shape of a workgroup changes no pixel of the picture, but it does change these. */
    if (t->layer == FLORET_LAYER_LANES || t->layer == FLORET_LAYER_WASTE ||
        t->kind == TARGET_STATS) {
        add_member(&p, "layout", setting_of(&out->settings, "layout").text);
        add_member(&p, "order", setting_of(&out->settings, "order").text);
        if (s->subgroup_size) add_member(&p, "lanes", setting_of(s, "subgroup-size").text);
    }
    size_t length = strlen(p.json);
    snprintf(p.json + length, sizeof p.json - length, "}");
    return p;
}

void warn_if_images_changed(const char *picture, const floret_scene *scene)
{
    png_header header;
    floret_error ignored;
    if (!png_read_header(picture, &header, &ignored)) return;
    json_t *recorded = json_loads(header.provenance, 0, NULL);
    const char *hash = json_string_value(json_object_get(recorded, "images"));
    if (hash && strtoull(hash, NULL, 16) != floret_scene_image_hash(scene)) {
        char image[FLORET_VALUE_TEXT_SIZE];
        floret_scene_get(scene, "sky.environment", image, NULL);
        if (image[0])
            print_warning_line(
                "%s was made with another environment image than \"%s\", or other textures",
                picture, image);
        else
            print_warning_line("%s was made with other textures than those that are beside it now",
                               picture);
    }
    json_decref(recorded);
}

uint64_t provenance_hash(const frame_output *out, const target *t)
{
    uint64_t hash = hash_string(provenance_of(out, t).json, 0);
    return hash_string(setting_of(&out->settings, "region").text, hash);
}
