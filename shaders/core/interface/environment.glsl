// The layout of an environment. Each of its three parts is an equirectangular grid, twice as wide
// as high: the irradiance, the importance table, and then the image. Starts are in words.
#ifndef FL_CORE_INTERFACE_ENVIRONMENT_GLSL
#define FL_CORE_INTERFACE_ENVIRONMENT_GLSL

#define FL_IRRADIANCE_ROWS 16
#define FL_IMPORTANCE_ROWS 128
#define FL_IMPORTANCE_START (2 * FL_IRRADIANCE_ROWS * FL_IRRADIANCE_ROWS)
#define FL_IMPORTANCE_CELLS (2 * FL_IMPORTANCE_ROWS * FL_IMPORTANCE_ROWS)
#define FL_TEXELS_START (FL_IMPORTANCE_START + FL_IMPORTANCE_CELLS)

#endif
