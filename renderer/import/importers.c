#include "import/importers.h"

#include "base/assets.h"
#include "import/fract.h"
#include "import/fract_file.h"
#include "import/frag.h"
#include "import/glsl.h"
#include "import/picture.h"
#include "platform/file.h"
#include "scene/load.h"

#include <stdlib.h>

static floret_scene *read_json_scene(const importer *table, const file_scope *scope,
                                     floret_error *err)
{
    char *string = file_read_text(scope->path, SCENE_MAX_BYTES, err);
    if (!string) return NULL;
    /* Mandelbulber also saves under a name that has no ending. */
    floret_scene *scene = fract_has_header(string) ? fract_read_scene(table, scope, err)
                                                   : scene_parse(table, string, scope, err);
    free(string);
    return scene;
}

/* A formula's file opens as a scene that names it as its "formula" and says nothing else. */
static floret_scene *read_formula_as_scene(const importer *table, const file_scope *scope,
                                           floret_error *err)
{
    json_t *spec = json_string_nocheck(scope->path);
    floret_scene *scene = scene_from_formula(table, spec, scope, err);
    json_decref(spec);
    return scene;
}

const importer importer_table[] = {
    {.endings = {".png"}, .read_scene = picture_import},
    {.endings = {".fract"}, .read_scene = fract_read_scene},
    {.endings = {".frag"}, .read_scene = read_formula_as_scene, .read_formula = frag_import},
    {.endings = {".glsl", ".fs", ".comp", ".glslf"},
     .read_scene = read_formula_as_scene,
     .read_formula = glsl_import},
    /* Under any other name, a scene is Floret's JSON and a formula is GLSL. */
    {.read_scene = read_json_scene, .read_formula = glsl_import},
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
