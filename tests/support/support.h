/* What every test in C uses. */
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

/* Pass &err to the library; the checks below report it. */
extern floret_error err;

_Noreturn void stop_test(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#define CHECK(condition, ...) ((condition) ? (void)0 : stop_test(__FILE__, __LINE__, __VA_ARGS__))
#define OK(call) CHECK(call, "%s: %s", #call, err.message)
#define CHECK_NEAR(found, expected, tolerance)                                                     \
    CHECK(fabs((double)(found) - (double)(expected)) <= (tolerance), "%s is %.9g, not %.9g",       \
          #found, (double)(found), (double)(expected))
/* The call fails as bad input, with `part` in its message. An earlier error cannot pass for it. */
#define CHECK_REFUSED(call, part)                                                                  \
    CHECK((memset(&err, 0, sizeof err), !(call)) && err.status == FLORET_BAD_INPUT &&              \
              strstr(err.message, part),                                                           \
          "%s: expected a refusal with \"%s\"; the last message is: %s", #call, part, err.message)

/* Compiling shaders for lavapipe takes most of the tests' time. So some take only a sample of their
 * scenes or paths, unless FLORET_THOROUGH is set. */
static inline bool is_thorough(void)
{
    return getenv("FLORET_THOROUGH") != NULL;
}

/* The same sequence in every run. */
uint32_t random_below(uint32_t limit);
double random_between(double low, double high);

/* Writes JSON in which apostrophes stand for quotation marks, to spare escapes. */
void write_json(const char *path, const char *json);
void write_bytes(const char *path, const void *bytes, size_t length);
void write_text(const char *path, const char *string);

#endif
