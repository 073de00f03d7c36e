#include "frame_names.h"

#include "errors.h"
#include "sys_files.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A larger number is far more likely a URL's escape, as in My%20dog, than a width in digits. */
enum { MAX_WIDTH = 19 };

typedef struct placeholder {
    placeholder_kind kind;
    const char *start, *end;
    int width; /* in digits */
} placeholder;

static placeholder read_placeholder(const char *percent)
{
    size_t digits = strspn(percent + 1, "0123456789");
    if (digits > 2 || percent[1 + digits] != 'd') return (placeholder){0};
    placeholder found = {.kind = PLACEHOLDER_PLAIN,
                         .start = percent,
                         .end = percent + digits + 2,
                         .width = (int)strtol(percent + 1, NULL, 10)};
    if (digits == 0) found.width = 0;
    if (found.width > MAX_WIDTH) return (placeholder){0};
    if (percent[1] == '0')
        found.kind = PLACEHOLDER_PADDED;
    else if (isalpha((unsigned char)*found.end))
        found.kind = PLACEHOLDER_IN_WORD;
    return found;
}

/* Whether the percent sign is in the name of a folder that exists as it is written. */
static bool is_in_existing_folder(const char *pattern, const char *percent)
{
    const char *slash = strchr(percent, '/');
    if (!slash) return false;
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)(slash - pattern), pattern);
    return sys_file_exists(folder);
}

/* Where a name has several candidates, the one that is most surely meant as a placeholder wins. */
static const int priority_of[] = {[PLACEHOLDER_NONE] = 0,
                                  [PLACEHOLDER_IN_WORD] = 1,
                                  [PLACEHOLDER_PLAIN] = 2,
                                  [PLACEHOLDER_PADDED] = 3};

/* Returns the first placeholder of the highest priority. */
static placeholder find_placeholder(const char *pattern)
{
    placeholder best = {0};
    for (const char *at = strchr(pattern, '%'); at; at = strchr(at + 1, '%')) {
        placeholder found = read_placeholder(at);
        if (priority_of[found.kind] <= priority_of[best.kind]) continue;
        if (!is_in_existing_folder(pattern, at)) best = found;
    }
    return best;
}

placeholder_kind placeholder_in(const char *pattern)
{
    return find_placeholder(pattern).kind;
}

bool name_frame(const char *pattern, long frame, char name[PATH_SIZE], floret_error *err)
{
    placeholder found = find_placeholder(pattern);
    int length;
    if (found.kind == PLACEHOLDER_NONE)
        length = snprintf(name, PATH_SIZE, "%s", pattern);
    else
        length = snprintf(name, PATH_SIZE, "%.*s%0*ld%s", (int)(found.start - pattern), pattern,
                          found.width, frame, found.end);
    return length < PATH_SIZE || REFUSE(err, "an output's name is too long");
}

bool number_name(const char *pattern, long frame, char name[PATH_SIZE])
{
    floret_error ignored;
    if (placeholder_in(pattern) == PLACEHOLDER_NONE) return false;
    return name_frame(pattern, frame, name, &ignored);
}
