// The output layers (AOVs) that a render can bring back. The numbers are those of floret_layer.
#ifndef FL_CORE_INTERFACE_LAYERS_GLSL
#define FL_CORE_INTERFACE_LAYERS_GLSL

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
#define FL_LAYER_ALBEDO 12
#define FL_LAYER_MEAN_NORMAL 13
#define FL_LAYER_EMISSION 14
#define FL_LAYER_OBJECT 15
#define FL_LAYERS 16

#endif
