// A ball. Its radius is one if all these lines keep C's meaning, and else greater by a tenth of the
// number of the last that does not. It must run in the second pass alone, with a quarter turn about
// z and an angle of 90 degrees.
REAL4 MadeUpBallIteration(REAL4 z, __constant sFractalCl *fractal, sExtendedAuxCl *aux)
{
    REAL one = fractal->transformCommon.scale, near = 1e-3f;
    int wrong = 0, seven = 7 * fractal->transformCommon.int1;
    if (fabs(fmod(-5.5f * one, 2.0f) + 1.5f) > near) wrong = 1;
    if (round(2.5f * one) != 3.0f || round(-0.5f * one) != -1.0f) wrong = 2;
    if (fabs(pow(-2.0f * one, 3.0f) + 8.0f) + fabs(pow(-2.0f * one, 2.0f) - 4.0f) > near) wrong = 3;

    int cut = -2.75f * one;
    if (cut != -2 || (int)-one * 1.5f != -1.5f || (REAL)(int)(2.5f * one) != 2.0f) wrong = 4;
    if (seven / 2 != 3 || seven / 2u != 3 || seven / 0x2 != 3) wrong = 5;
    if ((REAL)seven / 2 != 3.5f || fabs(native_divide(seven, 2) - 3.5f) > near) wrong = 6;

    REAL4 input = (REAL4){one, 2.0f, 3.0f, 4.0f}, sample = (REAL4)(one);
    REAL smooth = dot(input, sample), in = mad(one + one, 3.0f, 1.0f), out = native_recip(one + one);
    if (smooth != 10.0f || in != 7.0f || fabs(out - MADE_UP_HALF) > near) wrong = 7;
    if (seven) seven = MADE_UP_DOZEN + made_up_eleventh;
    if (seven != 22) wrong = 8;

    REAL *all = (REAL *)&input;
    REAL *third = &all[2];
    *third = all[1] * *third;
    if (input.z != 6.0f) wrong = 9;

    REAL4 turned = Matrix33MulFloat4(fractal->transformCommon.rotationMatrix, input);
    if (length(turned - (REAL4){-2.0f, 1.0f, 6.0f, 4.0f}) > near) wrong = 10;
    if (fabs(fractal->bulb.alphaAngleOffset - atan2(one, 0.0f)) > near) wrong = 11;
    aux->madeUpLater += one;
    if (aux->madeUpLater != 1.0f || aux->i != 1) wrong = 12;

    aux->dist = length(z) - (1.0f + 0.1f * wrong);
    return z;
}
