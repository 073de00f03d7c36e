typedef enum { made_up_first, made_up_second, made_up_tenth = 9, made_up_eleventh } made_up_order;

typedef struct {
    cl_int i;
    cl_float dist;
    cl_float DE;
    cl_float actualScale;
    cl_float madeUpLater;
} sExtendedAuxCl;

typedef struct {
    cl_float4 additionConstant000;
    cl_float scale;
    cl_int functionEnabledxFalse;
    cl_int functionEnabledXFalse;
    cl_int int1;
    matrix33 rotationMatrix;
    cl_float madeUpWithoutKey;
} sFractalTransformCommonCl;

typedef struct {
    cl_float alphaAngleOffset;
} made_up_bulb;

typedef struct {
    made_up_order orderOfXYZ;
} made_up_choices;

typedef struct {
    made_up_choices mandelbulbMulti;
    made_up_bulb bulb;
    sFractalTransformCommonCl transformCommon;
} sFractalCl;
