#include "import/shadertoy_export.h"

#include "formula/source_unit.h"
#include "import/shadertoy.h"
#include "import/shadertoy_channels.h"
#include "scene/create.h"
#include "shadertoy/link.h"

/* This is generous, because Shadertoy has only eight kinds of tab. */
enum { MAX_PASSES = 64 };

typedef struct shader_file {
    const char *path;
    const json_t *passes;
    size_t count;
    bool is_shown[MAX_PASSES]; /* the Image tab, and the buffers that reach it */
} shader_file;

/* The API wraps a shader in an object, and an export of all a user's shaders is a list. */
static const json_t *shader_in(const json_t *root)
{
    if (json_is_array(root)) root = json_array_get(root, 0);
    return json_object_get(root, "Shader") ? json_object_get(root, "Shader") : root;
}

bool is_shadertoy_export(const json_t *root)
{
    return json_object_get(shader_in(root), "renderpass") || json_object_get(root, "Error");
}

static const char *pass_text(const shader_file *s, size_t index, const char *member)
{
    const char *string =
        json_string_value(json_object_get(json_array_get(s->passes, index), member));
    return string ? string : "";
}

static bool has_type(const shader_file *s, size_t index, const char *type)
{
    return strcmp(pass_text(s, index, "type"), type) == 0;
}

static const char *name_of(const shader_file *s, size_t index)
{
    if (has_type(s, index, "image")) return "Image";
    return pass_text(s, index, "name")[0] ? pass_text(s, index, "name")
                                          : pass_text(s, index, "type");
}

/* Returns the index of the first pass of this type, or s->count if there is none. */
static size_t find_type(const shader_file *s, const char *type)
{
    size_t index = 0;
    while (index < s->count && !has_type(s, index, type))
        index++;
    return index;
}

static const json_t *inputs_of(const shader_file *s, size_t index)
{
    return json_object_get(json_array_get(s->passes, index), "inputs");
}

/* Whether the pass `reader` has the output of the pass `buffer` among its inputs. */
static bool reads(const shader_file *s, size_t reader, size_t buffer)
{
    const json_t *outputs = json_object_get(json_array_get(s->passes, buffer), "outputs");
    const json_t *id = json_object_get(json_array_get(outputs, 0), "id");
    const json_t *inputs = inputs_of(s, reader);
    for (size_t i = 0; has_type(s, buffer, "buffer") && i < json_array_size(inputs); i++) {
        const json_t *input = json_array_get(inputs, i);
        if (strcmp(channel_kind(input), "buffer") == 0 &&
            json_equal(json_object_get(input, "id"), id))
            return true;
    }
    return false;
}

static void mark_shown(shader_file *s, size_t index)
{
    if (s->is_shown[index]) return;
    s->is_shown[index] = true;
    for (size_t i = 0; i < s->count; i++)
        if (reads(s, index, i)) mark_shown(s, i);
}

/* Whether a buffer depends on the previous frame. Buffers run in the order of their names, so that
 * is one which reads itself or a later buffer. */
static bool has_feedback(const shader_file *s)
{
    for (size_t i = 0; i < s->count; i++)
        for (size_t k = 0; s->is_shown[i] && has_type(s, i, "buffer") && k < s->count; k++)
            if (reads(s, i, k) && strcmp(name_of(s, k), name_of(s, i)) >= 0) return true;
    return false;
}

/* Messages name a line as "file.json (Common):12". */
static bool add_tab(const shader_file *s, const char *tab, const char *code, source *out,
                    floret_error *err)
{
    text name = {0}, lines = {0};
    text_printf(&name, "%s (%.40s)", s->path, tab);
    for (const char *at = code; *at; at++)
        if (at[0] != '\r' || at[1] != '\n') text_append(&lines, *at == '\r' ? "\n" : at, 1);
    json_t *spec = json_pack("{so so}", "name", json_string_nocheck(text_string(&name)), "source",
                             json_string_nocheck(text_string(&lines)));
    source_unit unit = {0};
    bool ok = (spec && !name.failed && !lines.failed) || OUT_OF_MEMORY(err);
    if (ok) ok = source_unit_load(&unit, spec, SOURCE_UNIT_FORMULA, NULL, NULL, err);
    if (ok) source_add_rewritten(out, &unit.source, text_string(&unit.source.text));
    source_unit_free(&unit);
    json_decref(spec);
    text_free(&lines);
    text_free(&name);
    return ok && source_check(out, err);
}

/* Fills in an empty unit, which the caller frees even if this fails. */
static bool gather_tab(const shader_file *s, size_t index, source_unit *unit, floret_error *err)
{
    *unit = (source_unit){.origin = ORIGIN_EMBEDDED, .name = duplicate(s->path, err)};
    size_t common = find_type(s, "common");
    text channels = {0};
    channels_write(inputs_of(s, index), &channels);
    bool ok = unit->name && (!channels.failed || OUT_OF_MEMORY(err));
    if (ok && common < s->count)
        ok = add_tab(s, "Common", pass_text(s, common, "code"), &unit->source, err);
    if (ok) ok = add_tab(s, "channels", channels.data, &unit->source, err);
    if (ok) ok = add_tab(s, name_of(s, index), pass_text(s, index, "code"), &unit->source, err);
    if (ok) source_unit_find_hint(unit);
    text_free(&channels);
    return ok;
}

/* How strongly a tab's text suggests that it holds the march, from weakest to strongest. Only the
 * text counts, because importing runs no shader. */
typedef enum march_evidence {
    NO_EVIDENCE,
    POINT_IN_LOOP,
    POINT_IN_LOOP_WITH_EXIT,
    DISTANCE_LINE
} march_evidence;

static march_evidence find_evidence(const shader_file *s, size_t index)
{
    if (strstr(pass_text(s, index, "code"), "// @distance ")) return DISTANCE_LINE;
    recording *found = allocate(1, sizeof *found, NULL);
    if (!found) return NO_EVIDENCE;
    found->search = SITES_IN_LOOPS;
    source_unit unit;
    formula *f =
        gather_tab(s, index, &unit, NULL) ? shadertoy_link_recorder(&unit, found, NULL) : NULL;
    march_evidence evidence = NO_EVIDENCE;
    for (size_t i = 0; f && i < found->site_count; i++)
        evidence =
            MAX(evidence, found->sites[i].may_end_loop ? POINT_IN_LOOP_WITH_EXIT : POINT_IN_LOOP);
    formula_release(&f);
    source_unit_free(&unit);
    free(found);
    return evidence;
}

/* Returns the tab with the strongest evidence. In a tie the Image tab wins if it has any evidence,
 * and otherwise the longest tab does. */
static size_t choose_tab(const shader_file *s, size_t image)
{
    size_t buffers = 0, best = image;
    for (size_t i = 0; i < s->count; i++)
        buffers += s->is_shown[i] && i != image;
    march_evidence best_evidence = buffers > 0 ? find_evidence(s, image) : NO_EVIDENCE;
    for (size_t i = 0; i < s->count; i++) {
        if (!s->is_shown[i] || i == image) continue;
        march_evidence evidence = find_evidence(s, i);
        bool wins_tie = (best != image || evidence == NO_EVIDENCE) &&
                        strlen(pass_text(s, i, "code")) > strlen(pass_text(s, best, "code"));
        if (evidence < best_evidence || (evidence == best_evidence && !wins_tie)) continue;
        best = i;
        best_evidence = evidence;
    }
    return best;
}

static void list_left_out(const shader_file *s, size_t chosen, text *out)
{
    if (has_feedback(s)) text_add(out, "feedback between buffers (it is not supported)");
    for (size_t i = 0; i < s->count; i++) {
        bool is_cube = has_type(s, i, "cubemap");
        if (i == chosen || !(s->is_shown[i] || is_cube)) continue;
        text_printf(out, "%sthe tab %s", out->length ? ", " : "", name_of(s, i));
        if (reads(s, chosen, i)) text_add(out, " (it reads as zero)");
        if (has_type(s, i, "image")) text_printf(out, " (%s is shown)", name_of(s, chosen));
    }
    channels_list_left_out(inputs_of(s, chosen), out);
}

static bool check_file(const json_t *root, const shader_file *s, floret_error *err)
{
    const char *refusal = json_string_value(json_object_get(root, "Error"));
    if (refusal)
        return REFUSE(err, "%s holds no shader, only the answer \"%.200s\"", s->path, refusal);
    if (json_array_size(root) > 1)
        return REFUSE(err, "%s holds %zu shaders, and a scene is one; export one shader by itself",
                      s->path, json_array_size(root));
    if (s->count > MAX_PASSES)
        return REFUSE(err, "%s: found %zu tabs, expected up to %d", s->path, s->count, MAX_PASSES);
    size_t image = find_type(s, "image");
    if (image == s->count || !pass_text(s, image, "code")[0])
        return REFUSE(err,
                      "%s: expected \"renderpass\" to list a tab of type \"image\", with its "
                      "\"code\"",
                      s->path);
    return true;
}

static bool credit_author(floret_scene *scene, const json_t *info, floret_error *err)
{
    const char *name = json_string_value(json_object_get(info, "name"));
    const char *author = json_string_value(json_object_get(info, "username"));
    if (!name || !author) return true;
    text credit = {0};
    text_printf(&credit, "%s, by %s on Shadertoy", name, author);
    char *description = text_take(&credit, err);
    if (!description) return false;
    free(scene->description);
    scene->description = description;
    return true;
}

floret_scene *shadertoy_export_read(const importer *table, const json_t *root,
                                    const file_scope *scope, floret_error *err)
{
    const json_t *shader = shader_in(root);
    shader_file s = {.path = scope->path, .passes = json_object_get(shader, "renderpass")};
    s.count = json_array_size(s.passes);
    if (!check_file(root, &s, err)) return NULL;
    size_t image = find_type(&s, "image");
    mark_shown(&s, image);
    size_t chosen = choose_tab(&s, image);

    text left_out = {0};
    list_left_out(&s, chosen, &left_out);
    json_t *reading = json_object();
    if (left_out.length) json_object_set_new(reading, "left_out", json_string(left_out.data));
    source_unit unit;
    imported_formula imported = {0};
    floret_scene *scene = NULL;
    bool ok = gather_tab(&s, chosen, &unit, err);
    if (ok) ok = shadertoy_import_unit(&unit, reading, &imported, err);
    if (ok) ok = formula_load_textures(imported.formula, scope, err);
    if (ok) scene = scene_create(table, &imported, NULL, scope, err);
    ok = scene != NULL;
    if (ok) ok = credit_author(scene, json_object_get(shader, "info"), err);
    if (ok) ok = channels_load_images(scene, inputs_of(&s, chosen), scope, err);
    if (!ok) floret_scene_destroy(&scene);
    imported_formula_release(&imported);
    source_unit_free(&unit);
    json_decref(reading);
    text_free(&left_out);
    return scene;
}
