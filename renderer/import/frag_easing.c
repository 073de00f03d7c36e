#include "import/frag_easing.h"

#include "base/common.h"

#include <math.h>

enum { QUAD, CUBIC, QUART, QUINT, SINE, EXPO, CIRC, ELASTIC, BACK, BOUNCE, FAMILIES };
enum { SINE_CURVE = 43, COSINE_CURVE = 44 };

typedef struct shape {
    int family;
    double period, amplitude, overshoot;
} shape;

/* Four parabolas, each a quarter as high as the one before. */
static double bounce_in(double t)
{
    double height = 0;
    for (int hop = 0; hop < 4; hop++) {
        double half_width = ldexp(1, -hop), middle = 3 - 3 * half_width;
        height = fmax(height, half_width * half_width - pow(2.75 * (1 - t) - middle, 2));
    }
    return height;
}

static double ease_in(shape s, double t)
{
    switch (s.family) {
    case SINE: return 1 - cos(t * PI / 2);
    case EXPO: return t > 0 ? exp2(10 * (t - 1)) : 0;
    case CIRC: return 1 - sqrt(1 - t * t);
    case ELASTIC:
        return -s.amplitude * exp2(10 * (t - 1)) *
               sin((t - 1) * 2 * PI / s.period - asin(1 / s.amplitude));
    case BACK: return t * t * ((s.overshoot + 1) * t - s.overshoot);
    case BOUNCE: return bounce_in(t);
    default: return pow(t, s.family + 2); /* QUAD to QUINT */
    }
}

/* Each family has four curves: in, out, in and out, out and in. */
double frag_ease(int curve, double progress, double period, double amplitude, double overshoot)
{
    double t = progress;
    if (curve == SINE_CURVE) return 0.5 - 0.5 * cos(2 * PI * t);
    if (curve == COSINE_CURVE) return 0.5 + 0.5 * sin(2 * PI * t);
    if (curve < 1 || curve > 4 * FAMILIES) return t;
    shape s = {.family = (curve - 1) / 4,
               .period = fmax(period, 0.01),
               .amplitude = fmax(amplitude, 1),
               .overshoot = overshoot};
    switch ((curve - 1) % 4) {
    case 0: return ease_in(s, t);
    case 1: return 1 - ease_in(s, 1 - t);
    case 2: return t < 0.5 ? ease_in(s, 2 * t) / 2 : 1 - ease_in(s, 2 - 2 * t) / 2;
    default: return 0.5 + (t < 0.5 ? -ease_in(s, 1 - 2 * t) : ease_in(s, 2 * t - 1)) / 2;
    }
}
