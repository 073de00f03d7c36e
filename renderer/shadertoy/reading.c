#include "shadertoy/reading.h"

#include "glsl/lexer.h"

#include <math.h>

static bool is_list_of_numbers(const json_t *list, size_t min_count, size_t max_count)
{
    const double max_size = 1e30; /* They become floats in GLSL. */
    size_t count = json_array_size(list);
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(list, i);
        if (!json_is_number(item) || fabs(json_number_value(item)) > max_size) return false;
    }
    return count >= min_count && count <= max_count;
}

static bool check_member(const char *name, const json_t *value, floret_error *err)
{
    enum { AS_WRITTEN, CALL, PIXEL, MATERIALS, FIRST_TEXT };
    static const char *const members[] = {"as_written", "call",     "pixel",
                                          "materials",  "distance", "colour",
                                          "material",   "left_out", NULL};
    int member = floret_find_name(name, members, "member of a Shadertoy formula", err);
    if (member == AS_WRITTEN && !json_is_boolean(value))
        return REFUSE(err, "formula.as_written: expected true or false");
    if (member == CALL && !(json_number_value(value) >= 1 && json_number_value(value) <= 1e6))
        return REFUSE(err, "formula.call: expected a number from 1 to 1000000");
    if (member == PIXEL && !is_list_of_numbers(value, 2, 2))
        return REFUSE(err, "formula.pixel: expected two numbers, such as [960.5, 540.5]");
    if (member == MATERIALS && !is_list_of_numbers(value, 1, MAX_SHADER_MATERIALS))
        return REFUSE(err, "formula.materials: expected a list of 1 to %d numbers",
                      MAX_SHADER_MATERIALS);
    if (member >= FIRST_TEXT &&
        (json_string_length(value) == 0 || strchr(json_string_value(value), '\n')))
        return REFUSE(err, "formula.%s: expected one line of text, such as \"map(p).x\"", name);
    return member >= 0;
}

bool reading_check(json_t *reading, floret_error *err)
{
    const char *name;
    json_t *value;
    json_object_foreach(reading, name, value)
    {
        if (!check_member(name, value, err)) return false;
    }
    if (!json_object_get(reading, "material") == !json_object_get(reading, "materials"))
        return true;
    return REFUSE(err, "formula: \"material\" and \"materials\" go together");
}

const char *reading_text(const json_t *reading, const char *member)
{
    return json_string_value(json_object_get(reading, member));
}

bool reading_is_as_written(const json_t *reading)
{
    return json_is_true(json_object_get(reading, "as_written"));
}

bool reading_needs_probing(const formula *f)
{
    return f->reading && !reading_is_as_written(f->reading) &&
           !reading_text(f->reading, "distance");
}

bool is_bare_name(const char *expression)
{
    token t = token_first(expression);
    return t.kind == TOKEN_NAME && token_next(t).kind == TOKEN_END;
}
