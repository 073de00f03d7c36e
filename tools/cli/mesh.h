/* `floret mesh` writes a scene's surface as a mesh. */
#ifndef FLORET_CLI_MESH_H
#define FLORET_CLI_MESH_H

#include "arguments.h"

extern const command mesh_command;

#endif
