#include "web/site.hpp"

#include <gmock/gmock.h>

#include "base/file.hpp"
#include "tests/support/paths.hpp"
#include "web/assets.hpp"

namespace fairdelve::web {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(Site, HoldsEachFileByteForByte) {
  ASSERT_FALSE(assets().empty());
  for (const Asset& asset : assets()) {
    if (asset.path.starts_with("static/verifier/") || asset.path.starts_with("standalone/") ||
        asset.path == "static/js/library.js") {
      continue;  // The build makes these.
    }
    EXPECT_EQ(asset.text, base::read_file(testing::source_path("web") / asset.path, 1 << 20)) << asset.path;
  }
}

TEST(Site, LetsABrowserKeepOnlyFilesOfThisVersion) {
  const std::string folder = "/static/" + std::string(assets_version());
  EXPECT_THAT(page("play", "/").body, HasSubstr(folder + "/js/play/main.js"));
  EXPECT_TRUE(static_file(folder + "/js/play/main.js").value().never_changes);
  EXPECT_FALSE(static_file("/static/older/js/play/main.js").value().never_changes);
  for (const std::string& path : {folder, folder + "/", folder + "/../pages/play.html"}) {
    EXPECT_FALSE(static_file(path)) << path;
  }
}

TEST(Site, LinksFromEachPageByRelativeAddressesAlone) {
  EXPECT_THAT(page("play", "/").body, HasSubstr(R"(href="./watch")"));
  EXPECT_THAT(page("watch", "/watch/id").body, HasSubstr(R"(src="../static/)"));
  for (const Asset& asset : assets()) {
    if (asset.path.starts_with("pages/")) {
      EXPECT_THAT(std::string(asset.text), Not(HasSubstr(R"(="/)"))) << asset.path;
    }
  }
}

TEST(Site, KeepsTheVerifierADownloadOfAtMost400KB) {
  const auto size_of = [](const std::string& name) {
    return static_file("/static/any/verifier/" + name, Encoding::gzip).value().body.size();
  };
  EXPECT_LE(size_of("verifier.wasm") + size_of("worker.js"), 400'000);
}

TEST(Site, KeepsATitleText) {
  EXPECT_THAT(page("verify", "/verify/id", {}, R"("><img src=x>&)").body,
              AllOf(HasSubstr("<title>&quot;>&lt;img src=x>&amp;</title>"), Not(HasSubstr("<img"))));
}

}  // namespace
}  // namespace fairdelve::web
