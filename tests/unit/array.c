/* Growing arrays. */
#include "base/array.h"
#include "support.h"

typedef ARRAY_OF(uint32_t) number_array;

static int lower_first(const void *first, const void *second)
{
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

TEST(an_array_keeps_its_items_as_it_grows)
{
    /* The stride has no factor in common with the count, so it visits every number once. */
    enum { COUNT = 1000, STRIDE = 37 };
    number_array numbers = {0};
    for (uint32_t i = 0; i < COUNT; i++)
        ARRAY_PUSH(&numbers, i * STRIDE % COUNT);
    assert_int_equal(numbers.count, COUNT);
    ARRAY_SORT(&numbers, lower_first);
    while (numbers.count > 0) {
        uint32_t last = ARRAY_POP(&numbers);
        assert_int_equal(last, numbers.count);
    }
    ARRAY_FREE(&numbers);
}

TEST(an_array_that_cannot_grow_remembers_it_and_keeps_its_items)
{
    number_array numbers = {0};
    ARRAY_PUSH(&numbers, 7);
    size_t capacity = numbers.capacity;
    /* An array of this size cannot double without overflowing. */
    numbers.count = numbers.capacity = SIZE_MAX / sizeof(uint32_t);
    ARRAY_PUSH(&numbers, 8);
    assert_true(numbers.failed);
    numbers.count = 1;
    numbers.capacity = capacity;
    ARRAY_PUSH(&numbers, 9);
    CHECK(numbers.count == 1 && numbers.items && ARRAY_LAST(&numbers) == 7, "the items changed");
    ARRAY_FREE(&numbers);
    assert_false(numbers.failed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_keeps_its_items_as_it_grows),
        cmocka_unit_test(an_array_that_cannot_grow_remembers_it_and_keeps_its_items),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
