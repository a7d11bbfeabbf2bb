// Takes away the macros of <windows.h> that have the names of our fields and of the standard
// library's functions. It has no guard, so it can be included again after <windows.h>.
#ifdef _WIN32
#undef min
#undef max

#ifdef near
#undef near
#undef far
// Later headers of Windows use these, which were defined as the two above.
#undef NEAR
#undef FAR
#define NEAR
#define FAR
#endif
#endif
