// The system calls of Windows 10 and later.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>
#include <vaquita/base/windows_macros.hpp>
#include <vector>

#include "base/open_file.hpp"
#include "base/system_calls.hpp"

namespace vaquita {
namespace {

namespace fs = std::filesystem;

using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// In the C library's words where it has some, so that messages are the same on every system.
std::error_code last_error() {
  const std::error_code own(static_cast<int>(GetLastError()), std::system_category());
  const std::error_condition usual = own.default_error_condition();
  return {usual.value(), usual.category()};
}

/// Gives null for a failure. As on other systems, others may write, rename or remove an open file.
HANDLE open_shared(const fs::path& path, DWORD access, DWORD disposition = OPEN_EXISTING,
                   DWORD flags = FILE_ATTRIBUTE_NORMAL) {
  constexpr DWORD share = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  HANDLE file = CreateFileW(path.c_str(), access, share, nullptr, disposition, flags, nullptr);
  return file == INVALID_HANDLE_VALUE ? nullptr : file;
}

/// Windows itself says which names are those of devices, such as NUL, as it makes them absolute.
bool names_device(const fs::path& path) {
  return absolute_path(path).native().starts_with(LR"(\\.\)");
}

/// Opens a file or a folder, only to ask about it. That would use up a connection to a named pipe.
OwnedHandle look_at(const fs::path& path, DWORD flags = 0) {
  return {open_shared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags), CloseHandle};
}

u64 joined(DWORD high, DWORD low) { return u64{high} << 32 | low; }

std::optional<FileIdentity> identity_in(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION info{};
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &info) == 0 ||
      (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
    return {};
  return FileIdentity{info.dwVolumeSerialNumber, joined(info.nFileIndexHigh, info.nFileIndexLow)};
}

/// Unlike MoveFileEx, this replaces a file that is open. Not every file system can: FAT cannot.
bool rename_as_posix_does(const fs::path& from, const std::wstring& to) {
  // These are FileRenameInfoEx and its flags, which MinGW's headers lack.
  constexpr auto rename_with_flags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  constexpr BOOLEAN replace_if_exists = 1;
  constexpr BOOLEAN posix_semantics = 2;
  const std::size_t name_size = to.size() * sizeof(wchar_t);
  std::vector<u8> request(sizeof(FILE_RENAME_INFO) + name_size);
  auto* info = reinterpret_cast<FILE_RENAME_INFO*>(request.data());
  info->ReplaceIfExists = replace_if_exists | posix_semantics;
  info->FileNameLength = static_cast<DWORD>(name_size);
  std::memcpy(&request[offsetof(FILE_RENAME_INFO, FileName)], to.data(), name_size);
  const OwnedHandle file(open_shared(from, DELETE), CloseHandle);
  return file && SetFileInformationByHandle(file.get(), rename_with_flags, info,
                                            static_cast<DWORD>(request.size())) != 0;
}

HANDLE handle_of(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

UINT shells_code_page = 0;

void restore_code_page() {
  if (shells_code_page != 0) SetConsoleOutputCP(shells_code_page);
}

void (*interrupt_handler)(int) = nullptr;

BOOL WINAPI pass_on_interrupt(DWORD event) {
  interrupt_handler(static_cast<int>(event) + 1);
  // If its terminal is being closed, the process would end as soon as this returned.
  Sleep(INFINITE);
  return TRUE;
}

}  // namespace

std::optional<FileIdentity> identity_of(const fs::path& path) {
  return names_device(path) ? std::nullopt : identity_in(look_at(path).get());
}

template <class Result>
Result OpenFile::check(Result result) const {
  if (!result) fail(last_error());
  return result;
}

OpenFile::OpenFile(const fs::path& path, Mode mode, std::string name)
    : name_(std::move(name)), mode_(mode) {
  if (std::error_code absent; fs::is_directory(path, absent))
    fail(std::make_error_code(std::errc::is_a_directory));
  handle_ = check(open_shared(path, mode == Mode::read ? GENERIC_READ : GENERIC_WRITE,
                              mode == Mode::create ? CREATE_NEW : OPEN_EXISTING));
}

OpenFile::OpenFile() : name_("standard input") {
  check(DuplicateHandle(GetCurrentProcess(), handle_of(stdin), GetCurrentProcess(), &handle_, 0,
                        FALSE, DUPLICATE_SAME_ACCESS));
}

OpenFile::~OpenFile() {
  if (handle_ != nullptr) CloseHandle(handle_);
}

std::optional<FileIdentity> OpenFile::identity() const { return identity_in(handle_); }

OpenFile::Version OpenFile::version() const {
  BY_HANDLE_FILE_INFORMATION info{};
  check(GetFileInformationByHandle(handle_, &info));
  return {joined(info.nFileSizeHigh, info.nFileSizeLow),
          joined(info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime)};
}

std::size_t OpenFile::read(std::span<u8> bytes) const {
  const auto size = static_cast<DWORD>(std::min(bytes.size(), largest_transfer));
  DWORD count = 0;
  check(ReadFile(handle_, bytes.data(), size, &count, nullptr) != 0 ||
        GetLastError() == ERROR_BROKEN_PIPE);
  return count;
}

std::size_t OpenFile::read_at(u64 offset, std::span<u8> bytes) const {
  const auto size = static_cast<DWORD>(std::min(bytes.size(), largest_transfer));
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  DWORD count = 0;
  check(ReadFile(handle_, bytes.data(), size, &count, &place) != 0 ||
        GetLastError() == ERROR_HANDLE_EOF);
  return count;
}

std::size_t OpenFile::write_some(ByteSpan bytes) const {
  const auto size = static_cast<DWORD>(std::min(bytes.size(), largest_transfer));
  DWORD count = 0;
  check(WriteFile(handle_, bytes.data(), size, &count, nullptr));
  return count;
}

void OpenFile::seek(u64 offset) const {
  LARGE_INTEGER place{};
  place.QuadPart = static_cast<LONGLONG>(offset);
  check(SetFilePointerEx(handle_, place, nullptr, FILE_BEGIN));
}

void OpenFile::truncate(u64 size) const {
  seek(size);
  check(SetEndOfFile(handle_));
}

void OpenFile::close() { check(CloseHandle(std::exchange(handle_, nullptr))); }

fs::path absolute_path(const fs::path& path) {
  std::wstring name(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
  name.resize(
      GetFullPathNameW(path.c_str(), static_cast<DWORD>(name.size()), name.data(), nullptr));
  return name.empty() ? path : fs::path(name);
}

fs::path real_path(const fs::path& path, std::error_code& error) {
  const OwnedHandle file = look_at(path);
  std::wstring name(file ? GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0) : 0, L'\0');
  error = name.empty() ? last_error() : std::error_code();
  if (error) return {};
  name.resize(
      GetFinalPathNameByHandleW(file.get(), name.data(), static_cast<DWORD>(name.size()), 0));
  // The name comes in a form that std::filesystem cannot take apart.
  constexpr std::wstring_view on_network = LR"(\\?\UNC\)";
  constexpr std::wstring_view on_drive = LR"(\\?\)";
  if (name.starts_with(on_network)) return name.replace(0, on_network.size(), LR"(\\)");
  return name.starts_with(on_drive) ? name.substr(on_drive.size()) : name;
}

bool is_link(const fs::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0)
    return false;
  // Other reparse points, such as the files that OneDrive keeps, stand for no other file.
  FILE_ATTRIBUTE_TAG_INFO info{};
  return GetFileInformationByHandleEx(look_at(path, FILE_FLAG_OPEN_REPARSE_POINT).get(),
                                      FileAttributeTagInfo, &info, sizeof info) == 0 ||
         IsReparseTagNameSurrogate(info.ReparseTag) != 0;
}

bool is_device(const fs::path& path) {
  if (names_device(path)) return true;
  const OwnedHandle file = look_at(path);
  return file && GetFileType(file.get()) != FILE_TYPE_DISK;
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
  // A virus scanner or an indexer may hold either file for a moment.
  constexpr DWORD longest_wait_in_milliseconds = 256;
  for (DWORD wait = 1;; wait *= 2) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0) return {};
    const std::error_code error = last_error();
    if (rename_as_posix_does(from, to.native())) return {};
    if (wait > longest_wait_in_milliseconds) return error;
    Sleep(wait);
  }
}

void discard_file(const fs::path& path) {
  SetFileAttributesW(path.c_str(), FILE_ATTRIBUTE_NORMAL);
  DeleteFileW(path.c_str());
}

void catch_interrupts(void (*handler)(int interrupt)) {
  interrupt_handler = handler;
  SetConsoleCtrlHandler(pass_on_interrupt, TRUE);
}

void end_by_interrupt(int /*interrupt*/) {
  restore_code_page();
  TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

void prepare_standard_streams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  if (DWORD mode = 0; GetConsoleMode(handle_of(stderr), &mode) != 0)
    SetConsoleMode(handle_of(stderr), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  if (!is_terminal(stdout) && !is_terminal(stderr)) return;
  shells_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit(restore_code_page);
}

bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

bool owns_terminal() {
  DWORD process = 0;
  return is_terminal(stdin) && is_terminal(stderr) && GetConsoleProcessList(&process, 1) == 1;
}

}  // namespace vaquita
