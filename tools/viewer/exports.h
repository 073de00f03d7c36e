/* Exports and benchmarks. They are runs of `floret` on a copy of the scene, so they give just what
 * the command line gives, and cannot stall the window. One runs at a time. */
#ifndef FLORET_VIEWER_EXPORTS_H
#define FLORET_VIEWER_EXPORTS_H

#include "state.h"

#include <stdbool.h>

/* These return what the Export tab is set to: the size in pixels, and the kind of file. */
floret_extent export_extent(const viewer *v);
bool exports_film(const viewer *v);
bool exports_mesh(const viewer *v);
bool exports_16_bits(const viewer *v);

/* Starts an export, which replaces `path` without asking. */
void start_export(viewer *v, const char *path);
void start_bench(viewer *v);

/* Follows the job's progress, and reports its outcome. Returns false if no job was running. */
bool poll_job(viewer *v);

#endif
