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

bool fl_note_if(bool condition, int branch)
{
    fl_count_if(branch, condition);
    return condition;
}

// The host puts these round the condition of each of the formula's loops and `if`s, with a number
// for the branch. Where nobody counts, the condition stays as it was written, so that drivers still
// see how often a loop runs. It is no argument of a macro, since an error in one of those is reported
// on the line where it ends.
#if FL_COUNTING || FL_HAS_OTHER_COLOURS
#define FL_END_LOOP(branch) && fl_note_pass(branch)
#else
#define FL_END_LOOP(branch)
#endif
#if FL_COUNTING
#define FL_BEGIN_IF fl_note_if(
#define FL_END_IF(branch) , branch)
#else
#define FL_BEGIN_IF
#define FL_END_IF(branch)
#endif

#endif
