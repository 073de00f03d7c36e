// What the host and the shaders must agree on. This file is both GLSL and, through
// renderer/schema/interface.h, C.

#define FL_BLOCK 4 // pixels along a block's edge
#define FL_MAX_SAMPLES 64 // in one submission
#define FL_MAX_PARAMETERS 256
#define FL_MAX_GRADIENT_COLOURS 16
#define FL_LAMPS 2

// A group of paths/samples.comp gives each pixel 1, 2, 4... lanes, up to 1 << FL_MAX_LANE_BITS.
#define FL_SAMPLE_THREADS 64
#define FL_MAX_LANE_BITS 4
#define FL_LIST_COLUMNS 64 // groups along x in a dispatch over the list

#define FL_BINS 128 // of the histogram of luminance
#define FL_BIN_BITS 2 // there are 1 << FL_BIN_BITS bins in a stop
#define FL_DARKEST_STOP (-20)
#define FL_HISTOGRAM_THREADS 128

// The environment buffer holds these two tables, and then the image.
#define FL_IRRADIANCE_ROWS 16
#define FL_IMPORTANCE_ROWS 128
#define FL_IMPORTANCE_START (2 * FL_IRRADIANCE_ROWS * FL_IRRADIANCE_ROWS)
#define FL_IMPORTANCE_CELLS (2 * FL_IMPORTANCE_ROWS * FL_IMPORTANCE_ROWS)
#define FL_TEXELS_START (FL_IMPORTANCE_START + FL_IMPORTANCE_CELLS)

#define FL_BINDING_FRAME 0
#define FL_BINDING_BLOCKS 1
#define FL_BINDING_SUMS 2
#define FL_BINDING_LAYERS 3
#define FL_BINDING_COUNTS 4
#define FL_BINDING_TALLY 5
#define FL_BINDING_POINTS 6
#define FL_BINDING_LIST 7
#define FL_BINDING_ENVIRONMENT 8

// Ids of specialisation constants.
#define FL_ID_THREADS_X 0
#define FL_ID_THREADS_Y 1
#define FL_ID_LAYOUT_WIDTH 2
#define FL_ID_LAYOUT_HEIGHT 3
#define FL_ID_ORDER 4
#define FL_ID_CONE_COLUMNS 5
#define FL_ID_CONE_ROWS 6
#define FL_ID_REDUCE_ITEMS 7
#define FL_ID_ONLY_ATOMICS 8

// As floret_order.
#define FL_ORDER_NATIVE 1
#define FL_ORDER_ROWS 2
#define FL_ORDER_COLUMNS 3
#define FL_ORDER_MORTON 4

// As floret_layer.
#define FL_LAYER_PICTURE 0
#define FL_LAYER_LINEAR 1
#define FL_LAYER_ALPHA 2
#define FL_LAYER_DEPTH 3
#define FL_LAYER_NORMAL 4
#define FL_LAYER_POSITION 5
#define FL_LAYER_DEVELOPED 6
#define FL_LAYER_SAMPLES 7
#define FL_LAYER_STEPS 8
#define FL_LAYER_OUT_OF_STEPS 9
#define FL_LAYER_LANES 10
#define FL_LAYER_WASTE 11
#define FL_LAYERS 12

// The choices of scene keys, in the order of their names in renderer/schema/keys.c.
#define FL_PERSPECTIVE 0
#define FL_ORTHOGRAPHIC 1
#define FL_EQUIRECTANGULAR 2

#define FL_COLOUR_BY_TRAP 0
#define FL_COLOUR_BY_ITERATIONS 1
#define FL_COLOUR_BY_POSITION 2
#define FL_COLOUR_BY_FORMULA 3

#define FL_TONE_NONE 0
#define FL_TONE_REINHARD 1
#define FL_TONE_ACES 2
#define FL_TONE_AGX 3

// What the counting shaders count for each pixel.
#define FL_COUNT_HITS 0
#define FL_COUNT_CONE 1     // in shares
#define FL_COUNT_PRIMARY 2
#define FL_COUNT_LIGHTING 3 // in shares
#define FL_COUNT_MARCH_BUSY 4
#define FL_COUNT_MARCH_SLOTS 5
#define FL_COUNT_LOOP_BUSY 6
#define FL_COUNT_LOOP_SLOTS 7
#define FL_COUNT_BARRIER_WAIT 8
#define FL_COUNT_SEGMENTS 9
#define FL_COUNT_SUBGROUPS 10
#define FL_COUNT_RAYS 11
#define FL_COUNT_OUT_OF_STEPS 12
#define FL_COUNT_WASTE 13
#define FL_COUNTS 14

// Shares in one evaluation. A block's work is shared among w x h of its pixels, each from 1 to 4,
// and every such product divides this.
#define FL_SHARES 144

#define FL_MAX_POINTS 262144 // sampled for the ceiling

struct fl_lamp_data {
    vec3 position; // from the eye
    float radius;
    vec3 intensity; // irradiance at distance one
};

// The same for every pixel and sample of a frame. Vectors are in world space, colours linear.
struct fl_frame_data {
    vec3 eye;
    float hit_slope; // a ray hits where the estimate is below this times its length
    vec3 forward;
    float pixel_slope; // half a pixel, at distance one
    vec3 right;        // one pixel long, at distance one
    float step_scale;
    vec3 down; // likewise
    float far;
    vec2 centre; // where `forward` meets the image, in pixels
    ivec2 size;  // of the full image

    vec3 sun_direction;
    float shadow_sharpness; // zero for no shadows
    vec3 sun;               // irradiance
    float occlusion_slope;  // the reach of occlusion over the distance; zero for none
    vec3 sky_up;
    float fog_density;
    vec3 zenith;
    float roughness;
    vec3 horizon;
    float specular;
    vec3 nadir;
    float exposure; // a factor
    vec3 sky_east;  // where the middle of the environment lies
    float sky_strength;
    vec3 backdrop; // at the picture's centre
    int has_backdrop;
    vec3 backdrop_edge;
    int environment_rows; // zero for none

    vec3 headlight;
    int bounces;
    vec3 ground_colour;
    float eye_height; // above the ground; negative for no ground
    vec3 glow;
    float glow_slope; // its width over the distance; zero for none
    vec3 colour_axis;
    int colour_source;
    vec2 emission_band;
    float emission;
    float metalness;
    float reflection;
    float ground_reflection;
    float ground_roughness;
    float shafts;
    float shadow_reach;
    float brightest_bounce;
    float sun_cap; // one minus the cosine of the sun's radius

    float target_distance;
    float focus;       // the distance that is sharp
    float lens_radius; // in units of `right`, at distance one
    float time;
    float dither; // its size
    float edge_threshold;
    int is_transparent;
    int is_metered;
    int steps_end_in_hit;

    float gradient_scale;
    float gradient_offset;
    int gradient_last; // the index of its last colour
    int tone_map;
    float occlusion_power;
    int max_steps;
    int two;            // a number that the compiler cannot know
    int parameter_count;
    float point_chance; // that the counting shaders keep an evaluation's point

    ivec4 exact_eye[2]; // the bits of three doubles
    ivec4 layer_starts[(FL_LAYERS + 3) / 4]; // in words
    fl_lamp_data lamps[FL_LAMPS];
    // By sample index modulo their number. xy: the jitter from the pixel's centre, in pixels.
    // zw: the place on the lens, in the unit disc.
    vec4 samples[FL_MAX_SAMPLES];
    vec4 gradient[FL_MAX_GRADIENT_COLOURS];
    // Three rows each: integers or the bits of floats, and then the bits of four doubles.
    ivec4 parameters[3 * FL_MAX_PARAMETERS];
};

// One sample of one tile. Pixels and blocks are numbered across the full image.
struct fl_tile_data {
    ivec2 first; // pixel
    ivec2 size;
    ivec2 first_group;
    ivec2 first_block;
    ivec2 blocks;
    ivec2 band_first; // the pixel at the start of the sums and of each layer
    int band_pitch;
    int sample_index; // the cone pass may take several samples at once, and this is the first
    int block_layer;  // where this sample's blocks are, among those several
    uint layers;      // a bit for each layer to write
    uint stores;      // zero to hold back the pixels' stores
    uint keeps_sum;   // more samples may follow
    int lane_bits;    // the dispatch takes 1 << lane_bits samples of each pixel
    int total_samples;
};

// What the cone pass leaves for a block.
struct fl_block_data {
    vec2 span;   // no ray of the block hits before the first distance, or after the second
    vec2 shadow; // where its axis hits, and the distant part of the sunlight there
    uvec2 steps; // when counting: the cone's and the shadow's
};

// Totals for the whole render. Each is 64 bits wide, with the low word first.
struct fl_tally_data {
    uvec2 out_of_steps;
    uvec2 non_finite_samples; // whose light was NaN or infinite
    uvec2 nan_estimates;      // camera rays that stopped where the estimator returned NaN
    uvec2 cut_short; // invocations that met lavapipe's loop limit
    uvec2 totals[FL_COUNTS + FL_BINS]; // the counts, and then the histogram
    uint points;
    uint has_hit; // nonzero once any camera ray has hit the formula's surface
    // The meter's memory, which outlasts the rest.
    float reading; // a weighted sum, in stops
    float stops;
};

// The pixels that need more samples follow this, each as its index in the band.
struct fl_list_data {
    ivec4 groups[FL_MAX_LANE_BITS + 1]; // of an indirect dispatch, for each number of lanes
    ivec4 count;                        // in x
};

struct fl_histogram_data {
    int first_word; // of the linear layer
    int pixels;
};

// One reading of the histogram.
struct fl_meter_data {
    float kept;   // of the readings so far: zero or one
    float weight; // of this one
    float blend;  // how far the exposure moves towards them
};

// A sum over each of several planes of FL_BINDING_COUNTS.
struct fl_reduce_data {
    uint plane_length;
    uint first_total;
};

// The survey marches each of a grid of rays in all these ways, and then with shorter steps.
#define FL_SURVEY_CAREFUL 0
#define FL_SURVEY_CONE 1
#define FL_SURVEY_RELAXED 2 // from the cone
#define FL_SURVEY_PLAIN 3
#define FL_SURVEY_TRIALS 10
#define FL_SURVEY_SHRINK 0.7
#define FL_SURVEY_SIDE 32
#define FL_SURVEY_RAY_BITS 10 // there are FL_SURVEY_SIDE squared, or 1 << FL_SURVEY_RAY_BITS, rays

#define FL_PROBE_THREADS 64

// A live view's screen. Its atlas holds the heat colours, then the lane colours, then the font.
#define FL_PALETTE_COLOURS 256

struct fl_screen_data {
    vec2 scale; // the image's pixels in one of the screen's
    ivec2 size; // of the image, or of the font
    int pitch;
    int first_word; // of the layer
    int layer;
    float top; // of a heatmap's scale, or the depth that is grey
};

struct fl_ceiling_data {
    uint points;
    int repeats;
    float zero;
};
