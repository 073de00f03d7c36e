/* What `floret mesh` says of the mesh that it wrote. */
#ifndef FLORET_CLI_MESH_SUMMARY_H
#define FLORET_CLI_MESH_SUMMARY_H

#include <floret.h>

/* Prints to standard error. The viewer shows the first line. `bytes` is the file's length, or less
 * than one if that is not known. */
void print_mesh_summary(const char *path, long bytes, floret_mesh_format format,
                        const floret_mesh_desc *desc, const floret_mesh *mesh);

/* Writes JSON, with all the digits that the bounds of a deep view need. */
bool write_mesh_summary(FILE *stream, const floret_mesh *mesh, floret_error *err);

#endif
