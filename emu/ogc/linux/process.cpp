#include "ogc/linux/process.hpp"

#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <string_view>
#include <tuple>

// The linker's landmarks: code and constants lie before the initialised data.
extern const vaquita::u8 executable_start[] asm("__executable_start");
extern const vaquita::u8 data_start[] asm("__data_start");
extern const vaquita::u8 data_end[] asm("_edata");

namespace vaquita::ogc {
namespace {

struct sigaction earlier_fault_action;

/// Explains a fault at one of the console's fixed addresses, then hands it on, to a debugger or a
/// sanitiser perhaps: the instruction faults again as soon as this returns.
void explain_fault(int signal, siginfo_t* fault, void* /*context*/) {
  const auto address = reinterpret_cast<std::uintptr_t>(fault->si_addr);
  constexpr std::string_view message =
      "vaquita: the program uses a fixed address of the console's (RAM, EFB or a register), which "
      "a desktop lacks\n";
  if (address >= 0x8000'0000 && address <= 0xFFFF'FFFF)
    std::ignore = write(STDERR_FILENO, message.data(), message.size());
  sigaction(signal, &earlier_fault_action, nullptr);
  // One that was sent, and not caused, does not come again by itself.
  if (fault->si_code <= 0) std::raise(signal);
}

}  // namespace

ByteSpan constant_memory() { return {&executable_start[0], &data_start[0]}; }
ByteSpan initialised_memory() { return {&data_start[0], &data_end[0]}; }

std::size_t copy_unowned(const u8* source, std::span<u8> destination) {
  const iovec to{destination.data(), destination.size()};
  const iovec from{const_cast<u8*>(source), destination.size()};
  return std::max<ssize_t>(process_vm_readv(getpid(), &to, 1, &from, 1, 0), 0);
}

std::size_t host_page_size() {
  static const auto size = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return size;
}

std::size_t mapped_length(ByteSpan bytes) {
  // One byte is read from each page, and a call stops at the first that it cannot read.
  constexpr std::size_t pages_in_a_call = 256;
  std::array<iovec, pages_in_a_call> pages{};
  std::array<u8, pages_in_a_call> probes{};
  const u64 start = address_of(bytes.data());
  for (u64 next = start; next < start + bytes.size();) {
    std::size_t count = 0;
    for (; count < pages.size() && next < start + bytes.size(); ++count) {
      pages[count] = {const_cast<u8*>(bytes_at(next, 1).data()), 1};
      next += host_page_size() - next % host_page_size();
    }
    const iovec to{probes.data(), count};
    const std::size_t done =
        std::max<ssize_t>(process_vm_readv(getpid(), &to, 1, pages.data(), count, 0), 0);
    if (done < count) return address_of(pages[done].iov_base) - start;
  }
  return bytes.size();
}

bool is_traced() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "TracerPid:") continue;
  return status >> word && word != "0";
}

bool on_main_thread() { return gettid() == getpid(); }

void explain_fixed_address_faults() {
  struct sigaction action {};
  action.sa_sigaction = explain_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &action, &earlier_fault_action);
}

}  // namespace vaquita::ogc
