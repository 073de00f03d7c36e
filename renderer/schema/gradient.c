#include "schema/gradient.h"

#include "base/colour.h"
#include "platform/number.h"

#include <math.h>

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

static double even_position(size_t index, size_t count)
{
    return count > 1 ? (double)index / (double)(count - 1) : 0;
}

/* As in CSS, stops without a position are spread evenly between those around them that have one. */
static void fill_in_positions(floret_stops *g)
{
    floret_stop *s = g->stops;
    if (isnan(s[0].position)) s[0].position = 0;
    if (isnan(s[g->count - 1].position)) s[g->count - 1].position = 1;
    for (size_t placed = 0, next = 1; next < g->count; next++) {
        if (isnan(s[next].position)) continue;
        double width = s[next].position - s[placed].position;
        for (size_t i = placed + 1; i < next; i++)
            s[i].position =
                s[placed].position + width * even_position(i - placed, next - placed + 1);
        placed = next;
    }
}

bool gradient_check(const floret_stops *g, floret_error *err)
{
    if (g->count < 1 || g->count > FLORET_MAX_STOPS)
        return REFUSE(err, "found %zu colours, but a gradient may have 1 to %d", g->count,
                      FLORET_MAX_STOPS);
    for (size_t i = 0; i < g->count; i++) {
        const floret_stop *s = &g->stops[i];
        double lowest = i ? s[-1].position : 0;
        if (!(s->position >= lowest && s->position <= 1))
            return REFUSE(err, "colour %zu is at %s, but positions must rise from 0 to 1", i + 1,
                          number_format(s->position).digits);
        for (int channel = 0; channel < 3; channel++)
            if (!(s->colour[channel] >= 0 && s->colour[channel] <= 1))
                return REFUSE(err, "colour %zu has a channel outside 0 to 1", i + 1);
    }
    return true;
}

/* Reads "#rrggbb" or "#rrggbb@POSITION". A position that is left out becomes NaN. */
static bool parse_stop(const char **cursor, floret_stop *stop)
{
    stop->position = NAN;
    if (!colour_parse_hex(cursor, stop->colour)) return false;
    if (!skip_word(cursor, "@")) return true;
    return number_parse(cursor, &stop->position);
}

bool gradient_parse(const char *string, floret_stops *result, floret_error *err)
{
    const char *cursor = skip_spaces(string);
    if (*cursor != '#') {
        int index = floret_find_name(cursor, gradient_names, "gradient", err);
        if (index < 0) return false;
        cursor = gradient_colours[index];
    }
    result->count = 0;
    for (const char *at = cursor; *at; at++)
        result->count += *at == '#';
    if (result->count < 1 || result->count > FLORET_MAX_STOPS) return gradient_check(result, err);
    bool ok = true;
    for (size_t i = 0; ok && i < result->count; i++) {
        if (i > 0) ok = skip_word(&cursor, ",");
        if (ok) ok = parse_stop(&cursor, &result->stops[i]);
    }
    if (!ok || *skip_spaces(cursor))
        return REFUSE(err,
                      "found \"%.200s\", expected a gradient's name, or up to %d #rrggbb colours "
                      "that may each have a position, as in #ff8000@0.25",
                      string, FLORET_MAX_STOPS);
    fill_in_positions(result);
    return gradient_check(result, err);
}

bool gradient_is_even(const floret_stops *g)
{
    for (size_t i = 0; i < g->count; i++)
        if (g->stops[i].position != even_position(i, g->count)) return false;
    return true;
}

void gradient_write(const floret_stops *g, text *out)
{
    bool is_even = gradient_is_even(g);
    for (size_t i = 0; i < g->count; i++) {
        const double *c = g->stops[i].colour;
        text_printf(out, "%s#%02lx%02lx%02lx", i ? "," : "", lround(255 * c[0]), lround(255 * c[1]),
                    lround(255 * c[2]));
        if (!is_even) text_printf(out, "@%s", number_format(g->stops[i].position).digits);
    }
}

void floret_stops_colour(const floret_stops *g, double position, double colour[3])
{
    const floret_stop *below = g->stops, *last = g->stops + g->count - 1;
    while (below < last && below[1].position <= position)
        below++;
    const floret_stop *above = MIN(below + 1, last);
    double width = above->position - below->position;
    double along = width > 0 ? fmax(position - below->position, 0) / width : 0;
    for (int i = 0; i < 3; i++)
        colour[i] = srgb_encode((1 - along) * srgb_decode(below->colour[i]) +
                                along * srgb_decode(above->colour[i]));
}

void gradient_resample(const floret_stops *g, size_t count, floret_stops *result)
{
    result->count = count;
    for (size_t i = 0; i < count; i++) {
        result->stops[i].position = even_position(i, count);
        floret_stops_colour(g, result->stops[i].position, result->stops[i].colour);
    }
}

bool floret_gradient_parse(const char *string, floret_gradient *result, floret_error *err)
{
    floret_stops parsed, even;
    if (!gradient_parse(string, &parsed, err)) return false;
    even = parsed;
    if (!gradient_is_simple(&parsed))
        gradient_resample(&parsed, FLORET_MAX_GRADIENT_COLOURS, &even);
    result->count = (uint32_t)even.count;
    for (size_t i = 0; i < even.count; i++)
        memcpy(result->colours[i], even.stops[i].colour, sizeof result->colours[i]);
    return true;
}
