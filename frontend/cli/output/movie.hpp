// Frames as one moving picture.
#pragma once

#include <filesystem>
#include <memory>
#include <vaquita/base/image.hpp>

namespace vaquita::cli {

/// A file appears only when it is finished. Failures throw Error.
class Movie {
 public:
  virtual ~Movie() = default;

  /// The picture has the size of the first.
  virtual void add(const Image& picture) = 0;
  virtual void finish() = 0;
};

// These take their size and rate from the first picture, which is still to be added.

/// An animated GIF that loops.
std::unique_ptr<Movie> start_gif(const std::filesystem::path& path, const Image& first);
/// Uncompressed YUV4MPEG2, which video encoders read. "-" stands for standard output.
std::unique_ptr<Movie> start_y4m(const std::filesystem::path& path, const Image& first);

}  // namespace vaquita::cli
