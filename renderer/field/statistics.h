/* Order statistics of what was measured in the field. */
#ifndef FLORET_FIELD_STATISTICS_H
#define FLORET_FIELD_STATISTICS_H

#include <stddef.h>

/* Sorts the numbers in ascending order. None may be NaN. */
void sort_numbers(double *numbers, size_t count);

/* Sorts the numbers, and returns their median, or zero if there are none. */
double median_of(double *numbers, size_t count);

#endif
