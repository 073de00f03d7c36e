#include "schema/palette.h"

#include "base/colour.h"
#include "platform/file.h"
#include "platform/number.h"
#include "schema/gradient.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_FILE_BYTES = 64 << 20 };

size_t palette_file_length(const char *name)
{
    for (const char *at = name; *at; at++)
        if (starts_with_ignoring_case(at, ".ugr#")) return (size_t)(at - name) + strlen(".ugr");
    bool is_palette = ends_with_ignoring_case(name, ".map") ||
                      ends_with_ignoring_case(name, ".ugr") ||
                      ends_with_ignoring_case(name, ".ggr");
    return is_palette ? strlen(name) : 0;
}

/* Cuts a text into lines, in place. */
typedef struct line_reader {
    char *rest;
    int number; /* of the line that was returned last */
} line_reader;

/* Returns the next line that is not blank, without the space around it, or NULL at the end. */
static const char *next_line(line_reader *lines)
{
    while (*lines->rest) {
        char *line = lines->rest;
        size_t length = strcspn(line, "\n");
        lines->rest += length + (line[length] == '\n');
        lines->number++;
        line[trimmed_length(line, length)] = '\0';
        if (*line) return skip_spaces(line);
    }
    return NULL;
}

/* Reads `count` numbers from 0 to `max`, between spaces or commas. */
static bool read_numbers(const char **cursor, double *numbers, size_t count, double max)
{
    for (size_t i = 0; i < count; i++) {
        if (!number_parse(cursor, &numbers[i]) || numbers[i] < 0 || numbers[i] > max) return false;
        skip_word(cursor, ",");
    }
    return true;
}

/* ---- .map: a line of red, green and blue for each colour, which a remark may follow ---- */

static bool read_map(line_reader *lines, floret_stops *g, floret_error *err)
{
    /* DOS editors end a file with this byte. */
    for (const char *line; (line = next_line(lines)) && *line != '\x1a';) {
        if (*line == ';' || *line == '#') continue;
        if (g->count == FLORET_MAX_STOPS)
            return REFUSE(err, "found more colours than the limit of %d", FLORET_MAX_STOPS);
        double *colour = g->stops[g->count++].colour;
        if (!read_numbers(&line, colour, 3, 255))
            return REFUSE(err, "expected red, green and blue from 0 to 255");
        for (int i = 0; i < 3; i++)
            colour[i] /= 255;
    }
    for (size_t i = 0; i < g->count; i++)
        g->stops[i].position = (double)i / fmax((double)g->count - 1, 1);
    return true;
}

/* ---- .ugr: "NAME {", then "index=I color=C" for places on a ring of 400, then "}" ---- */

enum { RING = 400, NO_COLOUR = -1 };

/* An entry's name is its title, mostly without the spaces, and users know it by either. */
static bool entry_name_matches(const char *name, size_t length, const char *wanted)
{
    for (const char *end = name + length;; name++, wanted++) {
        name += strspn(name, " _");
        wanted += strspn(wanted, " _");
        if (name >= end || !*wanted) return name >= end && !*wanted;
        if (ascii_lower(*name) != ascii_lower(*wanted)) return false;
    }
}

static bool find_ugr_entry(line_reader *lines, const char *entry, floret_error *err)
{
    for (const char *line; (line = next_line(lines));) {
        size_t length = strcspn(line, "{");
        if (!line[length] || *line == ';') continue;
        length = trimmed_length(line, length);
        if (length == strlen("comment") && starts_with_ignoring_case(line, "comment")) continue;
        if (!entry[0] || entry_name_matches(line, length, entry)) return true;
    }
    lines->number = 0;
    if (entry[0]) return REFUSE(err, "found no gradient called \"%.200s\"", entry);
    return REFUSE(err, "found no gradient; expected \"NAME {\"");
}

/* Reads an entry's colours into their places on the ring. A colour has red in its lowest byte. */
static bool read_ring(line_reader *lines, long ring[RING], floret_error *err)
{
    double index = 0, colour;
    for (const char *at; (at = next_line(lines));) {
        for (; *at; at = skip_spaces(at + strcspn(at, " \t}"))) {
            if (*at == '}' || skip_word(&at, "opacity:")) return true;
            if (skip_word(&at, "title=\"")) at += strcspn(at, "\"");
            if (skip_word(&at, "index=") && !number_parse(&at, &index))
                return REFUSE(err, "expected a number after \"index=\"");
            if (!skip_word(&at, "color=")) continue;
            if (!number_parse(&at, &colour) || colour < 0 || colour > 0xffffff)
                return REFUSE(err, "expected a number from 0 to 16777215 after \"color=\"");
            ring[(size_t)(fmod(trunc(index), RING) + RING) % RING] = (long)colour;
        }
    }
    return REFUSE(err, "the gradient never ends; expected }");
}

static double channel_of(long colour, int channel)
{
    return (double)((colour >> (8 * channel)) & 255);
}

/* Returns the colour at any place on the ring, interpolated between the nearest colours on each
 * side. The ring must have at least one. */
static floret_stop ring_stop(const long ring[RING], double place)
{
    int before = (int)place, after = before + 1;
    while (ring[(before + RING) % RING] == NO_COLOUR)
        before--;
    while (ring[after % RING] == NO_COLOUR)
        after++;
    double along = (place - before) / (after - before);
    floret_stop stop = {.position = place / (RING - 1)};
    long from = ring[(before + RING) % RING], to = ring[after % RING];
    for (int i = 0; i < 3; i++)
        stop.colour[i] = ((1 - along) * channel_of(from, i) + along * channel_of(to, i)) / 255;
    return stop;
}

static bool read_ugr(line_reader *lines, const char *entry, floret_stops *g, floret_error *err)
{
    long ring[RING];
    for (size_t i = 0; i < RING; i++)
        ring[i] = NO_COLOUR;
    if (!find_ugr_entry(lines, entry, err) || !read_ring(lines, ring, err)) return false;
    size_t colours = 0;
    for (size_t i = 0; i < RING; i++)
        colours += ring[i] != NO_COLOUR;
    if (colours == 0) return true;
    bool fits = colours + 2 <= FLORET_MAX_STOPS; /* with one for each end */
    for (int i = 0; fits && i < RING; i++)
        if (ring[i] != NO_COLOUR || i == 0 || i == RING - 1)
            g->stops[g->count++] = ring_stop(ring, i);
    for (int i = 0; !fits && i < FLORET_MAX_STOPS; i++)
        g->stops[g->count++] = ring_stop(ring, i * (RING - 1.0) / (FLORET_MAX_STOPS - 1));
    return true;
}

/* ---- .ggr: a count of segments, and a line for each ---- */

/* These are the places of the numbers in a segment's line, and then the values of BLENDING and of
 * COLOURING. */
enum { LEFT, MIDDLE, RIGHT, LEFT_RGBA, RIGHT_RGBA = 7, BLENDING = 11, COLOURING, FIELDS };
enum { LINEAR, CURVED, SINE, SPHERE_RISING, SPHERE_FALLING, STEP };
enum { IN_RGB, HUE_RISING, HUE_FALLING };

/* Returns the weight of a segment's right colour, at a place that runs from 0 to 1 across it. */
static double blend_at(const double *segment, double along)
{
    double middle = (segment[MIDDLE] - segment[LEFT]) / fmax(segment[RIGHT] - segment[LEFT], 1e-10);
    middle = fmin(fmax(middle, 1e-6), 1 - 1e-6);
    double linear = along <= middle ? along / middle / 2 : 1 - (1 - along) / (1 - middle) / 2;
    switch ((int)segment[BLENDING]) {
    case CURVED: return pow(along, log(0.5) / log(middle));
    case SINE: return (1 - cos(PI * linear)) / 2;
    case SPHERE_RISING: return sqrt(linear * (2 - linear));
    case SPHERE_FALLING: return 1 - sqrt(1 - linear * linear);
    case STEP: return along >= middle;
    default: return linear;
    }
}

static floret_stop segment_stop(const double *segment, double along)
{
    floret_stop stop = {.position = segment[LEFT] + along * (segment[RIGHT] - segment[LEFT])};
    double blend = blend_at(segment, along);
    double from[3], to[3], mixed[3];
    memcpy(from, segment + LEFT_RGBA, sizeof from);
    memcpy(to, segment + RIGHT_RGBA, sizeof to);
    int colouring = (int)segment[COLOURING];
    if (colouring != IN_RGB) {
        rgb_to_hsv(segment + LEFT_RGBA, from);
        rgb_to_hsv(segment + RIGHT_RGBA, to);
        if (colouring == HUE_RISING && to[0] <= from[0]) to[0] += 1;
        if (colouring == HUE_FALLING && to[0] >= from[0]) from[0] += 1;
    }
    for (int i = 0; i < 3; i++)
        mixed[i] = from[i] + blend * (to[i] - from[i]);
    if (colouring == IN_RGB)
        memcpy(stop.colour, mixed, sizeof mixed);
    else
        hsv_to_rgb(mixed, stop.colour);
    return stop;
}

/* Rounds the position, which keeps a scene's text short. It is also clamped, because a file gives
 * only six digits, and their error must not put stops out of order. */
static void add_stop(floret_stops *g, floret_stop stop)
{
    double lowest = g->count ? g->stops[g->count - 1].position : 0;
    stop.position = fmin(fmax(round(stop.position * 1e4) / 1e4, lowest), 1);
    for (int i = 0; i < 3; i++)
        stop.colour[i] = fmin(fmax(stop.colour[i], 0), 1);
    g->stops[g->count++] = stop;
}

static bool read_ggr(line_reader *lines, floret_stops *g, floret_error *err)
{
    enum { MAX_SEGMENTS = 100000, MAX_STOPS_PER_SEGMENT = 17 };
    const char *line = next_line(lines);
    if (!line || !skip_word(&line, "GIMP Gradient"))
        return REFUSE(err, "expected \"GIMP Gradient\"");
    line = next_line(lines);
    if (line && skip_word(&line, "Name:")) line = next_line(lines);
    double count;
    if (!line || !read_numbers(&line, &count, 1, MAX_SEGMENTS) || count < 1)
        return REFUSE(err, "expected the number of segments, from 1 to %d", MAX_SEGMENTS);

    /* GIMP blends by curves, so each segment becomes several stops. Where there is no room for both
     * ends of each, the whole is sampled evenly. */
    size_t segments = (size_t)count;
    size_t each = MIN(FLORET_MAX_STOPS / segments, MAX_STOPS_PER_SEGMENT);
    for (size_t n = 0; n < segments; n++) {
        double s[FIELDS];
        line = next_line(lines);
        /* No field is greater than the last kind of blending. */
        if (!line || !read_numbers(&line, s, FIELDS, STEP) || s[LEFT] > s[RIGHT])
            return REFUSE(err,
                          "expected segment %zu of %zu: three rising positions, two colours "
                          "with alpha, and two types",
                          n + 1, segments);
        for (size_t i = 0; each >= 2 && i < each; i++)
            add_stop(g, segment_stop(s, (double)i / (double)(each - 1)));
        while (each < 2 && g->count < FLORET_MAX_STOPS) {
            double position = (double)g->count / (FLORET_MAX_STOPS - 1);
            if (position > s[RIGHT]) break;
            add_stop(
                g, segment_stop(s, fmax(position - s[LEFT], 0) / fmax(s[RIGHT] - s[LEFT], 1e-10)));
        }
    }
    return true;
}

bool palette_read(const char *path, const char *entry, floret_stops *result, floret_error *err)
{
    char *string = file_read_text(path, MAX_FILE_BYTES, err);
    if (!string) return false;
    line_reader lines = {.rest = string};
    result->count = 0;
    bool ok;
    if (ends_with_ignoring_case(path, ".ugr"))
        ok = read_ugr(&lines, entry, result, err);
    else if (ends_with_ignoring_case(path, ".ggr"))
        ok = read_ggr(&lines, result, err);
    else
        ok = read_map(&lines, result, err);
    free(string);
    if (ok) lines.number = 0;
    if (ok && gradient_check(result, err)) return true;
    if (lines.number)
        error_prefix(err, "%s:%d", path, lines.number);
    else
        error_prefix(err, "%s", path);
    return false;
}
