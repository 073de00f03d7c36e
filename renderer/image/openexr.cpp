/* OpenEXR's thread pool is global and belongs to the host program, so every file here is opened
 * with no threads. Decoding is spread over Floret's own threads instead. */
#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <OpenEXRConfig.h>

#include <algorithm>
#include <array>
#include <exception>
#include <new>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

extern "C" {
#include "image/openexr.h"

#include "image/hdr.h"
#include "image/image.h"
#include "platform/os.h"
}

namespace
{

constexpr int no_threads = 0;
/* OpenEXR quotes this in its messages. The callers put the file's name before them. */
constexpr const char *stream_name = "in memory";

/* ---- Files in memory ---- */

class memory_input : public Imf::IStream
{
  public:
    explicit memory_input(const text &source) : Imf::IStream(stream_name), file(source)
    {
    }

    /* From version 3.3, OpenEXR reads ahead past the end and keeps what it got. So the bytes that
     * exist are delivered before the exception. */
    bool read(char *bytes, int count) override
    {
        uint64_t start = std::min<uint64_t>(position, file.length);
        size_t available = std::min<uint64_t>(static_cast<uint64_t>(count), file.length - start);
        std::copy_n(file.data + start, available, bytes);
        position += available;
        if (available < static_cast<size_t>(count)) throw Iex::InputExc("The file ends early.");
        return position < file.length;
    }

    uint64_t tellg() override
    {
        return position;
    }

    void seekg(uint64_t to) override
    {
        position = to;
    }

  private:
    const text &file;
    uint64_t position = 0;
};

/* OpenEXR seeks back to fill in its table of offsets, which a pipe would not allow. */
class memory_output : public Imf::OStream
{
  public:
    explicit memory_output(text &target) : Imf::OStream(stream_name), file(target)
    {
    }

    void write(const char *bytes, int count) override
    {
        size_t end = position + static_cast<size_t>(count);
        if (end > file.length && !text_resize(&file, end)) throw std::bad_alloc();
        std::copy_n(bytes, count, file.data + position);
        position = end;
    }

    uint64_t tellp() override
    {
        return position;
    }

    void seekp(uint64_t to) override
    {
        position = to;
    }

  private:
    text &file;
    uint64_t position = 0;
};

Imf::MultiPartInputFile open_parts(Imf::IStream &stream)
{
#if OPENEXR_VERSION_MAJOR > 3 || OPENEXR_VERSION_MINOR >= 3
    /* Without a handler, these versions print each error as well as throwing it. */
    Imf::ContextInitializer context;
    context.setInputStream(&stream);
    context.setErrorHandler([](exr_const_context_t, exr_result_t, const char *) {});
    return {stream_name, context, no_threads};
#else
    return {stream, no_threads};
#endif
}

/* ---- Choosing the channels that hold the colour ---- */

/* Thrown for a file that is valid but cannot be used. The message needs nothing added. */
struct refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

enum class encoding { rgb, luminance_chroma, grey };

struct colour_layer {
    int part;
    std::string name; /* empty for the channels without a prefix */
    encoding kind;
    std::array<std::string, 3> channels; /* full names; grey has only the first */
};

std::optional<colour_layer> find_colour(const Imf::ChannelList &list, int part,
                                        const std::string &layer)
{
    static const struct {
        encoding kind;
        const char *names[3];
    } spellings[] = {{encoding::rgb, {"R", "G", "B"}},
                     {encoding::rgb, {"r", "g", "b"}},
                     {encoding::rgb, {"red", "green", "blue"}},
                     {encoding::luminance_chroma, {"Y", "RY", "BY"}}};
    std::string prefix = layer.empty() ? "" : layer + ".";
    auto has = [&](const char *name) { return list.findChannel(prefix + name) != nullptr; };

    for (const auto &[kind, names] : spellings)
        if (std::all_of(names, names + 3, has))
            return colour_layer{
                part, layer, kind, {prefix + names[0], prefix + names[1], prefix + names[2]}};
    /* Beside an X, a Y is a coordinate and not luminance. */
    if (has("Y") && !has("X")) return colour_layer{part, layer, encoding::grey, {prefix + "Y"}};
    return std::nullopt;
}

bool is_deep(const Imf::Header &header)
{
    return header.hasType() && Imf::isDeepData(header.type());
}

/* The order is that of the parts, and of the layers' names within each. */
std::vector<colour_layer> list_colour_layers(const Imf::MultiPartInputFile &file)
{
    std::vector<colour_layer> found;
    for (int part = 0; part < file.parts(); part++) {
        const Imf::Header &header = file.header(part);
        if (is_deep(header)) continue;
        std::set<std::string> layers;
        header.channels().layers(layers);
        layers.insert("");
        for (const std::string &layer : layers)
            if (auto colour = find_colour(header.channels(), part, layer)) found.push_back(*colour);
    }
    return found;
}

/* Renderers give the finished picture one of these names, as in Blender's "ViewLayer.Combined". */
bool is_finished_picture(const colour_layer &layer)
{
    static const char *const names[] = {"Combined", "beauty", "rgba", "rgb"};
    std::string last_word = layer.name.substr(layer.name.rfind('.') + 1);
    return std::any_of(std::begin(names), std::end(names), [&](const char *name) {
        return equal_ignoring_case(last_word.c_str(), name);
    });
}

/* The kinds of layer, with the most preferred first. */
enum class preference { unnamed_colour, finished_picture, unnamed_grey, other };

preference preference_for(const colour_layer &layer)
{
    if (!layer.name.empty())
        return is_finished_picture(layer) ? preference::finished_picture : preference::other;
    return layer.kind == encoding::grey ? preference::unnamed_grey : preference::unnamed_colour;
}

/* A production file has hundreds of channels, so only the first few names are given. */
std::string join(const std::vector<std::string> &names)
{
    constexpr size_t max_names = 8, max_name_length = 40;
    std::string joined;
    for (size_t i = 0; i < std::min(names.size(), max_names); i++)
        joined += (i > 0 ? ", " : "") + names[i].substr(0, max_name_length);
    return names.size() > max_names ? joined + ", ..." : joined;
}

/* A file whose only channel has any other name is grey too. */
colour_layer only_channel(const Imf::MultiPartInputFile &file)
{
    std::vector<std::string> names;
    for (int part = 0; part < file.parts(); part++) {
        const Imf::Header &header = file.header(part);
        if (is_deep(header))
            throw refusal("found deep data, with several samples per pixel; flatten the image");
        for (auto channel = header.channels().begin(); channel != header.channels().end();
             ++channel)
            names.emplace_back(channel.name());
    }
    if (names.size() != 1)
        throw refusal("found no colour channels, only " + join(names) +
                      "; expected R, G and B, or Y");
    return {0, "", encoding::grey, {names[0]}};
}

colour_layer choose_layer(const Imf::MultiPartInputFile &file)
{
    std::vector<colour_layer> layers = list_colour_layers(file);
    if (layers.empty()) return only_channel(file);
    auto best = std::min_element(layers.begin(), layers.end(), [](const auto &a, const auto &b) {
        return preference_for(a) < preference_for(b);
    });
    if (preference_for(*best) != preference::other || layers.size() == 1) return *best;

    std::vector<std::string> names;
    names.reserve(layers.size());
    for (const colour_layer &layer : layers)
        names.push_back(layer.name);
    throw refusal("found the layers " + join(names) +
                  ", and cannot tell which is the picture; save one of them as R, G and B");
}

void check_sampling(const Imf::Header &header, const colour_layer &layer)
{
    bool has_chroma = layer.kind == encoding::luminance_chroma;
    /* OpenEXR 3.1 reconstructs chroma only in a file's first part. */
    if (has_chroma && layer.part != 0)
        throw refusal("found luminance and chroma in part " + std::to_string(layer.part + 1) +
                      ", but only the first part may have them; save that part by itself");
    for (size_t i = 0; i < layer.channels.size() && !layer.channels[i].empty(); i++) {
        const Imf::Channel &channel = header.channels()[layer.channels[i]];
        int expected = has_chroma && i > 0 ? 2 : 1;
        if (channel.xSampling == expected && channel.ySampling == expected) continue;
        throw refusal("found the channel " + layer.channels[i] + " with a sampling of " +
                      std::to_string(channel.xSampling) + "x" + std::to_string(channel.ySampling) +
                      ", but expected 2x2 for RY and BY, and 1x1 for the others");
    }
}

/* ---- Decoding ---- */

/* The slice is the image's channel `index`, with the image's first pixel at `origin`. */
Imf::Slice slice_of(const floret_image &image, uint32_t index, Imath::V2i origin)
{
    /* Slice::Make would take a row stride of zero to mean packed rows, so it is set afterwards. */
    if (image.row_bytes == 0) origin.y = 0;
    Imf::Slice slice = Imf::Slice::Make(
        Imf::FLOAT, static_cast<const float *>(image.pixels) + index, origin, image.width,
        image.height, image.channels * sizeof(float), image.row_bytes);
    slice.yStride = image.row_bytes;
    return slice;
}

/* Rows of the data window that one thread decodes. */
struct band {
    const text *file;
    const colour_layer *layer;
    floret_image rows;
    Imath::V2i origin; /* of `rows`, in the file's pixel space */
    std::exception_ptr failure;
};

void decode_channels(Imf::IStream &stream, const band &b)
{
    Imf::MultiPartInputFile file = open_parts(stream);
    Imf::InputPart part(file, b.layer->part);
    bool is_grey = b.layer->kind == encoding::grey;
    Imf::FrameBuffer buffer;
    for (uint32_t i = 0; i < (is_grey ? 1 : 3); i++)
        buffer.insert(b.layer->channels[i], slice_of(b.rows, i, b.origin));
    part.setFrameBuffer(buffer);
    part.readPixels(b.origin.y, b.origin.y + static_cast<int>(b.rows.height) - 1);
    if (!is_grey) return;

    auto *pixel = static_cast<float *>(b.rows.pixels);
    for (size_t i = 0; i < size_t{b.rows.width} * b.rows.height; i++, pixel += 3)
        pixel[1] = pixel[2] = pixel[0];
}

void decode_luminance_chroma(Imf::IStream &stream, const band &b)
{
    Imf::RgbaInputFile file(stream, b.layer->name, no_threads);
    std::vector<Imf::Rgba> row(b.rows.width);
    file.setFrameBuffer(Imf::ComputeBasePointer(row.data(), {b.origin.x, 0}, b.rows.width), 1, 0);
    auto *pixel = static_cast<float *>(b.rows.pixels);
    for (uint32_t y = 0; y < b.rows.height; y++) {
        file.readPixels(b.origin.y + static_cast<int>(y));
        for (const Imf::Rgba &colour : row) {
            *pixel++ = colour.r;
            *pixel++ = colour.g;
            *pixel++ = colour.b;
        }
    }
}

void decode_band(void *bands, size_t index)
{
    band &b = static_cast<band *>(bands)[index];
    try {
        memory_input stream(*b.file);
        if (b.layer->kind == encoding::luminance_chroma)
            decode_luminance_chroma(stream, b);
        else
            decode_channels(stream, b);
    } catch (...) {
        b.failure = std::current_exception();
    }
}

void decode_pixels(const text &file, const Imf::Header &header, const colour_layer &layer,
                   const floret_image &image)
{
    /* Each band has its own buffers, of up to 256 rows, so their number is kept small. A band is
     * whole chunks of the file, so that none is decompressed twice. */
    constexpr uint32_t max_bands = 8, max_rows_per_chunk = 256;
    uint32_t rows_per_chunk =
        header.hasTileDescription() ? header.tileDescription().ySize : max_rows_per_chunk;
    uint32_t rows_per_band = round_up(divide_up(image.height, max_bands), rows_per_chunk);

    std::vector<band> bands;
    for (uint32_t top = 0; top < image.height; top += rows_per_band) {
        floret_image rows = image_rows(&image, top, std::min(rows_per_band, image.height - top));
        Imath::V2i origin = header.dataWindow().min + Imath::V2i(0, static_cast<int>(top));
        bands.push_back({&file, &layer, rows, origin, nullptr});
    }
    os_parallel_for(bands.size(), decode_band, bands.data());
    for (const band &b : bands)
        if (b.failure) std::rethrow_exception(b.failure);
}

bool check_window(const char *what, const Imath::Box2i &box, floret_error *err)
{
    return hdr_check_size(what, int64_t{box.max.x} - box.min.x + 1,
                          int64_t{box.max.y} - box.min.y + 1, err);
}

bool check_sizes(const Imf::Header &header, floret_error *err)
{
    if (!check_window("data window", header.dataWindow(), err)) return false;
    if (!check_window("display window", header.displayWindow(), err)) return false;
    if (!header.hasTileDescription()) return true;
    const Imf::TileDescription &tile = header.tileDescription();
    return hdr_check_size("tile size", tile.xSize, tile.ySize, err);
}

openexr_window window_from(const Imath::Box2i &box)
{
    return {box.min.x, box.min.y, box.max.x, box.max.y};
}

chromaticity chromaticity_from(const Imath::V2f &xy)
{
    return {xy.x, xy.y};
}

colour_space primaries_of(const Imf::Header &header)
{
    if (!Imf::hasChromaticities(header)) return colour_space_rec709;
    const Imf::Chromaticities &stated = Imf::chromaticities(header);
    colour_space space = {chromaticity_from(stated.red), chromaticity_from(stated.green),
                          chromaticity_from(stated.blue), chromaticity_from(stated.white),
                          chromaticity_from(stated.white)};
    /* This is how OpenEXR marks plain CIE XYZ. Its white point only scales the channels, and says
     * nothing of the light, so the colours are kept as they are. */
    if (colour_space_matches(&space, &colour_space_xyz))
        space.neutral = colour_space_rec709.neutral;
    if (Imf::hasAdoptedNeutral(header))
        space.neutral = chromaticity_from(Imf::adoptedNeutral(header));
    return space;
}

bool decode(const text &bytes, openexr_picture &picture, floret_error *err)
{
    memory_input stream(bytes);
    Imf::MultiPartInputFile file = open_parts(stream);
    colour_layer layer = choose_layer(file);
    const Imf::Header &header = file.header(layer.part);
    check_sampling(header, layer);
    if (!check_sizes(header, err)) return false;

    picture.data_window = window_from(header.dataWindow());
    picture.display_window = window_from(header.displayWindow());
    picture.primaries = layer.kind == encoding::grey ? colour_space_rec709 : primaries_of(header);
    picture.is_cube_map = Imf::hasEnvmap(header) && Imf::envmap(header) == Imf::ENVMAP_CUBE;

    Imath::V2i size = header.dataWindow().size() + Imath::V2i(1, 1);
    picture.image =
        image_create({static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)}, 3, true, err);
    if (!picture.image) return false;
    if (layer.kind == encoding::luminance_chroma) {
        /* RgbaInputFile takes no error handler, so any damage must be found before it can print. */
        colour_layer luminance = {layer.part, layer.name, encoding::grey, {layer.channels[0]}};
        decode_pixels(bytes, header, luminance, *picture.image);
    }
    decode_pixels(bytes, header, layer, *picture.image);
    return true;
}

/* ---- Encoding ---- */

Imath::Box2i box_from(floret_rect rect)
{
    Imath::V2i min(static_cast<int>(rect.x), static_cast<int>(rect.y));
    Imath::V2i size(static_cast<int>(rect.width), static_cast<int>(rect.height));
    return {min, min + size - Imath::V2i(1, 1)};
}

void encode(const openexr_channel *channels, size_t count, floret_rect region,
            floret_extent full_size, text &bytes)
{
    Imf::Header header(box_from({0, 0, full_size.width, full_size.height}), box_from(region));
    header.compression() = Imf::ZIP_COMPRESSION;
    Imf::FrameBuffer buffer;
    for (const openexr_channel *c = channels; c < channels + count; c++) {
        header.channels().insert(c->name, Imf::Channel(Imf::FLOAT));
        buffer.insert(c->name, slice_of(*c->image, c->index, header.dataWindow().min));
    }
    memory_output stream(bytes);
    Imf::OutputFile file(stream, header, no_threads);
    file.setFrameBuffer(buffer);
    file.writePixels(static_cast<int>(region.height));
}

} // namespace

bool openexr_require(floret_error *)
{
    return true;
}

bool openexr_decode(const text *file, openexr_picture *picture, floret_error *err)
{
    *picture = {};
    try {
        return decode(*file, *picture, err);
    } catch (const refusal &cause) {
        error_set(err, FLORET_BAD_INPUT, "%s", cause.what());
    } catch (const std::bad_alloc &) {
        (void)OUT_OF_MEMORY(err);
    } catch (const std::exception &cause) {
        error_set(err, FLORET_BAD_INPUT,
                  "this OpenEXR file is damaged or cut short, or needs a later OpenEXR than %s: %s",
                  OPENEXR_VERSION_STRING, cause.what());
    } catch (...) {
        error_set(err, FLORET_FAILED, "OpenEXR failed without giving a reason");
    }
    floret_image_destroy(&picture->image);
    return false;
}

bool openexr_encode(const openexr_channel *channels, size_t count, floret_rect region,
                    floret_extent full_size, text *file, floret_error *err)
{
    try {
        encode(channels, count, region, full_size, *file);
        return true;
    } catch (const std::exception &cause) {
        if (file->failed) return OUT_OF_MEMORY(err);
        return FAIL(err, "cannot encode an OpenEXR file: %s", cause.what());
    } catch (...) {
        return FAIL(err, "OpenEXR failed without giving a reason");
    }
}
