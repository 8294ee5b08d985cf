#include "base/canonical_json.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

namespace fairdelve::base {
namespace {

void append_canonical(std::string& text, const Json& value);

// nlohmann keeps keys in byte order, which for ASCII is the RFC's UTF-16 order.
void append_members(std::string& text, const Json::object_t& members) {
  char before = '{';
  for (const auto& [key, member] : members) {
    if (std::ranges::any_of(key, [](char byte) { return static_cast<std::uint8_t>(byte) > 0x7f; })) {
      throw InputError(fmt::format("the key {} can't be signed: only ASCII keys can", quote(key)));
    }
    append_json_string(text += std::exchange(before, ','), key);
    append_canonical(text += ':', member);
  }
  text += members.empty() ? "{}" : "}";
}

// Not nlohmann's `dump`, which is several times slower for decoding each string's UTF-8 again.
void append_canonical(std::string& text, const Json& value) {
  if (value.is_string()) {
    append_json_string(text, value.get_ref<const std::string&>());
  } else if (value.is_object()) {
    append_members(text, value.get_ref<const Json::object_t&>());
  } else if (value.is_array()) {
    char before = '[';
    for (const Json& item : value) append_canonical(text += std::exchange(before, ','), item);
    text += value.empty() ? "[]" : "]";
  } else if (!value.is_number()) {
    text += value.dump();
  } else if (JsonField(value, "").is_integer()) {
    const fmt::format_int digits(value.get<std::int64_t>());
    text.append(digits.data(), digits.size());
  } else {
    throw InputError(fmt::format("{} can't be signed: only whole numbers below 2^53 can", value.dump()));
  }
}

}  // namespace

std::string canonical_json(const Json& value) {
  std::string text;
  append_canonical(text, value);
  return text;
}

std::string lenient_json(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void append_json_string(std::string& json, std::string_view text) {
  const auto needs_escape = [](char byte) {
    return byte == '"' || byte == '\\' || static_cast<std::uint8_t>(byte) < 0x20;
  };
  if (std::ranges::any_of(text, needs_escape)) {
    json += Json(text).dump();  // It escapes as ECMAScript does.
    return;
  }
  json += '"';
  json += text;
  json += '"';
}

}  // namespace fairdelve::base
