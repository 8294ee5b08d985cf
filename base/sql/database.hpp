#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

/// SQL with bound values, whatever the database. Every failure throws Error.
namespace fairdelve::base::sql {

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Bytes that needn't be text.
struct Blob {
  std::string_view bytes;
};

using Value = std::variant<std::monostate, std::int64_t, std::string_view, Blob>;

inline Value value_of(Value value) {
  return value;
}
/// PostgreSQL takes nothing for a NULL of text, which fits no other column.
template <class Item>
Value value_of(const std::optional<Item>& item) {
  return item ? value_of(*item) : Value();
}

class Rows {
 public:
  virtual ~Rows() = default;

  /// Steps to the next row. False when there is none.
  virtual bool next() = 0;
  virtual std::int64_t integer(int column) const = 0;
  /// Also of a blob. Empty for NULL.
  virtual std::string text(int column) const = 0;
  virtual bool is_null(int column) const = 0;

  std::optional<std::string> text_if_any(int column) const {
    return is_null(column) ? std::nullopt : std::optional(text(column));
  }
};

using Query = std::unique_ptr<Rows>;

/// A connection, for one thread at a time. A `sql` argument must be a literal or a static: it is prepared
/// once, and found again by its address. It names its values `?`, or `?1`, `?2` and so on.
class Database {
 public:
  virtual ~Database() = default;

  template <class... Values>
  Query query(const char* sql, const Values&... values) {
    return select(sql, std::array<Value, sizeof...(Values)>{value_of(values)...});
  }

  /// In a transaction, its failure may show only at the next query or at the commit.
  template <class... Values>
  void run(const char* sql, const Values&... values) {
    execute(sql, std::array<Value, sizeof...(Values)>{value_of(values)...});
  }

  /// The first column of the first row, or 0.
  template <class... Values>
  std::int64_t number(const char* sql, const Values&... values) {
    const Query row = query(sql, values...);
    return row->next() ? row->integer(0) : 0;
  }

  /// The same, or an empty text.
  template <class... Values>
  std::string text(const char* sql, const Values&... values) {
    const Query row = query(sql, values...);
    return row->next() ? row->text(0) : "";
  }

  template <class Work>
  void transact(const Work& work) {
    try {
      begin();
      work();
      commit();
    } catch (...) {
      roll_back();
      throw;
    }
  }

  virtual void run_script(const std::string& sql) = 0;
  virtual Query select(const char* sql, std::span<const Value> values) = 0;
  virtual void execute(const char* sql, std::span<const Value> values) = 0;

 protected:
  virtual void begin() = 0;
  virtual void commit() = 0;
  /// It doesn't throw, whatever state the connection is in.
  virtual void roll_back() = 0;
};

}  // namespace fairdelve::base::sql
