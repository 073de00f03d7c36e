// The values of the scene keys that offer a choice. renderer/schema/keys.c gives each its name.
// Programs see these numbers as the indices of a key's choices, so a new one goes at the end.
#ifndef FL_CORE_INTERFACE_CHOICES_GLSL
#define FL_CORE_INTERFACE_CHOICES_GLSL

// camera.projection
#define FL_PERSPECTIVE 0
#define FL_ORTHOGRAPHIC 1
#define FL_EQUIRECTANGULAR 2
#define FL_PROJECTION_CHOICES 3

// trace.out_of_steps
#define FL_OUT_OF_STEPS_HIT 0
#define FL_OUT_OF_STEPS_MISS 1
#define FL_OUT_OF_STEPS_CHOICES 2

// light.mode
#define FL_LIGHT_DIRECT 0
#define FL_LIGHT_PATH 1
#define FL_LIGHT_CHOICES 2

// colour.source
#define FL_COLOUR_BY_TRAP 0
#define FL_COLOUR_BY_ITERATIONS 1
#define FL_COLOUR_BY_POSITION 2
#define FL_COLOUR_BY_FORMULA 3
#define FL_COLOUR_CHOICES 4

// film.tone_map
#define FL_TONE_NONE 0
#define FL_TONE_REINHARD 1
#define FL_TONE_ACES 2
#define FL_TONE_AGX 3
#define FL_TONE_CHOICES 4

#endif
