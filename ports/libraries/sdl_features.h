// This takes the place of SDL_config.h. It is the platform's own, less what Vaquita does not use.
#pragma once

#ifdef _WIN32
#define HAVE_LIBC 1
#define SDL_VIDEO_OPENGL 0
#define SDL_VIDEO_OPENGL_EGL 0
#define SDL_VIDEO_OPENGL_ES2 0
#define SDL_VIDEO_OPENGL_WGL 0
#define SDL_VIDEO_RENDER_D3D11 0
#define SDL_VIDEO_RENDER_D3D12 0
#define SDL_VIDEO_RENDER_OGL 0
#define SDL_VIDEO_RENDER_OGL_ES2 0
#include "SDL_config_windows.h"
#undef SDL_JOYSTICK_RAWINPUT
#undef SDL_JOYSTICK_VIRTUAL
#undef SDL_JOYSTICK_WGI
#undef SDL_VIDEO_VULKAN
#else
#include "SDL_config_emscripten.h"
#undef SDL_LOADSO_DLOPEN
#define SDL_LOADSO_DUMMY 1
#endif

#define SDL_AUDIO_DISABLED 1
#define SDL_HAPTIC_DISABLED 1
#define SDL_SENSOR_DISABLED 1
