#include "server/upkeep.hpp"

#include <fmt/format.h>

#include "base/file.hpp"
#include "base/system_clock.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "server/storage.hpp"
#include "server/store/postgres/moving.hpp"
#include "server/store/postgres/postgres_tables.hpp"
#include "server/store/postgres/restored.hpp"
#include "server/store/postgres/schema.hpp"
#include "server/store/sqlite/backup.hpp"

namespace fairdelve::server {
namespace {

namespace fs = std::filesystem;

/// A database that is gone, with SQLite's files beside it, unless it has been published.
class Draft {
 public:
  explicit Draft(const fs::path& beside) : path_(base::draft_beside(beside)) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code ignored;
    for (const char* suffix : {"", "-journal", "-wal", "-shm"}) fs::remove(path_.string() + suffix, ignored);
  }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

fs::path existing_store(const config::ServerSettings& settings) {
  fs::path store = store_file_of(settings);
  if (!is_there(store)) {
    throw base::unusable("DATA_DIR", store, "there is no such store, or it isn't yours to read");
  }
  return store;
}

/// Blames whatever goes wrong on the file.
template <class Work>
auto on_file(std::string_view command, const fs::path& file, const Work& work) {
  try {
    return work();
  } catch (const fs::filesystem_error& error) {
    throw base::unusable(command, file, error.code().message());
  } catch (const std::runtime_error& error) {
    throw base::unusable(command, file, error.what());
  }
}

void refuse_in_cluster(std::string_view command, const config::ServerSettings& settings) {
  if (settings.database_url.empty()) return;
  throw base::InputError(
      fmt::format("{} is for SQLite; with DATABASE_URL, use PostgreSQL's own tools", command));
}

/// In one transaction, during which no node can start.
template <class Work>
void on_database(std::string_view command, const config::ServerSettings& settings, const Work& work) {
  if (settings.database_url.empty()) throw base::InputError(fmt::format("{} needs DATABASE_URL", command));
  try {
    Lease no_lease(0);
    PostgresTables tables(patient_postgres(settings), no_lease);
    tables.database().transact([&] {
      prepare_postgres_schema(tables.database());
      work(tables);
    });
  } catch (const StoreError& error) {
    throw unusable_database(error.what());
  }
}

void restore_key_ring(const fs::path& file, const BackupContents& backup) {
  if (is_there(file)) {
    const KeyRing present(read_key_file(file));
    const KeyRing saved(backup.key_ring);
    if (present.id() == saved.id() && present.find_key(saved.current_key().public_key_hex()) != nullptr) {
      return;
    }
    throw base::unusable("SIGNING_KEY_FILE", file,
                         "it is an older or another key ring than the backup's; move it away");
  }
  try {
    base::write_new_file(file, backup.key_ring, base::Readers::owner);
  } catch (const base::InputError& error) {
    throw base::unusable("SIGNING_KEY_FILE", file, error.what());
  }
}

}  // namespace

std::string back_up(const config::ServerSettings& settings, const fs::path& file) {
  refuse_in_cluster("backup", settings);
  const fs::path store = existing_store(settings);
  if (is_there(file)) throw base::unusable("backup", file, "it exists already");
  const std::string key_ring = read_key_file(settings.signing_key_file);
  const Draft draft(file);
  const BackupContents contents = on_file("backup", file, [&] {
    base::write_new_file(draft.path(), "", base::Readers::owner);
    copy_store(store, draft.path());
    return make_into_backup(draft.path(), key_ring);
  });
  if (KeyRing(key_ring).id() != contents.key_ring_id) {
    throw base::unusable("SIGNING_KEY_FILE", settings.signing_key_file,
                         "the stored games belong to another key ring");
  }
  on_file("backup", file, [&] { base::publish_file(draft.path(), file); });
  return fmt::format("{} holds {} and the key ring. Keep it secret.", base::printable(file.string()),
                     base::counted(contents.finished_games, "finished game"));
}

std::string restore(const config::ServerSettings& settings, const fs::path& file) {
  refuse_in_cluster("restore", settings);
  const fs::path store = store_file_of(settings);
  const base::Descriptor lock = lock_folder(settings.data_dir);
  // A log that was left behind would be replayed into the restored store.
  if (is_there(store) || is_there(store.string() + "-wal")) {
    throw base::unusable("DATA_DIR", settings.data_dir, "it has a store already; move that away first");
  }
  const Draft draft(store);
  const BackupContents contents = on_file("restore", file, [&] {
    fs::copy_file(file, draft.path());
    fs::permissions(draft.path(), fs::perms::owner_read | fs::perms::owner_write);
    return make_into_store(draft.path(), base::system_time());
  });
  restore_key_ring(settings.signing_key_file, contents);
  on_file("DATA_DIR", store, [&] { base::publish_file(draft.path(), store); });

  std::string news = fmt::format(
      "Restored {}.\nIf the log grew after this backup, it now forks, and auditors who saw that will report "
      "it.",
      base::counted(contents.finished_games, "finished game"));
  if (!contents.live_games.empty()) {
    news += "\nThese were live, and don't resume, since their seeds may be public:";
  }
  for (const std::string& game : contents.live_games) news += "\n  " + base::printable(game);
  return news;
}

std::string rotate_key(const config::ServerSettings& settings) {
  const fs::path& file = settings.signing_key_file;
  const std::string rotated = KeyRing::with_new_key(read_key_file(file));
  on_file("SIGNING_KEY_FILE", file, [&] { base::replace_private_file(file, rotated); });
  return fmt::format("From its next start, the server signs with {}",
                     KeyRing(rotated).current_key().public_key_hex());
}

std::string migrate(const config::ServerSettings& settings) {
  const fs::path store = existing_store(settings);
  const Storage source = open_data_folder(settings);
  std::string news;
  on_database("migrate", settings, [&](PostgresTables& tables) {
    sql::Database& database = tables.database();
    if (!tables.key_ring_id().empty()) throw StoreError("it isn't empty");
    const std::int64_t rows = copy_into_postgres(source.tables->database(), database);
    news = fmt::format("Moved {} and {}, and found all {} rows the same when read back.",
                       base::counted(database.number("SELECT count(*) FROM finished_games"), "finished game"),
                       base::counted(source.live_games.size(), "live game"), rows);
    // Before the commit, so that a crash never leaves both in use. This can be run again.
    source.tables->set_moved();
  });
  return fmt::format("{}\nNo server will use {} again. Give every node the key ring, {}.", news,
                     base::printable(store.string()), base::printable(settings.signing_key_file.string()));
}

std::string drop_live_games(const config::ServerSettings& settings) {
  std::string dropped;
  on_database("drop-live-games", settings, [&](PostgresTables& tables) {
    for (const std::string& game : make_fit_to_serve(tables.database())) {
      dropped += "\n  " + base::printable(game);
    }
  });
  return dropped.empty() ? "No game was live." : "These were live, and don't resume:" + dropped;
}

std::string hide_name(const config::ServerSettings& settings, const NameOrder& order) {
  bool is_known = false;
  const auto hide = [&](Tables& tables) {
    is_known = tables.hide_name(order.player_id, !order.undo, order.force);
  };
  if (settings.database_url.empty()) {
    const fs::path store = existing_store(settings);
    on_file("DATA_DIR", store, [&] {
      // Migrating it here would pull it from under a server of an older release.
      SqliteTables tables(store, SqliteTables::Older::refuse);
      tables.database().transact([&] { hide(tables); });
    });
  } else {
    on_database("hide-name", settings, hide);
  }
  if (!is_known) {
    throw base::InputError(
        fmt::format("no player has the id {}; it is the last part of their /players/ address. For one who "
                    "has only queued, add --force",
                    base::quote(order.player_id)));
  }
  return fmt::format("The name of {} is {}.", base::printable(order.player_id),
                     order.undo ? "shown" : "hidden");
}

}  // namespace fairdelve::server
