// The variables through which a formula tells the tracer more than a distance. They are globals
// because users' estimators take only a point. fl_end_orbit turns them into a result.
#ifndef FL_SDF_FORMULA_STATE_GLSL
#define FL_SDF_FORMULA_STATE_GLSL

#include "core/counting.glsl"
#include "sdf/formula.glsl"
#include "sdf/traps.glsl"

// A little past the gradient's middle.
const float fl_default_trap = 0.6;
// A formula sets this in de() to choose the point's place in the gradient.
float floret_trap = fl_default_trap;
// A formula may set this to its own count of iterations, such as one with a fraction. While it is
// negative, fl_loop_passes is used.
float floret_iteration = -1.0;
// A formula sets this if an orbit of reals had to pass through a float, so that a deep view warns
// of the lost precision.
bool floret_rounded = false;

// The iterations of all the formula's loops in this evaluation.
float fl_loop_passes = 0.0;

// The material of the object that is being evaluated, and its orbit's least distance from that
// material's trap.
int fl_orbit_material = 0;
float fl_nearest_to_trap = fl_huge;

// Call this with each point of the orbit, so that colour.trap_shape works.
void floret_note_orbit(vec3 z)
{
#if FL_HAS_TRAPS
    float distance = fl_distance_to_trap(fl_material_settings(fl_orbit_material), z);
    fl_nearest_to_trap = min(fl_nearest_to_trap, distance);
#endif
}

// An adapter calls these before and after the formula.
void fl_begin_orbit(int material)
{
    fl_loop_passes = 0.0;
    fl_orbit_material = material;
    fl_nearest_to_trap = fl_huge;
}

fl_query_result fl_end_orbit(float estimate, int object)
{
    float trap = FL_HAS_TRAPS && fl_nearest_to_trap < fl_huge ? fl_nearest_to_trap : floret_trap;
    float iteration = floret_iteration < 0.0 ? fl_loop_passes : floret_iteration;
    return fl_query_result(estimate, fl_orbit_data(trap, iteration), floret_rounded, object);
}

// Returns what fl_estimates does, for a scene without objects. Its one formula is all glass or all
// opaque.
vec2 fl_estimates_of_one(float estimate)
{
    bool is_glass = FL_HAS_GLASS && fl_material_settings(0).transmission > 0.0;
    return is_glass ? vec2(fl_huge, estimate) : vec2(estimate, fl_huge);
}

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
// for the branch. If nothing is counted, the condition stays as it was written, so that drivers
// still see how often a loop runs. The condition is not passed as a macro's argument, because the
// compiler would then report its errors on the line where the argument ends.
#if FL_RECORDS_CALLS
bool fl_wants_more_calls(); // passes/calls.comp defines it
#define FL_END_LOOP(branch) && fl_wants_more_calls()
#elif FL_COUNTING || FL_HAS_OTHER_COLOURS || FL_SURFACE_FOG_BY_ITERATIONS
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
