#include "glsl/source.h"

#include <stdlib.h>

uint32_t source_add_file(source *s, const char *name)
{
    size_t index = s->files.count;
    char *copy = duplicate(name, NULL);
    if (copy) ARRAY_PUSH(&s->files, copy);
    if (!copy || s->files.failed) {
        s->files.failed = true;
        free(copy);
    }
    return (uint32_t)index;
}

void source_add_line(source *s, uint32_t file, int number, const char *start, size_t length)
{
    source_line line = {.offset = s->text.length, .file = file, .number = number};
    ARRAY_PUSH(&s->lines, line);
    text_append(&s->text, start, length);
    text_add(&s->text, "\n");
}

/* Adds the first line of `string`, and returns the rest. */
static const char *add_first_line(source *s, uint32_t file, int number, const char *string)
{
    size_t length = strcspn(string, "\n");
    source_add_line(s, file, number, string, length);
    return string + length + (string[length] == '\n');
}

void source_add_text(source *s, const char *name, const char *string)
{
    uint32_t file = source_add_file(s, name);
    int number = 1;
    do {
        string = add_first_line(s, file, number++, string);
    } while (*string);
}

void source_add_rewritten(source *s, const source *other, const char *string)
{
    uint32_t first_file = (uint32_t)s->files.count;
    for (size_t i = 0; source_file(other, i); i++)
        source_add_file(s, source_file(other, i));
    for (int i = 1; i <= source_line_count(other); i++) {
        source_line line = source_line_at(other, i);
        string = add_first_line(s, first_file + line.file, line.number, string);
    }
}

bool source_check(const source *s, floret_error *err)
{
    if (s->text.failed || s->lines.failed || s->files.failed) return OUT_OF_MEMORY(err);
    return true;
}

void source_free(source *s)
{
    for (size_t i = 0; i < s->files.count; i++)
        free(s->files.items[i]);
    text_free(&s->text);
    ARRAY_FREE(&s->lines);
    ARRAY_FREE(&s->files);
}

int source_line_count(const source *s)
{
    return (int)s->lines.count;
}

source_line source_line_at(const source *s, int line)
{
    return s->lines.items[MIN(MAX(line, 1), source_line_count(s)) - 1];
}

const char *source_file(const source *s, size_t index)
{
    return index < s->files.count ? s->files.items[index] : NULL;
}

bool source_blame(const source *s, int line, floret_error *err)
{
    source_line place = source_line_at(s, line);
    error_prefix(err, "%s:%d", source_file(s, place.file), place.number);
    return false;
}

bool source_refuse(const source *s, const char *name, const char *prefix, const char *log,
                   floret_error *err)
{
    text message = {0};
    /* The file's name starts with the prefix too, so one search finds identifiers and places. */
    for (const char *at; (at = strstr(log, prefix));) {
        text_append(&message, log, (size_t)(at - log));
        at += strlen(prefix);
        log = at;
        if (!skip_word(&at, SOURCE_FILE ":")) continue;
        char *end;
        source_line place = source_line_at(s, (int)strtol(at, &end, 10));
        text_printf(&message, "%s:%d%s", source_file(s, place.file), place.number,
                    end == at ? ":" : "");
        log = end;
    }
    text_append(&message, log, strlen(log) - ends_with_ignoring_case(log, "\n"));
    error_set(err, FLORET_BAD_INPUT, "%s does not compile:\n%s", name, text_string(&message));
    text_free(&message);
    return false;
}
