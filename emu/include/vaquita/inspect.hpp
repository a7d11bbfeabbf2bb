// Everything that the frame debugger knows, for programs to use. See docs/debugger.md.
//
//   Player player(source->start());
//   inspect::Inspector inspector(player, *source->next());
//   inspect::PixelHistory history = inspect::pixel_history(inspector, {320, 240});
//   inspect::View view = inspect::render_view(inspector, inspector.last_command(), {});
#pragma once

#include <vaquita/inspect/edits.hpp>
#include <vaquita/inspect/explain.hpp>
#include <vaquita/inspect/inspector.hpp>
#include <vaquita/inspect/pixel_history.hpp>
#include <vaquita/inspect/reel.hpp>
#include <vaquita/inspect/report.hpp>
#include <vaquita/inspect/resources.hpp>
#include <vaquita/inspect/session.hpp>
#include <vaquita/inspect/views.hpp>
