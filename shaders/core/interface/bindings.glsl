// The binding number of each resource. Like every file in this folder, this is what the host and
// the shaders must agree on, and it is both GLSL and, through renderer/schema/interface.h, C.
#ifndef FL_CORE_INTERFACE_BINDINGS_GLSL
#define FL_CORE_INTERFACE_BINDINGS_GLSL

#define FL_BINDING_UNIFORMS 0
#define FL_BINDING_BLOCKS 1
#define FL_BINDING_SUMS 2
#define FL_BINDING_LAYERS 3
#define FL_BINDING_COUNT_PLANES 4
#define FL_BINDING_COUNTERS 5
#define FL_BINDING_POINTS 6
#define FL_BINDING_WORKLIST 7
#define FL_BINDING_ENVIRONMENT 8

#endif
