#include "scene/importer.h"

void imported_formula_release(imported_formula *imported)
{
    formula_release(&imported->formula);
    json_decref(imported->keys.conventions);
    json_decref(imported->keys.document);
    *imported = (imported_formula){0};
}

bool importer_is_fallback(const importer *row)
{
    return row->endings[0] == NULL;
}

static bool takes(const importer *row, const char *name)
{
    for (size_t i = 0; i < IMPORTER_MAX_ENDINGS && row->endings[i]; i++)
        if (ends_with_ignoring_case(name, row->endings[i])) return true;
    return importer_is_fallback(row);
}

const importer *importer_for(const importer *table, const char *path)
{
    const importer *row = table;
    while (!takes(row, path))
        row++;
    return row;
}

bool importer_read_formula(const importer *table, const json_t *spec, const file_scope *scope,
                           imported_formula *result, floret_error *err)
{
    /* A list of steps has no name, and so goes to the last row. */
    const json_t *name = json_is_object(spec) ? json_object_get(spec, "name") : spec;
    const char *path = json_is_string(name) ? json_string_value(name) : "";
    const importer *row = importer_for(table, path);
    while (!row->read_formula)
        row = importer_for(row + 1, path);
    if (!row->read_formula(spec, scope, result, err)) return false;
    return formula_load_textures(result->formula, scope, err);
}
