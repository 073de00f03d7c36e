// The buffer of passes/calls.comp, which is an array of vec4. It starts with a header, and then has
// the same number of elements for each pixel:
//
//     the query: fragCoord, the time and the frame's number
//     the colour that mainImage gave
//     for each call site: in x how many calls were recorded, and then room for the most calls
//
// A call is its point, with its place among all the pixel's calls in w, and then its results.
#ifndef FL_CORE_INTERFACE_CALLS_GLSL
#define FL_CORE_INTERFACE_CALLS_GLSL

// The header has the first site that is recorded, the number of sites, the most calls of each, and a
// flag that the colour is needed. Without that, a pixel is left once a site has had all its calls.
#define FL_CALLS_HEADER 1
#define FL_CALLS_BEFORE_SITES 2
#define FL_CALL_RESULTS 12 // floats
#define FL_CALL_ELEMENTS (1 + FL_CALL_RESULTS / 4)

// The picture whose pixels a distance field's inputs describe, and so also the one that is probed.
#define FL_NOMINAL_WIDTH 1920
#define FL_NOMINAL_HEIGHT 1080

#endif
