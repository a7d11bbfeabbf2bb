#include "api/models/notes.hpp"

#include <fmt/format.h>

namespace vaquita::api {

std::vector<std::string> ModelNotes::lines() const {
  constexpr std::size_t most_named = 6;
  std::vector<std::string> lines;
  for (const auto& [remark, subjects] : subjects_) {
    std::string& line = lines.emplace_back(remark);
    std::size_t named = 0;
    for (auto subject = subjects.begin(); subject != subjects.end() && named < most_named;)
      line += fmt::format("{} {:.200}", named++ == 0 ? ':' : ',', *subject++);
    if (named < subjects.size()) line += fmt::format(" and {} more", subjects.size() - named);
  }
  return lines;
}

}  // namespace vaquita::api
