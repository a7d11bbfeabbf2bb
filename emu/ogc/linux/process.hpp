// What the libogc layer has to know about the process that it runs in. This folder holds all of the
// layer that is particular to Linux.
#pragma once

#include <bit>
#include <vaquita/base/types.hpp>

namespace vaquita::ogc {

inline u64 address_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }
inline ByteSpan host_bytes(const void* data, std::size_t size) {
  return {static_cast<const u8*>(data), size};
}
inline ByteSpan bytes_at(u64 address, std::size_t size) {
  return {std::bit_cast<const u8*>(static_cast<std::uintptr_t>(address)), size};
}
inline bool overlap(ByteSpan a, ByteSpan b) {
  return address_of(a.data()) < address_of(b.data()) + b.size() &&
         address_of(b.data()) < address_of(a.data()) + a.size();
}
inline bool contains(ByteSpan whole, ByteSpan part) {
  return address_of(whole.data()) <= address_of(part.data()) &&
         address_of(part.data()) + part.size() <= address_of(whole.data()) + whole.size();
}

std::size_t host_page_size();

/// The executable's code and constants.
ByteSpan constant_memory();
/// Its variables that start with a value other than zero.
ByteSpan initialised_memory();

/// Copies memory that the program may have freed or never owned, without a crash or a sanitiser's
/// report. Returns how many bytes could be read.
std::size_t copy_unowned(const u8* source, std::span<u8> destination);

/// How many of these bytes can be read before a page that cannot.
std::size_t mapped_length(ByteSpan bytes);

bool on_main_thread();
/// Whether a debugger is attached.
bool is_traced();

/// From now on, a crash at one of the console's fixed addresses is explained before it takes
/// effect.
void explain_fixed_address_faults();

}  // namespace vaquita::ogc
