#include "html.h"

#include "errors.h"

#include <stdlib.h>
#include <string.h>

void html_text(FILE *stream, const char *string)
{
    for (; *string; string++) {
        if (strchr("<>&\"'", *string))
            fprintf(stream, "&#%d;", *string);
        else
            fputc(*string, stream);
    }
}

void html_element(FILE *stream, const char *tag, const char *string)
{
    fprintf(stream, "<%s>", tag);
    html_text(stream, string);
    fprintf(stream, "</%s>", tag);
}

static void print_base64(FILE *stream, const unsigned char *bytes, size_t length)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < length; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = (group << 8) | (at + i < length ? bytes[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            fputc(at + i <= length ? digits[(group >> (18 - 6 * i)) & 63] : '=', stream);
    }
}

bool html_image(FILE *stream, const floret_image *image, floret_format format, const char *kind,
                floret_error *err)
{
    char *bytes = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&bytes, &length);
    if (!memory) return FAIL(err, "out of memory");
    bool ok = floret_image_write(image, memory, "the report", format, err);
    fclose(memory);
    fprintf(stream, "<img class=\"%s\" alt=\"%s\" src=\"data:image/%s;base64,", kind, kind,
            format == FLORET_FORMAT_PNG ? "png" : "jpeg");
    print_base64(stream, (const unsigned char *)bytes, length);
    fputs("\">", stream);
    free(bytes);
    return ok;
}
