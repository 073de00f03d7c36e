/* Reads back the PNG files that Floret wrote, a row at a time. */
#ifndef FLORET_CLI_PNG_READER_H
#define FLORET_CLI_PNG_READER_H

#include <floret.h>
#include <png.h>
#include <stdio.h>

enum { PROVENANCE_SIZE = 512 };

/* The end of the warning that is given when files from release 0.1 are mixed with new ones. */
#define RELEASE_0_1_DIFFERENCES                                                                    \
    "that release differs in smooth camera paths, in the alpha of EXR files, and in formulas "     \
    "with unset variables or powers of negative numbers"

typedef struct png_header {
    floret_rect region;      /* where the file lies in the whole picture, in pixels */
    floret_extent full_size; /* zeros for a whole picture, and for any part from release 0.1 */
    uint32_t channels, bits;
    bool is_interlaced;
    bool is_from_floret;
    char provenance[PROVENANCE_SIZE]; /* empty in files from release 0.1 */
} png_header;

/* Starts as {0}, and must not move while it is open. */
typedef struct png_reader {
    png_header header; /* stays valid after closing */
    const char *path;  /* borrowed */
    FILE *stream;
    png_structp png;
    png_infop info;
    floret_error *err; /* of the call in progress, for libpng's error handler */
} png_reader;

/* Reads the header. Close the reader whether or not this succeeds. */
bool png_reader_open(png_reader *reader, const char *path, floret_error *err);

/* Reads the next row as the file stores it, so 16-bit samples have their high byte first. */
bool png_reader_read_row(png_reader *reader, uint8_t *row, floret_error *err);
void png_reader_close(png_reader *reader);

/* Reads only the header, and leaves nothing open. */
bool png_read_header(const char *path, png_header *header, floret_error *err);

#endif
