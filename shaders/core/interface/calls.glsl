// The buffer of passes/calls.comp, which is an array of vec4. It starts with a header, and then has
// the same number of elements for each pixel:
//
//     the query: fragCoord in xy, the time in z and the frame's number in w
//     the colour that mainImage gave
//     for each call site: an element with the number of recorded calls in x, and then the calls
//
// A call has one element for its point, with its rank among all the pixel's calls in w. Its results
// fill the elements after that.
#ifndef FL_CORE_INTERFACE_CALLS_GLSL
#define FL_CORE_INTERFACE_CALLS_GLSL

// The header is one element: the first site to record, the number of sites, the most calls to keep
// for each site, and whether the colour is needed. If it is not, the shader's loops end as soon as
// one site is full.
#define FL_CALLS_HEADER 1
#define FL_CALLS_BEFORE_SITES 2
#define FL_CALL_RESULTS 12 // floats
#define FL_CALL_ELEMENTS (1 + FL_CALL_RESULTS / 4)

// The resolution that a shader sees when it serves as a distance field, and when it is probed.
#define FL_NOMINAL_WIDTH 1920
#define FL_NOMINAL_HEIGHT 1080

#endif
