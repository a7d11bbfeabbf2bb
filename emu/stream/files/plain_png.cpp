#include "stream/files/plain_png.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <array>
#include <cstring>
#include <memory>
#include <utility>
#include <vaquita/base/files.hpp>
#include <vaquita/gx/encoder.hpp>
#include <vaquita/stream/png.hpp>

#include "base/digest.hpp"

namespace vaquita::png {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
/// A chunk is the size of its data, its name, the data, and a CRC of the name and the data.
constexpr std::size_t chunk_field_size = 4;
/// The cases of its letters tell other programs that it is private, that they may ignore it, and
/// that they must drop it if they change the picture.
constexpr std::string_view digest_chunk = "vqDG";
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

/// ISA-L can return with the upper halves of the vector registers in use. Until they are cleared,
/// the thread runs SSE code, such as a digest, several times more slowly.
#if defined(__x86_64__) && !defined(_MSC_VER)
[[gnu::target("avx")]] void clear_upper_halves() { __builtin_ia32_vzeroupper(); }
void clean_up_after_isal() {
  if (__builtin_cpu_supports("avx")) clear_upper_halves();
}
#else
void clean_up_after_isal() {}
#endif

u32 crc_of(ByteSpan bytes) {
  const u32 crc = crc32_gzip_refl(0, bytes.data(), bytes.size());
  clean_up_after_isal();
  return crc;
}

void put_chunk(Encoder& file, std::string_view name, ByteSpan data) {
  file.put(static_cast<u32>(data.size()));
  const std::size_t start = file.size();
  file.append(as_bytes(name));
  file.append(data);
  file.put(crc_of(ByteSpan(file.bytes()).subspan(start)));
}

/// Takes the next chunk and gives its data, if it has this name and is sound.
std::optional<ByteSpan> take_chunk(ByteSpan& rest, std::string_view name) {
  constexpr std::size_t framing = 3 * chunk_field_size;
  if (rest.size() < framing) return {};
  const std::size_t size = read_big_endian<4>(rest.data());
  if (size > rest.size() - framing) return {};
  const ByteSpan checked = rest.subspan(chunk_field_size, chunk_field_size + size);
  if (!as_text(checked).starts_with(name)) return {};
  const u32 crc = read_big_endian<4>(checked.data() + checked.size());
  if (crc_of(checked) != crc) return {};
  rest = rest.subspan(framing + size);
  return checked.subspan(chunk_field_size);
}

bool is_opaque(const Image& image) {
  u8 common = 255;
  for (const Rgba8& pixel : image.pixels) common &= pixel.a;
  return common == 255;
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
    std::transform(row.begin(), row.end(), bytes_of_row(image, y - 1).begin(), differences.begin(),
                   std::minus<u8>{});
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

/// Makes a zlib stream, in room that is enough even for bytes that do not compress.
ByteSpan compress_rows(std::span<u8> bytes, std::span<u8> room) {
  const auto tables = std::make_unique_for_overwrite<u8[]>(ISAL_DEF_LVL1_DEFAULT);
  const auto state = std::make_unique_for_overwrite<isal_zstream>();
  isal_deflate_stateless_init(state.get());
  state->level = 1;
  state->level_buf = tables.get();
  state->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
  // Nearly all of a frame's matches are close by, and a short reach keeps the tables in the cache.
  state->hist_bits = 8;
  state->gzip_flag = IGZIP_ZLIB;
  state->end_of_stream = 1;
  state->next_in = bytes.data();
  state->avail_in = static_cast<u32>(bytes.size());
  state->next_out = room.data();
  state->avail_out = static_cast<u32>(room.size());
  const int result = isal_deflate_stateless(state.get());
  clean_up_after_isal();
  if (result != COMP_OK) throw Error("a PNG could not be compressed");
  return room.first(state->total_out);
}

/// Says whether the zlib stream is sound, and fills `bytes` exactly.
bool expand_rows(std::span<u8> stream, std::span<u8> bytes) {
  const auto state = std::make_unique_for_overwrite<inflate_state>();
  isal_inflate_init(state.get());
  state->crc_flag = ISAL_ZLIB;
  state->next_in = stream.data();
  state->avail_in = static_cast<u32>(stream.size());
  state->next_out = bytes.data();
  state->avail_out = static_cast<u32>(bytes.size());
  const int result = isal_inflate_stateless(state.get());
  clean_up_after_isal();
  return result == ISAL_DECOMP_OK && state->avail_out == 0;
}

/// What the digest chunk holds. It takes in the header and the compressed stream as well as the
/// pixels, so that it is void if a program keeps it and changes those.
std::vector<u8> digest_of(const Image& image, ByteSpan header, ByteSpan stream) {
  const u64 digest =
      core::digest(std::span(image.pixels), core::digest(stream, core::digest(header)));
  Encoder out;
  out.put(static_cast<u32>(digest >> 32), static_cast<u32>(digest));
  return out.take();
}

/// The chunks of a plain PNG.
struct Chunks {
  Shape shape;
  std::vector<u8> stream;
  std::optional<ByteSpan> digest;
};

std::optional<Chunks> read_chunks(ByteSpan file) {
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
  const std::optional<ByteSpan> digest = take_chunk(rest, digest_chunk);
  if (!take_chunk(rest, "IEND")) return {};
  return Chunks{shape, std::move(stream), digest};
}

}  // namespace

std::vector<u8> encode_plain(const Image& image) {
  const Shape shape{static_cast<u32>(image.width), static_cast<u32>(image.height),
                    is_opaque(image)};
  constexpr std::size_t most_bytes = 1U << 31;  // ISA-L counts them in 32 bits.
  if (u64{shape.height} * shape.row_size() > most_bytes)
    throw Error("the image is too large for a PNG");
  const std::size_t size = shape.height * shape.row_size();
  const auto rows = std::make_unique_for_overwrite<u8[]>(size + row_overrun);
  std::vector<u8> differences(shape.width * sizeof(Rgba8));
  for (u32 y = 0; y < shape.height; ++y)
    filter_row(image, y, shape, differences, &rows[y * shape.row_size()]);
  const std::size_t room_size = size + size / 1024 + 1024;
  const auto room = std::make_unique_for_overwrite<u8[]>(room_size);
  const ByteSpan stream = compress_rows({rows.get(), size}, {room.get(), room_size});

  constexpr std::size_t room_around_stream = 128;
  Encoder file;
  file.reserve(stream.size() + room_around_stream);
  file.append(as_bytes(signature));
  put_chunk(file, "IHDR", shape.header());
  put_chunk(file, "IDAT", stream);
  put_chunk(file, digest_chunk, digest_of(image, shape.header(), stream));
  put_chunk(file, "IEND", {});
  return file.take();
}

std::optional<Image> decode_plain(ByteSpan file) {
  std::optional<Chunks> chunks = read_chunks(file);
  if (!chunks) return {};
  const std::size_t size = chunks->shape.height * chunks->shape.row_size();
  const auto rows = std::make_unique_for_overwrite<u8[]>(size);
  if (!expand_rows(chunks->stream, {rows.get(), size})) return {};
  return unfilter(rows.get(), chunks->shape);
}

bool was_encoded_from(ByteSpan file, const Image& image) {
  const std::optional<Chunks> chunks = read_chunks(file);
  return chunks && chunks->digest && std::cmp_equal(chunks->shape.width, image.width) &&
         std::ranges::equal(*chunks->digest,
                            digest_of(image, chunks->shape.header(), chunks->stream));
}

}  // namespace vaquita::png
