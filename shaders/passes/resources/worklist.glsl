// The pixels of a tile that adaptive sampling gives more samples, each as its index in the band.
#ifndef FL_PASSES_RESOURCES_WORKLIST_GLSL
#define FL_PASSES_RESOURCES_WORKLIST_GLSL

#include "core/interface/bindings.glsl"
#include "core/interface/worklist.glsl"

#ifdef FL_WRITES_WORKLIST
#define FL_WORKLIST_ACCESS
#else
#define FL_WORKLIST_ACCESS readonly
#endif

layout(binding = FL_BINDING_WORKLIST) restrict FL_WORKLIST_ACCESS buffer fl_worklist_buffer {
    fl_worklist_header fl_worklist;
    int fl_worklist_pixels[];
};

#endif
