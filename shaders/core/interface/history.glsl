// What a moving live view keeps of its earlier frames.
#ifndef FL_CORE_INTERFACE_HISTORY_GLSL
#define FL_CORE_INTERFACE_HISTORY_GLSL

// The push constants of passes/reproject.comp. The four vectors are in the space of the camera that
// the old history has: x is to its right, y downwards and z ahead.
struct fl_reprojection_constants {
    vec3 forward;      // the new camera's direction of view; unit length
    float weight;      // how many frames the new one counts for
    vec3 right;        // from the centre of its image plane, at distance one, to the right edge
    int has_history;   // a flag; without it the old history is not read
    vec3 down;         // likewise to the bottom edge
    int depth_word;    // where the new frame's depths start in its layer buffer
    vec3 travel;       // from the old eye to the new one
    int frame_pitch;   // pixels from one row of the new frame to the next
    ivec2 frame_size;  // of the new frame, in pixels
    ivec2 size;        // of the new history
    ivec2 old_size;    // of the old one
    vec2 old_plane;    // half the width and height of the old camera's image plane
    vec2 jitter;       // of the new frame's samples, in its pixels
    float aspect;      // the picture's exact width over its height; the sizes are rounded
};

#endif
