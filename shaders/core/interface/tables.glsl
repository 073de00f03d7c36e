// The tables: what a scene with objects, materials or lights has beyond the uniform block, which
// Vulkan lets be only 16 KiB. Units are as in uniforms.glsl.
#ifndef FL_CORE_INTERFACE_TABLES_GLSL
#define FL_CORE_INTERFACE_TABLES_GLSL

#include "core/interface/uniforms.glsl"

#define FL_MAX_MATERIALS 65 // with the default one, which comes first
#define FL_MAX_STOPS 256
#define FL_MAX_LIGHTS 1024
#define FL_MAX_LIGHT_CLUSTERS 33 // the square root of FL_MAX_LIGHTS, and one for the suns
#define FL_MAX_TABLE_PARAMETERS 1024

// An object's placement is held as this many parameters of four numbers:
//   0       its position, and its scale
//   1 to 3  its x, y and z axes in world space; their w hold its blend, step scale and bound
//   4       the spacing of its copies, and how it is combined
//   5       the number of copies along each axis, and its material
//   6       whether it is glass, whether it is rotated, and whether it is hollow
#define FL_PLACEMENT_PARAMETERS 7

struct fl_listed_light {
    vec3 position;      // of its centre, relative to the eye
    int type;           // one of FL_*_LIGHT
    vec3 intensity;     // the irradiance at distance one along its axis; for a sun, anywhere
    float radius;       // of a ball that holds it; for a sun, as seen from distance one
    vec3 axis;          // along which it shines; unit length
    float scatter;      // a factor on the light that fog scatters from it
    vec3 half_width;    // from an area light's centre to the middle of its side
    float outer_cosine; // of the angle from a spot's axis beyond which it is dark
    vec3 half_height;   // from an area light's centre to the middle of its top
    float inner_cosine; // of the angle within which a spot has its full intensity
    int is_visible;     // a flag: the camera sees the light itself
    float halo;         // the halo's radiance through the centre, over `intensity`
    float halo_size;    // the halo's unit of length: see shading/halos.glsl
};

// Lights that are near each other, and follow each other in the table.
struct fl_light_cluster {
    vec3 centre;     // of a ball that holds them, relative to the eye
    float radius;
    float intensity; // the sum of their luminances
    int first;       // the index of the first one in the table
    int count;
    int holds_suns;  // a flag: suns have no position, so the ball means nothing
};

struct fl_tables {
    FL_NESTED(fl_material_uniforms) materials[FL_MAX_MATERIALS];
    FL_NESTED(fl_listed_light) lights[FL_MAX_LIGHTS];
    FL_NESTED(fl_light_cluster) clusters[FL_MAX_LIGHT_CLUSTERS];
    int cluster_count;
    // These take the place of the uniform block's, if there are objects.
    ivec4 parameters[FL_ROWS_PER_PARAMETER * FL_MAX_TABLE_PARAMETERS];
    vec4 stops[FL_MAX_MATERIALS * FL_MAX_STOPS]; // albedos, and in w their positions
};

#endif
