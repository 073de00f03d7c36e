#include "formula/step_traits.h"

#include "platform/number.h"

/* From STEP_LINEAR on, in the order of step_estimate. */
static const char *const estimate_names[] = {"linear", "cube", "logarithmic", "kleinian",
                                             "maskit", "own",  "numeric",     NULL};
enum { NUMERIC_NAME = STEP_OWN - STEP_LINEAR + 1 };

/* Reads what follows "@estimate": a kind of estimate, "numeric", or both. */
static bool read_estimate(step_traits *traits, const char *words, floret_error *err)
{
    char word[3][32];
    int count = sscanf(words, "%31s %31s %31s", word[0], word[1], word[2]), kinds = 0;
    for (int i = 0; i < count; i++) {
        int found = floret_find_name(word[i], estimate_names, "estimate", err);
        if (found < 0) return false;
        traits->is_numeric |= found == NUMERIC_NAME;
        if (found == NUMERIC_NAME) continue;
        traits->estimate = (step_estimate)(STEP_LINEAR + found);
        kinds++;
    }
    if (count >= 1 && kinds <= 1) return true;
    return REFUSE(err, "expected one kind of estimate, as in \"// @estimate linear\", and perhaps "
                       "\"numeric\"");
}

static bool read_bailout(step_traits *traits, const char *words, floret_error *err)
{
    bool is_number = number_parse(&words, &traits->bailout) && !*skip_spaces(words);
    if (is_number && traits->bailout > 0 && traits->bailout <= 1e9) return true;
    return REFUSE(err, "expected a radius above 0 and up to 1e9, as in \"// @bailout 100\"");
}

/* Moves past `directive`, if the line starts with that and not with a longer word. */
static bool skip_directive(const char **line, const char *directive)
{
    const char *rest = *line;
    if (!skip_word(&rest, directive) || (*rest && !ascii_is_space(*rest))) return false;
    *line = rest;
    return true;
}

static bool read_traits_line(step_traits *traits, const char *line, floret_error *err)
{
    if (skip_directive(&line, "// @estimate")) return read_estimate(traits, line, err);
    if (skip_directive(&line, "// @bailout")) return read_bailout(traits, line, err);
    return true;
}

bool step_traits_read(step_traits *traits, const source *lines, floret_error *err)
{
    if (strstr(text_string(&lines->text), "// @power")) traits->estimate = STEP_LOGARITHMIC;
    for (int number = 1; number <= source_line_count(lines); number++) {
        const char *start = lines->text.data + source_line_at(lines, number).offset;
        char line[128];
        snprintf(line, sizeof line, "%.*s", (int)MIN(strcspn(start, "\n"), sizeof line), start);
        if (!read_traits_line(traits, line, err)) return source_blame(lines, number, err);
    }
    return true;
}
