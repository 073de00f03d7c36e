/* Numbered frames and videos. */
#ifndef FLORET_CLI_FILM_H
#define FLORET_CLI_FILM_H

#include "shot.h"

bool render_film(shoot *common, floret_error *err);

#endif
