// Bloom is the mean of several Gaussians: see film/bloom.glsl.
#ifndef FL_CORE_INTERFACE_BLOOM_GLSL
#define FL_CORE_INTERFACE_BLOOM_GLSL

#define FL_BLOOM_LEVELS 5
// A Gaussian with a sigma of up to this many pixels is "near", and is applied at full resolution.
#define FL_BLOOM_NEAR_SIGMA 8
// Only this many near Gaussians are applied. Any narrower one hardly reaches the next pixel.
#define FL_BLOOM_NEAR_LEVELS 3
#define FL_BLOOM_SIGMAS 3 // a Gaussian is cut off at this many sigmas from its centre

// The steps of passes/bloom_wide.comp.
#define FL_BLOOM_GATHER 0
#define FL_BLOOM_GATHER_PROXY 1
#define FL_BLOOM_ROWS 2
#define FL_BLOOM_COLUMNS 3

#endif
