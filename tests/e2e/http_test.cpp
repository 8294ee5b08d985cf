#include "tests/e2e/client.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/patience.hpp"
#include "tests/support/reserved_port.hpp"

namespace fairdelve::server {
namespace {

class RealHttp : public ::testing::Test {
 protected:
  std::string raw_answer(std::string_view method, std::string_view path) const {
    testing::RawSocket socket(server.port());
    socket.write(fmt::format("{} {} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n", method, path));
    return socket.read_to_end();
  }

  RunningServer server{calm({{"MAX_GAMES", "1"}})};
  Client client{server};
};

TEST_F(RealHttp, AnswersEachFixedRoute) {
  const std::map<std::string, int> statuses{
      {"/", 200},   {"/health/live", 200}, {"/health/ready?probe=1", 200}, {"/api/info", 200},
      {"/ws", 426}, {"/nothing", 404},     {"/api/verify/", 404},          {"/keys.json", 404}};
  for (const auto& [path, status] : statuses) EXPECT_EQ(get(server, path).status, status) << path;
  EXPECT_THAT(raw_answer("POST", "/api/info"), HasSubstr(" 405 "));
  EXPECT_THAT(raw_answer("HEAD", "/api/info"),
              ::testing::AllOf(HasSubstr(" 200 "), HasSubstr("application/json"), HasSubstr("nosniff"),
                               ::testing::EndsWith("\r\n\r\n")));
}

TEST_F(RealHttp, GivesTheSameKeyAndGeneratorsAsWelcome) {
  const base::JsonDocument info(get(server, "/api/info").body);
  EXPECT_EQ(info.root()["serverKey"].text(), server.public_key());
  EXPECT_EQ(info.root()["protocol"].integer(), 1);
  for (const char* key : {"serverKey", "protocol", "generators"}) {
    EXPECT_EQ(info.root()[key].dump(), client.last("welcome")[key].dump());
  }
}

TEST_F(RealHttp, LetsAnySiteReadThePublicRecordAndNothingElse) {
  for (const char* path :
       {"/api/verify/none", "/api/proofs", "/api/transparency", "/api/info", "/log/checkpoint"}) {
    EXPECT_THAT(raw_answer("GET", path), HasSubstr("Access-Control-Allow-Origin: *\r\n")) << path;
  }
  for (const char* path : {"/", "/api/results", "/health/ready"}) {
    EXPECT_THAT(raw_answer("GET", path), Not(HasSubstr("Access-Control"))) << path;
  }
}

TEST_F(RealHttp, LeadsFromAPageWithASlashToThePageAndNowhereElse) {
  EXPECT_THAT(raw_answer("GET", "/leaderboards/?board=score"),
              HasSubstr("Location: ../leaderboards?board=score\r\n"));
  EXPECT_THAT(raw_answer("GET", "/verify/abc/"), HasSubstr("Location: ../abc\r\n"));
  for (const char* path : {"//", "//example.org/", "/nothing/", "/api/info/"}) {
    EXPECT_EQ(get(server, path).status, 404) << path;
  }
}

TEST_F(RealHttp, ServesAProofAsAsciiThatStillVerifies) {
  client.say(protocol::OfferRequest{});
  client.send(protocol::Start{client.offered_id(), "é€𝄞"});
  client.hear(2);
  client.forfeit();
  const net::HttpResponse proof = get(server, "/api/verify/" + client.game_id());
  EXPECT_EQ(proof.content_type, "application/json; charset=utf-8");
  EXPECT_TRUE(std::ranges::all_of(proof.body, [](unsigned char byte) { return byte < 0x80; }));
  const fairness::Report report = fairness::verify(base::JsonDocument(proof.body).root(), {});
  EXPECT_TRUE(report.is_valid());
  EXPECT_EQ(report.checks.back().name, "log");
}

TEST_F(RealHttp, ServesTheBotAndTheVerifierUnderAProxysPrefix) {
  const testing::TempFolder folder;
  const testing::ReservedPort reserved;
  const std::string rules = fmt::format(
      "defaults\n mode http\n timeout connect 60s\n timeout client 60s\n timeout server 60s\n"
      "listen site\n bind 127.0.0.1:{}\n http-request deny unless {{ path_beg /dungeon/ }}\n"
      " http-request replace-path /dungeon(.*) \\1\n server game 127.0.0.1:{}\n",
      reserved.port, server.port());
  const testing::ChildProcess proxy(
      {.program = "/usr/sbin/haproxy", .arguments = {"-db", "-f", folder.write("proxy.cfg", rules)}});
  const std::string site = fmt::format("http://127.0.0.1:{}/dungeon", reserved.port);
  const auto status_of = [&folder](const char* program, const std::string& url) {
    return testing::run({.program = testing::program(program), .arguments = {url}, .folder = folder.path()})
        .status;
  };
  client.start_game();
  client.forfeit();
  ASSERT_TRUE(testing::eventually(
      [&] { return status_of("verify", site + "/api/verify/" + client.game_id()) == 0; }));
  EXPECT_EQ(status_of("verify", site + "/verify/" + client.game_id() + "/?seat=1"), 0);
  EXPECT_EQ(status_of("verify", site + "/watch/" + client.game_id()), 0);
  EXPECT_EQ(status_of("bot", site), 0);
  EXPECT_EQ(status_of("bot", site + "/"), 0);
}

TEST_F(RealHttp, GivesAProofOnlyOnceItsGameIsOver) {
  const auto expect_refusal = [this](const std::string& id, int status, const std::string& code) {
    const net::HttpResponse for_programs = get(server, "/api/verify/" + id);
    EXPECT_EQ(for_programs.status, status);
    EXPECT_EQ(base::JsonDocument(for_programs.body).root()["code"].text(), code);
    EXPECT_EQ(get(server, "/verify/" + id).status, status);
  };
  client.say(protocol::OfferRequest{});
  expect_refusal(client.offered_id(), 404, "not_found");
  client.start_game();
  expect_refusal(client.game_id(), 409, "game_live");
  client.forfeit();

  const net::HttpResponse proof = get(server, "/api/verify/" + client.game_id());
  EXPECT_EQ(proof.status, 200);
  EXPECT_EQ(fairness::read_proof(base::JsonDocument(proof.body).root()),
            fairness::read_proof(client.last("game_over")["proof"]));
  const net::HttpResponse report = get(server, "/verify/" + client.game_id());
  EXPECT_EQ(report.status, 200);
  EXPECT_THAT(report.body,
              ::testing::AllOf(HasSubstr("<title>A fairdelve run: forfeit"), HasSubstr("main.js")));
}

TEST_F(RealHttp, ReplaysAGameWithTheViewsThatItsPlayerHad) {
  client.start_game();
  const std::string address = "/api/replay/" + client.game_id();
  for (const char* rest : {"", "/run/0", "/winning/0"}) EXPECT_EQ(get(server, address + rest).status, 409);
  const std::string seen = client.last("game_update")["view"].dump();
  client.forfeit();

  const base::JsonDocument overview(get(server, address).body);
  EXPECT_TRUE(overview.root()["report"]["valid"].boolean());
  const base::JsonDocument run(get(server, address + "/run/0").body);
  ASSERT_EQ(run.root()["frames"].items().size(), 1);
  EXPECT_EQ(run.root()["frames"].items()[0]["view"].dump(), seen);
  EXPECT_EQ(run.root()["frames"].items()[0]["world"]["monsters"].items().size(), 1);
  for (const char* rest : {"/", "/run/", "/run/1", "/run/-1", "/run/0x", "/run/99999999999", "/walk/0"}) {
    EXPECT_EQ(get(server, address + rest).status, 404) << rest;
  }
}

TEST_F(RealHttp, ServesItsPagesUnderAStrictPolicy) {
  for (const char* path : {"/", "/verify/nothing"}) {
    EXPECT_THAT(
        raw_answer("GET", path),
        ::testing::AllOf(HasSubstr("text/html"), HasSubstr("Content-Security-Policy: default-src 'none';"),
                         ::testing::Not(HasSubstr("'unsafe-"))));
  }
}

TEST_F(RealHttp, IsLiveButNotReadyWhileFull) {
  client.start_game();
  EXPECT_EQ(get(server, "/health/ready").status, 503);
  EXPECT_EQ(get(server, "/health/live").status, 200);
  client.forfeit();
  EXPECT_EQ(get(server, "/health/ready").status, 200);
}

}  // namespace
}  // namespace fairdelve::server
