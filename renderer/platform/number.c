#include "platform/number.h"

#include "platform/os.h"

#include <math.h>

bool number_parse(const char **cursor, double *number)
{
    char *end;
    *number = os_parse_double(*cursor, &end);
    if (end == *cursor || !isfinite(*number)) return false;
    *cursor = end;
    return true;
}

number_text number_format(double number)
{
    number_text result;
    /* 15 digits give back any decimal that a person typed, and 17 give back any double. */
    for (int precision = 15; precision <= 17; precision++) {
        os_format_double(result.digits, sizeof result.digits, precision, number);
        if (os_parse_double(result.digits, NULL) == number) break;
    }
    return result;
}

number_text number_format_digits(double number, int digits)
{
    number_text result;
    os_format_double(result.digits, sizeof result.digits, digits, number);
    return result;
}
