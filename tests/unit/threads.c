/* Work that is spread over the cores. */
#define _GNU_SOURCE /* NOLINT: for sched_setaffinity */
#include "platform/os.h"
#include "support.h"

#include <pthread.h>
#include <sched.h>

typedef struct visit {
    int count;
    pthread_t thread;
} visit;

static void record_visit(void *user, size_t index)
{
    visit *visits = user;
    visits[index].count++;
    visits[index].thread = pthread_self();
    sched_yield(); /* lets any other thread take the next index */
}

TEST(each_index_is_visited_once)
{
    visit visits[200] = {0};
    os_parallel_for(LENGTH(visits), record_visit, visits);
    for (size_t i = 0; i < LENGTH(visits); i++)
        assert_int_equal(visits[i].count, 1);
}

TEST(a_thread_that_is_confined_to_one_core_works_alone)
{
    cpu_set_t allowed, one;
    assert_int_equal(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(os_core_count(), 1);
    visit visits[20] = {0};
    os_parallel_for(LENGTH(visits), record_visit, visits);
    for (size_t i = 0; i < LENGTH(visits); i++)
        assert_true(pthread_equal(visits[i].thread, pthread_self()));
    assert_int_equal(sched_setaffinity(0, sizeof allowed, &allowed), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_index_is_visited_once),
        cmocka_unit_test(a_thread_that_is_confined_to_one_core_works_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
