#include "schema/gradient.h"

#include "base/text.h"

// clang-format off
#define GRADIENTS(ROW)                                                                             \
    ROW("amber", "#35606b,#a8633c,#e3a860,#f3e0b8,#f7f1e3")                                        \
    ROW("bone", "#6b5a4a,#b9a68b,#e6dcc6,#f6f2e8")                                                 \
    ROW("coral", "#3b2450,#a63a62,#ee7a5b,#f8d0a0,#fdf3e1")                                        \
    ROW("ember", "#17141a,#3a2a2c,#9c3a1c,#ff8a2a,#ffe2a0")                                        \
    ROW("glacier", "#1d3461,#2f7fa8,#8fd0dc,#f0f8fa")                                              \
    ROW("gold", "#b9772e,#e9b45a,#fbe3a6")                                                         \
    ROW("iris", "#1c2260,#5a3fb0,#c866b8,#f6c2c0,#7fd6e0")                                         \
    ROW("jade", "#16383a,#2c7a62,#9cc88a,#f1ecc4")                                                 \
    ROW("patina", "#7a3f22,#c98a4b,#e8d5ae,#6fb3a2,#23616b")                                       \
    ROW("white", "#ffffff")
// clang-format on

#define GRADIENT_NAME(name, colours) name,
const char *const gradient_names[] = {GRADIENTS(GRADIENT_NAME) NULL};

#define GRADIENT_COLOURS(name, colours) colours,
static const char *const gradient_colours[] = {GRADIENTS(GRADIENT_COLOURS)};

static int hex_digit(char c)
{
    c = ascii_lower(c);
    if (ascii_is_digit(c)) return c - '0';
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

bool colour_parse_hex(const char **cursor, double srgb[3])
{
    const char *at = *cursor;
    if (!skip_word(&at, "#")) return false;
    for (int channel = 0; channel < 3; channel++, at += 2) {
        if (hex_digit(at[0]) < 0 || hex_digit(at[1]) < 0) return false;
        srgb[channel] = (hex_digit(at[0]) * 16 + hex_digit(at[1])) / 255.0;
    }
    *cursor = at;
    return true;
}

bool floret_gradient_parse(const char *string, floret_gradient *result, floret_error *err)
{
    const char *cursor = skip_spaces(string);
    if (*cursor != '#') {
        int index = floret_find_name(cursor, gradient_names, "gradient", err);
        if (index < 0) return false;
        cursor = gradient_colours[index];
    }
    size_t count = 0;
    for (const char *at = cursor; *at; at++)
        count += *at == '#';
    if (count > FLORET_MAX_GRADIENT_COLOURS)
        return REFUSE(err, "found %zu colours, but a gradient may have up to %d", count,
                      FLORET_MAX_GRADIENT_COLOURS);
    result->count = 0;
    bool ok;
    do {
        ok = result->count < FLORET_MAX_GRADIENT_COLOURS &&
             colour_parse_hex(&cursor, result->colours[result->count++]);
    } while (ok && skip_word(&cursor, ","));
    if (ok && !*skip_spaces(cursor)) return true;
    return REFUSE(err, "found \"%.200s\", expected a gradient's name or up to %d #rrggbb colours",
                  string, FLORET_MAX_GRADIENT_COLOURS);
}
