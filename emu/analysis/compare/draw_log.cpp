#include "analysis/compare/draw_log.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "base/names.hpp"

namespace vaquita {

std::string describe_draw(StreamPosition position, Primitive primitive, u32 vertices) {
  return fmt::format("draw {} at offset {} ({} vertices, {})", position.draw, position.offset,
                     vertices, name_of(primitive));
}

void DrawLog::on_command(const CommandEvent& event) {
  constexpr std::size_t most_draws = 1'000'000;
  const auto* draw = event.command.as<command::Draw>();
  if (draw == nullptr) return;
  draws_.push_back({{event.offset, event.draw}, draw->primitive, draw->count});
  if (draws_.size() > most_draws) draws_.pop_front();
}

/// `writer` is as in Gpu::last_writers.
std::string DrawLog::describe_writer(u32 writer) const {
  if (writer == 0) return "no draw since the clear";
  const u32 index = writer - 1 - static_cast<u32>(draws_.front().position.draw);
  if (index >= draws_.size()) return "a draw long before";
  const Draw& draw = draws_[index];
  const auto frame = std::prev(
      std::ranges::upper_bound(frame_starts_, draw.position.draw, {}, &StreamPosition::draw));
  const std::optional<SourceLine> call = playback_.locate(draw.position.offset);
  return fmt::format("frame {}, {}{}", frame - frame_starts_.begin(),
                     describe_draw(draw.position.since(*frame), draw.primitive, draw.vertices),
                     call ? " in " + call->describe() : "");
}

std::vector<std::string> DrawLog::blame(const Grid<u32>& errors, const Grid<u32>& writers) const {
  if (writers.pixels.empty()) return {};
  std::unordered_map<u32, std::size_t> counts;
  for (int y = 0; y < errors.height; ++y) {
    const int row = y * writers.height / errors.height;  // The display copy may stretch.
    const auto writer_at = [&](int x) { return writers.at(std::min(x, writers.width - 1), row); };
    // Neighbours mostly have the same writer, so a stretch of them is looked up only once.
    for (int x = 0; x < errors.width;) {
      const u32 writer = writer_at(x);
      std::size_t count = 0;
      for (; x < errors.width && writer_at(x) == writer; ++x) count += errors.at(x, y) != 0 ? 1 : 0;
      if (count > 0) counts[writer] += count;
    }
  }
  std::vector<std::pair<u32, std::size_t>> ranking(counts.begin(), counts.end());
  std::ranges::sort(ranking, [](const auto& a, const auto& b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });

  constexpr std::size_t named = 5;
  std::vector<std::string> lines;
  for (const auto& [writer, count] : std::span(ranking).first(std::min(ranking.size(), named))) {
    lines.push_back(
        fmt::format("{} pixel{}: {}", count, count == 1 ? "" : "s", describe_writer(writer)));
  }
  if (ranking.size() > named) lines.push_back(fmt::format("and {} more", ranking.size() - named));
  return lines;
}

}  // namespace vaquita
