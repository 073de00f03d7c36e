/* Measuring time and waiting. */
#ifndef FLORET_PLATFORM_SYS_CLOCK_H
#define FLORET_PLATFORM_SYS_CLOCK_H

/* Returns seconds since an arbitrary moment, on a clock that never steps back. */
double sys_now_seconds(void);

/* Suspends the calling thread. A signal may end the wait early. */
void sys_sleep(double seconds);

#endif
