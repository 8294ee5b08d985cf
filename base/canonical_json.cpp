#include "base/canonical_json.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

namespace fairdelve::base {
namespace {

// Within these limits nlohmann's compact form is the canonical one: its keys are in byte order, which for
// ASCII is the RFC's UTF-16 order, and it escapes strings as ECMAScript does.
void require_signable(const Json& value) {
  if (value.is_number() && !JsonField(value, "").is_integer()) {
    throw InputError(fmt::format("{} can't be signed: only whole numbers below 2^53 can", value.dump()));
  }
  if (value.is_object()) {
    for (const auto& [key, member] : value.get_ref<const Json::object_t&>()) {
      if (std::ranges::any_of(key, [](char byte) { return static_cast<std::uint8_t>(byte) > 0x7f; })) {
        throw InputError(fmt::format("the key {} can't be signed: only ASCII keys can", quote(key)));
      }
      require_signable(member);
    }
  } else if (value.is_array()) {
    for (const Json& item : value) require_signable(item);
  }
}

}  // namespace

std::string canonical_json(const Json& value) {
  require_signable(value);
  return value.dump();
}

void append_json_string(std::string& json, std::string_view text) {
  const auto needs_escape = [](char byte) {
    return byte == '"' || byte == '\\' || static_cast<std::uint8_t>(byte) < 0x20;
  };
  if (std::ranges::any_of(text, needs_escape)) {
    json += Json(text).dump();
    return;
  }
  json += '"';
  json += text;
  json += '"';
}

}  // namespace fairdelve::base
