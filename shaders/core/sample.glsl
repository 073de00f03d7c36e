// What tracing one sample gives.
#ifndef FL_CORE_SAMPLE_GLSL
#define FL_CORE_SAMPLE_GLSL

struct fl_camera_sample {
    vec3 radiance; // it may be NaN or infinite
    bool is_hit;
    // These guide the denoiser. Where nobody reads them, the compiler drops the work behind them.
    vec3 indirect; // the part of the radiance that came by way of a bounce
    vec3 albedo;   // of the first surface; zero for a miss
    vec3 normal;   // likewise
};

// A sample whose camera ray missed, and found this radiance behind the scene.
fl_camera_sample fl_missed_sample(vec3 radiance)
{
    return fl_camera_sample(radiance, false, vec3(0.0), vec3(0.0), vec3(0.0));
}

#endif
