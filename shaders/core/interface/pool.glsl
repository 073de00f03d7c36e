// The samples that a workgroup of `persistent` has in flight: see passes/sample_pool.glsl.
#ifndef FL_CORE_INTERFACE_POOL_GLSL
#define FL_CORE_INTERFACE_POOL_GLSL

// A workgroup has a slot for each thread's ray, and as many for samples that wait to be shaded.
#define FL_POOL_THREADS 128
#define FL_POOL_SLOTS 256
// The most shared memory that a workgroup needs, which is in the counting variant.
#define FL_POOL_SHARED_BYTES (17 * 1024)

// A sample's state is in rows of four words. Two more follow for each light's shadow ray.
#define FL_ROW_ORIGIN 0    // the ray's origin and cone offset; with doubles, only the origin's z
#define FL_ROW_ORIGIN_XY 1 // with doubles, the origin's x and y
#define FL_ROW_DIRECTION 2 // the ray's direction and cone spread
#define FL_ROW_SAMPLER 3
#define FL_ROW_DIRECT 4 // this row and the next two hold the sample's fl_path
#define FL_ROW_INDIRECT 5
#define FL_ROW_THROUGHPUT 6
#define FL_ROW_OUTGOING 7 // the last surface's unshadowed radiance, and the camera ray's depth
#define FL_ROW_GUIDES 8   // the albedo and the normal, as 16-bit floats
#define FL_ROW_SHADOW_RAYS 9
// The number of lights. The sun always counts, and each argument is one if that light may shine.
#define FL_POOL_LIGHTS(environment, lamp1, lamp2, listed)                                          \
    (1 + (environment) + (lamp1) + (lamp2) + (listed))
// The number of rows. `emission` is one if the emission is summed, which then has the last row.
#define FL_POOL_ROWS(lights, emission) (FL_ROW_SHADOW_RAYS + 2 * (lights) + (emission))

#endif
