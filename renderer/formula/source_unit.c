#include "formula/source_unit.h"

#include "base/assets.h"
#include "formula/directives.h"
#include "glsl/lexer.h"
#include "mandelbulber/step.h"
#include "platform/os.h"

#include <stdlib.h>

enum { MAX_INCLUDE_DEPTH = 32, MAX_FILES = 1024 };

typedef struct reader {
    source *out;
    const file_scope *scope; /* NULL where no file may be read */
    const translator *translator;
    json_t *seen; /* each file's real path: true while it is being read, then false */
    int depth;
    bool in_comment;
} reader;

static bool read_file(reader *r, const char *path, floret_error *err);

/* Reads the file that an #include names; `rest` is what follows that word. *replacement is set to
 * the line that takes the directive's place. */
static bool read_include(reader *r, const char *from, const char *rest, const char **replacement,
                         floret_error *err)
{
    char name[1024], closer[2];
    if (sscanf(rest, " %*1[\"<]%1023[^\">]%1[\">]", name, closer) != 2)
        return REFUSE(err, "expected #include \"file\"");
    if (!r->scope) return REFUSE(err, "a formula inside a scene cannot include a file");
    char *path = scope_find(r->scope, from, name, err);
    const char *stand_in =
        r->translator ? r->translator->stand_in(r->translator->user, name, path) : NULL;
    /* Other programs search folders that the file does not name, so try the subfolders. */
    if (r->translator && !stand_in && !path) path = scope_find_in_subfolders(r->scope, name);
    *replacement = stand_in ? stand_in : "";
    bool ok = stand_in || path;
    if (!stand_in && path) ok = read_file(r, path, err);
    free(path);
    return ok;
}

static bool read_line(reader *r, uint32_t file, int number, text *line, floret_error *err)
{
    if (r->translator) r->translator->translate(r->translator->user, line, r->depth - 1);
    const char *kept = text_string(line), *at = kept;
    if (!r->in_comment && skip_word(&at, "#")) {
        /* Floret numbers the lines, and chooses the version and the extensions. */
        if (skip_word(&at, "version") || skip_word(&at, "line") || skip_word(&at, "extension"))
            kept = "";
        else if (skip_word(&at, "include") &&
                 !read_include(r, source_file(r->out, file), at, &kept, err))
            return false;
    }
    find_line_comment(kept, &r->in_comment);
    source_add_line(r->out, file, number, kept, strlen(kept));
    if (r->out->text.length <= FORMULA_MAX_BYTES) return true;
    return REFUSE(err, "the formula is too large: the limit is %d MiB", FORMULA_MAX_BYTES >> 20);
}

static bool read_lines(reader *r, const char *name, const char *string, floret_error *err)
{
    uint32_t file = source_add_file(r->out, name);
    bool ok = source_check(r->out, err);
    text line = {0};
    r->depth++;
    for (int number = 1; ok && (*string || number == 1); number++) {
        size_t length = strcspn(string, "\n");
        line.length = 0;
        text_append(&line, string, length);
        string += length + (string[length] == '\n');
        ok = read_line(r, file, number, &line, err);
        if (!ok) error_prefix(err, "%s:%d", name, number);
    }
    r->depth--;
    if (ok && line.failed) ok = OUT_OF_MEMORY(err);
    if (ok) ok = source_check(r->out, err);
    text_free(&line);
    return ok;
}

/* `identity` is the same for every path that leads to the file. */
static bool read_file_once(reader *r, const char *path, const char *identity, floret_error *err)
{
    const json_t *is_open = json_object_get(r->seen, identity);
    if (json_is_true(is_open)) return REFUSE(err, "an include cycle: %s includes itself", path);
    if (is_open) return true; /* it was read to its end before */
    if (r->depth > MAX_INCLUDE_DEPTH || json_object_size(r->seen) >= MAX_FILES)
        return REFUSE(err, "too many includes: the limits are %d files, %d deep", MAX_FILES,
                      MAX_INCLUDE_DEPTH);
    char *string = scope_read_text(r->scope, path, FORMULA_MAX_BYTES, err);
    if (!string) return false;
    json_object_set_new_nocheck(r->seen, identity, json_true());
    bool ok = read_lines(r, path, string, err);
    json_object_set_new_nocheck(r->seen, identity, json_false());
    free(string);
    return ok;
}

static bool read_file(reader *r, const char *path, floret_error *err)
{
    char *real_path = r->scope->is_builtin ? NULL : os_real_path(path);
    bool ok = read_file_once(r, path, real_path ? real_path : path, err);
    free(real_path);
    return ok;
}

static bool load_builtin(source_unit *unit, const char *name, source_unit_kind kind,
                         floret_error *err)
{
    /* A formula can serve as a step, unless a step has its name. */
    bool is_step = kind == SOURCE_UNIT_STEP && (asset_find("shaders/steps/", name, ".glsl") ||
                                                !asset_find("shaders/formulas/", name, ".glsl"));
    if (floret_find_name(name, is_step ? builtin_step_names : builtin_formula_names,
                         is_step ? "step" : "formula", err) < 0)
        return false;
    *unit = (source_unit){.origin = ORIGIN_BUILTIN, .name = duplicate(name, err)};
    source_add_text(&unit->source, name,
                    asset_find(is_step ? "shaders/steps/" : "shaders/formulas/", name, ".glsl"));
    if (!unit->name) return false;
    return source_check(&unit->source, err);
}

static bool load_installed(source_unit *unit, const char *name, source_unit_kind kind,
                           floret_error *err)
{
    if (kind != SOURCE_UNIT_STEP)
        return REFUSE(err, "%.100s is a step; write \"formula\": {\"sequence\": [\"%.100s\"]}",
                      name, name);
    *unit = (source_unit){.origin = ORIGIN_INSTALLED, .name = duplicate(name, err)};
    return unit->name &&
           mandelbulber_step_load(name + strlen(MANDELBULBER_PREFIX), &unit->source, err);
}

static bool load_embedded(source_unit *unit, const json_t *spec, const translator *t,
                          floret_error *err)
{
    const char *name = json_string_value(json_object_get(spec, "name"));
    const char *string = json_string_value(json_object_get(spec, "source"));
    if (!name || !string || json_object_size(spec) != 2)
        return REFUSE(err, "formula: expected a built-in name, a .glsl path, a list of steps or "
                           "{\"sequence\": [...]}, as in \"formula\": \"mandelbulb\"");
    *unit = (source_unit){.origin = ORIGIN_EMBEDDED, .name = duplicate(name, err)};
    if (!unit->name) return false;
    reader r = {.out = &unit->source, .translator = t};
    return read_lines(&r, name, string, err);
}

static bool load_file(source_unit *unit, const char *name, const file_scope *scope,
                      const translator *t, floret_error *err)
{
    /* The scope limits what a file may name. The file that the user opened may lie anywhere. */
    bool is_opened_file = strcmp(name, scope->path) == 0;
    unit->origin = scope->is_builtin ? ORIGIN_EMBEDDED : ORIGIN_FILE;
    unit->name = is_opened_file ? duplicate(name, err) : scope_find(scope, scope->path, name, err);
    if (!unit->name) return false;
    unit->reference = duplicate(name, NULL);
    reader r = {.out = &unit->source, .scope = scope, .translator = t, .seen = json_object()};
    bool ok = read_file(&r, unit->name, err);
    json_decref(r.seen);
    return ok;
}

static bool load_text(source_unit *unit, const json_t *spec, source_unit_kind kind,
                      const file_scope *scope, const translator *t, floret_error *err)
{
    const char *name = json_string_value(spec);
    if (!name) return load_embedded(unit, spec, t, err);
    if (strncmp(name, MANDELBULBER_PREFIX, strlen(MANDELBULBER_PREFIX)) == 0 && !strchr(name, '.'))
        return load_installed(unit, name, kind, err);
    if (!strpbrk(name, "./\\")) return load_builtin(unit, name, kind, err);
    if (ends_with_ignoring_case(name, ".json"))
        return REFUSE(err,
                      "%.200s is a scene, and cannot serve as a formula; copy its objects instead",
                      name);
    return load_file(unit, name, scope, t, err);
}

bool source_unit_load(source_unit *unit, const json_t *spec, source_unit_kind kind,
                      const file_scope *scope, const translator *t, floret_error *err)
{
    if (!load_text(unit, spec, kind, scope, t, err)) return false;
    source_unit_find_hint(unit);
    return true;
}

void source_unit_find_hint(source_unit *unit)
{
    unit->hint.line = find_distance_hint(&unit->source, unit->hint.expression);
}

bool source_unit_copy(source_unit *to, const source_unit *from, floret_error *err)
{
    *to = (source_unit){
        .origin = from->origin, .name = duplicate(from->name, err), .hint = from->hint};
    if (from->reference) to->reference = duplicate(from->reference, NULL);
    source_add_rewritten(&to->source, &from->source, text_string(&from->source.text));
    if (!to->name) return false;
    return source_check(&to->source, err);
}

void source_unit_free(source_unit *unit)
{
    free(unit->name);
    free(unit->reference);
    source_free(&unit->source);
}
