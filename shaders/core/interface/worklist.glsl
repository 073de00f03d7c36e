// The pass that gives each sample a thread, and the list of pixels that adaptive sampling feeds it.
#ifndef FL_CORE_INTERFACE_WORKLIST_GLSL
#define FL_CORE_INTERFACE_WORKLIST_GLSL

#define FL_SAMPLE_THREADS 64   // in a workgroup of passes/samples.comp
#define FL_MAX_LOG2_SAMPLES 4  // it takes 1, 2, 4, 8 or 16 samples of each pixel at once
#define FL_WORKLIST_COLUMNS 64 // workgroups along x in a dispatch over the list

// The list's pixels follow this, each as its index in the band.
struct fl_worklist_header {
    ivec4 groups[FL_MAX_LOG2_SAMPLES + 1]; // a VkDispatchIndirectCommand for each log2_samples
    ivec4 count;                           // of pixels, in x
};

#endif
