/* The standard streams, the terminal and pipes. */
#ifndef FLORET_PLATFORM_SYS_STREAMS_H
#define FLORET_PLATFORM_SYS_STREAMS_H

#include <stdbool.h>
#include <stdio.h>

/* A new file takes the lowest free descriptor. If a standard stream was closed when the program
 * started, an output file would take its place and receive the program's messages. This fills such
 * places with a stream on which every read or write fails. Call it before opening any file. */
void sys_reserve_standard_streams(void);

bool sys_is_terminal(FILE *stream);

/* Returns the name of the device that discards whatever is written to it. */
const char *sys_null_device(void);

/* The reader sees the end of the file once every process has closed the writer. */
typedef struct sys_pipe {
    FILE *reader, *writer;
} sys_pipe;

/* The caller closes both ends with fclose. A new process inherits an end only if that end is given
 * to sys_process_start. On failure this sets errno and leaves nothing open. */
bool sys_pipe_open(sys_pipe *ends);

/* Reads up to `size` bytes without waiting, and returns their number. Returns zero at the end of
 * the file, and -1 with errno set otherwise: EAGAIN means that nothing has arrived yet. This
 * bypasses the stream's buffer, so do not mix it with fread. */
long sys_pipe_read_available(FILE *reader, void *buffer, size_t size);

#endif
