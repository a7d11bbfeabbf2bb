#include "analysis/hazards/array_watch.hpp"

#include <cstring>
#include <utility>

#include "base/names.hpp"

namespace vaquita::hazards {

void ArrayWatch::on_draw(const command::Draw& draw) {
  for (u32 array = 0; array < attribute_count; ++array) {
    if (draw.layout->attributes[array].indexed()) check_array(draw, array);
  }
}

void ArrayWatch::check_array(const command::Draw& draw, u32 array) {
  const AttributeLayout& attribute = draw.layout->attributes[array];
  const std::string_view name = name_of(static_cast<Attribute>(array));
  const u32 base = gpu_.memory().physical(gpu_.registers().get<cp::ArrayBase>(array).address);
  const u32 stride = gpu_.registers().get<cp::ArrayStride>(array).bytes;
  const ByteSpan data = gpu_.memory().from(base);
  const u32 size = attribute.data_size / attribute.indices;
  bool fresh = true;
  for (u32 number = 0; number < draw.count; ++number) {
    const u8* vertex = draw.vertex(number);
    if (draw.layout->skips(vertex)) continue;
    for (u32 part = 0; part < attribute.indices; ++part) {
      const u32 offset = attribute.index(vertex, part) * stride + part * size;
      if (offset + size > data.size()) {
        return log_.report(
            rules::outside_memory, {at<cp::ArrayBase>(array)},
            fmt::format("the {} array at {:#010x} is read outside memory", name, base));
      }
      fresh &= fetch(base + offset, data.subspan(offset, size));
    }
  }
  if (fresh) return;
  log_.report(rules::stale_array, {at<cp::ArrayBase>(array)},
              fmt::format("the {} array at {:#010x} has changed with no invalidation, so a console "
                          "may draw the old values",
                          name, base));
}

bool ArrayWatch::fetch(u32 address, ByteSpan bytes) {
  bool fresh = true;
  while (!bytes.empty()) {
    Line& line = line_at(address);
    const u32 start = address % line_size;
    const u32 count = std::min(line_size - start, static_cast<u32>(bytes.size()));
    const u32 wanted = low_bits(static_cast<int>(count)) << start;
    if ((line.used & wanted) == 0) {
      std::memcpy(&line.bytes[start], bytes.data(), count);
    } else if (std::memcmp(&line.bytes[start], bytes.data(), count) != 0) {
      for (u32 byte = 0; byte < count; ++byte) {
        const bool differs = std::exchange(line.bytes[start + byte], bytes[byte]) != bytes[byte];
        fresh &= !differs || (line.used >> (start + byte) & 1) == 0;
      }
    }
    line.used |= wanted;
    address += count;
    bytes = bytes.subspan(count);
  }
  return fresh;
}

ArrayWatch::Line& ArrayWatch::line_at(u32 address) {
  const u32 tag = address / line_size;
  Set& set = sets_[tag % sets_.size()];
  if (std::exchange(set.generation, generation_) != generation_) set.fills = 0;
  for (u32 way = 0; way < std::min<u64>(set.fills, Set::ways); ++way) {
    if (set.tags[way] == tag) return set.lines[way];
  }
  const u64 oldest = set.fills++ % Set::ways;
  set.tags[oldest] = tag;
  set.lines[oldest].used = 0;
  return set.lines[oldest];
}

}  // namespace vaquita::hazards
