#include "config/names.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "config/catalog.hpp"
#include "tests/config/loading.hpp"

namespace fairdelve::config {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// The refusal, or else the warnings.
std::string remarks_on(const Environment& environment) {
  std::vector<std::string> warnings;
  const std::string refused = testing::refusal_of([&] { check_names(environment, warnings); });
  return refused + ::testing::PrintToString(warnings);
}

TEST(NearMisses, OfOneSlipStopTheStartForAGuardAndWarnForTheRest) {
  for (const game::Option* option : all_settings()) {
    const std::string right(option->variable);
    const std::size_t last = right.size() - 1;
    std::string swapped = right;
    std::swap(swapped[0], swapped[1]);
    for (const std::string& name : {right.substr(1), right.substr(0, last) + 'Q', swapped,
                                    base::to_lower(right), "FAIRDELVE_" + right}) {
      const std::string remarks = remarks_on({{name, {"1"}}});
      EXPECT_THAT(remarks, HasSubstr("did you mean")) << name;
      EXPECT_EQ(remarks.starts_with("(accepted)"), !guards_access(*option)) << name;
    }
  }
}

TEST(NearMisses, OfAGuardNameTheRightOne) {
  const Variables cases{{"TICKET_REQUIRED", "TICKETS_REQUIRED"},
                        {"REQUIRE_TICKETS", "TICKETS_REQUIRED"},
                        {"TICKETREQUIRE", "TICKETS_REQUIRED"},
                        {"TICKET_SECRET_PATH", "TICKET_SECRET_FILE"},
                        {"DATABASE_URL_FIL", "DATABASE_URL_FILE"},
                        {"DATABASE_URL_FILENAME", "DATABASE_URL_FILE"},
                        {"TLS_KEY_FILENAME", "TLS_KEY_FILE"},
                        {"ALLOW_ORIGIN", "ALLOWED_ORIGINS"},
                        {"TRUSTED_PROXY", "TRUSTED_PROXIES"},
                        {"TLS_CERT", "TLS_CERT_FILE"},
                        {"TLS_CERTIFICATE_PATH", "TLS_CERT_FILE"},
                        {"BIND_ADDR", "BIND_ADDRESS"},
                        {"MAX_GAMES_PER_ADRESS", "MAX_GAMES_PER_ADDRESS"}};
  for (const auto& [name, right] : cases) {
    EXPECT_THAT(refusal({{name, "hunter2"}}),
                AllOf(HasSubstr(fmt::format("{} is not a setting; did you mean {}?", name, right)),
                      Not(HasSubstr("hunter2"))));
  }
  EXPECT_THAT(refusal({{"TICKETS_REQUIRED", "false"}, {"TICKET_REQUIRED", "true"}}),
              HasSubstr("guards access"));
  EXPECT_THAT(remarks_on(parse_env_file("SSL_CERT_FILE=a.pem", ".env")),
              HasSubstr("TLS_CERT_FILE? That guards"));
}

TEST(NearMisses, OfTheDatabaseUrlNeverStartOnSqliteUnasked) {
  const Variable url{"postgresql://me:hunter2@db/games"};
  EXPECT_THAT(remarks_on({{"DATABASE_URI", url}}),
              AllOf(HasSubstr("an empty DATABASE_URL to use SQLite"), Not(HasSubstr("hunter2"))));
  EXPECT_THAT(remarks_on({{"DATABASE_URI", url}, {"DATABASE_URL", {""}}}), HasSubstr("(accepted)"));
}

TEST(NearMisses, ThatAStartScriptHasPassedOnOnlyWarn) {
  EXPECT_THAT(load({{"TICKET_SECRET_PATH", "/run/secret"}, {"TICKET_SECRET", std::string(32, 'x')}}).warnings,
              ElementsAre(HasSubstr("TICKET_SECRET_PATH is not a setting")));
}

TEST(OtherProgramsVariables, StopNothing) {
  for (const char* name :
       {"SSL_CERT_FILE", "SSL_CERT_DIR", "DB_MAX_CONNECTIONS", "CORS_ALLOWED_ORIGINS", "ALLOWED_HOSTS",
        "MAC_ADDRESS", "MAX_PAGES", "METRICS_PORT_9464_TCP_ADDR", "TICKET_NAME", "WEB_ENV_TICKET_SECRET",
        "KUBERNETES_PORT_443_TCP", "DOCKER_TLS_CERTDIR", "TLS_CA_FILE", "DATABASE_URL_UNPOOLED",
        "CREDENTIALS_DIRECTORY", "PATH", "_", "FAIRDELVE_PUBLISH"}) {
    EXPECT_EQ(refusal({{name, "1"}}), "(accepted)") << name;
  }
  EXPECT_THAT(load({{"SSL_CERT_FILE", "a.pem"}, {"PATH", "/bin"}, {"PGPASSWORD", "x"}}).warnings, IsEmpty());
}

TEST(MisplacedSecrets, InABrokenEnvFileAreNotRepeated) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"RPC_PASSWORD=abc\nhunter2==", "the name on line 2 of"},
      {"RPC_PASSWORDhunter2==", "did you mean RPC_PASSWORD?"},
      {"TICKET_SECRETxxxxxxxxxxxxxxxxxxxxxxxxxhunter2=", "TICKET_SECRET? That guards access"},
      {"RPC_PASWORD=hunter2", "RPC_PASWORD is not a setting"},
      {"PORT=80 RPC_PASSWORD=hunter2", "runs on into RPC_PASSWORD"},
      {"DATA_DIR=/srvTICKET_SECRET=hunter2", "runs on into TICKET_SECRET"},
      {"NODE_URL=http://me:hunter2@10.0.0.5:3000", "must not hold a login"},
      {"DATA_DIR=postgres://me:hunter2@db/games", "must not hold a login"},
      {R"(TLS_KEY_FILE=-----BEGIN PRIVATE KEY-----\nhunter2)", "only the path of its file"},
      {R"(SIGNING_KEY_FILE={"secret": "hunter2"})", "only the path of its file"},
      {"RPC_COOKIE_FILE=hunter2", "RPC_COOKIE_FILE=******** ("},
      {"RPC_COOKIE_FILE=/srv/.cookie", "RPC_COOKIE_FILE=/srv/.cookie ("},
      {"PRIMARY_RPC_ENDPOINT=https://node.test/key@hunter2", "PRIMARY_RPC_ENDPOINT=******** ("},
      {"PRIMARY_RPC_ENDPOINT=http://me:hunter2", "PRIMARY_RPC_ENDPOINT=******** ("},
  };
  for (const auto& mistake : cases) {
    std::string said;
    said += testing::refusal_of([&] {
      const Settings settings = load_settings(parse_env_file(mistake.first, ".env"));
      said = print_config(settings) + ::testing::PrintToString(settings.warnings);
    });
    EXPECT_THAT(said, AllOf(HasSubstr(mistake.second), Not(HasSubstr("hunter2")))) << mistake.first;
  }
}

}  // namespace
}  // namespace fairdelve::config
