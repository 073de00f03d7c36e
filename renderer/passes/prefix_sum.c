#include "passes/prefix_sum.h"

#include <assert.h>

enum { PHASES = FL_SCAN_TILES + 1 };

const pass *add_prefix_sum_passes(pass_list *list, resource values, bool coalesces)
{
    static const char *const names[PHASES] = {"sum tiles", "scan tile sums", "scan tiles"};
    resource tile_sums = {
        .name = "tile sums", .kind = GPU_BUFFER_STORAGE, .bytes = sizeof(uint32_t[FL_SCAN_TILE])};
    const pass *first = &list->passes[list->count];
    for (uint32_t phase = 0; phase < PHASES; phase++) {
        pass declared = {
            .name = names[phase],
            .shader = "passes/prefix_sum.comp",
            .domain = PASS_ON_DEMAND,
            .bindings = {{"VALUES", GPU_UPDATES, values}, {"TILE_SUMS", GPU_UPDATES, tile_sums}},
            .constants = {[FL_ID_PHASE] = phase, [FL_ID_COALESCES] = coalesces},
            .is_unreported = true,
        };
        pass_list_add(list, &declared);
    }
    return first;
}

void record_prefix_sum(gpu_commands *commands, workspace *space, const pass *first, uint32_t count)
{
    struct fl_scan_constants push = {.count = count};
    uint32_t tiles = divide_up(count, FL_SCAN_TILE);
    assert(tiles <= FL_SCAN_TILE);
    for (uint32_t phase = 0; phase < PHASES; phase++) {
        gpu_call call = workspace_call(space, first + phase);
        call.push_constants = &push;
        call.push_bytes = sizeof push;
        gpu_dispatch(commands, &call, phase == FL_SCAN_TILE_SUMS ? 1 : tiles, 1, 1);
    }
}
