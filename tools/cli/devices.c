/* `floret devices` lists the Vulkan devices. */
#include "commands.h"

#include <floret.h>
#include <stdio.h>

static bool run_devices(const arguments *args, floret_error *err)
{
    (void)args;
    floret_device_list *list = floret_device_list_create(err);
    if (!list) return false;
    for (size_t i = 0; floret_device_list_get(list, i); i++) {
        const floret_device *d = floret_device_list_get(list, i);
        printf("%u: %s%s\n   %s, %.1f GiB, driver %s\n", d->index, d->name,
               d->is_default ? " [default]" : "", d->kind, (double)d->memory_bytes / (1 << 30),
               d->driver);
        if (d->unusable)
            printf("   unusable: %s\n", d->unusable);
        else
            printf("   %u threads a workgroup, %u lanes a subgroup%s%s\n", d->max_group_threads,
                   d->subgroup_size, d->has_timestamps ? "" : ", no timestamps",
                   d->has_ballots ? "" : ", no ballots");
        if (!d->unusable && d->min_subgroup_size < d->max_subgroup_size)
            printf("   --subgroup-size may be from %u to %u\n", d->min_subgroup_size,
                   d->max_subgroup_size);
    }
    floret_device_list_destroy(&list);
    return true;
}

static const example examples[] = {
    {.purpose = "List the devices.", .line = "floret devices"},
    {.purpose = "Render on the one that has the number 0.",
     .line = "floret render menger --device 0"},
    {0},
};

const command devices_command = {
    .name = "devices",
    .operands = "",
    .summary = "List the GPUs and other Vulkan devices",
    .description = "Other commands use the one that is marked as the default, unless --device "
                   "names another.",
    .examples = examples,
    .run = run_devices,
};
