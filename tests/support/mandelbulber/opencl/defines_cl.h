#define MADE_UP_HALF 0.5f
#define MADE_UP_DOZEN 12
