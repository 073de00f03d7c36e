// The variables through which a formula tells the tracer more than a distance. They are globals
// because users' estimators take only a point. formula_adapter.glsl turns them into a result.
#ifndef FL_SDF_FORMULA_STATE_GLSL
#define FL_SDF_FORMULA_STATE_GLSL

#include "core/counting.glsl"

// Set this in de() to choose the point's place in the gradient. The default is a little past the
// gradient's middle.
float floret_trap = 0.6;
// And this, to colour by something better than the number of passes through the formula's loops.
float floret_iteration = -1.0;
// And this, if an orbit of reals had to pass through a float, so that deep views get their warning.
bool floret_rounded = false;

float fl_loop_passes = 0.0;

bool fl_note_pass()
{
    fl_loop_passes++;
    if (FL_COUNTING) fl_count_lanes(FL_COUNT_LOOP_BUSY, FL_COUNT_LOOP_SLOTS, fl_in_primary_march);
    return true;
}

// The host wraps the condition of each of the formula's loops in this. Where nobody needs the
// passes, the condition stays as it was written, so that drivers still see how often the loop runs.
#if FL_COUNTING || FL_HAS_OTHER_COLOURS
#define FL_LOOP(condition) (condition && fl_note_pass())
#else
#define FL_LOOP(condition) condition
#endif

#endif
