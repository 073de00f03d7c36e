// What tracing one sample gives.
#ifndef FL_CORE_SAMPLE_GLSL
#define FL_CORE_SAMPLE_GLSL

struct fl_camera_sample {
    vec3 radiance; // it may be NaN or infinite
    bool is_hit;
    float matte; // the alpha of a miss, which is the shadow that the ground has caught
    // The rest guides the denoiser. If no pass reads a member, the compiler drops the work behind
    // it.
    vec3 indirect; // the part of the radiance that came by way of a bounce
    vec3 albedo;   // of the first surface; zero for a miss
    vec3 normal;   // likewise
    vec3 emission; // the part of the radiance that came straight from what emits it
};

// A sample whose camera ray missed, and found this radiance behind the scene.
fl_camera_sample fl_missed_sample(vec3 radiance)
{
    return fl_camera_sample(radiance, false, 0.0, vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
}

#endif
