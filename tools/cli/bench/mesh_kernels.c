#include "mesh_kernels.h"

#include "errors.h"
#include "json_output.h"
#include "sys_signals.h"

#include <inttypes.h>
#include <stdlib.h>

bool try_mesh_kernels(benchmark *b, mesh_trial trials[MESH_TRIALS], floret_error *err)
{
    size_t runs = b->repeats + 1; /* the first warms up */
    double *times = calloc(runs, sizeof *times);
    bool ok = times || FAIL(err, "out of memory");
    for (size_t i = 0; ok && i < MESH_TRIALS; i++) {
        mesh_trial *t = &trials[i];
        t->kernel = i < 2 ? FLORET_KERNEL_PREFIX_SUM : FLORET_KERNEL_INDICES;
        t->coalesces = i % 2 == 0;
        ok = floret_time_mesh_kernel(b->renderer, t->kernel, t->coalesces, runs, times, &t->figures,
                                     err);
        if (ok) t->time = summarise(times + 1, b->repeats);
        if (ok && sys_was_interrupted()) ok = INTERRUPTED(err);
    }
    free(times);
    return ok;
}

bool print_mesh_kernels(const mesh_trial trials[MESH_TRIALS], json_t *list)
{
    bool all_correct = true;
    printf("\n%-10s %-7s %8s %9s %9s %7s %9s %10s  %s\n", "meshing", "method", "items", "GPU ms",
           "spread", "GB/s", "segments", "coalescing", "against the CPU");
    for (const mesh_trial *t = trials; t < trials + MESH_TRIALS; t++) {
        const floret_kernel_figures *f = &t->figures;
        const char *kernel = t->kernel == FLORET_KERNEL_PREFIX_SUM ? "prefix sum" : "indices";
        const char *method = t->coalesces ? "staged" : "direct";
        double bandwidth = f->bytes / t->time.median / 1e6;
        double coalescing = f->min_store_segments / f->store_segments;
        printf("%-10s %-7s %8" PRIu64 " %9.4f %9.4f %7.1f %9.0f %9.0f%%  %s\n", kernel, method,
               f->items, t->time.median, t->time.spread, bandwidth, f->store_segments,
               100 * coalescing, f->is_correct ? "equal" : "WRONG");
        // clang-format off
        json_array_append_new(list, json_pack("{ss ss sI so so so so so sb}",
            "kernel", kernel, "method", method, "items", (json_int_t)f->items,
            "gpu_ms", json_real_or_null(t->time.median), "spread_ms", json_real_or_null(t->time.spread),
            "gb_per_second", json_real_or_null(bandwidth), "store_segments", json_real_or_null(f->store_segments),
            "coalescing", json_real_or_null(coalescing), "correct", f->is_correct));
        // clang-format on
        all_correct &= f->is_correct;
    }
    return all_correct;
}
