#include "scene/json_text.h"

#include "base/text.h"

#include <stdlib.h>

enum { MAX_NESTING = 64 };

static int line_at(const char *start, const char *at)
{
    int line = 1;
    for (; start < at; start++)
        line += *start == '\n';
    return line;
}

/* Returns the string's last character. */
static char *skip_string(char *quote)
{
    char *at = quote;
    while (at[1] && *++at != '"')
        if (*at == '\\' && at[1]) at++;
    return at;
}

/* Returns the comment's last character, or NULL if it never ends. */
static char *blank_comment(char *at)
{
    char *closer = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    if (at[1] == '*' && !closer) return NULL;
    for (char *end = closer ? closer + 2 : at + strcspn(at, "\n"); at < end; at++)
        if (*at != '\n') *at = ' ';
    return at - 1;
}

/* Overwrites comments and trailing commas with spaces, so that lines and columns stay true. */
static bool blank_extras(char *source, const char *name, floret_error *err)
{
    char *comma = NULL; /* the last token, if it is a comma that follows a value */
    char previous = '[';
    int depth = 0;
    for (char *at = source; *at; at++) {
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            char *end = blank_comment(at);
            if (!end)
                return REFUSE(err, "%s:%d: this comment has no closing */", name,
                              line_at(source, at));
            at = end;
        }
        if (ascii_is_space(*at)) continue;
        if (*at == '"') at = skip_string(at);
        if (*at == '{' || *at == '[') depth++;
        if (depth > MAX_NESTING)
            return REFUSE(err, "%s:%d: nested more than %d deep", name, line_at(source, at),
                          MAX_NESTING);
        if (*at == '}' || *at == ']') {
            depth--;
            if (comma) *comma = ' ';
        }
        comma = *at == ',' && !strchr("[{,:", previous) ? at : NULL;
        previous = *at;
    }
    return true;
}

static const char *advice(const char *source)
{
    if (!*skip_spaces(source)) return " (the file is empty)";
    if (strstr(source, "\u201c") || strstr(source, "\u201d"))
        return " (the file has curly quotes; JSON needs straight ones)";
    return "";
}

json_t *json_text_parse(const char *source, const char *name, floret_error *err)
{
    char *plain = duplicate(source, err);
    json_t *json = NULL;
    if (plain && blank_extras(plain, name, err)) {
        json_error_t problem;
        json = json_loads(plain, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &problem);
        if (!json)
            error_set(err, FLORET_BAD_INPUT, "%s:%d:%d: not valid JSON: %s%s", name, problem.line,
                      problem.column, problem.text, advice(plain));
    }
    free(plain);
    return json;
}
