// Frames as one moving picture.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <vaquita/base/image.hpp>

namespace vaquita::cli {

/// A file appears only when it is finished. Failures throw Error.
class Movie {
 public:
  virtual ~Movie() = default;

  /// Takes picture `index`, from 0, which has the size of the first. Any threads may call this at
  /// once. Each result adds its picture to the movie, so those must be called in order.
  virtual std::function<void()> encode(const Image& picture, std::size_t index) = 0;
  virtual void finish() = 0;
};

// These take their size and rate from the first picture, which is still to be added.

/// An animated GIF that loops.
std::unique_ptr<Movie> start_gif(const std::filesystem::path& path, const Image& first);
/// Uncompressed YUV4MPEG2, which video encoders read. "-" stands for standard output.
std::unique_ptr<Movie> start_y4m(const std::filesystem::path& path, const Image& first);

}  // namespace vaquita::cli
