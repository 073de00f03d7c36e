// The buffers that every shader can reach.
#extension GL_EXT_control_flow_attributes : require
#if FL_BALLOTS
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#endif

#include "lib/interface.glsl"

// Lavapipe recompiles a shader at every dispatch to fold in the uniforms that it branches on. It
// leaves alone those that are reached through an index that it cannot know.
#if FL_LAVAPIPE
#define FL_FIRST (fl_frames[0].two - 2)
#else
#define FL_FIRST 0
#endif
#define fl_frame fl_frames[FL_FIRST]

layout(binding = FL_BINDING_FRAME, std140) uniform fl_frame_buffer { fl_frame_data fl_frames[1]; };
layout(binding = FL_BINDING_BLOCKS) restrict buffer fl_block_buffer { fl_block_data fl_blocks[]; };
layout(binding = FL_BINDING_SUMS) restrict buffer fl_sum_buffer { vec4 fl_sums[]; };
layout(binding = FL_BINDING_LAYERS) restrict buffer fl_layer_buffer { uint fl_layers[]; };
layout(binding = FL_BINDING_COUNTS) restrict buffer fl_count_buffer { uint fl_count_planes[]; };
layout(binding = FL_BINDING_TALLY) restrict buffer fl_tally_buffer { fl_tally_data fl_tally; };
layout(binding = FL_BINDING_POINTS) restrict buffer fl_point_buffer { vec4 fl_points[]; };
layout(binding = FL_BINDING_LIST) restrict buffer fl_list_buffer {
    fl_list_data fl_list;
    int fl_listed[];
};
layout(binding = FL_BINDING_ENVIRONMENT) restrict readonly buffer fl_environment_buffer {
    uint fl_environment[];
};

// Adds to a 64-bit total with 32-bit atomics: whoever wraps the low word carries the one. A macro,
// because an atomic's target cannot be passed to a function.
#define FL_TALLY(total, low, high)                                                                 \
    {                                                                                              \
        uint fl_carry = (high) + uint(atomicAdd(total.x, low) > ~(low));                           \
        if (fl_carry != 0u) atomicAdd(total.y, fl_carry);                                          \
    }
