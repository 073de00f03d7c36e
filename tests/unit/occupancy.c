/* The estimate of occupancy, against the rules in NVIDIA's CUDA programming guide. */
#include "render/occupancy.h"
#include "support.h"

/* Each scheduler has room for 16 subgroups and 16384 registers, so the whole core holds 64
 * subgroups of 32 lanes. */
static const gpu_core core = {.schedulers = 4,
                              .max_subgroups = 16,
                              .registers = 16384,
                              .register_unit = 8,
                              .max_workgroups = 32,
                              .shared_bytes = 48 << 10};

static double occupancy(double registers, uint32_t threads, double shared_bytes)
{
    gpu_statistics pipeline = {
        .registers = registers, .threads = threads, .shared_bytes = shared_bytes};
    return estimate_occupancy(&core, 32, pipeline);
}

TEST(the_scarcest_resource_decides)
{
    assert_true(occupancy(32, 64, 0) == 1);
    assert_true(occupancy(33, 64, 0) == 0.75); /* 40 registers leave a scheduler 12 subgroups */
    assert_true(occupancy(32, 32, 0) == 0.5);  /* 32 workgroups of one subgroup */
    assert_true(occupancy(32, 64, 1536) == 1);
    assert_true(occupancy(32, 64, 12 << 10) == 0.125); /* four workgroups of two */
    assert_true(occupancy(40, 272, 128) == 45 / 64.0); /* five whole workgroups of nine */
}

TEST(what_is_not_known_gives_no_figure)
{
    assert_true(isnan(occupancy(NAN, 64, 0)) && isnan(occupancy(32, 0, 0)));
    assert_true(isnan(
        estimate_occupancy(&(gpu_core){0}, 32, (gpu_statistics){.registers = 32, .threads = 64})));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_scarcest_resource_decides),
                                       cmocka_unit_test(what_is_not_known_gives_no_figure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
