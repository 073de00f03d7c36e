// The rows of every workgroup's pool of samples. A thread reads what others of its workgroup wrote.
#ifndef FL_PASSES_RESOURCES_POOL_GLSL
#define FL_PASSES_RESOURCES_POOL_GLSL

layout(binding = FL_BINDING_POOL) restrict coherent FL_ACCESS_POOL buffer fl_pool_buffer {
    uvec4 fl_pool_rows[];
};

#endif
