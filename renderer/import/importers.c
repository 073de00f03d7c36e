#include "import/importers.h"

#include "base/assets.h"
#include "import/fract.h"
#include "import/fract_file.h"
#include "import/frag.h"
#include "import/glsl.h"
#include "import/picture.h"
#include "import/shadertoy_export.h"
#include "platform/encoding.h"
#include "platform/file.h"
#include "scene/load.h"
#include "schema/json_text.h"
#include "shadertoy/link.h"

#include <stdlib.h>

/* A formula's file opens as a scene that names it as its "formula" and says nothing else. */
static floret_scene *open_formula(const importer *table, const file_scope *scope, bool is_shadertoy,
                                  floret_error *err)
{
    json_t *spec = json_string_nocheck(scope->path);
    if (is_shadertoy) spec = json_pack("{so}", "shadertoy", spec);
    floret_scene *scene = scene_from_formula(table, spec, scope, err);
    json_decref(spec);
    if (scene) scene->has_default_view = scene->imported.document && !scene->needs_framing;
    return scene;
}

/* A file with a mainImage is a Shadertoy shader, whatever its ending. The exception is a .frag file
 * with an #include, because one of Fragmentarium's tracers calls mainImage too. */
static floret_scene *read_formula_as_scene(const importer *table, const file_scope *scope,
                                           floret_error *err)
{
    char *string = file_read_text(scope->path, FORMULA_MAX_BYTES, NULL);
    bool is_fragmentarium =
        string && ends_with_ignoring_case(scope->path, ".frag") && glsl_mentions(string, "include");
    bool is_shadertoy = string && !is_fragmentarium && is_shadertoy_text(string);
    free(string);
    return open_formula(table, scope, is_shadertoy, err);
}

static floret_scene *read_json(const importer *table, const char *string, const file_scope *scope,
                               floret_error *err)
{
    json_t *root = json_text_parse(string, scope->path, err);
    if (!root) return NULL;
    floret_scene *scene = is_shadertoy_export(root) ? shadertoy_export_read(table, root, scope, err)
                                                    : scene_from_json(table, root, scope, err);
    json_decref(root);
    return scene;
}

/* Opens a shader under any name. One without a dot or a slash gets "./", or it would be taken for a
 * built-in formula's. */
static floret_scene *open_shader(const importer *table, const file_scope *scope, floret_error *err)
{
    text path = {0};
    text_printf(&path, "%s%s", strpbrk(scope->path, "./") ? "" : "./", scope->path);
    file_scope own = *scope;
    own.path = text_string(&path);
    floret_scene *scene = open_formula(table, &own, true, err);
    text_free(&path);
    return scene;
}

/* Opens a file whose ending says nothing. It is mostly JSON, but may be a shader, and Mandelbulber
 * also saves scenes without an ending. A text that starts with a bracket is no shader. */
static floret_scene *read_by_contents(const importer *table, const file_scope *scope,
                                      floret_error *err)
{
    char *string = file_read_text(scope->path, SCENE_MAX_BYTES, err);
    if (!string) return NULL;
    floret_scene *scene;
    if (fract_has_header(string))
        scene = fract_read_scene(table, scope, err);
    else if (token_nesting_change(token_first(string)) == 0 && is_shadertoy_text(string))
        scene = open_shader(table, scope, err);
    else
        scene = read_json(table, string, scope, err);
    free(string);
    return scene;
}

const importer importer_table[] = {
    {.endings = {".png"}, .read_scene = picture_import},
    {.endings = {".fract"}, .read_scene = fract_read_scene},
    {.endings = {".frag"}, .read_scene = read_formula_as_scene, .read_formula = frag_import},
    {.endings = {".glsl", ".fs", ".comp", ".glslf"},
     .read_scene = read_formula_as_scene,
     .read_formula = glsl_import},
    /* This row takes every other name. */
    {.read_scene = read_by_contents, .read_formula = glsl_import},
};

/* Whether a name that no built-in scene has was probably meant for one. */
static bool is_misspelt_builtin(const char *name)
{
    if (strchr(name, '.') || name[0] == '/') return false;
    FILE *stream = fopen(name, "rb");
    if (!stream) return true;
    fclose(stream);
    return false;
}

floret_scene *floret_scene_open(const char *name, const floret_open_desc *desc, floret_error *err)
{
    floret_open_desc d;
    copy_sized(&d, sizeof d, desc);
    const char *builtin = asset_find("scenes/", name, ".json");
    file_scope scope = {.path = name,
                        .is_builtin = builtin != NULL,
                        .include_paths = d.include_paths,
                        .anywhere = d.anywhere};
    if (builtin) return scene_parse(importer_table, builtin, &scope, err);
    if (is_misspelt_builtin(name)) {
        floret_find_name(name, builtin_scene_names, "scene", err); /* suggests the nearest */
        return NULL;
    }
    return importer_for(importer_table, name)->read_scene(importer_table, &scope, err);
}

floret_scene *floret_scene_load(const char *name, floret_error *err)
{
    return floret_scene_open(name, NULL, err);
}

floret_scene *floret_scene_from_glsl(const char *glsl, const char *name, floret_error *err)
{
    if (!name) name = "formula";
    char *decoded = encoding_decode(glsl, strlen(glsl), err);
    if (!decoded) return NULL;
    json_t *spec = json_pack("{ss ss}", "name", name, "source", decoded);
    free(decoded);
    if (!spec) {
        error_set(err, FLORET_BAD_INPUT, "a formula's name must be UTF-8");
        return NULL;
    }
    /* No file was opened, so the scene gets the scope of a built-in one, which reads none. */
    file_scope scope = {.path = name, .is_builtin = true};
    floret_scene *scene = scene_from_formula(importer_table, spec, &scope, err);
    json_decref(spec);
    return scene;
}
