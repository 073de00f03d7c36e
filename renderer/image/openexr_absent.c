/* Stands in for openexr.cpp in a build without OpenEXR. */
#include "image/openexr.h"

bool openexr_require(floret_error *err)
{
    return REFUSE(err, "this build of Floret has no OpenEXR; use .hdr for an environment and .pfm "
                       "for an output, or install OpenEXR 3.1 or later and build again");
}

bool openexr_decode(const text *file, openexr_picture *picture, floret_error *err)
{
    (void)file, (void)picture;
    return openexr_require(err);
}

bool openexr_encode(const openexr_channel *channels, size_t count, floret_rect region,
                    floret_extent full_size, text *file, floret_error *err)
{
    (void)channels, (void)count, (void)region, (void)full_size, (void)file;
    return openexr_require(err);
}
