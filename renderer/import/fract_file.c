#include "import/fract_file.h"

#include "platform/number.h"

#include <stdarg.h>
#include <stdlib.h>

enum { MAX_KEYS = 100000 };

/* The sections that hold no keys, numbered after those that do. */
enum { DESCRIPTION = 1 + FRACT_SLOTS, KEYFRAMES, FRAMES, NO_SECTION };

fract_name fract_name_of(const char *format, ...)
{
    fract_name name;
    va_list values;
    va_start(values, format);
    vsnprintf(name.text, sizeof name.text, format, values);
    va_end(values);
    return name;
}

static json_t *entry_of(const char *value, size_t length, int line)
{
    return json_pack("[oi]", json_stringn_nocheck(value, length), line);
}

void fract_set(fract_file *file, int section, const char *key, const char *value, int line)
{
    json_object_set_new_nocheck(file->sections[section], key, entry_of(value, strlen(value), line));
}

/* ---- Parsing ---- */

static const char first_line[] = "# Mandelbulber settings file";

bool fract_has_header(const char *string)
{
    return skip_word(&string, first_line);
}

static bool read_header(fract_file *file, const char *string)
{
    const char *at = string;
    if (!skip_word(&at, first_line)) {
        if (starts_with_ignoring_case(skip_spaces(string), "Mandelbulber "))
            return REFUSE(file->err, "this is a file of Mandelbulber 1, and Floret reads those of "
                                     "version 2; Mandelbulber 2 can import it and save it again");
        return REFUSE(file->err, "line 1: expected \"%s\"", first_line);
    }
    char digits[16] = "";
    if (skip_word(&at, "# version")) sscanf(at, " %15[0-9.,]", digits);
    if (!fract_read_numbers(digits, &file->version, 1) || file->version < 2 || file->version >= 3)
        return REFUSE(file->err,
                      "line 2: expected a version from 2.00 on, as in \"# version 2.20\"");
    return true;
}

/* Returns NO_SECTION unless the line is the heading of one. */
static int section_named(const char *line)
{
    if (strcmp(line, "[main_parameters]") == 0) return FRACT_MAIN;
    if (strcmp(line, "[description]") == 0) return DESCRIPTION;
    if (strcmp(line, "[keyframes]") == 0) return KEYFRAMES;
    if (strcmp(line, "[frames]") == 0) return FRAMES;
    for (int slot = 1; line[0] == '[' && slot <= FRACT_SLOTS; slot++)
        if (strcmp(line, NAME("[fractal_%d]", slot)) == 0) return slot;
    return NO_SECTION;
}

static bool read_key(fract_file *file, int section, const char *line, int number)
{
    size_t key_length = strcspn(line, " \t;"), length = strcspn(line, ";");
    if (section == NO_SECTION)
        return REFUSE(file->err, "line %d: found \"%.60s\", expected [main_parameters]", number,
                      line);
    if (line[0] == '[' && line[strlen(line) - 1] == ']')
        return REFUSE(file->err, "line %d: Floret does not know the section %.60s", number, line);
    if (line[length] != ';' || key_length == 0 || key_length >= FRACT_MAX_KEY_BYTES)
        return REFUSE(file->err,
                      "line %d: found \"%.60s\", expected \"key value;\"; the file may be damaged "
                      "or cut short",
                      number, line);
    if (json_object_size(file->sections[section]) == MAX_KEYS)
        return REFUSE(file->err, "line %d: the limit is %d keys in a section", number, MAX_KEYS);
    const char *value = skip_spaces(line + key_length);
    json_t *entry = entry_of(value, trimmed_length(value, (size_t)(line + length - value)), number);
    return json_object_setn_new_nocheck(file->sections[section], line, key_length, entry) == 0 ||
           OUT_OF_MEMORY(file->err);
}

static bool read_line(fract_file *file, int *section, const char *line, int number)
{
    if (section_named(line) != NO_SECTION) {
        *section = section_named(line);
    } else if (*section == DESCRIPTION) {
        if (line[0])
            text_printf(&file->description, "%s%s", file->description.length ? " " : "", line);
    } else if (!line[0] || line[0] == '#') {
        return true;
    } else if (*section == KEYFRAMES || *section == FRAMES) {
        json_array_append_new(*section == FRAMES ? file->frames : file->keyframes,
                              entry_of(line, strlen(line), number));
    } else {
        return read_key(file, *section, line, number);
    }
    return true;
}

bool fract_parse(fract_file *file, const char *string)
{
    for (size_t i = 0; i < COUNT_OF(file->sections); i++)
        file->sections[i] = json_object();
    file->keyframes = json_array();
    file->frames = json_array();
    bool ok = read_header(file, string), has_main = false;
    int section = NO_SECTION;
    text line = {0};
    for (int number = 1; ok && *string; number++) {
        string += strspn(string, " \t");
        size_t length = strcspn(string, "\n");
        line.length = 0;
        text_append(&line, string, trimmed_length(string, length));
        string += length + (string[length] == '\n');
        ok = read_line(file, &section, text_string(&line), number);
        has_main |= section == FRACT_MAIN;
    }
    if (ok && (line.failed || file->description.failed)) ok = OUT_OF_MEMORY(file->err);
    text_free(&line);
    if (ok && !has_main)
        return REFUSE(file->err,
                      "found no [main_parameters]; the file may be damaged or cut short");
    return ok;
}

fract_file fract_copy_sections(const fract_file *file)
{
    fract_file copy = {.version = file->version, .err = file->err};
    for (size_t i = 0; i < COUNT_OF(file->sections); i++)
        copy.sections[i] = json_copy(file->sections[i]);
    return copy;
}

void fract_file_free(fract_file *file)
{
    for (size_t i = 0; i < COUNT_OF(file->sections); i++)
        json_decref(file->sections[i]);
    json_decref(file->keyframes);
    json_decref(file->frames);
    text_free(&file->description);
}

/* ---- Values ---- */

const char *fract_text(const fract_file *file, int section, const char *key)
{
    return json_string_value(json_array_get(json_object_get(file->sections[section], key), 0));
}

void fract_refuse(fract_file *file, int section, const char *key, const char *expected)
{
    if (file->has_failed) return;
    file->has_failed = true;
    const json_t *line = json_array_get(json_object_get(file->sections[section], key), 1);
    const char *found = fract_text(file, section, key);
    error_set(file->err, FLORET_BAD_INPUT, "line %d: %s: found \"%.80s\", expected %s",
              (int)json_integer_value(line), key, found ? found : "", expected);
}

bool fract_read_numbers(const char *string, double *numbers, size_t count)
{
    char with_points[256];
    if (strlen(string) >= sizeof with_points) return false;
    snprintf(with_points, sizeof with_points, "%s", string);
    for (char *comma = with_points; (comma = strchr(comma, ',')) != NULL;)
        *comma = '.';
    const char *at = with_points;
    for (size_t i = 0; i < count; i++)
        if (!number_parse(&at, &numbers[i]) || (*at && !ascii_is_space(*at))) return false;
    return !*skip_spaces(at);
}

void fract_numbers(fract_file *file, int section, const char *key, double *numbers, size_t count)
{
    const char *value = fract_text(file, section, key);
    double read[4] = {0};
    /* Some keys have gained or lost a fourth coordinate over the versions. */
    size_t other = count == 3 ? 4 : count == 4 ? 3 : count;
    if (!value) return;
    if (fract_read_numbers(value, read, count) || fract_read_numbers(value, read, other))
        memcpy(numbers, read, count * sizeof *numbers);
    else
        fract_refuse(file, section, key, count == 1 ? "a number" : NAME("%zu numbers", count));
}

int fract_choice(fract_file *file, int section, const char *key, const char *words, int initial)
{
    const char *value = fract_text(file, section, key);
    if (!value) return initial;
    double number;
    if (!fract_read_numbers(value, &number, 1)) number = -1;
    int index = 0;
    for (const char *word = words; *word; word = skip_spaces(word), index++) {
        size_t length = strcspn(word, " ");
        if (number == index || (strlen(value) == length && strncmp(value, word, length) == 0))
            return index;
        word += length;
    }
    fract_refuse(file, section, key, NAME("one of: %s", words));
    return initial;
}

bool fract_section_flag(fract_file *file, int section, const char *key, bool initial)
{
    const char *value = fract_text(file, section, key);
    return value ? strcmp(value, "true") == 0 : initial;
}

bool fract_flag(fract_file *file, const char *key, bool initial)
{
    return fract_section_flag(file, FRACT_MAIN, key, initial);
}

double fract_number(fract_file *file, const char *key, double initial)
{
    fract_numbers(file, FRACT_MAIN, key, &initial, 1);
    return initial;
}

int fract_integer(fract_file *file, const char *key, int initial)
{
    return (int)fmin(fmax(fract_number(file, key, initial), -1e9), 1e9);
}

double3 fract_vector(fract_file *file, const char *key, double3 initial)
{
    double numbers[3] = {initial.x, initial.y, initial.z};
    fract_numbers(file, FRACT_MAIN, key, numbers, 3);
    return double3_from(numbers);
}

double3 fract_colour(fract_file *file, const char *key, const char *initial)
{
    const char *value = fract_text(file, FRACT_MAIN, key), *at = value ? value : initial;
    double channels[3];
    for (size_t i = 0; i < COUNT_OF(channels); i++) {
        char *end;
        channels[i] = fmin(fmax((double)strtol(at, &end, 16) / 0xffff, 0), 1);
        if (end == at || (*end && !ascii_is_space(*end)))
            fract_refuse(file, FRACT_MAIN, key, "a colour, as in \"ffff 8000 0000\"");
        at = end;
    }
    return double3_from(channels);
}
