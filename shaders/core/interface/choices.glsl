// The values of the scene keys that offer a choice. renderer/schema/keys.c gives each its name.
// Programs see these numbers as the indices of a key's choices, so a new one goes at the end.
#ifndef FL_CORE_INTERFACE_CHOICES_GLSL
#define FL_CORE_INTERFACE_CHOICES_GLSL

// camera.projection
#define FL_PERSPECTIVE 0
#define FL_ORTHOGRAPHIC 1
#define FL_EQUIRECTANGULAR 2
#define FL_FISHEYE 3
#define FL_PROJECTION_CHOICES 4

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
#define FL_COLOUR_BY_NOISE 4
#define FL_COLOUR_CHOICES 5

// colour.trap_shape
#define FL_TRAP_OF_FORMULA 0
#define FL_TRAP_POINT 1
#define FL_TRAP_LINE 2
#define FL_TRAP_PLANE 3
#define FL_TRAP_CROSS 4
#define FL_TRAP_SPHERE 5
#define FL_TRAP_CUBE 6
#define FL_TRAP_CHOICES 7

// An object's combine
#define FL_UNION 0
#define FL_SUBTRACT 1
#define FL_INTERSECT 2
#define FL_COMBINE_CHOICES 3

// A light's type
#define FL_POINT_LIGHT 0
#define FL_SPOT_LIGHT 1
#define FL_AREA_LIGHT 2
#define FL_SUN_LIGHT 3
#define FL_LIGHT_TYPE_CHOICES 4

// film.tone_map
#define FL_TONE_NONE 0
#define FL_TONE_REINHARD 1
#define FL_TONE_ACES 2
#define FL_TONE_AGX 3
#define FL_TONE_TANH 4
#define FL_TONE_CHOICES 5

#endif
