#include <gmock/gmock.h>

#include "tests/config/loading.hpp"

namespace fairdelve::config {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(EnvFile, GivesTheSameSettingsHoweverItWasSaved) {
  const testing::TempFolder folder;
  const auto read = [&](const std::string& bytes) { return read_environment(folder.write(".env", bytes)); };
  const Environment clean = read("CRYPTO_TYPE=BTC\nDATA_DIR=my data\nMONSTER_SPEED=0.5\n");
  const std::string untidy =
      "export CRYPTO_TYPE=\"BTC\" # the chain\r\n\r\n  # PORT=1\r\n"
      "DATA_DIR = 'my data'\r\nexport\tMONSTER_SPEED=0.5\t# slow";
  ASSERT_EQ(clean.at("MONSTER_SPEED").value, "0.5");
  EXPECT_EQ(read("\xEF\xBB\xBF" + untidy), clean);
  EXPECT_EQ(read(as_utf16(untidy)), clean);
  EXPECT_EQ(read("CRYPTO_TYPE=BTC\rDATA_DIR=my data\rMONSTER_SPEED=0.5\r"), clean);
}

TEST(EnvFile, KeepsAValueAsItIsWritten) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"A=pass#word", "pass#word"},
      {"A='a # b' # c", "a # b"},
      {"A=x=y", "x=y"},
      {"A=$HOME", "$HOME"},
      {R"(A="say \"hi\" \\")", R"(say "hi" \)"},
      {R"(A="C:\new")", R"(C:\new)"},
      {R"(A='\\')", R"(\\)"},
      {"A= # nothing", ""},
      {"A=1\nA=2", "2"},
  };
  for (const auto& [line, value] : cases) EXPECT_EQ(parse_env_file(line, ".env").at("A").value, value);
  EXPECT_TRUE(parse_env_file("exported=1", ".env").contains("exported"));
}

TEST(EnvFile, ABadLineIsNamedButNotRepeated) {
  const testing::TempFolder folder;
  for (const std::string line :
       {"hunter2", "A: hunter2", "=hunter2", "A B=hunter2", "A='hunter2", "A='x'hunter2"}) {
    const auto path = folder.write("bad.env", "PORT=1\r\n\r\n" + line);
    EXPECT_THAT(testing::refusal_of([&] { read_environment(path); }),
                AllOf(HasSubstr("bad.env"), HasSubstr("line 3"), Not(HasSubstr("hunter2"))));
  }
  EXPECT_THAT(testing::refusal_of([&] { read_environment(folder / "absent.env"); }),
              AllOf(HasSubstr("absent.env"), HasSubstr("No such file")));
}

TEST(EnvFile, IsNamedAsTheSourceOfAValue) {
  EXPECT_THAT(print_config(load_settings(parse_env_file("PORT=1", "a.env"))), HasSubstr("PORT=1 (a.env)\n"));
  EXPECT_THAT(testing::refusal_of([] { load_settings(parse_env_file("PORT=x", "a.env")); }),
              HasSubstr(R"(PORT in "a.env" must be)"));
}

TEST(RulesFile, GivesTheSameRulesHoweverItWasSaved) {
  const std::string text = "{\r\n\t\"levels\": 4.0,\r\n\t\"monsterSpeed\": \"0.50\"\r\n}\r\n";
  for (const std::string& bytes : {"\xEF\xBB\xBF" + text, as_utf16(text)}) {
    const game::Rules rules = default_rules(load_with_rules_file(bytes));
    EXPECT_EQ(rules.max_depth, 4);
    EXPECT_EQ(rules.monster.speed_milli, 500);
  }
}

}  // namespace
}  // namespace fairdelve::config
