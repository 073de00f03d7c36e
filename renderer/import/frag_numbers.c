#include "import/frag_numbers.h"

#include "base/text.h"
#include "platform/number.h"

size_t frag_read_numbers(const char **cursor, double *numbers, size_t max_count)
{
    size_t count = 0;
    for (; count < max_count; count++) {
        *cursor += strspn(*cursor, " \t,()");
        bool is_true = starts_with_ignoring_case(*cursor, "true");
        if (is_true || starts_with_ignoring_case(*cursor, "false")) {
            numbers[count] = is_true;
            *cursor += strlen(is_true ? "true" : "false");
        } else if (!number_parse(cursor, &numbers[count])) {
            break;
        }
        *cursor += **cursor == 'f';
    }
    return count;
}
