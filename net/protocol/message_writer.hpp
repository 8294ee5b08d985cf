#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/canonical_json.hpp"

namespace fairdelve::net::protocol {

/// Writes one message straight to text. Most of a message's bytes are JSON already: a view or a statement.
class MessageWriter {
 public:
  explicit MessageWriter(std::string_view type, std::size_t payload_bytes = 0) {
    text_.reserve(kEnvelopeBytes + payload_bytes);
    text_ += R"({"type":)";
    base::append_json_string(text_, type);
  }

  MessageWriter& text(std::string_view key, std::string_view value) {
    base::append_json_string(json(key, "").text_, value);
    return *this;
  }

  MessageWriter& text_if_any(std::string_view key, const std::optional<std::string>& value) {
    return value ? text(key, *value) : *this;
  }

  MessageWriter& integer(std::string_view key, std::int64_t value) {
    return json(key, std::to_string(value));
  }

  MessageWriter& integer_if_any(std::string_view key, std::optional<std::int64_t> value) {
    return value ? integer(key, *value) : *this;
  }

  MessageWriter& text_or_null(std::string_view key, const std::optional<std::string>& value) {
    return value ? text(key, *value) : json(key, "null");
  }

  MessageWriter& json_if_any(std::string_view key, std::string_view value) {
    return value.empty() ? *this : json(key, value);
  }

  MessageWriter& json(std::string_view key, std::string_view value) {
    text_.append(",\"").append(key).append("\":").append(value);
    return *this;
  }

  /// Adds the members of an object that has some.
  MessageWriter& members_of(std::string_view object) {
    text_.append(",").append(object.substr(1, object.size() - 2));
    return *this;
  }

  std::string finish() { return std::move(text_ += '}'); }

 private:
  static constexpr std::size_t kEnvelopeBytes = 96;

  std::string text_;
};

}  // namespace fairdelve::net::protocol
