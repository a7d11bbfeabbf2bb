// Everything that the frame debugger knows, for programs to use. See docs/debugger.md.
//
//   inspect::Session session(open_stream("game.dff"));
//   session.go_to(20);
//   inspect::PixelHistory history = inspect::pixel_history(session.inspector(), {320, 240});
#pragma once

#include <vaquita/analysis/inspect/draw_geometry.hpp>
#include <vaquita/analysis/inspect/edits.hpp>
#include <vaquita/analysis/inspect/explain.hpp>
#include <vaquita/analysis/inspect/funnel.hpp>
#include <vaquita/analysis/inspect/inspector.hpp>
#include <vaquita/analysis/inspect/pixel_history.hpp>
#include <vaquita/analysis/inspect/quantities.hpp>
#include <vaquita/analysis/inspect/report.hpp>
#include <vaquita/analysis/inspect/resources.hpp>
#include <vaquita/analysis/inspect/session.hpp>
#include <vaquita/analysis/inspect/views.hpp>
