/* The video interface. */
#pragma once

#include <ogc/video_types.h>

typedef void (*VIRetraceCallback)(u32 retrace_count);

VAQUITA_C_BEGIN

void VIDEO_Init(void);
GXRModeObj* VIDEO_GetPreferredMode(GXRModeObj* copy);
u32 VIDEO_HaveComponentCable(void);
void VIDEO_Configure(const GXRModeObj* mode);
u32 VIDEO_GetCurrentTvMode(void);
u32 VIDEO_GetVideoScanMode(void);
u32 VIDEO_GetFrameBufferSize(const GXRModeObj* mode);
void VIDEO_ClearFrameBuffer(const GXRModeObj* mode, void* framebuffer, u32 color);
void VIDEO_SetNextFramebuffer(void* framebuffer);
void VIDEO_SetNextRightFramebuffer(void* framebuffer);
void* VIDEO_GetNextFramebuffer(void);
void* VIDEO_GetCurrentFramebuffer(void);
void VIDEO_SetBlack(bool black);
void VIDEO_Flush(void);
void VIDEO_WaitVSync(void);
u32 VIDEO_GetNextField(void);
u32 VIDEO_GetCurrentLine(void);
VIRetraceCallback VIDEO_SetPreRetraceCallback(VIRetraceCallback callback);
VIRetraceCallback VIDEO_SetPostRetraceCallback(VIRetraceCallback callback);

VAQUITA_C_END
