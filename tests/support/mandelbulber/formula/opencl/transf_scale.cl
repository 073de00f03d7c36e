// Magnifies, and then moves, as Floret's step "scale" does. Each switch mirrors one axis first.
REAL4 MadeUpZoomIteration(REAL4 z, __constant sFractalCl *fractal, sExtendedAuxCl *aux)
{
    const REAL made_up_zoom = fractal->transformCommon.scale;
    if (fractal->transformCommon.functionEnabledxFalse) z.y = -z.y;
    if (fractal->transformCommon.functionEnabledXFalse) z.z = -z.z;
    if (fractal->mandelbulbMulti.orderOfXYZ == made_up_second) z = z.xzyw;
    aux->DE = made_up_zoom * aux->DE;
    return mad(z, made_up_zoom, fractal->transformCommon.additionConstant000);
}
