/* Numbers as text, always with a decimal point. A program that embeds Floret may have set a locale
 * with a decimal comma, and only the operating system can set that aside for one thread. */
#ifndef FLORET_PLATFORM_NUMBER_H
#define FLORET_PLATFORM_NUMBER_H

#include <float.h>
#include <stdbool.h>

/* Reads a finite number at *cursor and moves past it. If there is none, this returns false and
 * leaves *cursor where it was. */
bool number_parse(const char **cursor, double *number);

/* This is returned by value, so that number_format(x).digits can be an argument of printf. */
typedef struct number_text {
    char digits[32];
} number_text;

/* Returns digits that read back as the same double. A decimal of up to 15 digits comes back as it
 * was typed. */
number_text number_format(double number);

/* Rounds to that many significant digits, and leaves out zeros at the end. */
number_text number_format_digits(double number, int digits);

/* Returns digits that read back as the same float. */
static inline number_text number_format_float(float number)
{
    return number_format_digits(number, FLT_DECIMAL_DIG);
}

#endif
