#include "base/file.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cipher.hpp"
#include "base/descriptor.hpp"
#include "base/text.hpp"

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

/// Takes the draft's name away, which is no use whether or not it has been published.
void settle(const std::filesystem::path& draft, bool published) {
  const int error_number = errno;
  ::unlink(draft.c_str());
  if (!published) fail_with(error_number);

  const std::filesystem::path folder = draft.has_parent_path() ? draft.parent_path() : ".";
  const Descriptor entries(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (entries.is_open()) ::fsync(entries.number());
}

Descriptor create(const std::filesystem::path& path, Readers readers) {
  Descriptor file(
      ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, readers == Readers::owner ? 0600 : 0666));
  if (!file.is_open()) fail_with(errno);
  return file;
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
  const std::filesystem::path draft = draft_beside(path);
  const Descriptor file = create(draft, readers);
  settle(draft, write_durably(file.number(), bytes) && publish(draft, path));
}

void replace_private_file(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(path, error);
  struct stat before{};
  if (error || ::stat(real.c_str(), &before) != 0) fail_with(error ? error.value() : errno);
  const std::filesystem::path draft = draft_beside(real);
  const Descriptor file = create(draft, Readers::owner);
  settle(draft, ::fchown(file.number(), before.st_uid, static_cast<gid_t>(-1)) == 0 &&
                    write_durably(file.number(), bytes) && ::rename(draft.c_str(), real.c_str()) == 0);
}

void publish_file(const std::filesystem::path& draft, const std::filesystem::path& path) {
  const Descriptor file(::open(draft.c_str(), O_RDONLY | O_CLOEXEC));
  settle(draft, file.is_open() && ::fsync(file.number()) == 0 && publish(draft, path));
}

std::filesystem::path draft_beside(const std::filesystem::path& path) {
  return fmt::format("{}.{}.tmp", path.string(), random_hex(4));
}

InputError unusable(std::string_view called, const std::filesystem::path& path, std::string_view cause) {
  return InputError(fmt::format("{}: can't use {}: {}", called, printable(path.string()), cause));
}

bool make_folder(std::string_view called, const std::filesystem::path& folder) {
  std::error_code error;
  const bool is_new = !folder.empty() && std::filesystem::create_directories(folder, error);
  if (error) throw unusable(called, folder, error.message());
  return is_new;
}

std::string too_large(std::size_t max_bytes) {
  constexpr std::size_t kKibibyte = 1024;
  constexpr std::size_t kMebibyte = kKibibyte * kKibibyte;
  if (max_bytes % kMebibyte == 0) return fmt::format("it is larger than {} MiB", max_bytes / kMebibyte);
  if (max_bytes % kKibibyte == 0) return fmt::format("it is larger than {} KiB", max_bytes / kKibibyte);
  return fmt::format("it is larger than {} bytes", max_bytes);
}

}  // namespace fairdelve::base
