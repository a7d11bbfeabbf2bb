// The CPU's data cache, and the macros that convert addresses.
#include <fmt/format.h>

#include <cstring>

#include "ogc/linux/page_traps.hpp"
#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {
namespace {

/// A console's cached view of its memory starts here.
constexpr u32 cached_memory = 0x8000'0000;

/// Nothing is mapped at a physical address, so the CPU's use of one crashes a console too.
bool check_not_physical(const void* pointer, std::string_view user) {
  if (!gx().memory.addresses().is_physical(pointer)) return true;
  gx().log().report_call(
      gx().site, hazards::rules::physical_as_pointer,
      fmt::format(
          "after this line, {} uses a physical address (as GX_GetTexObjData gives) as a pointer, "
          "which crashes a console",
          user));
  return false;
}

void explain_crash_at(u64 address) { check_not_physical(bytes_at(address, 0).data(), "the CPU"); }

void write_back(ByteSpan bytes) {
  gx().memory.flush(bytes);
  gx().bridge.mirrors().note_flush(bytes);
}

}  // namespace

extern "C" {

u32 vaquita_to_physical(const volatile void* pointer) {
  explain_crashes_with(explain_crash_at);
  return gx().memory.physical(const_cast<const void*>(pointer));
}

void* vaquita_from_physical(uintptr_t address) {
  if (void* pointer = gx().memory.pointer(address)) return pointer;
  if (address < cached_memory && gx().memory.readable_length(bytes_at(address, 1)) == 0)
    return std::bit_cast<void*>(cached_memory + address);
  gx().log().report_call(gx().site, hazards::rules::pointer_as_physical,
                         "after this line, a pointer is converted as if it were a physical "
                         "address, which on a console gives a wrong one");
  return std::bit_cast<void*>(address);
}

void* vaquita_uncached(const volatile void* pointer) {
  gx().memory.mark_uncached(const_cast<const void*>(pointer));
  return const_cast<void*>(pointer);
}

void DCStoreRange(const void* start, u32 size) {
  if (check_not_physical(start, "DCStoreRange")) write_back(host_bytes(start, size));
}

void DCFlushRange(const void* start, u32 size) {
  if (!check_not_physical(start, "DCFlushRange")) return;
  write_back(host_bytes(start, size));
  gx().bridge.checks().note_cache_dropped(host_bytes(start, size));
}

void DCInvalidateRange(const void* start, u32 size) {
  if (!check_not_physical(start, "DCInvalidateRange")) return;
  gx().memory.invalidate(host_bytes(start, size));
  gx().bridge.checks().note_cache_dropped(host_bytes(start, size));
}

void DCZeroRange(void* start, u32 size) { std::memset(start, 0, size); }

void DCTouchRange(const void* /*start*/, u32 /*size*/) {}
void ICInvalidateRange(const void* /*start*/, u32 /*size*/) {}

}  // extern "C"
}  // namespace vaquita::ogc
