#include "support.h"

floret_error err;

void stop_test(const char *file, int line, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vprint_error(format, values);
    va_end(values);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_contains(const char *file, int line, const char *whole, const char *part)
{
    if (!whole) stop_test(file, line, "expected a text with \"%s\", but found NULL", part);
    if (!strstr(whole, part)) stop_test(file, line, "no \"%s\" in: %s", part, whole);
}

/* A linear congruential generator with Knuth's constants for 64 bits. Only its high bits are good.
 */
static uint32_t random_bits(void)
{
    static uint64_t state = 2026;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

uint32_t random_below(uint32_t limit)
{
    return random_bits() % limit;
}

double random_between(double low, double high)
{
    return low + (high - low) * (random_bits() + random_bits() * 0x1p-32) * 0x1p-32;
}

void write_bytes(const char *path, const void *bytes, size_t length)
{
    FILE *stream = fopen(path, "wb");
    CHECK(stream, "cannot create %s", path);
    size_t written = fwrite(bytes, 1, length, stream);
    CHECK(fclose(stream) == 0 && written == length, "cannot write %s", path);
}

void write_text(const char *path, const char *string)
{
    write_bytes(path, string, strlen(string));
}

const char *read_text(const char *path)
{
    static char contents[8192];
    FILE *stream = fopen(path, "rb");
    CHECK(stream, "cannot read %s", path);
    size_t length = fread(contents, 1, sizeof contents, stream);
    fclose(stream);
    CHECK(length < sizeof contents, "%s is too long for this helper", path);
    contents[length] = '\0';
    return contents;
}

void write_json(const char *path, const char *json)
{
    char *quoted = strdup(json);
    assert_non_null(quoted);
    for (char *at = quoted; (at = strchr(at, '\''));)
        *at = '"';
    write_text(path, quoted);
    free(quoted);
}
