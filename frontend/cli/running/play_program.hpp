#pragma once

#include <vaquita/gpu.hpp>

#include "cli/arguments/run_options.hpp"
#include "stream/live/live_source.hpp"

namespace vaquita::cli {

/// Plays an executable or a source build as `vaquita run` does: in the window or headless, saving
/// the frames that the options ask for. `stop` must make the program's source end. Returns whether
/// the user has closed the window.
bool play_program(LiveSource& program, const RunOptions& options, const GpuOptions& gpu,
                  const std::function<void()>& stop);

}  // namespace vaquita::cli
