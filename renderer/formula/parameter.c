#include "formula/parameter.h"

#include "base/text.h"
#include "platform/number.h"
#include "schema/keys.h"

#include <stdlib.h>

static const struct parameter_type {
    const char *name;
    floret_type type;
    uint32_t components;
} parameter_types[] = {
    {"float", FLORET_TYPE_NUMBER, 1},  {"vec2", FLORET_TYPE_NUMBER, 2},
    {"vec3", FLORET_TYPE_NUMBER, 3},   {"vec4", FLORET_TYPE_NUMBER, 4},
    {"real", FLORET_TYPE_NUMBER, 1},   {"real2", FLORET_TYPE_NUMBER, 2},
    {"real3", FLORET_TYPE_NUMBER, 3},  {"real4", FLORET_TYPE_NUMBER, 4},
    {"double", FLORET_TYPE_NUMBER, 1}, {"dvec2", FLORET_TYPE_NUMBER, 2},
    {"dvec3", FLORET_TYPE_NUMBER, 3},  {"dvec4", FLORET_TYPE_NUMBER, 4},
    {"int", FLORET_TYPE_INTEGER, 1},   {"ivec2", FLORET_TYPE_INTEGER, 2},
    {"ivec3", FLORET_TYPE_INTEGER, 3}, {"ivec4", FLORET_TYPE_INTEGER, 4},
    {"uint", FLORET_TYPE_INTEGER, 1},  {"bool", FLORET_TYPE_BOOL, 1},
};

static const struct parameter_type *find_type(token t)
{
    for (size_t i = 0; i < COUNT_OF(parameter_types); i++)
        if (token_is(t, parameter_types[i].name)) return &parameter_types[i];
    return NULL;
}

const char *parameter_getter(token type)
{
    if (token_starts_with(type, "real")) return "fl_real_parameter";
    if (token_starts_with(type, "d")) return "fl_double_parameter";
    return find_type(type)->type == FLORET_TYPE_NUMBER ? "fl_float_parameter" : "fl_parameter";
}

/* Reads a constant, or a constructor with one constant for all components or one for each. */
static bool read_default(token *t, uint32_t components, double numbers[4])
{
    if (!find_type(*t)) return components == 1 && token_read_constant(t, numbers);
    *t = token_next(*t);
    if (!token_accept(t, "(")) return false;
    uint32_t count = 0;
    do {
        if (count == components || !token_read_constant(t, &numbers[count++])) return false;
    } while (token_accept(t, ","));
    for (uint32_t i = 1; count == 1 && i < components; i++)
        numbers[i] = numbers[0];
    return (count == 1 || count == components) && token_accept(t, ")");
}

/* Reads "[low, high]", or leaves everything as it is. */
static bool read_range(const char **cursor, double *low, double *high)
{
    const char *at = *cursor;
    double first, second;
    if (!skip_word(&at, "[") || !number_parse(&at, &first) || !skip_word(&at, ",") ||
        !number_parse(&at, &second) || !skip_word(&at, "]"))
        return false;
    *low = MIN(first, second);
    *high = MAX(first, second);
    *cursor = at;
    return true;
}

/* Scene files store a choice by its name, so each name must be unique and not empty. */
static bool check_choices(const floret_key *key, floret_error *err)
{
    for (const char *const *name = key->choices; *name; name++) {
        if (!**name) return REFUSE(err, "%s has a choice without a name", key->name);
        for (const char *const *earlier = key->choices; earlier < name; earlier++)
            if (strcmp(*earlier, *name) == 0)
                return REFUSE(err, "%s has the choice \"%.80s\" twice", key->name, *name);
    }
    return true;
}

/* Reads "a, b, c]". One allocation holds the list of names and then their text. */
static bool read_choices(const char **cursor, floret_key *key, floret_error *err)
{
    size_t length = strcspn(*cursor, "]"), count = 1;
    if ((*cursor)[length] != ']')
        return REFUSE(err, "the choices of %s never end; expected \"choice[a, b]\"", key->name);
    for (size_t i = 0; i < length; i++)
        count += (*cursor)[i] == ',';
    char **names = allocate(1, (count + 1) * sizeof *names + length + 1, err);
    if (!names) return false;
    char *at = memcpy(names + count + 1, *cursor, length);
    for (size_t i = 0; i < count; i++) {
        at += strspn(at, " \t");
        names[i] = at;
        size_t end = strcspn(at, ",");
        at[trimmed_length(at, end)] = '\0';
        at += end + 1;
    }
    key->type = FLORET_TYPE_CHOICE;
    key->choices = (const char *const *)names;
    key->least = 0;
    key->most = (double)count - 1;
    *cursor += length + 1;
    return check_choices(key, err);
}

/* The comment is "[slider's range] within [limits] Help", and each part may be missing. A vec3
 * may have "[colour]" in place of the range, and an int "choice[a, b]". */
static bool read_comment(const char *line, floret_key *key, floret_error *err)
{
    text rest = {0};
    text_append(&rest, line, trimmed_length(line, strcspn(line, "\n")));
    const char *slashes = strstr(text_string(&rest), "//");
    const char *cursor = slashes ? slashes + 2 : "";
    if (key->components == 3 && key->type == FLORET_TYPE_NUMBER &&
        (skip_word(&cursor, "[colour]") || skip_word(&cursor, "[color]")))
        key->type = FLORET_TYPE_COLOUR;
    bool ok = true;
    if (key->components == 1 && key->type == FLORET_TYPE_INTEGER && skip_word(&cursor, "choice["))
        ok = read_choices(&cursor, key, err);
    read_range(&cursor, &key->slider_min, &key->slider_max);
    const char *limits = cursor;
    double min, max;
    if (skip_word(&limits, "within") && read_range(&limits, &min, &max)) {
        key->least = MAX(key->least, min);
        key->most = MIN(key->most, max);
        cursor = limits;
    }
    key->help = duplicate(skip_spaces(cursor), err);
    text_free(&rest);
    return ok && key->help;
}

/* A parameter's group is the last "// @group Name" above its line in the same file. */
static bool read_group(const source *lines, int line, floret_key *key, floret_error *err)
{
    uint32_t file = source_line_at(lines, line).file;
    text group = {0};
    while (--line > 0) {
        source_line above = source_line_at(lines, line);
        const char *at = lines->text.data + above.offset;
        if (above.file != file || strncmp(at, "// @group ", strlen("// @group ")) != 0) continue;
        at += strlen("// @group ");
        text_append(&group, at, trimmed_length(at, strcspn(at, "\n")));
        break;
    }
    if (!group.length) text_add(&group, "params");
    key->group = text_take(&group, err);
    return key->group != NULL;
}

static bool name_key(token name, floret_key *key, floret_error *err)
{
    text whole = {0};
    text_printf(&whole, "params.%.*s", token_length(name), name.start);
    key->name = text_take(&whole, err);
    return key->name != NULL;
}

bool parameter_read(token type, token *t, const source *lines, parameter *result, floret_error *err)
{
    const struct parameter_type *known = find_type(type);
    if (!known)
        return REFUSE(err,
                      "found a uniform of type \"%.*s\", expected float, int, bool or a vector",
                      (int)MIN(type.end - type.start, 80), type.start);
    if (t->kind != TOKEN_NAME) return REFUSE(err, "expected the uniform's name");

    floret_key *key = &result->key;
    *key = (floret_key){.type = known->type, .components = known->components};
    key->most = known->type == FLORET_TYPE_NUMBER ? HUGE_VALUE : INT32_MAX;
    key->least = token_is(type, "uint") ? 0 : -key->most;
    if (known->type == FLORET_TYPE_BOOL) {
        key->least = 0;
        key->most = 1;
    }
    if (!name_key(*t, key, err)) return false;

    double numbers[4];
    *t = token_next(*t);
    if (!token_accept(t, "=") || !read_default(t, key->components, numbers))
        return REFUSE(err, "%s needs a default made of numbers, as in \"uniform float x = 1.0;\"",
                      key->name);
    const char *line = lines->text.data + source_line_at(lines, t->line).offset;
    if (!read_comment(line, key, err)) return false;
    if (!read_group(lines, t->line, key, err)) return false;
    if (value_from_numbers(key, numbers, key->components, &result->initial, err)) return true;
    error_prefix(err, "the default of %s", key->name);
    return false;
}

bool parameter_read_sampler(token name, const source *lines, parameter *result, floret_error *err)
{
    floret_key *key = &result->key;
    *key = (floret_key){.type = FLORET_TYPE_FILE};
    result->line = name.line;
    const char *line = lines->text.data + source_line_at(lines, name.line).offset;
    if (!name_key(name, key, err) || !read_comment(line, key, err)) return false;
    const char *file = key->help;
    if (skip_word(&file, "file[")) {
        size_t length = strcspn(file, "]");
        snprintf(result->initial.text, sizeof result->initial.text, "%.*s", (int)length, file);
        const char *help = skip_spaces(file + length + (file[length] == ']'));
        memmove((char *)key->help, help, strlen(help) + 1);
    }
    return read_group(lines, name.line, key, err);
}

void parameter_free(parameter *p)
{
    texture_release(&p->texture);
    free(p->texture_name);
    free((void *)p->key.name);
    free((void *)p->key.help);
    free((void *)p->key.group);
    free((void *)p->key.choices);
}
