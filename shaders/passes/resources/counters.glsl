// The totals of the whole render.
#ifndef FL_PASSES_RESOURCES_COUNTERS_GLSL
#define FL_PASSES_RESOURCES_COUNTERS_GLSL

#include "core/interface/counters.glsl"

layout(binding = FL_BINDING_COUNTERS) restrict FL_ACCESS_COUNTERS buffer fl_counter_buffer {
    fl_render_counters fl_counters;
};

// Adds to a 64-bit counter with 32-bit atomics: whoever wraps the low word carries the one. It is a
// macro, because an atomic's target cannot be passed to a function.
#define FL_ADD_TO_COUNTER(counter, low, high)                                                      \
    {                                                                                              \
        uint fl_carry = (high) + uint(atomicAdd(counter.x, low) > ~(low));                         \
        if (fl_carry != 0u) atomicAdd(counter.y, fl_carry);                                        \
    }

#endif
