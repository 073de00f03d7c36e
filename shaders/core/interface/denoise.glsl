// The iterations of the denoiser's filter: see passes/denoise.comp.
#ifndef FL_CORE_INTERFACE_DENOISE_GLSL
#define FL_CORE_INTERFACE_DENOISE_GLSL

#define FL_DENOISE_ITERATIONS 3
// The distance in pixels from one tap of an iteration to the next.
#define FL_DENOISE_STRIDE(iteration) (1 << (iteration))

#endif
