// Automatic exposure: a histogram of luminance, and readings of it.
#ifndef FL_CORE_INTERFACE_METER_GLSL
#define FL_CORE_INTERFACE_METER_GLSL

#define FL_BINS 128           // of the histogram
#define FL_BIN_BITS 2         // there are 1 << FL_BIN_BITS bins in a stop
#define FL_DARKEST_STOP (-20) // the base-2 logarithm of the luminance at which bin 0 starts
#define FL_HISTOGRAM_THREADS 128

// The push constants of passes/histogram.comp.
struct fl_histogram_constants {
    int first_word; // of the linear layer, in the layer buffer
    int pixel_count;
};

// The push constants of passes/meter.comp, which takes one reading.
struct fl_meter_constants {
    float keeps_earlier; // one to add to the readings so far, or zero to start anew
    float weight;        // of this reading
    float blend;         // how far the exposure moves towards their sum, from 0 to 1
};

#endif
