#include "base/json_writer.hpp"

#include <array>
#include <limits>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "tests/support/property.hpp"
#include "tests/support/refusal.hpp"

namespace fairdelve::base {
namespace {

std::string any_utf8() {
  constexpr std::array<std::string_view, 12> kPieces{"a",    "key",  "\"", "\\",     "/",          "\n",
                                                     "\x1f", "\x7f", "é",  "\u2028", "\U0001F600", {"\0", 1}};
  std::string text;
  for (int count = *rc::gen::inRange(0, 6); count > 0; --count) text += *rc::gen::elementOf(kPieces);
  // Now and then the text outgrows the writer's own buffer.
  return *rc::gen::inRange(0, 30) == 7 ? text + std::string(3000, 'x') : text;
}

/// Writes a random value, and returns the same as a tree that keeps the order of its keys.
nlohmann::ordered_json write_any(JsonWriter& json, int levels_left) {
  const auto written = [&json](const auto& value) {
    json.value(value);
    return nlohmann::ordered_json(value);
  };
  const auto choose = [](int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); };
  switch (choose(levels_left > 0 ? 9 : 5)) {
    case 0:
      return written(nullptr);
    case 1:
      return written(*rc::gen::arbitrary<bool>());
    case 2:
      return written(*rc::gen::arbitrary<std::int64_t>());
    case 3:
      return written(*rc::gen::arbitrary<std::uint64_t>());
    case 4:
      return written(any_utf8());
    case 5:
    case 6: {
      auto list = nlohmann::ordered_json::array();
      json.open_list();
      for (int count = choose(5); count > 0; --count) list.push_back(write_any(json, levels_left - 1));
      json.close_list();
      return list;
    }
    default: {
      auto object = nlohmann::ordered_json::object();
      json.open_object();
      for (int count = choose(5); count > 0; --count) {
        const bool is_foreign = *rc::gen::arbitrary<bool>();
        const std::string key = (is_foreign ? any_utf8() : "own") + std::to_string(count);
        object[key] = write_any(is_foreign ? json.escaped_key(key) : json.key(key), levels_left - 1);
      }
      json.close_object();
      return object;
    }
  }
}

TEST(JsonWriter, WritesWhatNlohmannDoesByteForByte) {
  testing::check_property(
      [] {
        JsonWriter json;
        const std::string wanted = write_any(json, 4).dump();
        RC_ASSERT(json.str() == wanted);
      },
      1000);
}

TEST(JsonWriter, EscapesACharacterWhereverItIsInALongText) {
  for (const char odd : {'"', '\\', '\n'}) {
    for (std::size_t place = 0; place < 40; ++place) {
      std::string text(40, '.');
      text[place] = odd;
      EXPECT_EQ(json_text(text), nlohmann::json(text).dump());
      const nlohmann::json halves{{"rows", {text.substr(0, 20), text.substr(20)}}};
      EXPECT_EQ(JsonWriter().open_object().rows("rows", text, 20).close_object().str(), halves.dump());
    }
  }
}

TEST(JsonWriter, HasRoomForTheLongestNumbers) {
  EXPECT_EQ(json_list(std::numeric_limits<std::int64_t>::min(), std::numeric_limits<std::uint64_t>::max()),
            "[-9223372036854775808,18446744073709551615]");
}

TEST(JsonWriter, WritesNothingAsNullOrLeavesItOut) {
  const std::optional<int> nothing;
  JsonWriter json;
  json.open_object().member_if_any("a", nothing).member("b", nothing).member_if_any("c", std::optional(1));
  json.member_unless_empty("e", "").member_unless_empty("f", "z");
  EXPECT_EQ(json.list("d", std::array{"x", "y"}).close_object().text(),
            R"({"b":null,"c":1,"f":"z","d":["x","y"]})");
}

TEST(JsonWriter, AddsTheMembersOfAStoredObject) {
  JsonWriter json;
  json.open_object().members_of({"{}"}).members_of({R"({"a":{}})"}).members_of({"{}"}).member("b", 2);
  EXPECT_EQ(json.close_object().text(), R"({"a":{},"b":2})");
  EXPECT_EQ(testing::refusal_of([] { JsonWriter().members_of({"[]"}); }), "it is no JSON object");
}

}  // namespace
}  // namespace fairdelve::base
