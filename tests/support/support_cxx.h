/* The C helpers, for tests in C++. Include this after every C++ header, because cmocka defines
 * macros such as fail() that would break them. */
#ifndef FLORET_TESTS_SUPPORT_CXX_H
#define FLORET_TESTS_SUPPORT_CXX_H

#include <cmath>
#include <cstdlib>

#define _Noreturn [[noreturn]] // NOLINT(bugprone-reserved-identifier)
extern "C" {
#include "gpu.h"
}

/* The C version clears the error with a compound literal, which C++ does not have. */
#undef CHECK_REFUSED
#define CHECK_REFUSED(call, part)                                                                  \
    CHECK((err = {}, !(call)) && err.status == FLORET_BAD_INPUT && strstr(err.message, part),      \
          "%s: expected a refusal with \"%s\"; the last message is: %s", #call, part, err.message)

#endif
