// Everything that the frame debugger knows, for programs to use. See docs/debugger.md.
//
//   Player player(source->start());
//   inspect::Inspector inspector(player, *source->next());
//   inspect::PixelHistory history = inspect::pixel_history(inspector, {320, 240});
//   inspect::View view = inspect::render_view(inspector, inspector.last_command(), {});
#pragma once

#include <vaquita/analysis/inspect/edits.hpp>
#include <vaquita/analysis/inspect/explain.hpp>
#include <vaquita/analysis/inspect/inspector.hpp>
#include <vaquita/analysis/inspect/pixel_history.hpp>
#include <vaquita/analysis/inspect/reel.hpp>
#include <vaquita/analysis/inspect/report.hpp>
#include <vaquita/analysis/inspect/resources.hpp>
#include <vaquita/analysis/inspect/session.hpp>
#include <vaquita/analysis/inspect/views.hpp>
