#include "base/colour.h"

#include "base/common.h"

#include <math.h>

double srgb_decode(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

double srgb_encode(double linear)
{
    linear = fmin(fmax(linear, 0), 1);
    return linear <= 0.0031308 ? 12.92 * linear : fmin(1.055 * pow(linear, 1 / 2.4) - 0.055, 1);
}

uint8_t srgb_encode_byte(double linear)
{
    return (uint8_t)lround(255 * srgb_encode(linear));
}

double luminance_of(const double rgb[3])
{
    return 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
}

void oklch_to_srgb(double lightness, double chroma, double hue, uint8_t rgb[3])
{
    /* These are Oklab's two matrices. LMS are the responses of the eye's three kinds of cone. The
     * first matrix gives their cube roots, and its column for lightness, which is all ones, is left
     * out. */
    static const double to_lms[3][2] = {{0.3963377774, 0.2158037573},
                                        {-0.1055613458, -0.0638541728},
                                        {-0.0894841775, -1.2914855480}};
    static const double to_rgb[3][3] = {{4.0767416621, -3.3077115913, 0.2309699292},
                                        {-1.2684380046, 2.6097574011, -0.3413193965},
                                        {-0.0041960863, -0.7034186147, 1.7076147010}};
    double a = chroma * cos(hue * PI / 180);
    double b = chroma * sin(hue * PI / 180);
    double lms[3];
    for (int i = 0; i < 3; i++)
        lms[i] = pow(lightness + to_lms[i][0] * a + to_lms[i][1] * b, 3);
    for (int i = 0; i < 3; i++)
        rgb[i] =
            srgb_encode_byte(to_rgb[i][0] * lms[0] + to_rgb[i][1] * lms[1] + to_rgb[i][2] * lms[2]);
}

void heat_colour(int level, uint8_t rgb[3])
{
    double along = level / (PALETTE_COLOURS - 1.0);
    double lightness = 0.14 + 0.83 * along;
    double chroma = 0.05 + 0.13 * sin(PI * (0.92 * along));
    double hue = 275 + 190 * along;
    oklch_to_srgb(lightness, chroma, hue, rgb);
}

void lane_colour(int index, uint8_t rgb[3])
{
    const double chroma = 0.13, golden_angle = 137.5;
    double lightness = 0.45 + 0.11 * (index % 5);
    oklch_to_srgb(lightness, chroma, golden_angle * index, rgb);
}

void rgb_to_hsv(const double rgb[3], double hsv[3])
{
    int largest = rgb[1] > rgb[0];
    if (rgb[2] > rgb[largest]) largest = 2;
    double chroma = rgb[largest] - fmin(rgb[0], fmin(rgb[1], rgb[2]));
    double sixths =
        chroma > 0 ? 2 * largest + (rgb[(largest + 1) % 3] - rgb[(largest + 2) % 3]) / chroma : 0;
    hsv[0] = fmod(sixths / 6 + 1, 1);
    hsv[1] = chroma > 0 ? chroma / rgb[largest] : 0;
    hsv[2] = rgb[largest];
}

void hsv_to_rgb(const double hsv[3], double rgb[3])
{
    for (int i = 0; i < 3; i++) {
        double sixths = fmod(5 - 2 * i + 6 * hsv[0], 6);
        rgb[i] = hsv[2] * (1 - hsv[1] * fmax(fmin(fmin(sixths, 4 - sixths), 1), 0));
    }
}
