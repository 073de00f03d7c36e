/* The settings that suit a device, kept in the user's configuration: a file for each device and
 * driver. */
#ifndef FLORET_RENDER_TUNING_H
#define FLORET_RENDER_TUNING_H

#include "gpu/device.h"

/* Returns the stored settings. They are zeros if there is no file, or if it is damaged or asks for
 * what the device cannot do. */
floret_settings tuning_load(const gpu_info *gpu);

/* Checks the settings, and stores those of them that `floret tune` chooses. */
bool tuning_store(const gpu_info *gpu, const floret_settings *settings, floret_error *err);

#endif
