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

bool fl_note_pass(int branch)
{
    fl_loop_passes++;
    if (FL_COUNTING) fl_count_loop_pass(branch);
    return true;
}

bool fl_note_if(int branch, bool condition)
{
    fl_count_if(branch, condition);
    return condition;
}

// The host wraps the condition of each of the formula's loops and `if`s in one of these, with a
// number for the branch. Where nobody counts, the condition stays as it was written, so that drivers
// still see how often a loop runs.
#if FL_COUNTING || FL_HAS_OTHER_COLOURS
#define FL_LOOP(branch, condition) (condition && fl_note_pass(branch))
#else
#define FL_LOOP(branch, condition) condition
#endif
#if FL_COUNTING
#define FL_IF(branch, condition) fl_note_if(branch, condition)
#else
#define FL_IF(branch, condition) condition
#endif

#endif
