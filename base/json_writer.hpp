#pragma once

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace fairdelve::base {

/// Text that is JSON already, such as a signed statement, and is written as it is.
struct RawJson {
  std::string_view text;
};

/// Writes JSON from front to back, with no tree between. It places the commas, and escapes text as RFC 8785
/// asks. A message as long as a usual view needs no allocation.
///
///     json.open_object().member("turn", 3).list("rows", rows).close_object();
///
/// To make a type of your own a value, declare `void write_json(JsonWriter&, const Type&)` beside it.
class JsonWriter {
 public:
  JsonWriter& open_object() { return open('{'); }
  JsonWriter& close_object() { return close('}'); }
  JsonWriter& open_list() { return open('['); }
  JsonWriter& close_list() { return close(']'); }

  /// For a key that the program spells out. It must need no escaping.
  [[gnu::always_inline]] JsonWriter& key(std::string_view name) {
    char* at = next_item(name.size() + 3);
    *at = '"';
    std::memcpy(at + 1, name.data(), name.size());
    at[name.size() + 1] = '"';
    at[name.size() + 2] = ':';
    needs_comma_ = false;
    return *this;
  }
  /// For a key that comes from outside.
  JsonWriter& escaped_key(std::string_view name) { return value(name).open_value(); }

  /// It must be valid UTF-8.
  JsonWriter& value(std::string_view text);
  JsonWriter& value(const std::string& text) { return value(std::string_view(text)); }
  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  JsonWriter& value(std::nullptr_t) { return value(RawJson{"null"}); }
  JsonWriter& value(RawJson json) {
    std::ranges::copy(json.text, next_item(json.text.size()));
    return *this;
  }

  template <std::integral Number>
  JsonWriter& value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      return value(RawJson{number ? "true" : "false"});
    } else {
      constexpr std::size_t kMostDigits = 20;
      char* at = next_item(kMostDigits);
      buffer_.resize(std::to_chars(at, at + kMostDigits, number).ptr - buffer_.data());
      return *this;
    }
  }

  /// Nothing is written as null.
  template <class Value>
  JsonWriter& value(const std::optional<Value>& maybe) {
    return maybe ? value(*maybe) : value(nullptr);
  }

  template <class Value>
    requires requires(JsonWriter& json, const Value& own) { write_json(json, own); }
  JsonWriter& value(const Value& own) {
    write_json(*this, own);
    return *this;
  }

  template <class Value>
  [[gnu::always_inline]] JsonWriter& member(std::string_view name, const Value& content) {
    return key(name).value(content);
  }

  /// Nothing is left out.
  template <class Value>
  JsonWriter& member_if_any(std::string_view name, const std::optional<Value>& maybe) {
    return maybe ? member(name, *maybe) : *this;
  }

  JsonWriter& member_unless_empty(std::string_view name, std::string_view text) {
    return text.empty() ? *this : member(name, text);
  }

  /// It is left out unless it is true.
  JsonWriter& flag(std::string_view name, bool is_set) { return is_set ? member(name, true) : *this; }

  template <class Items>
  JsonWriter& list(std::string_view name, const Items& items) {
    key(name).open_list();
    for (const auto& item : items) value(item);
    return close_list();
  }

  /// A list of the text's pieces of that width, in their order.
  JsonWriter& rows(std::string_view name, std::string_view text, std::size_t width);

  /// Adds the members of a stored object to the one that is open. The text must begin and end with its
  /// braces.
  JsonWriter& members_of(RawJson object);

  std::string_view text() const { return {buffer_.data(), buffer_.size()}; }
  std::string str() const { return std::string(text()); }

 private:
  static constexpr std::size_t kInlineBytes = 2048;

  /// Makes room for an item, after a comma if it follows another.
  [[gnu::always_inline]] char* next_item(std::size_t bytes) {
    const std::size_t start = buffer_.size() + (needs_comma_ ? 1 : 0);
    buffer_.resize(start + bytes);
    if (needs_comma_) buffer_[start - 1] = ',';
    needs_comma_ = true;
    return buffer_.data() + start;
  }

  [[gnu::always_inline]] JsonWriter& quoted(std::string_view plain) {
    char* at = next_item(plain.size() + 2);
    *at = '"';
    *std::ranges::copy(plain, at + 1).out = '"';
    return *this;
  }

  JsonWriter& open(char bracket) {
    *next_item(1) = bracket;
    needs_comma_ = false;
    return *this;
  }

  JsonWriter& close(char bracket) {
    buffer_.push_back(bracket);
    needs_comma_ = true;
    return *this;
  }

  JsonWriter& open_value() {
    buffer_.push_back(':');
    needs_comma_ = false;
    return *this;
  }

  fmt::basic_memory_buffer<char, kInlineBytes> buffer_;
  bool needs_comma_ = false;
};

/// Of any value that a JsonWriter takes.
template <class Value>
std::string json_text(const Value& value) {
  return JsonWriter().value(value).str();
}

/// A list of these values, which may be of different types.
template <class... Values>
std::string json_list(const Values&... values) {
  JsonWriter json;
  json.open_list();
  (json.value(values), ...);
  return json.close_list().str();
}

/// An object with one member.
template <class Value>
std::string json_object(std::string_view name, const Value& content) {
  return JsonWriter().open_object().member(name, content).close_object().str();
}

}  // namespace fairdelve::base
