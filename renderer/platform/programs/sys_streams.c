#include "sys_streams.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

void sys_reserve_standard_streams(void)
{
    /* Each is opened in the wrong direction, so that using it still fails as it would have. */
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open(sys_null_device(), descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

bool sys_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

const char *sys_null_device(void)
{
    return "/dev/null";
}

bool sys_pipe_open(sys_pipe *ends)
{
    int descriptors[2];
    if (pipe(descriptors) != 0) return false;
    fcntl(descriptors[0], F_SETFD, FD_CLOEXEC);
    fcntl(descriptors[1], F_SETFD, FD_CLOEXEC);
    ends->reader = fdopen(descriptors[0], "rb");
    ends->writer = ends->reader ? fdopen(descriptors[1], "wb") : NULL;
    if (ends->writer) return true;

    int cause = errno;
    if (ends->reader)
        fclose(ends->reader);
    else
        close(descriptors[0]);
    close(descriptors[1]);
    errno = cause;
    return false;
}

long sys_pipe_read_available(FILE *reader, void *buffer, size_t size)
{
    struct pollfd request = {.fd = fileno(reader), .events = POLLIN};
    int ready = poll(&request, 1, 0);
    if (ready == 0) errno = EAGAIN;
    if (ready <= 0) return -1;
    return read(request.fd, buffer, size);
}
