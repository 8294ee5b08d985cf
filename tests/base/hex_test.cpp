#include "base/hex.hpp"

#include <vector>

#include <gtest/gtest.h>

#include "tests/support/property.hpp"

namespace fairdelve::base {
namespace {

TEST(Hex, IsLowerCaseWithTwoDigitsAByte) {
  EXPECT_EQ(to_hex(std::array<std::uint8_t, 4>{0x00, 0x0a, 0xb7, 0xff}), "000ab7ff");
}

TEST(Hex, DecodesWhatItEncodes) {
  testing::check_property([](const std::vector<std::uint8_t>& bytes) {
    std::vector<std::uint8_t> decoded(bytes.size());
    RC_ASSERT(decode_hex(to_hex(bytes), decoded));
    RC_ASSERT(decoded == bytes);
  });
}

TEST(Hex, HasOneSpellingOnly) {
  EXPECT_TRUE(from_hex<2>("0ab7"));
  for (const char* text : {"", "0ab", "0ab70", "0ab700", "0AB7", "0xb7", "0ag7", " ab7", "0ab\n"}) {
    EXPECT_FALSE(from_hex<2>(text)) << text;
  }
}

}  // namespace
}  // namespace fairdelve::base
