#include "stream/files/plain_png.hpp"

#include <libdeflate.h>

#include <array>
#include <cstring>
#include <memory>
#include <vaquita/base/files.hpp>
#include <vaquita/gx/encoder.hpp>
#include <vaquita/stream/png.hpp>

#include "stream/files/run_deflater.hpp"

namespace vaquita::png {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
/// A chunk is the size of its data, its name, the data, and a CRC of the name and the data.
constexpr std::size_t chunk_field_size = 4;
constexpr u8 rgb_type = 2;
constexpr u8 rgba_type = 6;
constexpr u8 up_filter = 2;

struct Shape {
  u32 width = 0;
  u32 height = 0;
  bool opaque = false;

  u32 pixel_size() const { return opaque ? 3 : 4; }
  /// A row opens with the number of its filter.
  std::size_t row_size() const { return 1 + std::size_t{width} * pixel_size(); }

  /// The data of the IHDR chunk.
  std::vector<u8> header() const {
    constexpr u8 bit_depth = 8;
    constexpr u8 usual_method = 0;  // Of compression, of filtering and of interlacing.
    Encoder out;
    out.put(width, height, bit_depth, opaque ? rgb_type : rgba_type, usual_method, usual_method,
            usual_method);
    return out.take();
  }
};

void put_chunk(Encoder& file, std::string_view name, ByteSpan data) {
  file.put(static_cast<u32>(data.size()));
  const std::size_t start = file.size();
  file.append(as_bytes(name));
  file.append(data);
  file.put(libdeflate_crc32(0, &file.bytes()[start], file.size() - start));
}

/// Takes the next chunk and gives its data, if it has this name and is sound.
std::optional<ByteSpan> take_chunk(ByteSpan& rest, std::string_view name) {
  constexpr std::size_t framing = 3 * chunk_field_size;
  if (rest.size() < framing) return {};
  const std::size_t size = read_big_endian<4>(rest.data());
  if (size > rest.size() - framing) return {};
  const ByteSpan checked = rest.subspan(chunk_field_size, chunk_field_size + size);
  const u32 crc = read_big_endian<4>(checked.data() + checked.size());
  if (!as_text(checked).starts_with(name) ||
      libdeflate_crc32(0, checked.data(), checked.size()) != crc)
    return {};
  rest = rest.subspan(framing + size);
  return checked.subspan(chunk_field_size);
}

bool is_opaque(const Image& image) {
  u32 common = ~0U;
  for (const Rgba8& pixel : image.pixels) common &= std::bit_cast<u32>(pixel);
  return std::bit_cast<Rgba8>(common).a == 255;
}

ByteSpan bytes_of_row(const Image& image, u32 y) {
  return {&image.at(0, static_cast<int>(y)).r, image.width * sizeof(Rgba8)};
}

// Pixels are copied as four bytes even where a row has three, so rows need one more after them.
constexpr std::size_t row_overrun = 1;

/// `differences` is scratch space for a row of the image.
void filter_row(const Image& image, u32 y, Shape shape, std::span<u8> differences, u8* out) {
  const ByteSpan row = bytes_of_row(image, y);
  if (y == 0) {
    std::ranges::copy(row, differences.begin());
  } else {
    std::ranges::transform(row, bytes_of_row(image, y - 1), differences.begin(), std::minus<u8>{});
  }
  *out++ = up_filter;
  for (u32 x = 0; x < shape.width; ++x, out += shape.pixel_size())
    std::memcpy(out, &differences[x * sizeof(Rgba8)], sizeof(Rgba8));
}

std::optional<Image> unfilter(const u8* rows, Shape shape) {
  Image image(static_cast<int>(shape.width), static_cast<int>(shape.height));
  const u32 missing_alpha = shape.opaque ? std::bit_cast<u32>(Rgba8{}) : 0;
  std::vector<u8> sums(shape.row_size() - 1 + row_overrun);
  Rgba8* out = image.pixels.data();
  for (u32 y = 0; y < shape.height; ++y, rows += shape.row_size()) {
    if (rows[0] != up_filter) return {};
    const u8* in = sums.data();
    std::transform(rows + 1, rows + shape.row_size(), in, sums.data(), std::plus<u8>{});
    for (u32 x = 0; x < shape.width; ++x, in += shape.pixel_size()) {
      u32 pixel = 0;
      std::memcpy(&pixel, in, sizeof pixel);
      *out++ = std::bit_cast<Rgba8>(pixel | missing_alpha);
    }
  }
  return image;
}

}  // namespace

std::vector<u8> encode_plain(const Image& image) {
  const Shape shape{static_cast<u32>(image.width), static_cast<u32>(image.height),
                    is_opaque(image)};
  // A band of rows stays in the cache while it is compressed.
  constexpr std::size_t band_size = 0x2'0000;
  const auto band_rows = static_cast<u32>(1 + band_size / shape.row_size());
  std::vector<u8> band(std::min(band_rows, shape.height) * shape.row_size() + row_overrun);
  std::vector<u8> differences(shape.width * sizeof(Rgba8));
  std::vector<u8> stream;
  stream.reserve(shape.height * shape.row_size());
  RunDeflater deflater(stream, shape.pixel_size());
  for (u32 top = 0; top < shape.height; top += band_rows) {
    const u32 rows = std::min(band_rows, shape.height - top);
    for (u32 row = 0; row < rows; ++row)
      filter_row(image, top + row, shape, differences, &band[row * shape.row_size()]);
    deflater.add(ByteSpan(band).first(rows * shape.row_size()), top + rows == shape.height);
  }

  constexpr std::size_t room_around_stream = 64;
  Encoder file;
  file.reserve(stream.size() + room_around_stream);
  file.append(as_bytes(signature));
  put_chunk(file, "IHDR", shape.header());
  put_chunk(file, "IDAT", stream);
  put_chunk(file, "IEND", {});
  return file.take();
}

std::optional<Image> decode_plain(ByteSpan file) {
  if (!as_text(file).starts_with(signature)) return {};
  ByteSpan rest = file.subspan(signature.size());
  const std::optional<ByteSpan> header = take_chunk(rest, "IHDR");
  if (!header || header->size() != Shape{}.header().size()) return {};
  const Shape shape{read_big_endian<4>(&(*header)[0]), read_big_endian<4>(&(*header)[4]),
                    (*header)[9] == rgb_type};
  if (!std::ranges::equal(*header, shape.header()) || std::min(shape.width, shape.height) == 0 ||
      std::max(shape.width, shape.height) > max_png_side)
    return {};

  std::vector<u8> stream;
  stream.reserve(rest.size());
  while (const std::optional<ByteSpan> data = take_chunk(rest, "IDAT"))
    stream.insert(stream.end(), data->begin(), data->end());
  if (!take_chunk(rest, "IEND")) return {};

  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  const std::size_t size = shape.height * shape.row_size();
  const std::unique_ptr<u8[]> rows(new u8[size]);
  if (libdeflate_zlib_decompress(inflater.get(), stream.data(), stream.size(), rows.get(), size,
                                 nullptr) != LIBDEFLATE_SUCCESS)
    return {};
  return unfilter(rows.get(), shape);
}

}  // namespace vaquita::png
