// Before GCC 12.3, MinGW's std::filesystem::path gives its text as UTF-8 but takes it as Latin-1
// (GCC's bug 95048). The linker sends that conversion here.
#include <codecvt>

std::codecvt_base::result convert_from_utf8(const void* facet, std::mbstate_t& state,
                                            const char* from, const char* from_end,
                                            const char*& from_next, wchar_t* to, wchar_t* to_end,
                                            wchar_t*& to_next) asm("__wrap_" VAQUITA_WRAPPED);

std::codecvt_base::result convert_from_utf8(const void* /*facet*/, std::mbstate_t& state,
                                            const char* from, const char* from_end,
                                            const char*& from_next, wchar_t* to, wchar_t* to_end,
                                            wchar_t*& to_next) {
  return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end,
                                               to_next);
}
