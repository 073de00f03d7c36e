/* The C helpers, for tests in C++. Include this after every C++ header, because cmocka defines
 * macros such as fail() that would break them. */
#ifndef FLORET_TESTS_SUPPORT_CXX_H
#define FLORET_TESTS_SUPPORT_CXX_H

#include <cmath>
#include <cstdlib>

#define _Noreturn [[noreturn]] // NOLINT(clang-diagnostic-reserved-macro-identifier)
extern "C" {
#include "gpu.h"
}

#endif
