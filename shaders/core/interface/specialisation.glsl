// The ids of specialisation constants. The host sets these when it makes a pipeline, so one SPIR-V
// module serves every shape of workgroup.
#ifndef FL_CORE_INTERFACE_SPECIALISATION_GLSL
#define FL_CORE_INTERFACE_SPECIALISATION_GLSL

#define FL_ID_THREADS_X 0
#define FL_ID_THREADS_Y 1
#define FL_ID_LAYOUT_WIDTH 2
#define FL_ID_LAYOUT_HEIGHT 3
#define FL_ID_ORDER 4
#define FL_ID_CONE_COLUMNS 5
#define FL_ID_CONE_ROWS 6
#define FL_ID_REDUCE_ITEMS 7
#define FL_ID_ONLY_ATOMICS 8
#define FL_ID_ITERATION 9
#define FL_ID_PHASE 10
#define FL_ID_COALESCES 11

// The values of FL_ID_ORDER, which are those of floret_order.
#define FL_ORDER_NATIVE 1
#define FL_ORDER_ROWS 2
#define FL_ORDER_COLUMNS 3
#define FL_ORDER_MORTON 4

#endif
