/* Stands in for three_mf.c in a build without libzip. */
#include "mesh/writer.h"

static bool refuse_3mf(floret_error *err)
{
    return REFUSE(err, "this build of Floret has no libzip, and so cannot write .3mf; use .stl, or "
                       "install libzip 1.6 or later and build again");
}

const mesh_format three_mf_format = {.ending = ".3mf", .require = refuse_3mf};
