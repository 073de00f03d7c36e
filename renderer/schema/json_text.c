#include "schema/json_text.h"

#include "base/text.h"
#include "platform/number.h"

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

/* Overwrites a comment with spaces, except for its line ends. Returns its last character, or NULL
 * if it never ends. */
static char *blank_comment(char *at)
{
    char *closer = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    if (at[1] == '*' && !closer) return NULL;
    for (char *end = closer ? closer + 2 : at + strcspn(at, "\n"); at < end; at++)
        if (*at != '\n') *at = ' ';
    return at - 1;
}

/* Overwrites comments and trailing commas with spaces, so that lines and columns stay true. */
static bool blank_comments_and_commas(char *source, const char *name, floret_error *err)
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

/* Returns words to add to the parser's message, if the text shows a common mistake. */
static const char *hint_for(const char *source)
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
    if (plain && blank_comments_and_commas(plain, name, err)) {
        json_error_t problem;
        json = json_loads(plain, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &problem);
        if (!json)
            error_set(err, FLORET_BAD_INPUT, "%s:%d:%d: not valid JSON: %s%s", name, problem.line,
                      problem.column, problem.text, hint_for(plain));
    }
    free(plain);
    return json;
}

static int append_dump(const char *bytes, size_t length, void *out)
{
    text_append(out, bytes, length);
    return 0;
}

static void format_value(json_t *json, bool is_compact, int depth, text *out)
{
    size_t count = json_object_size(json) + json_array_size(json);
    if (json_is_real(json)) {
        text_add(out, number_format(json_real_value(json)).digits);
        return;
    }
    if (count == 0) {
        out->failed |= json_dump_callback(json, append_dump, out, JSON_ENCODE_ANY) != 0;
        return;
    }
    bool on_one_line = is_compact || json_is_number(json_array_get(json, 0));
    void *member = json_object_iter(json);
    text_add(out, member ? "{" : "[");
    for (size_t i = 0; i < count; i++) {
        if (i > 0) text_add(out, on_one_line && !is_compact ? ", " : ",");
        if (!on_one_line) text_printf(out, "\n%*s", 2 * depth + 2, "");
        if (member) {
            json_t *name = json_string(json_object_iter_key(member));
            format_value(name, is_compact, 0, out);
            json_decref(name);
            text_add(out, is_compact ? ":" : ": ");
        }
        format_value(member ? json_object_iter_value(member) : json_array_get(json, i), is_compact,
                     depth + 1, out);
        member = json_object_iter_next(json, member);
    }
    if (!on_one_line) text_printf(out, "\n%*s", 2 * depth, "");
    text_add(out, json_is_object(json) ? "}" : "]");
}

char *json_text_format(json_t *root, size_t max_bytes, floret_error *err)
{
    text out = {0};
    format_value(root, false, 0, &out);
    if (out.length >= max_bytes) {
        out.length = 0;
        format_value(root, true, 0, &out);
    }
    text_add(&out, "\n");
    if (out.length <= max_bytes) return text_take(&out, err);
    error_set(
        err, FLORET_BAD_INPUT,
        "the scene is too large to open again: its text has %zu bytes, and the limit is %zu MiB",
        out.length, max_bytes >> 20);
    text_free(&out);
    return NULL;
}
