#pragma once

#include <unordered_map>

#include "gpu/tev/program.hpp"

namespace vaquita::core {

/// The BP registers that a Program is compiled from. It depends on xf::TexGenCount too.
inline constexpr auto program_registers =
    addresses_of<bp::GenMode, bp::IndirectMatrixColumn, bp::IndirectCommand, bp::IndirectScale,
                 bp::IndirectSources, bp::TevOrder, bp::TevColor, bp::TevAlpha, bp::TevKonstSelect,
                 bp::DepthTexture>();

/// A stream goes round and round the same few programs.
class ProgramCache {
 public:
  const Program& find(const Registers& registers, Fidelity fidelity);

  bool full() const { return arena_.used() > (2 << 20); }
  /// Starts afresh if it is full. No program may be in use.
  void trim();

 private:
  Arena arena_;
  std::unordered_map<u64, const Program*> by_digest_;
};

}  // namespace vaquita::core
