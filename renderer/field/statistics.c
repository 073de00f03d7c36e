#include "field/statistics.h"

#include <stdlib.h>

static int ascending(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

void sort_numbers(double *numbers, size_t count)
{
    qsort(numbers, count, sizeof *numbers, ascending);
}

double median_of(double *numbers, size_t count)
{
    sort_numbers(numbers, count);
    return count > 0 ? numbers[count / 2] : 0;
}
