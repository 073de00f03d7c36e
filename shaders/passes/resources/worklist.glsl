// The pixels of a tile that adaptive sampling gives more samples, each as its index in the band.
#ifndef FL_PASSES_RESOURCES_WORKLIST_GLSL
#define FL_PASSES_RESOURCES_WORKLIST_GLSL

#include "core/interface/worklist.glsl"

layout(binding = FL_BINDING_WORKLIST) restrict FL_ACCESS_WORKLIST buffer fl_worklist_buffer {
    fl_worklist_header fl_worklist;
    int fl_worklist_pixels[];
};

#endif
