/* The windows that come and go over the rest: messages, progress, questions and help. */
#ifndef FLORET_VIEWER_NOTICES_H
#define FLORET_VIEWER_NOTICES_H

#include "state.h"

void show_notices(viewer *v);

#endif
