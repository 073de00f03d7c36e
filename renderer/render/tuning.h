/* The settings that suit a device, kept in the user's configuration: a file for each device and
 * driver. */
#ifndef FLORET_RENDER_TUNING_H
#define FLORET_RENDER_TUNING_H

#include "gpu/instance.h"

/* Zeros if there are none, or if the file is damaged or asks for what the device cannot do. */
floret_settings tuning_load(const gpu_adapter *adapter);

bool tuning_store(const gpu_adapter *adapter, const floret_settings *settings, floret_error *err);

#endif
