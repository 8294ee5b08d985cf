#include "base/file.hpp"

#include <iterator>

#include <gtest/gtest.h>

#include "tests/support/refusal.hpp"
#include "tests/support/temp_folder.hpp"

namespace fairdelve::base {
namespace {

using testing::refusal_of;

class Files : public ::testing::Test {
 protected:
  std::ptrdiff_t file_count() const {
    return std::distance(std::filesystem::directory_iterator(folder.path()), {});
  }

  testing::TempFolder folder;
};

TEST_F(Files, AreReadWholeUpToTheLimit) {
  const std::string bytes = std::string(200'000, '\0') + "\r\n\xff";
  const auto path = folder.write("file", bytes);
  EXPECT_EQ(read_file(path, bytes.size()), bytes);
  EXPECT_EQ(refusal_of([&] { read_file(path, bytes.size() - 1); }), "it is larger than 200002 bytes");
}

TEST_F(Files, ThatNeverEndAreRefused) {
  EXPECT_EQ(refusal_of([] { read_file("/dev/zero", 1 << 20); }), "it is larger than 1 MiB");
  EXPECT_EQ(refusal_of([] { read_file("/dev/zero", 4096); }), "it is larger than 4 KiB");
}

TEST_F(Files, ThatCannotBeUsedGiveTheCause) {
  EXPECT_EQ(refusal_of([&] { read_file(folder / "absent", 1); }), "No such file or directory");
  EXPECT_EQ(refusal_of([&] { read_file(folder.path(), 1); }), "Is a directory");
  EXPECT_EQ(refusal_of([&] { write_new_file(folder / "absent/key", "", Readers::owner); }),
            "No such file or directory");
}

TEST_F(Files, AreWrittenForTheirOwnerWithNoDraftLeft) {
  using std::filesystem::perms;
  write_new_file(folder / "key", "secret", Readers::owner);
  EXPECT_EQ(folder.read("key"), "secret");
  EXPECT_EQ(std::filesystem::status(folder / "key").permissions(), perms::owner_read | perms::owner_write);
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Files, AreNeverReplaced) {
  const auto path = folder.write("key", "old");
  EXPECT_EQ(refusal_of([&] { write_new_file(path, "new", Readers::anyone); }), "File exists");
  EXPECT_EQ(folder.read("key"), "old");
  EXPECT_EQ(file_count(), 1);
}

}  // namespace
}  // namespace fairdelve::base
