/* The checks, random numbers and files that every test in C uses, on top of cmocka. */
#ifndef FLORET_TESTS_SUPPORT_H
#define FLORET_TESTS_SUPPORT_H

#include <floret.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Tests pass &err to the library, and the checks below print its message. */
extern floret_error err;

/* Prints the message and fails the test that is running. */
_Noreturn void stop_test(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Fails the test with a message in printf's format, unless the condition is true. */
#define CHECK(condition, ...) ((condition) ? (void)0 : stop_test(__FILE__, __LINE__, __VA_ARGS__))
/* Checks that a call of the library returns true, or a pointer that is not NULL. */
#define OK(call) CHECK(call, "%s: %s", #call, err.message)
/* The tolerance is absolute, and a NaN never passes. */
#define CHECK_NEAR(found, expected, tolerance)                                                     \
    CHECK(fabs((double)(found) - (double)(expected)) <= (tolerance), "%s is %.9g, not %.9g",       \
          #found, (double)(found), (double)(expected))
/* Checks that the call fails as bad input, with `part` in its message. `err` is cleared first, so
 * that an earlier error cannot satisfy the check. */
#define CHECK_REFUSED(call, part)                                                                  \
    CHECK((memset(&err, 0, sizeof err), !(call)) && err.status == FLORET_BAD_INPUT &&              \
              strstr(err.message, part),                                                           \
          "%s: expected a refusal with \"%s\"; the last message is: %s", #call, part, err.message)

/* Checks that `whole` has the text `part` in it, and prints both if not. */
#define CHECK_CONTAINS(whole, part) check_contains(__FILE__, __LINE__, whole, part)
void check_contains(const char *file, int line, const char *whole, const char *part);

/* Compiling shaders for lavapipe takes most of the tests' time. So some tests try only a sample of
 * their scenes or paths, unless FLORET_THOROUGH is set. */
static inline bool is_thorough(void)
{
    return getenv("FLORET_THOROUGH") != NULL;
}

/* Returns the step for a loop over cases: one in a thorough run, and otherwise `usual`. */
static inline size_t stride(size_t usual)
{
    return is_thorough() ? 1 : usual;
}

/* These return uniform random numbers. The seed is fixed, so a failure happens again in every run.
 */
uint32_t random_below(uint32_t limit);
double random_between(double low, double high);

/* Writes JSON in which apostrophes stand for quotation marks, to spare escapes. */
void write_json(const char *path, const char *json);
void write_bytes(const char *path, const void *bytes, size_t length);
void write_text(const char *path, const char *string);
/* Returns the contents of a small text file, which last until the next call. */
const char *read_text(const char *path);

#endif
