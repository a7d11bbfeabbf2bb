#include "console/ios/memory_file.hpp"

#include <array>

namespace vaquita::console {
namespace {

class MemoryFile final : public IosResource {
 public:
  MemoryFile(Ram& ram, std::span<u8> contents) : ram_(ram), contents_(contents) {}

  Result serve(const IosRequest& request) override {
    if (request.command == IosCommand::seek)
      return seek(static_cast<s32>(request.argument), request.seek_origin);
    if (request.command != IosCommand::read && request.command != IosCommand::write)
      return ios_result::invalid;

    const IosBuffer buffer = request.buffers.front();
    const std::size_t size = std::min<std::size_t>(buffer.size, contents_.size() - position_);
    const std::span<u8> part = contents_.subspan(position_, size);
    if (request.command == IosCommand::read) {
      std::ranges::copy(part, ram_.edit(buffer.address, size).begin());
    } else {
      std::ranges::copy(ram_.view(buffer.address, size), part.begin());
    }
    position_ += size;
    return static_cast<s32>(size);
  }

 private:
  s32 seek(s64 offset, u32 origin) {
    const std::array<std::size_t, 3> origins{0, position_, contents_.size()};
    if (origin >= origins.size()) return ios_result::invalid;
    const s64 target = static_cast<s64>(origins[origin]) + offset;
    if (target < 0 || target > std::ssize(contents_)) return ios_result::invalid;
    position_ = static_cast<std::size_t>(target);
    return static_cast<s32>(target);
  }

  Ram& ram_;
  std::span<u8> contents_;
  std::size_t position_ = 0;
};

}  // namespace

std::unique_ptr<IosResource> open_memory_file(Ram& ram, std::span<u8> contents) {
  return std::make_unique<MemoryFile>(ram, contents);
}

}  // namespace vaquita::console
