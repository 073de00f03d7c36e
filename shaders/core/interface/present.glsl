// Showing a live view. Its atlas holds the heat colours, then the lane colours, then the font.
#ifndef FL_CORE_INTERFACE_PRESENT_GLSL
#define FL_CORE_INTERFACE_PRESENT_GLSL

#define FL_PALETTE_COLOURS 256

// The push constants of the passes/present_* shaders.
struct fl_present_constants {
    vec2 scale;     // the image's pixels per pixel of the window
    ivec2 size;     // of the image, or of the font, in pixels
    int pitch;      // pixels from one row of the image to the next
    int first_word; // of the layer, in the layer buffer
    int layer;      // one of FL_LAYER_*
    float top;      // of a heatmap's scale, or the depth that is grey
};

#endif
