#include "server/data_folder.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"

namespace fairdelve::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* kStoreFileName = "fairdelve.sqlite";
constexpr std::size_t kMaxKeyFileBytes = std::size_t{1} << 20;

std::string key_file_text(const fs::path& file) {
  return base::decode_text(base::read_file(file, kMaxKeyFileBytes));
}

KeyRing read_or_make_key_ring(const fs::path& file, Tables& tables) {
  std::error_code ignored;
  if (fs::symlink_status(file, ignored).type() == fs::file_type::not_found) {
    if (tables.has_games()) {
      throw base::InputError("it is missing, and the stored games need it; restore it from a backup");
    }
    base::write_new_file(file, KeyRing::generate(), base::Readers::owner);
    spdlog::info("made a new key ring at {}; back it up with the store", base::printable(file.string()));
  } else if (tables.key_ring_id().empty()) {
    spdlog::warn(
        "the store is new and the key ring isn't; if another store has used that ring, its log now forks");
  }
  KeyRing keys(key_file_text(file));
  if (tables.key_ring_id() != keys.id()) {
    if (tables.has_games()) throw base::InputError("the stored games belong to another key ring");
    tables.set_key_ring_id(keys.id());
  }
  return keys;
}

KeyRing open_key_ring(const fs::path& file, Tables& tables) {
  try {
    return read_or_make_key_ring(file, tables);
  } catch (const base::InputError& error) {
    throw base::unusable("SIGNING_KEY_FILE", file, error.what());
  }
}

}  // namespace

fs::path store_file_of(const config::ServerSettings& settings) {
  if (!settings.database_url.empty()) {
    throw base::InputError("DATABASE_URL: this build has no PostgreSQL store; unset it to use SQLite");
  }
  return settings.data_dir / kStoreFileName;
}

base::Descriptor lock_folder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (error) throw base::unusable("DATA_DIR", folder, error.message());

  base::Descriptor lock(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (lock.is_open() && ::flock(lock.number(), LOCK_EX | LOCK_NB) == 0) return lock;
  throw base::unusable(
      "DATA_DIR", folder,
      errno == EWOULDBLOCK ? "another server is using it" : std::generic_category().message(errno));
}

std::string read_key_file(const fs::path& file) {
  try {
    std::string text = key_file_text(file);
    const KeyRing sound(text);
    return text;
  } catch (const base::InputError& error) {
    throw base::unusable("SIGNING_KEY_FILE", file, error.what());
  }
}

DataFolder open_data_folder(const config::ServerSettings& settings) {
  const fs::path file = store_file_of(settings);
  base::Descriptor lock = lock_folder(settings.data_dir);
  try {
    Tables tables(file);
    if (tables.is_backup()) {
      throw StoreError("it is a backup; move it out, and run fairdelve-server restore on it");
    }
    KeyRing keys = open_key_ring(settings.signing_key_file, tables);
    tables.keep_log(keys.log_signing_key());
    std::vector<StoredGame> live_games = tables.live_games();
    return {std::move(lock), std::move(tables), std::move(keys), std::move(live_games)};
  } catch (const StoreError& error) {
    throw base::unusable("DATA_DIR", file, error.what());
  }
}

}  // namespace fairdelve::server
