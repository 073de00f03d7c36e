// Showing a live view in its window.
#ifndef FL_CORE_INTERFACE_PRESENT_GLSL
#define FL_CORE_INTERFACE_PRESENT_GLSL

// The rows of the texture of palettes, and their length.
#define FL_HEAT_PALETTE 0
#define FL_LANE_PALETTE 1
#define FL_PALETTE_COLOURS 256

#define FL_BEHIND_PICTURE 0.25 // the grey that shows where the picture is transparent

// The push constants of passes/present_picture.frag and passes/present_layer.frag.
struct fl_present_constants {
    vec2 corner;    // the picture's top left corner, in the window's pixels
    vec2 scale;     // the image's pixels per pixel of the window
    ivec2 size;     // of the image, in pixels
    int pitch;      // pixels from one row of the image to the next
    int first_word; // of the layer, in the layer buffer
    int layer;      // one of FL_LAYER_*
    float top;      // the top of a heatmap's scale, or the depth that is shown as middle grey
};

#endif
