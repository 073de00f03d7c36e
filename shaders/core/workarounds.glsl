// Everything that is written as it is because of a driver.
#ifndef FL_CORE_WORKAROUNDS_GLSL
#define FL_CORE_WORKAROUNDS_GLSL

#include "core/common.glsl"

// ---- Lavapipe inlines uniforms
//
// Lavapipe recompiles a shader at every dispatch, to fold in the uniforms and push constants that
// it branches on. It leaves alone those that are reached through an index that it cannot know. So
// each such block is declared as an array of one, and read at FL_OPAQUE_ZERO.

// passes/resources/uniforms.glsl defines these two, from a uniform that always holds 2.
int fl_opaque_zero();
int fl_opaque_two();

#if FL_LAVAPIPE
#define FL_OPAQUE_ZERO fl_opaque_zero()
#else
#define FL_OPAQUE_ZERO 0
#endif

// ---- Lavapipe limits loops
//
// Lavapipe gives all the loops of an invocation 65535 passes between them, and after that runs each
// loop once, silently. This returns whether that has happened, by running a loop that should pass
// twice. Call it after all other loops.
bool fl_met_loop_limit()
{
    if (!FL_LAVAPIPE) return false;
    int doubled = 1;
    for (int i = 0; i < fl_opaque_two(); i++)
        doubled += doubled;
    return doubled != 4;
}

// ---- Drivers may assume that floats are finite
//
// Vulkan lets a driver delete isnan(), or a comparison that only NaN or infinity fails. A test of
// the bits is integer arithmetic, and stays.

const uint fl_infinity_bits = 0x7f800000u;

uint fl_magnitude_bits(float x)
{
    const uint all_but_sign = 0x7fffffffu;
    return floatBitsToUint(x) & all_but_sign;
}

bool fl_is_nan(float x)
{
    return fl_magnitude_bits(x) > fl_infinity_bits;
}

// Returns whether abs(x) < limit, which is false for NaN. Positive floats are ordered as their
// bits.
bool fl_magnitude_is_below(float x, float limit)
{
    return fl_magnitude_bits(x) < floatBitsToUint(limit);
}

// ---- Sine and cosine are accurate only from -pi to pi
//
// Returns the same angles within that range. NVIDIA's hardware wraps angles itself, and there doing
// it again would slow the Mandelbulb by 11%.
vec2 fl_wrap_angles(vec2 angles)
{
    return FL_NVIDIA ? angles : angles - 2.0 * fl_pi * roundEven(angles * (0.5 / fl_pi));
}

// ---- Subgroups may be narrower than they claim
//
// Intel's driver may run 8 or 16 lanes while gl_SubgroupSize says 32.
#if FL_BALLOTS && !FL_FRAGMENT
#extension GL_KHR_shader_subgroup_ballot : require

shared uint fl_widest_ballot;

// Returns the lanes that a subgroup really has. Call it with the whole workgroup. All its subgroups
// but the last are full, so the widest ballot is their width, unless it cannot fill even one.
// Lavapipe fills a subgroup from only one row of the workgroup, so a very narrow ballot proves
// nothing: no driver runs fewer than eight lanes while it claims more.
uint fl_true_subgroup_size(uint group_threads)
{
    if (gl_LocalInvocationIndex == 0u) fl_widest_ballot = 0u;
    barrier();
    atomicMax(fl_widest_ballot, subgroupBallotBitCount(subgroupBallot(true)));
    barrier();
    uint lanes = max(fl_widest_ballot, min(gl_SubgroupSize, 8u));
    return fl_widest_ballot < group_threads ? lanes : gl_SubgroupSize;
}
#endif

#endif
