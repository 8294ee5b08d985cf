#include "base/json.hpp"

#include <gmock/gmock.h>

#include "tests/support/refusal.hpp"

namespace fairdelve::base {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using testing::refusal_of;
using ::testing::StartsWith;

std::string refusal_to_parse(std::string_view text) {
  return refusal_of([&] { return JsonDocument(text); });
}

std::string nested(std::size_t depth) {
  return std::string(depth, '[') + std::string(depth, ']');
}

TEST(StrictJson, RefusesBadSyntax) {
  for (const char* text : {"{", "[1,]", "{'a':1}", "{} {}", "01", "NaN", "1e999", "// note\n1", "\"a\nb\"",
                           "\"\xff\"", R"("\ud800")"}) {
    EXPECT_THAT(refusal_to_parse(text), StartsWith("it is not valid JSON: ")) << text;
  }
  EXPECT_EQ(refusal_to_parse(" \r\n"), "it is empty");
  EXPECT_THAT(refusal_to_parse(std::string("{}\0{}", 5)), HasSubstr("zero byte"));
}

TEST(StrictJson, SaysWhereWithoutRepeatingTheInput) {
  const std::string refusal = refusal_to_parse("{\n\"token\": \"secret\\x\"}");
  EXPECT_THAT(refusal, HasSubstr("line 2"));
  EXPECT_THAT(refusal, Not(HasSubstr("secret")));
  EXPECT_EQ(refusal_to_parse("12345e6789"), "it is not valid JSON: number overflow");
}

TEST(StrictJson, RefusesADuplicateKeyHoweverItIsSpelt) {
  EXPECT_EQ(refusal_to_parse(R"([{"a": null, "b": {}, "\u0061": 2}])"),
            R"(the key "a" appears twice in one object)");
  EXPECT_EQ(JsonDocument(R"({"a": {"a": 1}, "b": [{"a": 2}, {"a": 3}]})").root().dump(),
            R"({"a":{"a":1},"b":[{"a":2},{"a":3}]})");
}

TEST(StrictJson, LimitsNesting) {
  EXPECT_EQ(JsonDocument(nested(32)).root().dump(), nested(32));
  EXPECT_EQ(refusal_to_parse(nested(33)), "it is nested more than 32 deep");
  EXPECT_EQ(refusal_to_parse(nested(1'000'000)), "it is nested more than 32 deep");
}

class JsonFields : public ::testing::Test {
 protected:
  JsonDocument document{R"({"name": "Ann", "ready": true, "none": null,
                            "rules": {"sizes": [7, 2e3, 1.5, 9007199254740992]}})"};
  JsonField root = document.root("proof");
  std::vector<JsonField> sizes = root["rules"]["sizes"].items();
};

TEST_F(JsonFields, GiveTypedValues) {
  EXPECT_EQ(root["name"].text(), "Ann");
  EXPECT_TRUE(root["ready"].boolean());
  EXPECT_EQ(sizes[0].small_integer(7, 7), 7);
  EXPECT_EQ(sizes[1].integer(), 2000);
  EXPECT_THAT(root.keys(), ElementsAre("name", "none", "ready", "rules"));
}

TEST_F(JsonFields, MayBeOptional) {
  EXPECT_EQ(root.find("name").value().path(), "proof.name");
  EXPECT_FALSE(root.find("none"));
  EXPECT_FALSE(root.find("other"));
  EXPECT_FALSE(sizes[0].find("name"));
  EXPECT_EQ(root.text_at("name"), "Ann");
  EXPECT_EQ(root.text_at("ready"), "");
}

TEST_F(JsonFields, NameThePathOfAWrongType) {
  EXPECT_EQ(refusal_of([&] { root["rules"]["levels"]; }), "proof.rules.levels is missing");
  EXPECT_EQ(refusal_of([&] { root["name"]["first"]; }), "proof.name must be an object");
  EXPECT_EQ(refusal_of([&] { root["rules"].items(); }), "proof.rules must be a list");
  EXPECT_EQ(refusal_of([&] { root["none"].text(); }), "proof.none must be a string");
  EXPECT_EQ(refusal_of([&] { root["name"].boolean(); }), "proof.name must be true or false");
  EXPECT_EQ(refusal_of([&] { document.root().text(); }), "it must be a string");
}

TEST_F(JsonFields, NameTheRangeOfAWrongNumber) {
  EXPECT_EQ(refusal_of([&] { sizes[0].integer(1, 6); }),
            "proof.rules.sizes[0] must be a whole number from 1 to 6");
  EXPECT_EQ(refusal_of([&] { sizes[0].integer(8); }),
            "proof.rules.sizes[0] must be a whole number, 8 or more");
  EXPECT_EQ(refusal_of([&] { sizes[2].integer(); }), "proof.rules.sizes[2] must be a whole number");
  EXPECT_FALSE(sizes[3].is_integer());
}

}  // namespace
}  // namespace fairdelve::base
