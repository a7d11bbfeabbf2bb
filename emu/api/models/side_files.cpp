#include "api/models/side_files.hpp"

#include <algorithm>

#include "api/picture_file.hpp"
#include "base/file_system.hpp"
#include "base/lower_case.hpp"
#include "base/require.hpp"
#include "base/rescale.hpp"

namespace vaquita::api {
namespace {

namespace fs = std::filesystem;

/// Follows a path as Windows would, with no regard to case.
fs::path follow_in_any_case(fs::path place, const fs::path& path) {
  std::error_code absent;
  for (const fs::path& step : path) {
    fs::path next = place / step;
    if (!fs::exists(next, absent)) {
      for (const fs::directory_entry& entry : fs::directory_iterator(place, absent)) {
        if (lower_case(entry.path().filename().string()) == lower_case(step.string()))
          next = entry.path();
      }
    }
    place = next;
  }
  return place;
}

bool may_follow(const fs::path& path) {
  static constexpr std::array of_assets{".png", ".jpg", ".jpeg", ".tga", ".bmp", ".mtl", ".bin"};
  const bool leaves_folder = path.has_root_path() || std::ranges::count(path, "..") > 0;
  return !leaves_folder ||
         std::ranges::any_of(of_assets, [&](const char* one) { return has_extension(path, one); });
}

int nearest_texture_side(int side) {
  const auto below = static_cast<int>(std::bit_floor(static_cast<u32>(side)));
  return std::min(side - below <= below / 4 ? below : 2 * below, max_texture_size);
}

}  // namespace

std::optional<fs::path> find_side_file(const fs::path& folder, std::string name) {
  std::ranges::replace(name, '\\', '/');
  fs::path named;
  try {
    named = name;
  } catch (const std::system_error&) {
    return {};  // It is not UTF-8, so no file on Windows has it.
  }
  for (const fs::path& candidate : {named, named.filename(), "textures" / named.filename()}) {
    if (!may_follow(candidate)) continue;
    fs::path path = follow_in_any_case(folder.empty() ? "." : folder, candidate);
    if (std::error_code absent; fs::is_regular_file(path, absent)) return path;
  }
  return {};
}

std::shared_ptr<const ModelPicture> decode_model_picture(ByteSpan bytes, const std::string& name,
                                                         ModelNotes& notes) {
  if (bytes.empty()) {
    notes.add("pictures that cannot be found are left out", name);
    return nullptr;
  }
  try {
    const Image image = decode_picture(bytes, name);
    const int width = nearest_texture_side(image.width);
    const int height = nearest_texture_side(image.height);
    if (width != image.width || height != image.height) {
      notes.add("pictures are scaled to powers of two, of up to 1024",
                fmt::format("{} ({}x{} to {}x{})", name, image.width, image.height, width, height));
    }
    return std::make_shared<ModelPicture>(ModelPicture{name, rescaled(image, width, height)});
  } catch (const Error& error) {
    notes.add("pictures that cannot be read are left out", error.what());
    return nullptr;
  }
}

}  // namespace vaquita::api
