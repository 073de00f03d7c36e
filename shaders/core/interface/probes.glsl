// The passes that put questions to the distance field, and make no picture.
#ifndef FL_CORE_INTERFACE_PROBES_GLSL
#define FL_CORE_INTERFACE_PROBES_GLSL

#include "core/interface/packed_point.glsl"

#define FL_PROBE_THREADS 64 // in a workgroup of evaluate.comp, query.comp or survey.comp

// The push constants of those three: the run of points or rays that one dispatch takes.
struct fl_probe_constants {
    uint first;
    uint count;
};

// One ray of passes/query.comp. A ray of no length asks only about its origin.
struct fl_ray_query {
    FL_NESTED(fl_packed_point) origin;
    vec3 direction; // unit length
    float end;      // the distance at which it has missed
    // The rest is the answer. It is about the hit, or else about the origin.
    vec3 gradient;
    float estimate;
    float t;
    int is_hit;       // a flag
    int out_of_steps; // a flag
    int object;       // counted from zero
};

// The survey marches each of a grid of rays in these ways. The trials after FL_SURVEY_PLAIN repeat
// it, each with steps that are shorter by the factor FL_SURVEY_SHRINK.
#define FL_SURVEY_CAREFUL 0  // the reference, with very short steps
#define FL_SURVEY_CONE 1     // starts where the block's cone stopped
#define FL_SURVEY_RELAXED 2  // starts there too, and is over-relaxed
#define FL_SURVEY_REPEATED 3 // gives one if the formula remembers earlier points, and else zero
#define FL_SURVEY_PLAIN 4    // plain sphere tracing
#define FL_SURVEY_TRIALS 11
#define FL_SURVEY_SHRINK 0.7
#define FL_SURVEY_SIDE 32
#define FL_SURVEY_RAY_BITS 10 // there are FL_SURVEY_SIDE squared, or 1 << FL_SURVEY_RAY_BITS, rays

#define FL_MAX_POINTS 262144 // the most points that a counting frame keeps for the peak rate

// The push constants of passes/peak_rate.comp.
struct fl_peak_rate_constants {
    uint point_count;
    int repeats;       // evaluations per thread
    float opaque_zero; // always zero, which the compiler cannot know
};

#endif
