#include "cli/suite/goldens.hpp"

#include <charconv>

#include "base/format.hpp"
#include "base/names.hpp"

namespace vaquita::cli {

std::optional<Golden> Golden::named(const std::string& file_name) {
  std::size_t frame = 0;
  std::from_chars(&file_name[file_name.find('_') + 1], &file_name[file_name.size()], frame);
  for (const Dump dump : {Dump::display, Dump::color, Dump::depth}) {
    if (const Golden golden{dump, frame}; golden.file_name() == file_name) return golden;
  }
  return {};
}

std::string Golden::file_name() const {
  return frame_file_name(frame, dump == Dump::display ? "frame" : name_of(dump));
}

}  // namespace vaquita::cli
