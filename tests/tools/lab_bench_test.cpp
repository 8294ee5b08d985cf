#include <fmt/core.h>
#include <gmock/gmock.h>

#include "game/generator.hpp"
#include "net/client.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/tools/lab.hpp"

namespace fairdelve::lab {
namespace {

using ::testing::HasSubstr;

class LabBench : public ::testing::Test {
 protected:
  LabBench() {
    const std::string line = bench_.wait_for_line("http://127.0.0.1:");
    const std::size_t start = line.find("http://");
    url_ = net::parse_url(line.substr(start, line.find(' ', start) - start));
  }

  std::uint16_t port() const { return url_.port; }
  net::HttpResponse get(const std::string& target) const {
    return net::http_get({url_.host, url_.port, target}, 1 << 24, 120'000);
  }

 private:
  testing::ChildProcess bench_{{.program = testing::program("lab"), .arguments = {"bench", "--port", "0"}}};
  net::Url url_;
};

TEST_F(LabBench, PlaysTheLevelThatItsRulesFileDealsForEveryGenerator) {
  const testing::TempFolder folder;
  for (const game::Generator* generator : game::current_generators()) {
    const std::string name(generator->name);
    const std::string query = fmt::format("generator={}&option.monsterDistance=0.9&option.levels=1", name);
    const std::string rules = folder.write("rules.json", get("/api/rules?" + query).body);
    const base::JsonDocument dealt = lab_levels({"--generator", name, "--depth", "3", "a &é"},
                                                {{"RULES_FILE", rules}, {"DIFFICULTY_PRESET", "casino"}})
                                         .at(0);
    const std::string& line = dealt.root()["winningLine"].text();
    const base::JsonDocument played(
        get(fmt::format("/api/play?{}&depth=3&seed=a+%26%C3%a9&moves={}WW", query, line)).body);
    EXPECT_EQ(played.root()["level"].dump(), dealt.root()["level"].dump()) << name;
    EXPECT_EQ(played.root()["moves"].text(), line) << name;
    EXPECT_EQ(played.root()["outcome"].text(), "escaped") << name;
  }
}

TEST_F(LabBench, NamesWhatIsWrongWithARequest) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"levels?generator=room", "did you mean rooms?"},
      {"levels?depth=0", "depth must be"},
      {"levels?depth=1&depth=2", "twice"},
      {"levels?seed=", "seed must be"},
      {"levels?seed=%FF", "seed must be"},
      {"levels?seed=%F", "broken escape"},
      {"levels?seed=%-1", "broken escape"},
      {"levels?colour=red", "no parameter"},
      {"levels?option.=1", "no option"},
      {"levels?option.PORT=1", "no option"},
      {"play?moves=Ux", "moves must be"},
      {"play?moves=%FF", "moves must be"},
  };
  for (const auto& [target, cause] : cases) {
    const net::HttpResponse response = get("/api/" + target);
    EXPECT_EQ(response.status, 400) << target;
    EXPECT_THAT(base::JsonDocument(response.body).root()["message"].text(), HasSubstr(cause));
  }
  for (const char* path : {"/api/info", "/static/x/../pages/bench.html"}) {
    EXPECT_EQ(get(path).status, 404) << path;
  }
}

TEST_F(LabBench, ListsTheOptionsThatCantWork) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"levels?option.width=%FF", R"(["width"])"},
      {"play?option.monsterSpeed=2", R"(["monsterSpeed"])"},
      {"levels?option.corridorMin=12", R"(["corridorMin","corridorMax"])"},
      {"rules?generator=maze&option.corridorMin=12", R"(["corridorMin","corridorMax"])"},
      {"levels?option.width=12&option.height=10&option.roomWidthMin=4&option.roomHeightMin=8"
       "&option.roomHeightMax=8&option.corridorMin=2&option.graceMs=2000",
       R"(["width","height","roomWidthMin","roomHeightMin","roomHeightMax","corridorMin"])"},
  };
  for (const auto& [target, options] : cases) {
    const net::HttpResponse response = get("/api/" + target);
    ASSERT_EQ(response.status, 400) << target;
    EXPECT_EQ(base::JsonDocument(response.body).root()["options"].dump(), options);
  }
}

TEST_F(LabBench, SendsThePolicyOfTheServer) {
  for (const char* path : {"/", "/api/setup", "/api/levels?depth=0", "/absent"}) {
    EXPECT_THAT(get(path).headers, ::testing::Contains(::testing::Pair("Content-Security-Policy",
                                                                       HasSubstr("default-src 'none'"))));
  }
}

TEST_F(LabBench, NamesAPortThatIsTaken) {
  const testing::Finished second = run_lab({"bench", "--port", std::to_string(port())});
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(second.err, HasSubstr("--port"));
}

}  // namespace
}  // namespace fairdelve::lab
