// The rounds of the denoiser's filter: see passes/denoise.comp.
#ifndef FL_CORE_INTERFACE_DENOISE_GLSL
#define FL_CORE_INTERFACE_DENOISE_GLSL

#define FL_DENOISE_ROUNDS 3
#define FL_DENOISE_STRIDE(round) (1 << (round)) // the pixels from one of its taps to the next

#endif
