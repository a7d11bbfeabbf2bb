#pragma once

#include <vaquita/analysis/inspect/session.hpp>
#include <vaquita/viewer.hpp>

#include "stream/live/live_source.hpp"

namespace vaquita::viewer {

/// Plays a program in the window, with the keyboard, the mouse and the game controllers as its own.
/// Returns true if the user has closed the window, and false if the program has ended.
bool play_live_source(LiveSource& source, const ViewerOptions& options,
                      inspect::SessionHooks hooks);

}  // namespace vaquita::viewer
