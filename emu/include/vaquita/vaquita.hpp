// The drawing API, the GPU and the file formats in one include. docs/tutorial.md is the way in.
#pragma once

#include <vaquita/api/animation.hpp>
#include <vaquita/api/shapes.hpp>
#include <vaquita/dff.hpp>
#include <vaquita/player.hpp>
#include <vaquita/png.hpp>
