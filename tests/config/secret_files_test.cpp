#include "config/secret_files.hpp"

#include <gmock/gmock.h>

#include "config/catalog.hpp"
#include "tests/config/loading.hpp"

namespace fairdelve::config {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class SecretFiles : public ::testing::Test {
 protected:
  static std::string password_in(const Environment& environment) {
    return load_settings(with_secrets_from_files(environment)).server.daemon.password;
  }
  static std::string refusal_of(const Environment& environment) {
    return testing::refusal_of([&] { password_in(environment); });
  }
  Variable file_with(std::string_view bytes) { return {.value = folder.write("secret", bytes)}; }

  testing::TempFolder folder;
};

TEST_F(SecretFiles, ServeEverySecretWhichStaysMasked) {
  const std::string value = "http://me:hunter2hunter2hunter2hunter2@127.0.0.1:1";
  int secrets = 0;
  for (const game::Option* option : all_settings()) {
    if (!is_secret(*option)) continue;
    const Settings settings =
        load_settings(with_secrets_from_files({{file_variable_of(*option), file_with(value)}}));
    EXPECT_EQ(settings.values.text(*option), value);
    EXPECT_THAT(settings.warnings, IsEmpty());
    EXPECT_THAT(print_config(settings),
                AllOf(HasSubstr(file_variable_of(*option)), Not(HasSubstr("hunter2"))));
    ++secrets;
  }
  EXPECT_EQ(secrets, 7);
}

TEST_F(SecretFiles, AreReadHoweverTheyWereSaved) {
  for (const std::string& bytes :
       std::vector<std::string>{"a #b", "a #b\n", "a #b\r\n\r\n", "\uFEFFa #b", as_utf16("a #b\r\n")}) {
    EXPECT_EQ(password_in({{"RPC_PASSWORD_FILE", file_with(bytes)}}), "a #b");
  }
}

TEST_F(SecretFiles, ThatCannotBeUsedStopTheStartAndRepeatNothing) {
  const auto says = [](const char* cause) {
    return AllOf(HasSubstr("RPC_PASSWORD_FILE"), HasSubstr(cause), Not(HasSubstr("hunter2")));
  };
  EXPECT_THAT(refusal_of({{"RPC_PASSWORD_FILE", {"/hunter2"}}}), says("No such file"));
  EXPECT_THAT(refusal_of({{"RPC_PASSWORD_FILE", {folder.path()}}}), says("Is a directory"));
  EXPECT_THAT(refusal_of({{"RPC_PASSWORD_FILE", file_with("\n")}}), says("it is empty"));
  EXPECT_THAT(refusal_of({{"RPC_PASSWORD_FILE", file_with("hunter2\nmore")}}), says("on one line"));
  EXPECT_THAT(refusal_of({{"RPC_PASSWORD_FILE", file_with("hunter2")}, {"RPC_PASSWORD", {"hunter22"}}}),
              says("differ"));
}

TEST_F(SecretFiles, MayBeGoneByTheTimeOfAReload) {
  const Environment named{{"RPC_PASSWORD_FILE", file_with("first")}};
  const Environment at_start = with_secrets_from_files(named);
  file_with("second");
  EXPECT_EQ(with_secrets_from_files(named, at_start).at("RPC_PASSWORD").value, "second");
  std::filesystem::remove(named.begin()->second.value);
  EXPECT_EQ(with_secrets_from_files(named, at_start).at("RPC_PASSWORD").value, "first");
}

TEST_F(SecretFiles, GoByThePrecedenceOfTheirVariables) {
  const Variable real = file_with("filed");
  EXPECT_EQ(password_in({{"RPC_PASSWORD_FILE", real}, {"RPC_PASSWORD", {"filed"}}}), "filed");
  EXPECT_EQ(password_in({{"RPC_PASSWORD_FILE", real}, {"RPC_PASSWORD", {"plain", ".env"}}}), "filed");
  EXPECT_EQ(password_in({{"RPC_PASSWORD_FILE", {"/none", ".env"}}, {"RPC_PASSWORD", {"plain"}}}), "plain");
  EXPECT_EQ(password_in({{"RPC_PASSWORD_FILE", {"", ".env"}}}), "");
}

}  // namespace
}  // namespace fairdelve::config
