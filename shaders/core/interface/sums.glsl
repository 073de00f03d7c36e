// What is summed over a pixel's samples.
#ifndef FL_CORE_INTERFACE_SUMS_GLSL
#define FL_CORE_INTERFACE_SUMS_GLSL

// Every frame sums the first member. The others guide the denoiser and tell how noisy a pixel is,
// and are summed and stored only with FL_SUMS_GUIDES.
struct fl_pixel_sums {
    vec4 radiance;          // in w, the number of samples that hit
    vec3 indirect;          // the part of that radiance which came by way of a bounce
    float samples;          // the number of samples, which may differ from pixel to pixel
    vec3 albedo;            // of the first surface; zero for a miss
    float direct_squared;   // the squared luminance of the direct part, for its variance
    vec3 normal;            // of the first surface; zero for a miss
    float indirect_squared; // the squared luminance of the indirect part
    vec3 emission;          // for its layer, and only with FL_SUMS_EMISSION
};

#endif
