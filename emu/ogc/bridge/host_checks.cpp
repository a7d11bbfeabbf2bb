#include "ogc/bridge/host_checks.hpp"

#include "ogc/linux/page_traps.hpp"

namespace vaquita::ogc {

HostChecks::HostChecks(HostMemory& host, hazards::Checker& checker) : host_(host) {
  rules.report = [&checker](const ProgramHazard& hazard) { checker.report(hazard); };
}

HostChecks::~HostChecks() {
  remove_traps(bytes_at(0, PTRDIFF_MAX));
  take_touches();
}

std::span<u8> HostChecks::reach(BufferUse use, ByteSpan wanted, SourceLine site) {
  const hazards::BufferAccess access = access_of(use, wanted, site);
  auto* start = const_cast<u8*>(wanted.data());
  if (start == nullptr) return {};
  if (const ByteSpan provided = host_.provided_buffer(start); !provided.empty()) {
    const auto room = static_cast<std::size_t>(provided.data() + provided.size() - start);
    rules.check_room(access, room);
    return {start, std::min(room, wanted.size())};
  }
  const std::optional<HostBuffer> buffer = find_buffer(start);
  if (!buffer && host_.addresses().was_on_heap(start)) {
    rules.report_freed(access);
    return {start, std::size_t{0}};
  }

  rules.check_alignment(access);
  if (hazards::needs_alignment(use) && buffer) {
    // Only in a buffer that starts on a line does the pointer have the low bits that it would have
    // on a console. Elsewhere it is taken as it is meant.
    if (buffer->is_for_gpu) start -= access.address % line_size;
    // A block with no byte to spare cannot have been aligned by hand, so it is aligned by luck.
    if (buffer->on_heap && !buffer->is_for_gpu && access.address % line_size == 0 &&
        buffer->bytes.size() == wanted.size())
      rules.report_unaligned_allocation(access);
  }

  const bool read_only = hazards::is_written(use) && contains(constant_memory(), {start, 1});
  const std::size_t room = read_only ? 0
                           : buffer  ? buffer->room_from(start)
                                     : readable_length({start, rules.meant_size(access)});
  rules.check_room(access, room);
  return {start, std::min(room, wanted.size())};
}

std::size_t HostChecks::readable_length(ByteSpan bytes) {
  std::size_t& known = readable_[bytes.data()];
  if (known < bytes.size()) {
    // An array's draws reach further bit by bit, so it is probed to the end of a page.
    const u64 end = address_of(bytes.data()) + bytes.size();
    const std::size_t rest_of_page = host_page_size() - 1 - (end - 1) % host_page_size();
    known = host_.readable_length({bytes.data(), bytes.size() + rest_of_page});
  }
  return std::min(known, bytes.size());
}

/// Other memory may differ from RAM because of whatever had it before, which is no fault.
bool HostChecks::is_dirty(ByteSpan bytes) {
  const std::optional<HostBuffer> buffer = find_buffer(bytes.data());
  return buffer && buffer->is_for_gpu && host_.is_dirty(bytes);
}

void HostChecks::write_from_pipe(BufferUse use, ByteSpan buffer, ByteSpan bytes, SourceLine site) {
  const std::span<u8> target = reach(use, buffer, site);
  follow_touches();
  remove_traps(target);
  if (is_dirty(target)) rules.report_write_over_cached_data(access_of(use, target, site));
  const std::size_t size = std::min(bytes.size(), target.size());
  std::ranges::copy(bytes.first(size), target.begin());
  host_.wrote_through(target.first(size));
}

void HostChecks::before_texture_copy(ByteSpan bytes, const CopyPlan& copy, SourceLine site) {
  follow_touches();
  const bool untouched = is_trapped(bytes);
  remove_traps(bytes);
  if (untouched) return;
  for (std::size_t row = 0; row < copy.rows && row * copy.stride < bytes.size(); ++row) {
    const ByteSpan rest = bytes.subspan(row * copy.stride);
    if (is_dirty(rest.first(std::min<std::size_t>(copy.row_bytes, rest.size()))))
      return rules.report_write_over_cached_data(access_of(BufferUse::texture_copy, bytes, site));
  }
}

void HostChecks::after_texture_copy(ByteSpan bytes, const CopyPlan& copy, SourceLine site) {
  const std::optional<HostBuffer> buffer = find_buffer(bytes.data());
  if (!buffer || bytes.empty()) return;
  // The rules are about to forget their oldest result if they are full.
  if (rules.copy_results().size() == hazards::SharedMemoryRules::most_copy_results) {
    const hazards::BufferAccess& oldest = rules.copy_results().front().copy;
    remove_traps(bytes_at(oldest.address, oldest.size));
  }
  rules.note_texture_copy(access_of(BufferUse::texture_copy, bytes, site), copy);
  set_trap(bytes.first(rules.copy_results().back().copy.size), buffer->owned);
}

void HostChecks::follow_touches() {
  for (const u8* byte : take_touches())
    rules.note_cpu_access(address_of(byte), !host_.is_uncached(byte));
}

void HostChecks::note_cache_dropped(ByteSpan bytes) {
  follow_touches();
  rules.note_cache_dropped(address_of(bytes.data()), bytes.size());
}

void HostChecks::note_wait(Awaited awaited) {
  follow_touches();
  readable_.clear();
  if (awaited == Awaited::everything) rules.note_signal();
  rules.note_signal_awaited();
  for (const auto& result : rules.copy_results()) {
    if (!result.watched) remove_traps(bytes_at(result.copy.address, result.copy.size));
  }
}

}  // namespace vaquita::ogc
