#include "schema/settings.h"

#include "base/text.h"
#include "platform/number.h"
#include "schema/paths.h"

#include <math.h>

typedef enum setting_id {
    SETTING_SIZE,
    SETTING_PATH,
    SETTING_LAYOUT,
    SETTING_ORDER,
    SETTING_SHORTCUTS,
    SETTING_PROFILE,
    SETTING_TILE,
    SETTING_REGION,
    SETTING_PITCH,
    SETTING_REDUCE_THREADS,
    SETTING_REDUCE_ITEMS,
    SETTING_PRECISION,
    SETTING_BLOCK,
    SETTING_SUBGROUP_SIZE,
    SETTING_RELAXATION,
} setting_id;

static const char *const setting_names[] = {
    "size",      "path",           "layout",       "order",
    "shortcuts", "profile",        "tile",         "region",
    "pitch",     "reduce-threads", "reduce-items", "precision",
    "block",     "subgroup-size",  "relaxation",   NULL};

static const char *const order_names[] = {
    [FLORET_ORDER_DEFAULT] = "default", [FLORET_ORDER_NATIVE] = "native",
    [FLORET_ORDER_ROWS] = "rows",       [FLORET_ORDER_COLUMNS] = "columns",
    [FLORET_ORDER_MORTON] = "morton",   NULL};
static const char *const profile_names[] = {[FLORET_PROFILE_COARSE] = "coarse",
                                            [FLORET_PROFILE_FINE] = "fine",
                                            [FLORET_PROFILE_OFF] = "off",
                                            NULL};
static const char *const precision_names[] = {[FLORET_PRECISION_AUTO] = "auto",
                                              [FLORET_PRECISION_SINGLE] = "single",
                                              [FLORET_PRECISION_DOUBLE] = "double",
                                              NULL};

/* Name i is bit i, up to "all". */
#define SHORTCUT_NAME(id, name) name,
static const char *const shortcut_names[] = {"none", SHORTCUTS(SHORTCUT_NAME) "all", NULL};

/* A setting is one or more consecutive 32-bit words of floret_settings. */
typedef struct setting {
    size_t offset;
    size_t words;
    const char *const *choices; /* the names that it takes, or NULL if it takes numbers */
    const char *separator;      /* between its numbers, if it has several */
    const char *form;           /* describes its whole numbers in an error message */
} setting;

#define AT(member, count) .offset = offsetof(floret_settings, member), .words = (count)
static const setting table[] = {
    [SETTING_SIZE] = {AT(width, 2), .separator = "x",
                      .form = "WIDTHxHEIGHT, as in 1920x1080, each"},
    [SETTING_PATH] = {AT(path, 1), .choices = path_names},
    [SETTING_LAYOUT] = {AT(layout, 2), .separator = "x", .form = "WIDTHxHEIGHT, as in 8x8, each"},
    [SETTING_ORDER] = {AT(order, 1), .choices = order_names},
    [SETTING_SHORTCUTS] = {AT(shortcuts, 1), .choices = shortcut_names},
    [SETTING_PROFILE] = {AT(profile, 1), .choices = profile_names},
    [SETTING_TILE] = {AT(tile, 1), .form = "a number of pixels"},
    [SETTING_REGION] = {AT(region, 4), .separator = ",",
                        .form = "X,Y,WIDTH,HEIGHT with a width and height"},
    [SETTING_PITCH] = {AT(pitch, 1), .form = "a number of pixels"},
    [SETTING_REDUCE_THREADS] = {AT(reduce_threads, 1), .form = "a number"},
    [SETTING_REDUCE_ITEMS] = {AT(reduce_items, 1), .form = "a number"},
    [SETTING_PRECISION] = {AT(precision, 1), .choices = precision_names},
    [SETTING_BLOCK] = {AT(block, 1), .form = "a number of pixels"},
    [SETTING_SUBGROUP_SIZE] = {AT(subgroup_size, 1), .form = "a number of lanes"},
    [SETTING_RELAXATION] = {AT(relaxation, 1)}, /* the word is a float */
};
_Static_assert(sizeof(floret_path) == sizeof(uint32_t), "an enum is one word");

const char *const *floret_setting_names(void)
{
    return setting_names;
}

const char *const *floret_setting_choices(const char *name)
{
    int id = floret_find_name(name, setting_names, "setting", NULL);
    return id < 0 ? NULL : table[id].choices;
}

static bool parse_shortcuts(const char *list, uint32_t *bits, floret_error *err)
{
    *bits = FLORET_SHORTCUTS_NONE;
    do {
        char name[64];
        list = skip_spaces(list);
        size_t length = strcspn(list, ",+ ");
        snprintf(name, sizeof name, "%.*s", (int)MIN(length, sizeof name - 1), list);
        int index = floret_find_name(name, shortcut_names, "shortcut", err);
        if (index < 0) return false;
        *bits |= strcmp(name, "all") == 0 ? FLORET_SHORTCUTS_ALL : 1U << index;
        list += length;
    } while (skip_word(&list, ",") || skip_word(&list, "+") || *skip_spaces(list));
    return true;
}

/* Reads a setting's whole numbers. A capital X or a multiplication sign may also separate them. */
static bool parse_counts(setting_id id, const char *cursor, uint32_t *words)
{
    for (size_t i = 0; i < table[id].words; i++) {
        if (i > 0 && !skip_word(&cursor, table[id].separator) && !skip_word(&cursor, "X") &&
            !skip_word(&cursor, "\u00d7"))
            return false;
        cursor = skip_spaces(cursor);
        if (!ascii_is_digit(*cursor)) return false;
        for (words[i] = 0; ascii_is_digit(*cursor); cursor++) {
            words[i] = words[i] * 10 + (uint32_t)(*cursor - '0');
            if (words[i] > FLORET_MAX_SIDE) return false;
        }
        bool is_corner = id == SETTING_REGION && i < 2;
        if (words[i] == 0 && !is_corner) return false;
    }
    return !*skip_spaces(cursor);
}

static bool parse_relaxation(const char *value, uint32_t *word, floret_error *err)
{
    const char *cursor = skip_spaces(value);
    double number;
    if (!number_parse(&cursor, &number) || *skip_spaces(cursor) || number < 1 || number > 2)
        return REFUSE(err, "relaxation: found \"%.200s\", expected a number from 1 to 2, as in 1.4",
                      value);
    memcpy(word, &(float){(float)number}, sizeof *word);
    return true;
}

bool floret_settings_set(floret_settings *settings, const char *name, const char *value,
                         floret_error *err)
{
    int id = floret_find_name(name, setting_names, "setting", err);
    if (id < 0) return false;
    const setting *row = &table[id];
    if (row->offset >= SETTINGS_SIZE_0_1 && settings->size <= row->offset)
        return REFUSE(err, "%s: the program's floret_settings is from a release without it", name);
    uint32_t words[4];
    if (id == SETTING_SHORTCUTS) {
        if (!parse_shortcuts(value, words, err)) return false;
    } else if (id == SETTING_RELAXATION) {
        if (!parse_relaxation(value, words, err)) return false;
    } else if (row->choices) {
        int index = floret_find_name(value, row->choices, name, err);
        if (index < 0) return false;
        words[0] = (uint32_t)index;
    } else if (!parse_counts((setting_id)id, value, words)) {
        return REFUSE(err, "%s: found \"%.200s\", expected %s from 1 to %d", name, value, row->form,
                      FLORET_MAX_SIDE);
    }
    floret_settings ours;
    copy_sized(&ours, sizeof ours, settings);
    memcpy((char *)&ours + row->offset, words, row->words * sizeof *words);
    return_sized(settings, &ours);
    return true;
}

static void format_shortcuts(uint32_t bits, text *out)
{
    for (uint32_t i = 1; KNOWN_SHORTCUTS >> i; i++)
        if ((bits >> i) & 1) text_printf(out, "%s%s", out->length ? "," : "", shortcut_names[i]);
    if (bits && !out->length) text_printf(out, "none");
}

static const char *choice_name(const char *const *choices, uint32_t index)
{
    for (; *choices && index > 0; index--)
        choices++;
    return *choices ? *choices : "?";
}

bool settings_check_choices(const floret_settings *settings, floret_error *err)
{
    bool are_known = path_describe(settings->path) && settings->order < COUNT_OF(order_names) - 1 &&
                     settings->profile < COUNT_OF(profile_names) - 1 &&
                     settings->precision < COUNT_OF(precision_names) - 1;
    if (are_known) return true;
    return REFUSE(err, "the path, order, profile or precision is not one that this version knows");
}

bool floret_settings_get(const floret_settings *settings, const char *name,
                         char value[FLORET_VALUE_TEXT_SIZE], floret_error *err)
{
    int id = floret_find_name(name, setting_names, "setting", err);
    if (id < 0) return false;
    const setting *row = &table[id];
    floret_settings ours;
    copy_sized(&ours, sizeof ours, settings);
    uint32_t words[4];
    memcpy(words, (const char *)&ours + row->offset, row->words * sizeof *words);
    text out = {0};
    if (id == SETTING_SHORTCUTS)
        format_shortcuts(words[0], &out);
    else if (id == SETTING_RELAXATION)
        text_add(&out, number_format(round(ours.relaxation * 1e3) / 1e3).digits);
    else if (row->choices)
        text_printf(&out, "%s", choice_name(row->choices, words[0]));
    else
        for (size_t i = 0; i < row->words; i++)
            text_printf(&out, "%s%u", i ? row->separator : "", words[i]);
    snprintf(value, FLORET_VALUE_TEXT_SIZE, "%s", text_string(&out));
    text_free(&out);
    return true;
}
