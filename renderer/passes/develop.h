/* Developing turns the linear image into the picture: exposure, tone map, sRGB and dither. */
#ifndef FLORET_PASSES_DEVELOP_H
#define FLORET_PASSES_DEVELOP_H

#include "passes/pass.h"

/* Makes each tracing pass in the list so far develop its own pixels, as well as store their
 * radiance. */
void fuse_developing(pass_list *list);

#endif
