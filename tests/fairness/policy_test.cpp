#include "fairness/log/policy.hpp"

#include "tests/fairness/verdicts.hpp"
#include "tests/support/refusal.hpp"

namespace fairdelve::fairness {
namespace {

using ::testing::HasSubstr;

std::string witness_key(int number, std::string_view name = "w.example") {
  return NoteKey::of(name, NoteKey::Type::witness, key_numbered(static_cast<std::uint8_t>(number))).text();
}

/// Two of a, b and c, and either d or e.
std::string two_level_policy() {
  std::string text = "# Who vouches\n\n";
  for (int number = 0; number < 5; ++number) {
    text += fmt::format("witness {} {} https://w.example/{}\n", static_cast<char>('a' + number),
                        witness_key(number), number);
  }
  return text + "group near 2 a b c\ngroup far any d e\ngroup both all near far\nquorum both\n";
}

TEST(Policy, IsMetByJustTheSetsThatItsGroupsAllow) {
  const Policy policy(two_level_policy());
  for (unsigned set = 0; set < 32; ++set) {
    std::vector<bool> has_cosigned(5);
    for (unsigned i = 0; i < 5; ++i) has_cosigned[i] = ((set >> i) & 1U) != 0;
    const bool is_enough = std::popcount(set & 7U) >= 2 && set >= 8;
    EXPECT_EQ(policy.is_met_by(has_cosigned), is_enough) << set;
    EXPECT_EQ(Policy(policy.public_text()).is_met_by(has_cosigned), is_enough) << set;
  }
  EXPECT_TRUE(Policy("quorum none").is_met_by({}));
}

TEST(Policy, ReadsTheSameAsPeopleSaveIt) {
  const std::string clean = two_level_policy();
  std::string windows = "\xef\xbb\xbf";
  std::string wide = "\xff\xfe";
  std::string spaced = " \t# caf\xe9\n";
  for (const char byte : clean) {
    windows += byte == '\n' ? "\r\n" : std::string(1, byte);
    wide += {byte, '\0'};
    spaced += byte == ' ' || byte == '\n' ? std::string{' ', byte, '\t'} : std::string(1, byte);
  }
  for (const std::string& text : {windows, wide, spaced, clean.substr(0, clean.size() - 1)}) {
    const Policy policy(text);
    EXPECT_EQ(policy.public_text(), Policy(clean).public_text());
    EXPECT_EQ(policy.witnesses().back().url, "https://w.example/4");
  }
}

TEST(Policy, NamesTheLineAndTheCauseOfWhatTheFormatForbids) {
  const std::string first = "witness a " + witness_key(0) + "\n";
  const std::string log = LogKey::of(key_numbered(9)).text();
  std::string crowd;
  for (int number = 1; number <= 64; ++number) {
    crowd += fmt::format("witness w{} {}\n", number, witness_key(number));
  }
  for (const auto& [rest, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "it has no quorum line"},
           {"quorum a\nquorum a", "line 3: there is a quorum line already"},
           {"quorum b\nwitness b " + witness_key(1), "line 2: no earlier line defines \"b\""},
           {"quorum A", "no earlier line defines"},
           {"quorum a # mine", "the form quorum NAME"},
           {"witness a " + witness_key(1), "the name \"a\" is taken"},
           {"witness none " + witness_key(1), "the name \"none\" is taken"},
           {"witness b " + witness_key(0, "other.example"), "an earlier line has the same key"},
           {"witness b " + log, "is of type 1, and must be of type 4"},
           {"witness b x" + witness_key(1), "an id that doesn't fit"},
           {"witness b " + std::string(64, 'a'), "NAME+ID+BASE64"},
           {"log " + witness_key(1), "is of type 4, and must be of type 1"},
           {fmt::format("log {0}\nlog {0}", log), "line 3: an earlier line has the same key"},
           {"group g any", "the form group"},
           {"group g 0 a", "from 1 to 1"},
           {"group g 2 a", "from 1 to 1"},
           {"group g any none", "no earlier line defines"},
           {"group g any g", "no earlier line defines"},
           {"group g 2 a a", "\"a\" is a member of a group already"},
           {"group g any a\ngroup h any a", "line 3: \"a\" is a member of a group already"},
           {"quorum\va", "a control character"},
           {"# A\u00a0comment\nquorum\u00a0a",
            "line 3: it must begin with log, witness, group, quorum or #; it has a no-break space"},
           {"# A comment\rquorum a\r", "line 2: it holds a control character; it has a carriage return"},
           {"Quorum a", "it must begin with"},
           {crowd, "line 65: there are over 64 witnesses"},
           {std::string(kMaxPolicyBytes, '#'), "larger than 64 KiB"}}) {
    EXPECT_THAT(testing::refusal_of([&, &text = rest] { Policy(first + text).logs(); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace fairdelve::fairness
