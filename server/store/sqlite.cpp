#include "server/store/sqlite.hpp"

#include <sqlite3.h>

#include "server/store/store.hpp"

namespace fairdelve::server::sqlite {
namespace {

/// Long enough for a backup tool's brief lock, and short enough that players hear of a stuck one.
constexpr int kBusyPatienceMs = 1000;

void check_status(sqlite3* connection, int status) {
  if (status != SQLITE_OK) throw StoreError(sqlite3_errmsg(connection));
}

}  // namespace

void Query::bind(std::int64_t value) {
  check(sqlite3_bind_int64(statement_.get(), ++bound_, value));
}

void Query::bind(const std::string& value) {
  check(sqlite3_bind_text64(statement_.get(), ++bound_, value.data(), value.size(), SQLITE_TRANSIENT,
                            SQLITE_UTF8));
}

void Query::bind(const std::optional<std::string>& value) {
  if (value) {
    bind(*value);
  } else {
    check(sqlite3_bind_null(statement_.get(), ++bound_));
  }
}

bool Query::next() {
  const int status = sqlite3_step(statement_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) check(status);
  return status == SQLITE_ROW;
}

std::int64_t Query::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::string Query::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return bytes == nullptr ? std::string()
                          : std::string(bytes, sqlite3_column_bytes(statement_.get(), column));
}

std::optional<std::string> Query::text_if_any(int column) const {
  return is_null(column) ? std::nullopt : std::optional(text(column));
}

bool Query::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

void Query::Reset::operator()(sqlite3_stmt* statement) const {
  sqlite3_reset(statement);
}

void Query::check(int status) const {
  check_status(sqlite3_db_handle(statement_.get()), status);
}

Database::Database(const std::filesystem::path& file) {
  sqlite3* connection = nullptr;
  // An absolute path can't be taken for a `file:` URI or for `:memory:`.
  const int status =
      sqlite3_open_v2(std::filesystem::absolute(file).c_str(), &connection,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection);
  check_status(connection, status);
  sqlite3_busy_timeout(connection, kBusyPatienceMs);
}

std::int64_t Database::number(const char* sql) {
  Query row = query(sql);
  return row.next() ? row.integer(0) : 0;
}

void Database::run_script(const std::string& sql) {
  check_status(connection_.get(), sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::Close::operator()(sqlite3* connection) const {
  sqlite3_close(connection);
}

void Database::Close::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

sqlite3_stmt* Database::prepared(const char* sql) {
  auto& cached = statements_[sql];
  if (!cached) {
    sqlite3_stmt* statement = nullptr;
    check_status(connection_.get(), sqlite3_prepare_v3(connection_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT,
                                                       &statement, nullptr));
    cached.reset(statement);
  }
  return cached.get();
}

// After some failures SQLite has rolled back by itself, and then this one fails harmlessly.
void Database::roll_back() {
  sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace fairdelve::server::sqlite
