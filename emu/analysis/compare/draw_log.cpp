#include "analysis/compare/draw_log.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "base/names.hpp"

namespace vaquita::regression {

std::string DrawSite::describe() const {
  return fmt::format("draw {} at offset {:#x} ({} vertices, {})", number, offset, count,
                     name_of(primitive));
}

DrawLog::DrawLog(Player& player) : player_(player) { player.gpu().add_observer(*this); }

void DrawLog::on_command(const CommandEvent& event) {
  const auto* draw = event.command.as<command::Draw>();
  if (draw == nullptr) return;
  const Player::Progress& progress = player_.progress();
  const bool same_frame = !sites_.empty() && sites_.back().frame == progress.frame;
  sites_.push_back(
      {.number = same_frame ? sites_.back().number + 1 : 0,
       .offset = event.offset - progress.frame_start + progress.playing->file_offset.value_or(0),
       .frame = progress.frame,
       .primitive = draw->primitive,
       .count = draw->count});
  if (sites_.size() > 1'000'000) {
    sites_.pop_front();
    ++first_;
  }
}

const DrawSite* DrawLog::find(u32 draw) const {
  return draw - first_ < sites_.size() ? &sites_[draw - first_] : nullptr;
}

std::string DrawLog::describe_writer(u32 writer) const {
  if (writer == 0) return "no draw since the clear";
  const DrawSite* site = find(writer - 1);
  return site == nullptr ? "a draw long before"
                         : fmt::format("frame {}, {}", site->frame, site->describe());
}

std::vector<std::string> DrawLog::blame(const Grid<u32>& errors, const Grid<u32>& writers) const {
  if (writers.pixels.empty()) return {};
  std::unordered_map<u32, std::size_t> counts;
  for (int y = 0; y < errors.height; ++y) {
    const int row = y * writers.height / errors.height;  // The display copy may stretch.
    for (int x = 0; x < errors.width; ++x) {
      if (errors.at(x, y) != 0) ++counts[writers.at(std::min(x, writers.width - 1), row)];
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

}  // namespace vaquita::regression
