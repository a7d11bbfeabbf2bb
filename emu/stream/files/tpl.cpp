// A TPL file is big-endian. A header and a table lead to each texture's image header and palette
// header, and those to its data, which is aligned to 32 bytes. All offsets count from the start.
#include <fmt/format.h>

#include <vaquita/base/error.hpp>
#include <vaquita/gx/encoder.hpp>

#include "base/names.hpp"
#include "gx/lines.hpp"
#include "stream/files/tpl.hpp"

namespace vaquita {
namespace tpl {
namespace {

constexpr u32 magic = 0x0020'AF30;
constexpr u32 file_header_size = 12;
constexpr u32 table_entry_size = 8;
constexpr u32 image_header_size = 36;
constexpr u32 palette_header_size = 12;
/// Textures may share data, so a small file can describe a great deal of it.
constexpr std::size_t max_decoded_bytes = std::size_t{1} << 30;

/// Reads on from an offset in the file, and throws Error at its end.
class Cursor {
 public:
  Cursor(ByteSpan file, u64 offset) : file_(file), offset_(offset) {}

  ByteSpan take(u64 size) {
    if (offset_ + size > file_.size()) {
      throw Error(fmt::format("{} bytes at offset {} lie past the end of the file", size, offset_));
    }
    return file_.subspan(std::exchange(offset_, offset_ + size), size);
  }
  template <int Size>
  u32 number() {
    return read_big_endian<Size>(take(Size).data());
  }
  /// Reads an offset, and starts another reader there.
  Cursor follow() { return {file_, number<4>()}; }
  u64 bytes_left() const { return file_.size() - std::min<u64>(offset_, file_.size()); }
  bool is_null() const { return offset_ == 0; }

  template <class Enum>
  Enum choice(std::string_view what) {
    const u32 code = number<4>();
    if (code > 0xFF || name_of(static_cast<Enum>(code)).empty()) {
      throw Error(fmt::format("{} is no {}", code, what));
    }
    return static_cast<Enum>(code);
  }

 private:
  ByteSpan file_;
  u64 offset_;
};

/// gxtexconv counts levels in its header that it never writes: one for each step of `remaplod`, and
/// those of CMPR that are smaller than a block. They may lie past the end of the file.
u32 levels_surely_stored(const TplTexture& texture) {
  const TextureShape shape = texture.shape;
  u32 levels = shape.levels - std::min<u32>(texture.min_lod, shape.levels - 1);
  while (shape.format == TextureFormat::cmpr && levels > 1 &&
         std::min(shape.width_at(levels - 1), shape.height_at(levels - 1)) < cmpr_block_size)
    --levels;
  return levels;
}

void read_image(Cursor header, TplTexture& texture) {
  TextureShape& shape = texture.shape;
  shape.height = header.number<2>();
  shape.width = header.number<2>();
  if (std::min(shape.width, shape.height) == 0 ||
      std::max(shape.width, shape.height) > max_texture_size) {
    throw Error(fmt::format("a texture cannot measure {}x{}", shape.width, shape.height));
  }
  shape.format = header.choice<TextureFormat>("texture format");
  Cursor data = header.follow();
  texture.wrap_s = header.choice<Wrap>("wrap mode");
  texture.wrap_t = header.choice<Wrap>("wrap mode");
  texture.set_minify(header.number<4>());
  texture.magnify = static_cast<Filter>(header.number<4>() % 2);
  texture.lod_bias = std::bit_cast<float>(header.number<4>());
  texture.edge_lod = header.number<1>() != 0;
  texture.min_lod = static_cast<u8>(header.number<1>());
  shape.levels =
      std::min<u32>(header.number<1>() + 1, std::bit_width(std::max(shape.width, shape.height)));
  const ByteSpan texels = data.take(std::clamp<u64>(
      data.bytes_left(), shape.offset_of(levels_surely_stored(texture)), shape.size()));
  texture.texels.assign(texels.begin(), texels.end());
  texture.texels.resize(shape.size());
}

void read_palette(Cursor header, TplTexture& texture) {
  if (header.is_null()) throw Error("an indexed texture has no palette");
  const u32 entries = std::min(header.number<2>(), palette_entries(TextureFormat::c14x2));
  header.take(2);  // Two bytes that are not used here.
  texture.palette_format = header.choice<PaletteFormat>("palette format");
  const ByteSpan palette = header.follow().take(2 * entries);
  texture.palette.assign(palette.begin(), palette.end());
  texture.palette.resize(round_up_to_lines(palette.size()));
}

}  // namespace
}  // namespace tpl

TplTexture TplTexture::with_usual_sampling(EncodedTexture encoded) {
  TplTexture texture{std::move(encoded)};
  const TextureShape shape = texture.shape;
  const bool can_repeat = std::has_single_bit(shape.width) && std::has_single_bit(shape.height);
  texture.wrap_s = texture.wrap_t = can_repeat ? Wrap::repeat : Wrap::clamp;
  if (shape.levels > 1)
    texture.mip = texture.palette.empty() ? MipFilter::linear : MipFilter::nearest;
  return texture;
}

bool is_tpl(ByteSpan bytes) {
  return bytes.size() >= tpl::file_header_size && read_big_endian<4>(bytes.data()) == tpl::magic;
}

std::vector<TplTexture> decode_tpl(ByteSpan bytes, const std::string& name) {
  if (!is_tpl(bytes)) throw Error(name + ": not a TPL file");
  tpl::Cursor header(bytes, 4);
  const u32 count = header.number<4>();
  tpl::Cursor table = header.follow();
  std::vector<TplTexture> textures;
  for (std::size_t number = 0, total = 0; number < count; ++number) {
    try {
      TplTexture& texture = textures.emplace_back();
      tpl::read_image(table.follow(), texture);
      const tpl::Cursor palette = table.follow();
      if (palette_entries(texture.shape.format) > 0) tpl::read_palette(palette, texture);
      total += sizeof texture + texture.texels.size() + texture.palette.size();
      if (total > tpl::max_decoded_bytes) throw Error("the textures come to more than 1 GiB");
    } catch (const Error& error) {
      throw Error(fmt::format("{}: texture {}: {}", name, number, error.what()));
    }
  }
  return textures;
}

std::vector<u8> encode_tpl(std::span<const TplTexture> textures) {
  using namespace tpl;
  const auto count = static_cast<u32>(textures.size());
  const u32 headers_start = file_header_size + count * table_entry_size;
  const u32 headers_end = headers_start + count * (image_header_size + palette_header_size);
  const u32 data_start = round_up_to_lines(headers_end);
  Encoder file;
  Encoder headers;
  Encoder data;
  const auto place = [&](ByteSpan bytes) {
    const auto offset = static_cast<u32>(data_start + data.size());
    data.append(bytes);
    data.pad();
    return offset;
  };
  const auto code = [](auto value) { return static_cast<u32>(value); };
  file.put(magic, count, file_header_size);
  for (const TplTexture& texture : textures) {
    const auto image = static_cast<u32>(headers_start + headers.size());
    file.put(image, texture.palette.empty() ? 0 : image + image_header_size);
    const TextureShape shape = texture.shape;
    headers.put(static_cast<u16>(shape.height), static_cast<u16>(shape.width), code(shape.format),
                place(texture.texels), code(texture.wrap_s), code(texture.wrap_t),
                code(texture.minify_code()), code(texture.magnify), texture.lod_bias,
                texture.edge_lod, texture.min_lod, static_cast<u8>(shape.levels - 1), u8{0});
    headers.put(static_cast<u16>(texture.palette.size() / 2), u16{0}, code(texture.palette_format),
                place(texture.palette));
  }
  file.append(headers.bytes());
  file.pad();
  file.append(data.bytes());
  return file.take();
}

}  // namespace vaquita
