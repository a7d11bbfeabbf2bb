// The drawing API, the GPU and the file formats in one include. docs/tutorial.md is the way in.
#pragma once

#include <vaquita/api/animation.hpp>
#include <vaquita/api/model.hpp>
#include <vaquita/api/shapes.hpp>
#include <vaquita/gpu.hpp>
#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/playback.hpp>
#include <vaquita/stream/png.hpp>
