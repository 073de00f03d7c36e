/* The curves that FragM's easing lines name, by their numbers in Qt's QEasingCurve. */
#ifndef FLORET_IMPORT_FRAG_EASING_H
#define FLORET_IMPORT_FRAG_EASING_H

/* Returns the curve's value at `progress`, which runs from 0 to 1. `period` and `amplitude` shape
 * the elastic curves, and `overshoot` those that first move back. An unknown curve is linear. */
double frag_ease(int curve, double progress, double period, double amplitude, double overshoot);

#endif
