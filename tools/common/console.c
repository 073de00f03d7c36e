#include "console.h"

#include "arrays.h"
#include "sys_streams.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

const char *clear_line_code(void)
{
    return sys_is_terminal(stderr) ? "\r\033[K" : "";
}

static void write_escaped(FILE *stream, const char *string)
{
    for (const unsigned char *at = (const unsigned char *)string; *at; at++) {
        /* U+0080 to U+009F are control characters too. In UTF-8 they follow the byte 0xc2. */
        bool is_c1 = at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f;
        bool is_c0 = (*at < ' ' && *at != '\n' && *at != '\t') || *at == 0x7f;
        if (is_c1) at++;
        if (is_c0 || is_c1)
            fprintf(stream, "\\x%02x", *at);
        else
            fputc(*at, stream);
    }
}

/* Returns the formatted text with its control characters escaped, for the caller to free, or NULL
 * if memory ran out. */
static char *format_escaped(const char *format, va_list values)
{
    char *plain = NULL, *escaped = NULL;
    size_t length;
    FILE *memory = open_memstream(&plain, &length);
    if (!memory) return NULL;
    vfprintf(memory, format, values);
    fclose(memory);
    memory = plain ? open_memstream(&escaped, &length) : NULL;
    if (memory) {
        write_escaped(memory, plain);
        fclose(memory);
    }
    free(plain);
    return escaped;
}

void print_escaped(FILE *stream, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *string = format_escaped(format, values);
    va_end(values);
    fputs(string ? string : "(out of memory)\n", stream);
    free(string);
}

void print_warning_line(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *string = format_escaped(format, values);
    va_end(values);
    fprintf(stderr, "%swarning: %s\n", clear_line_code(), string ? string : "(out of memory)");
    free(string);
}

warning_key warning_key_of(const char *message)
{
    warning_key key = {""};
    size_t length = 0;
    while (*message && length + 1 < sizeof key.text) {
        char digit = message[*message == '-' ? 1 : 0];
        if (digit >= '0' && digit <= '9') {
            /* A sign, a point and an exponent are all part of the number. */
            char *end;
            (void)strtod(message, &end);
            message = end;
        } else {
            key.text[length++] = *message++;
        }
    }
    return key;
}

void print_warning(void *user, const char *message)
{
    (void)user;
    static warning_key seen[16];
    static size_t count;
    warning_key key = warning_key_of(message);
    for (size_t i = 0; i < COUNT_OF(seen); i++)
        if (strcmp(seen[i].text, key.text) == 0) return;
    seen[count++ % COUNT_OF(seen)] = key;
    print_warning_line("%s", message);
}

int report_failure(const floret_error *err)
{
    print_escaped(stderr, "floret: %s\n", err->message);
    if (err->status == FLORET_CANCELLED) return 130;
    return err->status == FLORET_BAD_INPUT ? 2 : 1;
}
