#include "server/storage.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "server/store/postgres/postgres_tables.hpp"
#include "server/store/postgres/schema.hpp"

namespace fairdelve::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* kStoreFileName = "fairdelve.sqlite";
constexpr std::size_t kMaxKeyFileBytes = std::size_t{1} << 20;

std::string key_file_text(const fs::path& file) {
  return base::decode_text(base::read_file(file, kMaxKeyFileBytes));
}

bool is_missing(const fs::path& file) {
  std::error_code ignored;
  return fs::symlink_status(file, ignored).type() == fs::file_type::not_found;
}

void make_private_folder(const fs::path& folder) {
  std::error_code error;
  if (base::make_folder("DATA_DIR", folder)) fs::permissions(folder, fs::perms::owner_all, error);
  if (error) throw base::unusable("DATA_DIR", folder, error.message());
}

/// `bond` says what ties the store to its ring, or is empty if nothing does yet.
KeyRing read_or_make_key_ring(const fs::path& file, Tables& tables, std::string_view bond) {
  if (is_missing(file)) {
    if (!bond.empty()) throw base::InputError(fmt::format("it is missing, and {} need it", bond));
    base::write_new_file(file, KeyRing::generate(), base::Readers::owner);
    spdlog::info("made a new key ring at {}; back it up with the store", base::printable(file.string()));
  } else if (tables.key_ring_id().empty()) {
    spdlog::warn(
        "the store is new and the key ring isn't; if another store has used that ring, its log now forks");
  }
  KeyRing keys(key_file_text(file));
  if (tables.key_ring_id() != keys.id()) {
    if (!bond.empty()) throw base::InputError(fmt::format("{} belong to another key ring", bond));
    tables.set_key_ring_id(keys.id());
  }
  return keys;
}

KeyRing open_key_ring(const fs::path& file, Tables& tables, std::string_view bond) {
  try {
    return read_or_make_key_ring(file, tables, bond);
  } catch (const base::InputError& error) {
    throw base::unusable("SIGNING_KEY_FILE", file, error.what());
  }
}

/// Its games would be left behind, and its log forked.
void refuse_unmoved_store(const fs::path& file) {
  if (is_missing(file)) return;
  if (SqliteTables tables(file); tables.has_games() && !tables.has_moved()) {
    throw unusable_database("it is empty, and DATA_DIR has games; run fairdelve-server migrate first");
  }
}

KeyRing open_database(const config::ServerSettings& settings) try {
  Lease no_lease(0);
  PostgresTables tables(patient_postgres(settings), no_lease);
  std::unique_ptr<KeyRing> keys;
  tables.database().transact([&] {
    prepare_postgres_schema(tables.database());
    const bool is_new = tables.key_ring_id().empty();
    if (is_new) refuse_unmoved_store(store_file_of(settings));
    if (is_new && settings.signing_key_file.parent_path() == settings.data_dir) {
      make_private_folder(settings.data_dir);
    }
    keys = std::make_unique<KeyRing>(
        open_key_ring(settings.signing_key_file, tables, is_new ? "" : "the cluster's games"));
  });
  tables.keep_log(keys->log_signing_key());
  return *keys;
} catch (const StoreError& error) {
  throw unusable_database(error.what());
}

}  // namespace

fs::path store_file_of(const config::ServerSettings& settings) {
  return settings.data_dir / kStoreFileName;
}

base::Descriptor lock_folder(const fs::path& folder) {
  make_private_folder(folder);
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

Storage open_storage(const config::ServerSettings& settings) {
  if (!settings.database_url.empty()) return {open_database(settings), base::Descriptor()};
  Storage storage = open_data_folder(settings);
  if (storage.tables->has_moved()) {
    throw base::unusable("DATA_DIR", store_file_of(settings), "it has moved to PostgreSQL; set DATABASE_URL");
  }
  return storage;
}

Storage open_data_folder(const config::ServerSettings& settings) {
  const fs::path file = store_file_of(settings);
  base::Descriptor lock = lock_folder(settings.data_dir);
  try {
    auto tables = std::make_unique<SqliteTables>(file);
    if (tables->is_backup()) {
      throw StoreError("it is a backup; move it out, and run fairdelve-server restore on it");
    }
    KeyRing keys =
        open_key_ring(settings.signing_key_file, *tables, tables->has_games() ? "the stored games" : "");
    tables->keep_log(keys.log_signing_key());
    std::vector<StoredGame> live_games = tables->live_games();
    return {std::move(keys), std::move(lock), std::move(tables), std::move(live_games)};
  } catch (const StoreError& error) {
    throw base::unusable("DATA_DIR", file, error.what());
  }
}

PostgresOptions patient_postgres(const config::ServerSettings& settings) {
  // It has no lease, so nobody would end its session if it were paused while it held a lock.
  return {.url = settings.database_url,
          .first_script = "SET idle_in_transaction_session_timeout = '10s'",
          .patience_ms = 3'600'000};
}

base::InputError unusable_database(std::string_view cause) {
  return base::InputError(fmt::format("DATABASE_URL: can't use the database: {}", cause));
}

}  // namespace fairdelve::server
