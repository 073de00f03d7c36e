#include "schema/value.h"

#include "base/text.h"
#include "platform/number.h"
#include "schema/gradient.h"
#include "schema/keys.h"

#include <math.h>
#include <stdlib.h>

/* Refuses what was `found`, and says what form the key's value takes. */
static bool refuse_form(const floret_key *key, const char *found, floret_error *err)
{
    static const char *const forms[] = {
        [FLORET_TYPE_NUMBER] = "a number",
        [FLORET_TYPE_INTEGER] = "a whole number",
        [FLORET_TYPE_BOOL] = "true or false",
        [FLORET_TYPE_COLOUR] = "\"#rrggbb\" or three numbers from 0 to 1",
        [FLORET_TYPE_CHOICE] = "a name",
        [FLORET_TYPE_GRADIENT] = "a gradient's name, a palette's file or a list of \"#rrggbb\"",
        [FLORET_TYPE_FILE] = "a file's name",
    };
    if (key->components > 1 && key->type != FLORET_TYPE_COLOUR)
        return REFUSE(err, "found %.200s, expected %u %snumbers", found, key->components,
                      key->type == FLORET_TYPE_INTEGER ? "whole " : "");
    if (key->choices)
        return REFUSE(err, "found %.200s, expected a name in quotes, such as \"%s\"", found,
                      key->choices[key->choices[1] != NULL]);
    return REFUSE(err, "found %.200s, expected %s", found, forms[key->type]);
}

static size_t count_choices(const floret_key *key)
{
    size_t count = 0;
    while (key->choices[count])
        count++;
    return count;
}

bool value_from_numbers(const floret_key *key, const double *numbers, size_t count,
                        key_value *value, floret_error *err)
{
    if (count != key->components || count == 0) {
        char found[40];
        snprintf(found, sizeof found, "%zu number%s", count, count == 1 ? "" : "s");
        return refuse_form(key, found, err);
    }
    bool whole = key->type != FLORET_TYPE_NUMBER && key->type != FLORET_TYPE_COLOUR;
    double max = key->choices ? (double)count_choices(key) - 1 : key->most;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i]) || (whole && numbers[i] != floor(numbers[i])))
            return refuse_form(key, number_format(numbers[i]).digits, err);
        if (numbers[i] < key->least || numbers[i] > max)
            return REFUSE(err, "found %s, expected a value from %s to %s",
                          number_format(numbers[i]).digits, number_format(key->least).digits,
                          number_format(max).digits);
    }
    memcpy(value->numbers, numbers, count * sizeof *numbers);
    return true;
}

/* Reads "1,2,3", "[1, 2, 3]" or "(1 2 3)". Returns how many there are, or 0. */
static size_t parse_numbers(const char *cursor, double *numbers, size_t max_count)
{
    const char *closer = "";
    if (skip_word(&cursor, "["))
        closer = "]";
    else if (skip_word(&cursor, "("))
        closer = ")";
    size_t count = 0;
    while (count < max_count && number_parse(&cursor, &numbers[count])) {
        count++;
        if (!skip_word(&cursor, ",") && !ascii_is_space(*cursor)) break;
    }
    return skip_word(&cursor, closer) && !*skip_spaces(cursor) ? count : 0;
}

/* Returns how many numbers it read: one, or none. */
static size_t parse_bool(const char *string, double *number)
{
    static const char *const words[] = {"false", "true", "off", "on", "no", "yes", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        *number = (double)(i % 2);
        if (equal_ignoring_case(string, words[i])) return 1;
    }
    return 0;
}

bool value_from_text(const floret_key *key, const char *string, key_value *value, floret_error *err)
{
    double numbers[8];
    size_t count;
    const char *cursor = string;
    if (key->components == 0) {
        floret_stops stops;
        if (key->type == FLORET_TYPE_GRADIENT && !gradient_parse(string, &stops, err)) return false;
        if (strlen(string) >= sizeof value->text)
            return REFUSE(err, "found a text of %zu bytes, expected up to %zu", strlen(string),
                          sizeof value->text - 1);
        snprintf(value->text, sizeof value->text, "%s", string);
        return true;
    }
    if (key->type == FLORET_TYPE_CHOICE) {
        bool is_material = strcmp(key->choices[0], DEFAULT_MATERIAL) == 0;
        numbers[0] =
            floret_find_name(string, key->choices, is_material ? "material" : "value", err);
        if (numbers[0] < 0) return false;
        count = 1;
    } else if (key->type == FLORET_TYPE_BOOL) {
        count = parse_bool(string, numbers);
    } else if (key->type == FLORET_TYPE_COLOUR && colour_parse_hex(&cursor, numbers)) {
        count = *skip_spaces(cursor) ? 0 : 3;
    } else {
        count = parse_numbers(string, numbers, COUNT_OF(numbers));
    }
    if (count == key->components) return value_from_numbers(key, numbers, count, value, err);
    char found[128];
    snprintf(found, sizeof found, "\"%.120s\"", string);
    return refuse_form(key, found, err);
}

static bool all_items_are(const json_t *array, json_type type)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_typeof(json_array_get(array, i)) != type) return false;
    return json_array_size(array) > 0;
}

bool value_json_is_text(const floret_key *key, const json_t *json, text *out)
{
    if (json_is_string(json)) {
        text_add(out, json_string_value(json));
        return true;
    }
    if (key->type != FLORET_TYPE_GRADIENT || !all_items_are(json, JSON_STRING)) return false;
    for (size_t i = 0; i < json_array_size(json); i++)
        text_printf(out, "%s%s", i ? "," : "", json_string_value(json_array_get(json, i)));
    return true;
}

/* Every number is a JSON_REAL here: see json_text_parse. */
bool value_from_json(const floret_key *key, const json_t *json, key_value *value, floret_error *err)
{
    double numbers[4];
    text string = {0};
    if (value_json_is_text(key, json, &string)) {
        bool ok = string.failed ? OUT_OF_MEMORY(err)
                                : value_from_text(key, text_string(&string), value, err);
        text_free(&string);
        return ok;
    }
    if (key->type == FLORET_TYPE_BOOL && json_is_boolean(json)) {
        numbers[0] = json_is_true(json);
        return value_from_numbers(key, numbers, 1, value, err);
    }
    if (!key->choices && key->components == 1 && json_is_number(json)) {
        numbers[0] = json_number_value(json);
        return value_from_numbers(key, numbers, 1, value, err);
    }
    if (key->components > 1 && json_array_size(json) == key->components &&
        all_items_are(json, JSON_REAL)) {
        for (size_t i = 0; i < key->components; i++)
            numbers[i] = json_number_value(json_array_get(json, i));
        return value_from_numbers(key, numbers, key->components, value, err);
    }
    char *found = json_dumps(json, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    refuse_form(key, found ? found : "something else", err);
    free(found);
    return false;
}

/* Writes "#rrggbb", or returns false if that would not give back exactly the same numbers. */
static bool format_hex_colour(const double *srgb, char string[FLORET_VALUE_TEXT_SIZE])
{
    unsigned code = 0;
    for (int i = 0; i < 3; i++) {
        double level = round(srgb[i] * 255);
        if (level / 255 != srgb[i]) return false;
        code = (code << 8) | (unsigned)level;
    }
    snprintf(string, FLORET_VALUE_TEXT_SIZE, "#%06x", code);
    return true;
}

void value_to_text(const floret_key *key, const key_value *value,
                   char string[FLORET_VALUE_TEXT_SIZE])
{
    const char *word = NULL;
    if (key->components == 0) {
        memcpy(string, value->text, sizeof value->text);
        return;
    }
    if (key->type == FLORET_TYPE_CHOICE) word = key->choices[(size_t)value->numbers[0]];
    if (key->type == FLORET_TYPE_BOOL) word = value->numbers[0] != 0 ? "true" : "false";
    if (word) {
        snprintf(string, FLORET_VALUE_TEXT_SIZE, "%s", word);
        return;
    }
    if (key->type == FLORET_TYPE_COLOUR && format_hex_colour(value->numbers, string)) return;
    size_t length = 0;
    for (size_t i = 0; i < key->components; i++)
        length += (size_t)snprintf(string + length, FLORET_VALUE_TEXT_SIZE - length, "%s%s",
                                   i ? "," : "", number_format(value->numbers[i]).digits);
}

json_t *value_to_json(const floret_key *key, const key_value *value)
{
    char string[FLORET_VALUE_TEXT_SIZE];
    value_to_text(key, value, string);
    if (key->type == FLORET_TYPE_BOOL) return json_boolean(value->numbers[0] != 0);
    if (key->components == 0 || key->choices || string[0] == '#') return json_string(string);
    if (key->components == 1) return json_real(value->numbers[0]);
    json_t *list = json_array();
    for (size_t i = 0; i < key->components; i++)
        json_array_append_new(list, json_real(value->numbers[i]));
    return list;
}

bool values_equal(const floret_key *key, const key_value *a, const key_value *b)
{
    for (size_t i = 0; i < key->components; i++)
        if (a->numbers[i] != b->numbers[i]) return false;
    return key->components > 0 || strcmp(a->text, b->text) == 0;
}
