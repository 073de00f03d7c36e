/* The programs' calls of the operating system. */
#include "support.h"
#include "sys_files.h"
#include "sys_folders.h"
#include "sys_locks.h"
#include "sys_process.h"
#include "sys_streams.h"

#include <errno.h>

TEST(a_pipe_carries_a_childs_output_and_then_ends)
{
    sys_pipe ends;
    char text[32] = "";
    assert_true(sys_pipe_open(&ends));
    assert_int_equal(sys_pipe_read_available(ends.reader, text, sizeof text), -1);
    assert_int_equal(errno, EAGAIN);

    /* No shell takes part, so the argument arrives as it is written. */
    int id = sys_process_start((const char *[]){"echo", "$HOME *", NULL}, NULL, ends.writer);
    assert_true(id > 0);
    fclose(ends.writer);
    assert_int_equal(sys_process_wait(id), 0);
    assert_int_equal(sys_pipe_read_available(ends.reader, text, sizeof text), 8);
    assert_string_equal(text, "$HOME *\n");
    assert_int_equal(sys_pipe_read_available(ends.reader, text, sizeof text), 0);
    fclose(ends.reader);
}

TEST(a_missing_or_killed_program_is_reported)
{
    assert_int_equal(sys_process_start((const char *[]){"./absent", NULL}, NULL, NULL), -1);
    assert_int_equal(errno, ENOENT);
    int id = sys_process_start((const char *[]){"sleep", "60", NULL}, NULL, NULL);
    sys_process_kill(id);
    assert_int_equal(sys_process_wait(id), 128 + 9); /* as a shell reports SIGKILL */
}

TEST(a_file_keeps_its_identity_and_its_lock)
{
    remove("log");
    assert_null(sys_file_open_log("log", false));
    assert_int_equal(errno, ENOENT);
    FILE *first = sys_file_open_log("log", true);
    FILE *second = sys_file_open_for_lock("./log");
    assert_true(sys_lock_file(first));
    assert_false(sys_try_lock_file(second));
    assert_int_equal(errno, EWOULDBLOCK);

    sys_file_info before, after;
    assert_true(sys_file_describe("log", &before));
    fputs("abc", first);
    fclose(first);
    assert_true(sys_try_lock_file(second));
    fclose(second);
    assert_true(sys_file_describe("./log", &after));
    assert_memory_equal(&before.id, &after.id, sizeof after.id);
    assert_int_not_equal(before.change_stamp, after.change_stamp);
    assert_true(sys_file_is_special("."));
    assert_false(sys_file_is_special("absent"));
}

/* Returns a range far beyond what 32 bits can count. */
static sys_range range_of(int64_t start, int64_t end)
{
    const int64_t base = (int64_t)1 << 61;
    return (sys_range){.start = base + start, .end = base + end};
}

TEST(ranges_conflict_exactly_where_they_overlap)
{
    sys_folder_create("ranges");
    sys_range_locks ours, theirs;
    assert_true(sys_range_locks_open(&ours, "ranges"));
    assert_true(sys_range_locks_open(&theirs, "ranges"));
    sys_range_lock(&theirs, range_of(3, 6));
    sys_range_lock(&theirs, range_of(7, 7));
    for (int start = 0; start < 10; start++)
        for (int end = start; end < 10; end++) {
            bool overlaps = start < end && start < 6 && end > 3;
            assert_int_equal(sys_range_is_locked_by_another(&ours, range_of(start, end)), overlaps);
        }
    assert_false(sys_range_is_locked_by_another(&theirs, range_of(0, 10)));
    sys_range_locks_close(&theirs);
    assert_false(sys_range_is_locked_by_another(&ours, range_of(0, 10)));
    sys_range_locks_close(&ours);
}

TEST(an_empty_home_is_no_folder)
{
    char path[256];
    unsetenv("XDG_STATE_HOME");
    setenv("HOME", "/home/a", 1);
    assert_true(sys_state_folder(path, sizeof path));
    CHECK_CONTAINS(path, "/home/a/.local/state");
    setenv("HOME", "", 1);
    assert_false(sys_state_folder(path, sizeof path));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pipe_carries_a_childs_output_and_then_ends),
        cmocka_unit_test(a_missing_or_killed_program_is_reported),
        cmocka_unit_test(a_file_keeps_its_identity_and_its_lock),
        cmocka_unit_test(ranges_conflict_exactly_where_they_overlap),
        cmocka_unit_test(an_empty_home_is_no_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
