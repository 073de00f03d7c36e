// The table from which directions towards an environment are chosen. It is an equirectangular grid,
// twice as wide as high.
#ifndef FL_CORE_INTERFACE_ENVIRONMENT_GLSL
#define FL_CORE_INTERFACE_ENVIRONMENT_GLSL

#define FL_IMPORTANCE_ROWS 128
#define FL_IMPORTANCE_CELLS (2 * FL_IMPORTANCE_ROWS * FL_IMPORTANCE_ROWS)

#endif
