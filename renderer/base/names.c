#include "base/names.h"

#include "base/error.h"
#include "base/text.h"

enum { MAX_NAME_LENGTH = 80, MAX_NAMES_LISTED = 16 };

static bool same_letter(char a, char b)
{
    return ascii_lower(a) == ascii_lower(b);
}

/* Counts the insertions, deletions, substitutions and swaps of neighbours that turn one name into
 * the other, ignoring letter case. This is the optimal string alignment distance. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t a_length = strlen(a), b_length = strlen(b);
    if (a_length > MAX_NAME_LENGTH || b_length > MAX_NAME_LENGTH) return SIZE_MAX;
    size_t cost[MAX_NAME_LENGTH + 1][MAX_NAME_LENGTH + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

/* Returns what follows the last dot or slash, such as "fov" in "camera.fov". */
static const char *last_part(const char *name)
{
    const char *part = name;
    for (; *name; name++)
        if (*name == '.' || *name == '/') part = name + 1;
    return part;
}

const char *nearest_name(const char *name, const char *const *names)
{
    const char *nearest = NULL;
    /* One mistake is always allowed, and one more for every three letters. */
    size_t min_distance = strlen(last_part(name)) / 3 + 2;
    for (; *names; names++) {
        size_t distance = edit_distance(name, *names);
        /* The right word in the wrong group, as "fov" for "camera.fov", counts as one mistake. */
        if (strcmp(last_part(name), last_part(*names)) == 0) distance = MIN(distance, 1);
        if (distance < min_distance) {
            min_distance = distance;
            nearest = *names;
        }
    }
    return nearest;
}

int floret_find_name(const char *name, const char *const *names, const char *what,
                     floret_error *err)
{
    int count = 0;
    for (; names[count]; count++)
        if (strcmp(name, names[count]) == 0) return count;

    text hint = {0};
    const char *nearest = nearest_name(name, names);
    if (nearest) text_printf(&hint, "; did you mean \"%s\"?", nearest);
    for (int i = 0; count <= MAX_NAMES_LISTED && i < count; i++)
        text_printf(&hint, "%s%s%s", i ? ", " : " (known: ", names[i], i + 1 == count ? ")" : "");
    error_set(err, FLORET_BAD_INPUT, "unknown %s \"%.200s\"%s", what, name, text_string(&hint));
    text_free(&hint);
    return -1;
}
