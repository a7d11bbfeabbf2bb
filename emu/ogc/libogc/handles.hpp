// The objects of one kind that a program names by a number, such as its mutexes.
#pragma once

#include <algorithm>
#include <deque>
#include <vaquita/base/types.hpp>

namespace vaquita::ogc {

/// As in libogc, 0 and 0xFFFFFFFF name nothing. An object stays in its place when it is destroyed,
/// since threads may still be waiting on it.
template <class Object, std::size_t Most = SIZE_MAX>
class Handles {
 public:
  /// Returns libogc's code for success or failure.
  s32 create(u32* handle, Object object = {}) {
    const auto unused = std::ranges::find(slots_, false, &Slot::is_used);
    const auto index = static_cast<std::size_t>(unused - slots_.begin());
    *handle = index < Most ? static_cast<u32>(index + 1) : UINT32_MAX;
    if (index >= Most) return -1;
    (unused != slots_.end() ? *unused : slots_.emplace_back()) = Slot{std::move(object), true};
    return 0;
  }

  s32 destroy(u32 handle) {
    if (!find(handle)) return -1;
    slots_[handle - 1].is_used = false;
    return 0;
  }

  /// Null for a number that was never a handle.
  Object* find(u32 handle) {
    return handle - 1 < slots_.size() ? &slots_[handle - 1].object : nullptr;
  }

 private:
  struct Slot {
    Object object{};
    bool is_used = false;
  };
  std::deque<Slot> slots_;
};

}  // namespace vaquita::ogc
