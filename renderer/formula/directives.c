#include "formula/directives.h"

#include "base/names.h"
#include "glsl/lexer.h"

static const struct directive {
    const char *name;
    const char *form;
} directives[] = {{.name = "default", .form = "\"// @default KEY = VALUE\""},
                  {.name = "group", .form = "\"// @group Name\" at the start of a line"},
                  {.name = "distance", .form = "\"// @distance map(p).x\" beside mainImage"},
                  {.name = "power", .form = "\"// @power\" in a step"},
                  {.name = "estimate", .form = "\"// @estimate KIND\" in a step"},
                  {.name = "bailout", .form = "\"// @bailout RADIUS\" in a step"}};

int find_distance_hint(const source *lines, char hint[HINT_SIZE])
{
    for (int number = 1; number <= source_line_count(lines); number++) {
        const char *at = lines->text.data + source_line_at(lines, number).offset;
        at += strspn(at, " \t");
        if (*at != '/' || !skip_word(&at, "// @distance ")) continue;
        at += strspn(at, " \t");
        size_t length = trimmed_length(at, strcspn(at, ";\n"));
        snprintf(hint, HINT_SIZE, "%.*s", (int)MIN(length, HINT_SIZE), at);
        if (length > 0) return number;
    }
    hint[0] = '\0';
    return 0;
}

/* Whether a line whose comment starts with @ and `word` has the exact form of that directive, and
 * is in a kind of formula that reads it. */
static bool takes_effect(const formula *f, const char *line, token word)
{
    if (token_is(word, "default")) return word.end[strspn(word.end, " \t")] != '\n';
    if (token_is(word, "distance")) return f->reading && skip_word(&line, "// @distance ");
    if (token_is(word, "group")) return strncmp(line, "// @group ", strlen("// @group ")) == 0;
    return f->is_hybrid && (skip_word(&line, "// @power") || skip_word(&line, "// @estimate ") ||
                            skip_word(&line, "// @bailout "));
}

/* Other words, such as @author and @param, belong to other tools. */
static bool resembles_directive(token word)
{
    const char *names[COUNT_OF(directives) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        names[i] = directives[i].name;
    char spelling[32];
    snprintf(spelling, sizeof spelling, "%.*s", token_length(word), word.start);
    return nearest_name(spelling, names) != NULL;
}

static void note_ignored(formula *f, source_line place, token word)
{
    const char *expected = "@default, @group or @power";
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        if (starts_with_ignoring_case(word.start, directives[i].name))
            expected = directives[i].form;
    char what[200];
    snprintf(what, sizeof what, "@%.*s at %.60s:%d (expected %s)", MIN(token_length(word), 30),
             word.start, path_file_part(source_file(&f->own.source, place.file)), place.number,
             expected);
    formula_leave_out(f, what);
}

void directives_note_ignored(formula *f)
{
    const source *lines = &f->own.source;
    for (int number = 1; number <= source_line_count(lines); number++) {
        source_line place = source_line_at(lines, number);
        const char *line = lines->text.data + place.offset, *at = line + strspn(line, " \t");
        if (strncmp(at, "//", 2) != 0) continue;
        at += 2 + strspn(at + 2, " \t");
        if (at[0] != '@' || ascii_lower(at[1]) < 'a' || ascii_lower(at[1]) > 'z') continue;
        token word = token_first(at + 1);
        if (resembles_directive(word) && !takes_effect(f, line, word)) note_ignored(f, place, word);
    }
}
