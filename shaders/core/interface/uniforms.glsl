// The uniform block: all that is the same for every pixel of a frame, in one struct per concern.
//
// Points and directions are in world space, and lengths in the scene's units, unless a member says
// otherwise. Colours are linear RGB. A "slope" is a length divided by the distance from the eye, so
// it keeps its size in the picture at any zoom. Flags are ints, since C's bool has another size.
#ifndef FL_CORE_INTERFACE_UNIFORMS_GLSL
#define FL_CORE_INTERFACE_UNIFORMS_GLSL

#include "core/interface/layers.glsl"

#define FL_MAX_SAMPLES 64 // in one submission
#define FL_MAX_PARAMETERS 288
#define FL_ROWS_PER_PARAMETER 3
#define FL_MAX_GRADIENT_COLOURS 16
#define FL_LAMPS 2

// Declares a member that is a struct. std140 aligns those to 16 bytes, which C must be told.
#ifndef FL_NESTED
#define FL_NESTED(type) type
#endif

struct fl_camera_uniforms {
    vec3 eye;              // rounded to floats
    float target_distance; // from the eye to the point at the picture's centre
    vec3 forward;          // unit length
    float focus_distance;  // from the eye to the plane that is sharp
    vec3 right;            // one pixel long at distance one; in a panorama, a pixel's angle
    float pixel_slope;     // half a pixel's width at distance one
    vec3 down;             // as `right`
    float lens_radius;     // in lengths of `right`, for a focus distance of one
    vec2 centre;           // where `forward` meets the image, in pixels from its top left corner
    ivec2 image_size;      // of the full image, in pixels
    ivec4 exact_eye_xy;    // the bits of the eye's x and y as doubles
    ivec4 exact_eye_z;     // and those of its z, in the first two words
    // In a stereo pair, `centre` is that of the left eye's view.
    vec2 seam;             // the right eye's view starts at this pixel, in x or in y
    vec2 view_shift;       // from the left eye's view to the right eye's, in pixels
    float half_separation; // from `eye` to either eye
    float pixel_side;      // in pixels of the full image; above one in a coarse trial render
    int is_cropped;        // a flag: a fisheye shows nothing outside its circle
};

struct fl_marching_uniforms {
    float hit_slope;  // a ray hits where the estimate is below this times its footprint distance
    float step_scale; // the factor from an estimate to a step
    float far;        // the length at which a ray has missed
    int max_steps;    // for a camera ray
    int out_of_steps; // what a ray is after those steps: FL_OUT_OF_STEPS_HIT or _MISS
    float fixed_threshold; // if above zero, the hit threshold everywhere
    float step_margin;     // by how much each step stops short, in hit thresholds
};

struct fl_light_uniforms {
    vec3 sun_direction;          // towards the sun; unit length
    float sun_one_minus_cosine;  // of the sun's angular radius
    vec3 sun_irradiance;         // on a surface that faces it
    float shadow_sharpness;      // one over the penumbra's width in radians; zero for no shadows
    vec3 headlight_irradiance;   // on a surface that faces the eye, at any distance
    float shadow_reach;          // the length beyond which nothing hides the sun
    float occlusion_slope;       // how far ambient occlusion looks; zero for none
    float occlusion_power;       // the exponent of the sky's visibility; higher is darker
    float max_indirect_radiance; // the firefly clamp
    int max_bounces;             // the surfaces that a path may meet after its first
    int max_glass_bounces;       // the glass surfaces that it may meet, which are counted apart
    float glass_shadow;          // the share of the shadow rays that glass stops
    int listed_count;            // the lights in the tables
    float shadow_fade;           // one over the length in which a shadow fades; zero if it does not
    float sky_light;             // the share of the sky's light that direct light uses
    vec3 ambient_above;          // the radiance that direct light adds on a surface that faces up
    vec3 ambient_below;          // and on one that faces down
};

struct fl_lamp_uniforms {
    vec3 position;  // of its centre, relative to the eye, so that it keeps its digits in a dive
    float radius;   // of its ball
    vec3 intensity; // the irradiance at distance one
};

struct fl_sky_uniforms {
    vec3 up;              // towards the zenith; unit length
    float strength;       // a factor, which the radiances below include already
    vec3 east;            // towards the middle of the environment; unit length, across `up`
    int has_environment;  // a flag
    vec3 zenith;          // radiance
    int has_backdrop;     // a flag
    vec3 horizon;         // radiance
    float horizon_width;  // see fl_sky_radiance
    vec3 nadir;           // radiance
    vec3 backdrop_centre; // radiance at the picture's centre
    vec3 backdrop_edge;   // radiance in its corners
    int has_daylight;     // a flag
    vec3 rayleigh;        // the optical depth of clean air towards the zenith
    float mie;            // that of the haze
    vec3 daylight;        // the sun's irradiance above the air, times `strength`
    float sun_air_mass;   // the sunlight's path through the air, over that from the zenith
};

struct fl_ground_uniforms {
    vec3 albedo;      // from 0 to 1
    float eye_height; // above the ground, along the sky's `up`; negative for no ground
    float reflection; // of its coat at normal incidence, from 0 to 1
    float roughness;  // from 0 to 1; its square is GGX's alpha
    int is_catcher;   // a flag: the camera sees only the shadows on it
};

struct fl_material_uniforms {
    vec3 colour_axis;      // along which position is measured; zero measures it from the origin
    int colour_source;     // one of FL_COLOUR_BY_*
    vec2 emission_band;    // the part of the gradient that shines, within 0 to 1
    float emission;        // radiance per unit of albedo
    float gradient_scale;  // lengths of the gradient per unit of the palette coordinate
    float gradient_offset; // in lengths of the gradient
    int gradient_last;     // the index of its last colour
    float roughness;       // from 0 to 1; its square is GGX's alpha
    float specular;        // of highlights at normal incidence, from 0 to 1
    float reflection;      // of a mirroring coat at normal incidence, from 0 to 1
    float metalness;       // from 0 to 1
    // The rest is read only with FL_HAS_MATERIALS.
    vec2 change_band;         // the part of the gradient over which `changes` fade in
    vec3 changes;             // added to the roughness, the metalness and the emission
    float transmission;       // from 0 to 1
    vec3 tint;                // a factor on the gradient's colours
    float ior;                // the index of refraction; at least one
    vec3 absorption;          // per unit of length
    float translucency;       // from 0 to 1
    vec3 trap_centre;         // in the formula's space, as is trap_size
    int trap_shape;           // one of FL_TRAP_*
    ivec4 texture_image;      // see core/texture.glsl
    ivec4 bump_image;         // likewise
    float trap_size;          // the radius of a sphere, or half the side of a cube
    float translucency_depth; // the mean free path beneath the surface
    float texture_size;       // of a tile, in the formula's space
    float bump;               // the height of the bumps, in tiles
    int repeats_gradient;     // a flag
};

struct fl_medium_uniforms {
    vec3 glow_radiance;   // where the glow is opaque
    float glow_slope;     // the glow's width; zero for none
    float fog_density;    // extinction per unit of length
    float shaft_strength; // a factor on the sunlight that the air scatters; zero for none
    // The rest is for shading/atmosphere.glsl.
    float fog_falloff;    // one over the height in which the density falls by a factor of e
    float eye_height;     // above the level at which the density is fog_density
    vec3 fog_radiance;    // zero means that the fog takes the sky's
    float cloudiness;     // from 0 to 1
    vec3 cloud_offset;    // where the eye is in the clouds' noise, in units of cloud_size
    float cloud_size;     // the length of one unit of that noise
    float mist;           // the mist's optical depth, straight down to a surface
    float mist_size;      // the height in which its density falls by a factor of e
    float fog_reach;      // the distance at which the fog ends
};

// See shading/surface_fog.glsl. The fog's density and colour follow a "measure", which is either
// the distance to the surface or the iterations that a point's orbit lasts beyond `size`.
struct fl_surface_fog_uniforms {
    vec3 first;   // the radiance where the measure is zero
    float amount; // a factor on the density
    vec3 second;  // the radiance that it fades to over the first span
    float size;   // the distance at which the density has halved, or the iteration where it starts
    vec3 third;   // the radiance that it fades to over the second span
    vec2 spans;   // in the measure's units
};

// These, and only these, are read after samples have been summed. So changing one leaves the sums
// valid.
struct fl_film_uniforms {
    float exposure;           // a factor on radiance
    int is_metered;           // a flag: the meter's stops multiply the exposure
    int tone_map;             // one of FL_TONE_*
    float dither;             // the noise from peak to peak, where the picture runs from 0 to 1
    float adaptive_threshold; // the second difference, on that scale, that calls for more samples
    float noise_level;        // film.noise: see passes/noise_test.comp
    float bloom;              // the share of the light that is spread
    float bloom_size;         // the widest Gaussian's sigma, over the image's height
    vec3 white_balance;       // a factor on radiance
    int is_graded;            // a flag: that and the next three are not all neutral
    float contrast;           // an exponent
    float saturation;         // one changes nothing
    float vignette;           // how much the corners are darkened, in stops
    float gamma;              // one changes nothing
};

struct fl_frame_uniforms {
    float time;          // in seconds
    int number;          // of the film's frame that shows that time
    float rate;          // frames a second
    int is_transparent;  // a flag: a miss adds no light, and alpha is the coverage
    int parameter_count; // how many of the parameters are in use
    int opaque_two;      // always 2, which the compiler cannot know: see core/workarounds.glsl
    float point_chance;  // the probability that counting keeps an evaluation's point
    int bloom_cell;      // the side in pixels of the cells that hold the wide part of bloom
    int moving_frame;    // in a moving live view, a count that gives each frame other samples
    ivec4 tables_hash;   // for the host alone, so that a hash of this block covers the tables too
};

// Where one sample of every pixel falls.
struct fl_sample_uniforms {
    vec2 jitter; // from the pixel's centre, in pixels
    vec2 lens;   // in the unit disc
};

struct fl_uniforms {
    FL_NESTED(fl_camera_uniforms) camera;
    FL_NESTED(fl_marching_uniforms) marching;
    FL_NESTED(fl_light_uniforms) lights;
    FL_NESTED(fl_sky_uniforms) sky;
    FL_NESTED(fl_ground_uniforms) ground;
    FL_NESTED(fl_material_uniforms) material;
    FL_NESTED(fl_medium_uniforms) medium;
    FL_NESTED(fl_surface_fog_uniforms) surface_fog;
    FL_NESTED(fl_film_uniforms) film;
    FL_NESTED(fl_frame_uniforms) frame;

    // Arrays stay outside those structs, so that a function can return a struct cheaply.
    FL_NESTED(fl_lamp_uniforms) lamps[FL_LAMPS];
    vec4 gradient[FL_MAX_GRADIENT_COLOURS]; // albedos, in xyz
    // Where each layer starts in the layer buffer, in words. std140 would pad an int to 16 bytes,
    // so they go four to an element.
    ivec4 layer_starts[(FL_LAYERS + 3) / 4];
    FL_NESTED(fl_sample_uniforms) samples[FL_MAX_SAMPLES]; // by index, modulo their number
    // The formula's parameters come last, so that the host uploads only those in use. The first
    // row of each holds integers or the bits of floats, and the other two the bits of four doubles.
    ivec4 parameters[FL_ROWS_PER_PARAMETER * FL_MAX_PARAMETERS];
};

#endif
