// The passes that put questions to the distance field, and make no picture.
#ifndef FL_CORE_INTERFACE_PROBES_GLSL
#define FL_CORE_INTERFACE_PROBES_GLSL

#define FL_PROBE_THREADS 64 // in a workgroup of passes/evaluate.comp or passes/survey.comp

// The push constants of those two: the run of points or rays that one dispatch takes.
struct fl_probe_constants {
    uint first;
    uint count;
};

// The survey marches each of a grid of rays in these ways. The trials after FL_SURVEY_PLAIN repeat
// it, each with steps that are shorter by the factor FL_SURVEY_SHRINK.
#define FL_SURVEY_CAREFUL 0
#define FL_SURVEY_CONE 1
#define FL_SURVEY_RELAXED 2  // from the cone
#define FL_SURVEY_REPEATED 3 // gives no depth, but one if the formula remembers earlier points
#define FL_SURVEY_PLAIN 4
#define FL_SURVEY_TRIALS 11
#define FL_SURVEY_SHRINK 0.7
#define FL_SURVEY_SIDE 32
#define FL_SURVEY_RAY_BITS 10 // there are FL_SURVEY_SIDE squared, or 1 << FL_SURVEY_RAY_BITS, rays

#define FL_MAX_POINTS 262144 // that a counting frame keeps for the peak rate

// The push constants of passes/peak_rate.comp.
struct fl_peak_rate_constants {
    uint point_count;
    int repeats;       // evaluations per thread
    float opaque_zero; // always zero, which the compiler cannot know
};

#endif
