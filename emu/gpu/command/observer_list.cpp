#include "gpu/command/observer_list.hpp"

namespace vaquita {

ObserverHandle::~ObserverHandle() {
  if (const std::shared_ptr<core::ObserverList> list = list_.lock()) list->remove(observer_);
}

namespace core {

ObserverHandle ObserverList::add(Observer& observer) {
  members_.push_back({&observer, observer.watch()});
  changed_ = true;
  ObserverHandle handle;
  handle.list_ = weak_from_this();
  handle.observer_ = &observer;
  return handle;
}

void ObserverList::remove(const Observer* observer) {
  std::ranges::find(members_, observer, &Member::observer)->observer = nullptr;
  changed_ = true;
}

const Watch& ObserverList::update_watch() {
  std::erase_if(members_, [](const Member& member) { return member.observer == nullptr; });
  changed_ = false;
  watch_ = {.commands = false};
  for (const auto& [observer, wanted] : members_) {
    watch_.commands |= wanted.commands;
    // Texture tiles are noted by the code that counts the activity.
    watch_.activity |= wanted.activity || wanted.texture_tiles;
    watch_.texture_tiles |= wanted.texture_tiles;
    watch_.triangles |= wanted.triangles;
    watch_.tallies |= wanted.tallies;
    watch_.layers |= wanted.layers;
    watch_.writers |= wanted.writers;
    watch_.edges |= wanted.edges;
    if (wanted.pixel) watch_.pixel = wanted.pixel;
  }
  return watch_;
}

}  // namespace core
}  // namespace vaquita
