// libogc's one helper that arranges rows of pixels into a texture's tiles.
#include <ogc/texconv.h>

#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

constexpr std::size_t texel_size = 2;
/// libogc takes the rows of the source to lie this many pixels apart, whatever their width.
constexpr std::size_t source_pitch = 512;

constexpr Bug fixed_source_pitch{
    "libogc's MakeTexture565 takes the rows of its source to be 512 pixels apart",
    "lay them out so, or arrange the tiles yourself"};

}  // namespace

/// What libogc would read past the end of the source is black here.
extern "C" void MakeTexture565(const void* rows, void* texels, s32 width, s32 height) {
  constexpr TileShape tile = tile_shape(TextureFormat::rgb565);
  const std::size_t columns = std::max(width, 0) / tile.width * tile.width;
  const std::size_t lines = std::max(height, 0) / tile.height * tile.height;
  if (columns == 0 || lines == 0) return;

  const auto* start = static_cast<const u8*>(rows);
  std::vector<u8> source(((lines - 1) * source_pitch + columns) * texel_size);
  const std::optional<HostBuffer> buffer = find_buffer(start);
  const std::size_t room = buffer ? buffer->room_from(start) : source.size();
  copy_unowned(start, std::span(source).first(std::min(room, source.size())));
  // A narrower picture may be meant as part of a wider one, if its buffer is large enough for that.
  const bool is_part = columns < source_pitch && buffer && room >= source.size();
  if (columns != source_pitch && !is_part) report_bug(fixed_source_pitch);

  for (std::size_t y = 0; y < lines; ++y) {
    for (std::size_t x = 0; x < columns; x += tile.width) {
      const std::size_t texel =
          y / tile.height * tile.height * columns + x * tile.height + y % tile.height * tile.width;
      copy_words(
          ByteSpan(source).subspan((y * source_pitch + x) * texel_size, tile.width * texel_size),
          static_cast<u8*>(texels) + texel * texel_size, texel_size);
    }
  }
  gx().memory.note_console_order(host_bytes(texels, columns * lines * texel_size));
}

}  // namespace vaquita::ogc
