/* What both programs do before anything else. */
#ifndef FLORET_COMMON_STARTUP_H
#define FLORET_COMMON_STARTUP_H

/* Call this first in main, before a file is opened or a thread is started. */
void prepare_process(void);

#endif
