/* The length of an array. */
#ifndef FLORET_COMMON_ARRAYS_H
#define FLORET_COMMON_ARRAYS_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
