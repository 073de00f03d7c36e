// The extensions that a user's schedule or marching loop may use. One that goes unused asks nothing
// of the device.
#ifndef FL_TRACE_USER_EXTENSIONS_GLSL
#define FL_TRACE_USER_EXTENSIONS_GLSL

#extension GL_EXT_control_flow_attributes : enable
#extension GL_KHR_shader_subgroup_arithmetic : enable
#extension GL_KHR_shader_subgroup_ballot : enable
#extension GL_KHR_shader_subgroup_shuffle : enable
#extension GL_KHR_shader_subgroup_vote : enable

#endif
