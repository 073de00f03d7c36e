#include "sys_clock.h"

#include <time.h>

double sys_now_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void sys_sleep(double seconds)
{
    struct timespec duration = {.tv_sec = (time_t)seconds};
    duration.tv_nsec = (long)(1e9 * (seconds - (double)duration.tv_sec));
    nanosleep(&duration, NULL);
}
