#include <csignal>

#include "base/file.hpp"
#include "base/version.hpp"
#include "tests/e2e/client.hpp"
#include "tests/support/io_uring.hpp"
#include "tests/support/listening_socket.hpp"
#include "tests/support/paths.hpp"

namespace fairdelve::server {
namespace {

namespace fs = std::filesystem;

void expect_refusal(const testing::Finished& finished, const std::string& name,
                    const std::string& cause = "") {
  EXPECT_EQ(finished.status, 2) << name;
  EXPECT_THAT(finished.err, ::testing::AllOf(HasSubstr(name), HasSubstr(cause)));
  EXPECT_EQ(finished.out, "");
}

class CommandLine : public ::testing::Test {
 protected:
  testing::Finished run_server(std::vector<std::string> arguments, testing::Environment settings = {}) const {
    settings.try_emplace("PORT", "0");
    return testing::run({.program = testing::program("server"),
                         .arguments = std::move(arguments),
                         .environment = std::move(settings),
                         .folder = folder.path()});
  }

  testing::TempFolder folder;
};

TEST_F(CommandLine, HelpAndVersionAreAnsweredWhateverTheSettings) {
  const testing::Finished help = run_server({"--help"}, {{"PORT", "none"}});
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.out, ::testing::AllOf(HasSubstr("--print-config"), HasSubstr("DATA_DIR")));
  const testing::Finished version = run_server({"--version"}, {{"PORT", "none"}});
  EXPECT_EQ(version.status, 0);
  EXPECT_EQ(version.out, base::version_line("fairdelve-server") + "\n");
}

TEST_F(CommandLine, PrintConfigNamesSourcesMasksSecretsAndMakesNoFolder) {
  folder.write("my.env", "MAX_GAMES=7\nCRYPTO_TYPE=XMR\n");
  const testing::Finished printed =
      run_server({"--env-file", "my.env", "--print-config"},
                 {{"CRYPTO_TYPE", "btc"}, {"DATABASE_URL", "postgres://me:hunter2@localhost/games"}});
  EXPECT_EQ(printed.status, 0);
  for (const char* line : {"MAX_GAMES=7 (", "CRYPTO_TYPE=BTC (", "DUNGEON_LEVELS=3 (", "DATABASE_URL="}) {
    EXPECT_THAT(printed.out, HasSubstr(line));
  }
  EXPECT_THAT(printed.out + printed.err, Not(HasSubstr("hunter2")));
  EXPECT_FALSE(fs::exists(folder / "data"));
}

TEST_F(CommandLine, ASettingThatCannotBeUsedStopsItByName) {
  const testing::Environment bad{{"PORT", "65536"},
                                 {"BIND_ADDRESS", "no address"},
                                 {"DUNGEON_LEVELS", "33"},
                                 {"DIFFICULTY_PRESET", "brutal"},
                                 {"MONSTER_SPEED", "1.5"},
                                 {"BLOCK_TIME_MS", "199"},
                                 {"RULES_FILE", "missing.json"},
                                 {"DATA_DIR", folder.write("a file", "").string()},
                                 {"SIGNING_KEY_FILE", "missing/keys.json"},
                                 {"DATABASE_URL", "postgres:///games?host=" + folder.path().string()},
                                 {"BLOCK_SOURCE", "daemon"},
                                 {"TLS_CERT_FILE", "alone.pem"},
                                 {"TRUSTED_PROXIES", "10.0.0.0/33"},
                                 {"ALLOWED_ORIGINS", "example.org"},
                                 {"TICKETS_REQUIRED", "true"}};
  for (const auto& [name, value] : bad) expect_refusal(run_server({}, {{name, value}}), name);
  expect_refusal(run_server({"--fast"}), "--fast");
}

TEST_F(CommandLine, ADaemonThatCannotBeUsedStopsItByName) {
  const testing::Environment bad{{"PRIMARY_RPC_ENDPOINT", "me:hunter2@127.0.0.1:1"},
                                 {"FALLBACK_RPC_ENDPOINT", "http://me:hunter2%@127.0.0.1:1"},
                                 {"CRYPTO_TYPE", "DOGE"},
                                 {"RPC_CA_FILE", folder.write("empty.pem", "").string()},
                                 {"DAEMON_SILENCE_MS", "900"}};
  const testing::ListeningSocket daemon;
  for (const auto& [name, value] : bad) {
    const testing::Finished refused =
        run_server({}, {{name, value},
                        {"BLOCK_SOURCE", "daemon"},
                        {"PRIMARY_RPC_ENDPOINT", fmt::format("http://127.0.0.1:{}", daemon.port)}});
    expect_refusal(refused, name);
    EXPECT_THAT(refused.err, Not(HasSubstr("hunter2")));
  }
}

TEST_F(CommandLine, ANearMissOfAGuardStopsIt) {
  expect_refusal(run_server({"--print-config"}, {{"TICKET_REQUIRED", "true"}}), "TICKETS_REQUIRED");
}

TEST_F(CommandLine, ANullInARulesFileStopsIt) {
  const std::string file = folder.write("rules.json", R"({"levels": null})");
  expect_refusal(run_server({"--print-config"}, {{"RULES_FILE", file}}), "RULES_FILE", "levels is null");
}

TEST_F(CommandLine, AGuardInAnEnvFileThatIsNotReadStopsIt) {
  folder.write(".env", "TICKETS_REQUIRED=true\n");
  expect_refusal(run_server({}), "TICKETS_REQUIRED", "pass --env-file .env");
}

TEST_F(CommandLine, TheVariablesThatLinkContainersAreNoSettings) {
  folder.write("my.env", "METRICS_PORT=9464\n");
  const testing::Finished printed =
      run_server({"--env-file", "my.env", "--print-config"}, {{"METRICS_PORT", "tcp://10.0.0.7:80"},
                                                              {"METRICS_PORT_80_TCP_ADDR", "10.0.0.7"},
                                                              {"TICKET_PORT", "tcp://10.0.0.8:80"},
                                                              {"TICKET_SERVICE_HOST", "10.0.0.8"},
                                                              {"DATABASE_PORT", "tcp://10.0.0.9:5432"}});
  EXPECT_EQ(printed.err, "");
  EXPECT_THAT(printed.out, HasSubstr("METRICS_PORT=9464 (my.env)"));
}

TEST_F(CommandLine, APortInUseStopsItByName) {
  const RunningServer first;
  expect_refusal(run_server({}, {{"PORT", std::to_string(first.port())}}), "PORT", "in use");
  expect_refusal(run_server({}, {{"METRICS_PORT", std::to_string(first.port())}}), "METRICS_PORT", "in use");
}

class DataDir : public ::testing::Test {
 protected:
  DataDir() { player.start_game(); }

  testing::Finished run_another() {
    testing::Command command = server.command();
    command.environment["PORT"] = "0";
    return testing::run(command);
  }

  RunningServer server{calm()};
  Client player{server};
  fs::path key_file = server.data_dir() / "keys.json";
};

TEST_F(DataDir, IsForItsOwnerAlone) {
  EXPECT_EQ(fs::status(server.data_dir()).permissions(), fs::perms::owner_all);
  std::vector<std::string> names;
  for (const fs::directory_entry& file : fs::directory_iterator(server.data_dir())) {
    names.push_back(file.path().filename());
    EXPECT_EQ(file.status().permissions(), fs::perms::owner_read | fs::perms::owner_write) << file;
  }
  EXPECT_THAT(names, ::testing::IsSupersetOf({"keys.json", "fairdelve.sqlite", "fairdelve.sqlite-wal"}));
}

TEST_F(DataDir, IsRefusedToASecondServer) {
  expect_refusal(run_another(), "DATA_DIR", "another server is using it");
  player.wait_a_turn();
}

TEST_F(DataDir, WithGamesNeedsItsOwnKeyFile) {
  server.stop(SIGTERM);
  const fs::path backup = server.data_dir() / "backup";
  fs::rename(key_file, backup);
  expect_refusal(run_another(), "SIGNING_KEY_FILE", "it is missing");
  EXPECT_FALSE(fs::exists(key_file));

  fs::copy_file(RunningServer().data_dir() / "keys.json", key_file);
  expect_refusal(run_another(), "SIGNING_KEY_FILE", "another key ring");

  server.command().environment["SIGNING_KEY_FILE"] = backup;
  server.start();
  player.resume();
  player.forfeit();
}

TEST_F(DataDir, TakesAKeyFileThatWindowsHasSaved) {
  const std::string key = server.public_key();
  server.stop(SIGTERM);
  std::string saved = "\xEF\xBB\xBF";
  for (const char byte : base::read_file(key_file, 4096)) saved += byte == '\n' ? "\r\n" : std::string{byte};
  fs::remove(key_file);
  base::write_new_file(key_file, saved, base::Readers::owner);
  server.start();
  EXPECT_EQ(server.public_key(), key);
}

TEST(Startup, AServerThatIsRefusedIoUringSaysSoAndPlays) {
  testing::without_io_uring([] {
    RunningServer server(calm());
    EXPECT_THAT(server.process().wait_for_line("io_uring"), HasSubstr("refuses"));
    Client client(server);
    client.start_game();
    client.wait_a_turn();
    client.forfeit();
    EXPECT_EQ(client.verify().status, 0);
  });
}

}  // namespace
}  // namespace fairdelve::server
