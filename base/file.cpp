#include "base/file.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "base/cipher.hpp"
#include "base/descriptor.hpp"
#include "base/error.hpp"

namespace fairdelve::base {
namespace {

[[noreturn]] void fail_with(int error_number) {
  throw InputError(std::generic_category().message(error_number));
}

std::string read_all(int descriptor, std::size_t max_bytes) {
  std::string bytes;
  std::array<char, 65536> chunk{};
  for (;;) {
    const ssize_t count = ::read(descriptor, chunk.data(), chunk.size());
    if (count == 0) return bytes;
    if (count < 0 && errno != EINTR) fail_with(errno);
    if (count > 0) bytes.append(chunk.data(), count);
    if (bytes.size() > max_bytes) throw InputError(too_large(max_bytes));
  }
}

bool write_durably(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return ::fsync(descriptor) == 0;
}

/// Gives `draft` its real name, unless that is taken.
bool publish(const std::filesystem::path& draft, const std::filesystem::path& path) {
  if (::link(draft.c_str(), path.c_str()) == 0) return true;
  // FAT and some network file systems have no hard links.
  return errno != EEXIST && ::rename(draft.c_str(), path.c_str()) == 0;
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) fail_with(errno);
  return read_all(file.number(), max_bytes);
}

std::string read_standard_input(std::size_t max_bytes) {
  return read_all(STDIN_FILENO, max_bytes);
}

void write_new_file(const std::filesystem::path& path, std::string_view bytes, Readers readers) {
  const std::filesystem::path draft = fmt::format("{}.{}.tmp", path.string(), random_hex(4));
  const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                               readers == Readers::owner ? 0600 : 0666));
  if (!file.is_open()) fail_with(errno);
  const bool published = write_durably(file.number(), bytes) && publish(draft, path);
  const int error_number = errno;
  ::unlink(draft.c_str());
  if (!published) fail_with(error_number);

  const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
  const Descriptor entries(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (entries.is_open()) ::fsync(entries.number());
}

std::string too_large(std::size_t max_bytes) {
  constexpr std::size_t kKibibyte = 1024;
  constexpr std::size_t kMebibyte = kKibibyte * kKibibyte;
  if (max_bytes % kMebibyte == 0) return fmt::format("it is larger than {} MiB", max_bytes / kMebibyte);
  if (max_bytes % kKibibyte == 0) return fmt::format("it is larger than {} KiB", max_bytes / kKibibyte);
  return fmt::format("it is larger than {} bytes", max_bytes);
}

}  // namespace fairdelve::base
