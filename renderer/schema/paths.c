#include "schema/paths.h"

#include "base/common.h"

#define COMPUTE(name) .trace_shader = "passes/" name ".comp", .cone_shader = "passes/cone.comp"
#define FRAGMENT(name)                                                                             \
    .trace_shader = "passes/" name ".frag", .cone_shader = "passes/cone.frag", .is_fragment = true

/* ROW(the name in floret.h, the name for users, its path_info). A new path needs a value in
 * floret.h, a row here, and its shader. */
// clang-format off
#define PATHS(ROW)                                                                                 \
    ROW(AUTO, "auto", COMPUTE("two_pass"), .reads_cones = true, .allows_lds_aa = true)             \
    ROW(SINGLE, "single", COMPUTE("single"), .allows_lds_aa = true)                                \
    ROW(LDS, "lds", COMPUTE("lds"), .marches_own_cones = true)                                     \
    ROW(TWO_PASS, "two-pass", COMPUTE("two_pass"), .reads_cones = true, .allows_lds_aa = true)     \
    ROW(FRAGMENT, "fragment", FRAGMENT("single"))                                                  \
    ROW(FRAGMENT_TWO_PASS, "fragment-two-pass", FRAGMENT("two_pass"), .reads_cones = true)         \
    ROW(PERSISTENT, "persistent", COMPUTE("persistent"), .reads_cones = true, .is_persistent = true)
// clang-format on

#define PATH_INFO(id, name, ...) [FLORET_PATH_##id] = {FLORET_PATH_##id, __VA_ARGS__},
static const path_info table[] = {PATHS(PATH_INFO)};

#define PATH_NAME(id, name, ...) [FLORET_PATH_##id] = (name),
const char *const path_names[COUNT_OF(table) + 1] = {PATHS(PATH_NAME)};

const path_info *path_of_schedule(bool reads_cones)
{
    static const path_info schedules[] = {
        {FLORET_PATH_SINGLE, COMPUTE("user_schedule")},
        {FLORET_PATH_TWO_PASS, COMPUTE("user_schedule"), .reads_cones = true}};
    return &schedules[reads_cones];
}

const path_info *path_describe(floret_path path)
{
    return (size_t)path < COUNT_OF(table) ? &table[path] : NULL;
}
