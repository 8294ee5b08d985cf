#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace fairdelve::testing {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

/// A copy of the scripts with its own list of packages, and stand-ins for the tools that change a machine.
class Install : public ::testing::Test {
 protected:
  Install() {
    std::filesystem::copy(source_path("scripts"), tree_ / "scripts",
                          std::filesystem::copy_options::recursive);
    tree_.write("scripts/packages.txt",
                "# A comment.\n\n"
                "build  shell       sh\n"
                "build  libc-dev    <stdio.h>\n"
                "build  absent-dev  <fairdelve/absent.h>\n"
                "test   absent-bin  fairdelve-absent\n"
                "link   libm-dev    libm.so\n"
                "link   absent-lib  libfairdelve_absent.so\n"
                "lint   grep        grep\n"
                "named  old-name|new-name|third-name  fairdelve-renamed\n"
                "fox    firefox-esr fairdelve-firefox\n"
                "snap   unknown     fairdelve-unknown\n");
    stand_in("mocks/sudo", R"(exec "$@")");
    stand_in("mocks/apt-get", R"(echo "apt-get $*")");
    stand_in("mocks/apt-cache", R"sh(case $2 in
      old-name) echo "  Candidate: (none)" ;;
      unknown) ;;
      *) echo "  Candidate: 1.0" ;;
    esac)sh");
    set_system("debian", "12");
  }

  void stand_in(const std::string& name, const std::string& script) {
    std::filesystem::permissions(tree_.write(name, "#!/bin/sh\n" + script),
                                 std::filesystem::perms::owner_all);
  }

  void set_system(const std::string& name, const std::string& version) {
    tree_.write("os-release", "ID=" + name + "\nVERSION_ID=\"" + version + "\"\n");
  }

  Finished run_script(const std::string& name, const std::vector<std::string>& arguments) {
    return run({.program = tree_ / "scripts" / name,
                .arguments = arguments,
                .environment = {{"PATH", (tree_ / "mocks").string() + ":" + search_path()},
                                {"OS_RELEASE_FILE", tree_ / "os-release"}},
                .folder = "/"});
  }

 private:
  TempFolder tree_;
};

TEST_F(Install, InstallsOnlyWhatItsGroupsLack) {
  const Finished install = run_script("install", {"build", "test"});
  EXPECT_EQ(install.status, 0);
  EXPECT_THAT(install.out, HasSubstr("apt-get --quiet update\n"));
  EXPECT_THAT(install.out, EndsWith("--no-remove absent-dev absent-bin\n"));
}

TEST_F(Install, TakesTheNameThatEachKnownSystemHas) {
  for (const auto& [name, version] : {std::pair("debian", "12"), {"debian", "13"}, {"ubuntu", "24.04"}}) {
    set_system(name, version);
    EXPECT_THAT(run_script("install", {"named"}).out, EndsWith("--no-remove new-name\n")) << name << version;
  }
  set_system("ubuntu", "22.04");
  EXPECT_THAT(run_script("install", {"named"}).err, EndsWith("(Debian's third-name)\n"));
}

TEST_F(Install, InstallsWhatAptHasAndNamesTheRest) {
  const Finished install = run_script("install", {"test", "snap"});
  EXPECT_EQ(install.status, 1);
  EXPECT_THAT(install.out, EndsWith("--no-remove absent-bin\n"));
  EXPECT_THAT(install.err, EndsWith("another way:\n  fairdelve-unknown (Debian's unknown)\n"));
}

TEST_F(Install, TakesFirefoxFromTheSecurityUpdatesOnlyIfAptHasNoneThatIsNewEnough) {
  stand_in("mocks/apt-get", R"([ "$2" != -o ] || head -n 1 "${3#*=}")");
  const auto sources_with = [this](const std::string& offer) {
    stand_in("mocks/apt-cache", "echo 'firefox-esr | " + offer + " amd64 Packages\n  Candidate: 1.0'");
    return run_script("install", {"fox"}).out;
  };
  EXPECT_THAT(sources_with("140.12.0esr-1 | http://mirror.test/debian bookworm/main"),
              EndsWith("firefox-esr\ndeb http://mirror.test/debian-security bookworm-security main\n"));
  EXPECT_EQ(sources_with("153.9.0esr-1 | http://mirror.test/debian-security bookworm-security/main"),
            "Installing firefox-esr\n");
}

TEST_F(Install, AsksTheCompilerForALibrary) {
  EXPECT_THAT(run_script("install", {"link"}).out, EndsWith("--no-remove absent-lib\n"));
}

TEST_F(Install, DoesNothingWhenNothingIsMissing) {
  const Finished install = run_script("install", {"lint"});
  EXPECT_EQ(install.status, 0);
  EXPECT_EQ(install.out + install.err, "");
}

TEST_F(Install, NamesWhatIsMissingOnAnotherSystem) {
  set_system("fedora", "40");
  const Finished install = run_script("install", {"build", "test"});
  EXPECT_EQ(install.status, 1);
  EXPECT_EQ(install.out, "");
  EXPECT_THAT(install.err, EndsWith("  <fairdelve/absent.h> (Debian's absent-dev)\n"
                                    "  fairdelve-absent (Debian's absent-bin)\n"));
}

TEST_F(Install, GivesTheCommandWhenAptFails) {
  stand_in("mocks/apt-get", R"([ "$2" = update ] || exit 100)");
  const Finished install = run_script("install", {"test"});
  EXPECT_EQ(install.status, 1);
  EXPECT_THAT(install.err, EndsWith("apt-get install absent-bin\n"));
}

TEST_F(Install, RefusesAnUnknownGroup) {
  const Finished install = run_script("install", {"tests"});
  EXPECT_EQ(install.status, 1);
  EXPECT_THAT(install.err, HasSubstr("no group \"tests\""));
}

TEST_F(Install, RunTakesTheBuildGroupAloneAndBecomesTheServer) {
  stand_in("mocks/cmake", "echo building");
  stand_in("mocks/npm", R"(mkdir "$3/node_modules"; for last; do :; done; echo "npm $1 $last")");
  stand_in("package-lock.json", "");
  stand_in("build/bin/fairdelve-server", R"(printf '%s|' "$PWD" "$@"; exit 7)");
  const Finished server = run_script("run", {"--env-file", "my settings"});
  EXPECT_EQ(server.status, 7);
  EXPECT_EQ(server.out, "/|--env-file|my settings|");
  EXPECT_THAT(server.err, EndsWith("--no-remove absent-dev\nnpm ci --omit=dev\nbuilding\n"));
}

}  // namespace
}  // namespace fairdelve::testing
