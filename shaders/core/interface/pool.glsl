// The samples that a workgroup of `persistent` has in flight: see passes/sample_pool.glsl.
#ifndef FL_CORE_INTERFACE_POOL_GLSL
#define FL_CORE_INTERFACE_POOL_GLSL

// A workgroup has a slot for each thread's ray, and as many for samples that wait to be shaded.
#define FL_POOL_THREADS 128
#define FL_POOL_SLOTS 256
#define FL_POOL_SHARED_BYTES (17 * 1024) // at most, which is when it counts

// A sample's state is in rows of four words. Two more follow for each light's shadow ray.
#define FL_ROW_ORIGIN 0    // of its ray, and the cone's offset; with doubles, the origin's z alone
#define FL_ROW_ORIGIN_XY 1 // with doubles
#define FL_ROW_DIRECTION 2 // and the cone's spread
#define FL_ROW_SAMPLER 3
#define FL_ROW_DIRECT 4 // this and the next two are its fl_path
#define FL_ROW_INDIRECT 5
#define FL_ROW_THROUGHPUT 6
#define FL_ROW_OUTGOING 7 // and the depth of the camera ray
#define FL_ROW_GUIDES 8   // the albedo and the normal, as halves
#define FL_ROW_SHADOW_RAYS 9
// The sun is always there. Each argument is one if that light may shine, and otherwise zero.
#define FL_POOL_LIGHTS(environment, lamp1, lamp2, listed) (1 + (environment) + (lamp1) + (lamp2) + (listed))
// If the emission is summed, it has the last row.
#define FL_POOL_ROWS(lights, emission) (FL_ROW_SHADOW_RAYS + 2 * (lights) + (emission))

#endif
