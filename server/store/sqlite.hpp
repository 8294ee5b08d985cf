#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

struct sqlite3;
struct sqlite3_stmt;

/// Ownership and errors for SQLite's C interface. Every failure throws StoreError.
namespace fairdelve::server::sqlite {

/// One use of a prepared statement.
class Query {
 public:
  explicit Query(sqlite3_stmt* statement) : statement_(statement) {}

  void bind(std::int64_t value);
  void bind(const std::string& value);
  void bind(const std::optional<std::string>& value);

  /// Steps to the next row. False when there is none.
  bool next();
  std::int64_t integer(int column) const;
  std::string text(int column) const;
  std::optional<std::string> text_if_any(int column) const;
  bool is_null(int column) const;

 private:
  struct Reset {
    void operator()(sqlite3_stmt* statement) const;
  };

  void check(int status) const;

  std::unique_ptr<sqlite3_stmt, Reset> statement_;
  int bound_ = 0;
};

/// A connection, for one thread at a time.
class Database {
 public:
  explicit Database(const std::filesystem::path& file);

  /// `sql` must be a literal: it is prepared once, and found again by its address.
  template <class... Values>
  Query query(const char* sql, const Values&... values) {
    Query query(prepared(sql));
    (query.bind(values), ...);
    return query;
  }

  template <class... Values>
  void run(const char* sql, const Values&... values) {
    query(sql, values...).next();
  }

  /// The first column of the first row, or 0.
  std::int64_t number(const char* sql);
  void run_script(const std::string& sql);

  template <class Work>
  void transact(const Work& work) {
    try {
      run("BEGIN IMMEDIATE");
      work();
      run("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* prepared(const char* sql);
  void roll_back();

  std::unique_ptr<sqlite3, Close> connection_;
  std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

}  // namespace fairdelve::server::sqlite
