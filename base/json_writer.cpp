#include "base/json_writer.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"

namespace fairdelve::base {
namespace {

/// Summed and not searched, in blocks of a fixed size, so that the compiler tests a whole block at once.
bool needs_escaping(std::string_view text) {
  constexpr std::size_t kBlockBytes = 16;
  std::uint8_t found = 0;
  const auto test = [&found](std::uint8_t byte) {
    found |= static_cast<std::uint8_t>(int{byte == '"'} | int{byte == '\\'} | int{byte < 0x20});
  };
  for (; text.size() >= kBlockBytes; text.remove_prefix(kBlockBytes)) {
    for (std::size_t i = 0; i < kBlockBytes; ++i) test(text[i]);
  }
  std::ranges::for_each(text, test);
  return found != 0;
}

}  // namespace

JsonWriter& JsonWriter::value(std::string_view text) {
  // nlohmann escapes as ECMAScript does, which is what the RFC asks.
  return needs_escaping(text) ? value(RawJson{nlohmann::json(text).dump()}) : quoted(text);
}

JsonWriter& JsonWriter::rows(std::string_view name, std::string_view text, std::size_t width) {
  const bool is_plain = !needs_escaping(text);
  key(name).open_list();
  for (std::size_t start = 0; start < text.size(); start += width) {
    is_plain ? quoted(text.substr(start, width)) : value(text.substr(start, width));
  }
  return close_list();
}

JsonWriter& JsonWriter::members_of(RawJson object) {
  const std::string_view text = object.text;
  if (text.size() < 2 || !text.starts_with('{') || !text.ends_with('}')) {
    throw InputError("it is no JSON object");
  }
  return text.size() == 2 ? *this : value(RawJson{text.substr(1, text.size() - 2)});
}

}  // namespace fairdelve::base
