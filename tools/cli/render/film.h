/* Numbered frames and videos. */
#ifndef FLORET_CLI_FILM_H
#define FLORET_CLI_FILM_H

#include "render_session.h"

#include <floret.h>

/* Checks the whole film, renders this shard's frames, and then writes the video and the cameras. */
bool render_film(render_session *session, floret_error *err);

#endif
