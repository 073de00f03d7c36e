// Tells the host of a thread that lavapipe cut short: see core/workarounds.glsl. A thread calls
// fl_check_loop_limit when its marching is done.
#ifndef FL_PASSES_LOOP_LIMIT_GLSL
#define FL_PASSES_LOOP_LIMIT_GLSL

#include "core/workarounds.glsl"

#if FL_LAVAPIPE
#include "passes/resources/counters.glsl"

void fl_check_loop_limit()
{
    if (fl_met_loop_limit()) FL_ADD_TO_COUNTER(fl_counters.cut_short, 1u, 0u);
}
#else
void fl_check_loop_limit() {}
#endif

#endif
