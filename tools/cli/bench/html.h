/* Text and images in an HTML file. */
#ifndef FLORET_CLI_HTML_H
#define FLORET_CLI_HTML_H

#include <floret.h>
#include <stdio.h>

/* Escapes the string for an element or a quoted attribute. */
void html_text(FILE *stream, const char *string);
void html_element(FILE *stream, const char *tag, const char *string);

/* Embeds a PNG or a JPEG. `kind` is the image's class and its alternative text. */
bool html_image(FILE *stream, const floret_image *image, floret_format format, const char *kind,
                floret_error *err);

#endif
