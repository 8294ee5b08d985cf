#include "base/cipher.hpp"

#include <vector>

#include <gtest/gtest.h>

#include "tests/base/bytes.hpp"
#include "tests/support/property.hpp"

namespace fairdelve::base {
namespace {

std::string stream_hex(const Bytes32& key, const Nonce& nonce, std::uint32_t first_block,
                       std::size_t size = 64) {
  std::vector<std::uint8_t> stream(size, 0x55);
  chacha20_stream(key, nonce, first_block, stream);
  return to_hex(stream);
}

TEST(ChaCha20, GivesTheBlocksOfRfc8439AppendixA1) {
  const std::string first =
      "76b8e0ada0f13d90405d6ae55386bd28bdd219b8a08ded1aa836efcc8b770dc7"
      "da41597c5157488d7724e03fb8d84a376a43b8f41518a11cc387b669b2ee6586";
  const std::string second =
      "9f07e7be5551387a98ba977c732d080dcb0f29a048e3656912c6533e32ee7aed"
      "29b721769ce64e43d57133b074d839d531ed1f28510afb45ace10a1f4b794d6f";
  EXPECT_EQ(stream_hex({}, {}, 0, 128), first + second);
  // A stream that ends inside a block leaves nothing over for the next.
  EXPECT_EQ(stream_hex({}, {}, 0, 5), first.substr(0, 10));
  EXPECT_EQ(stream_hex({}, {}, 1), second);

  Bytes32 key{};
  key.back() = 1;
  EXPECT_EQ(stream_hex(key, {}, 1),
            "3aeb5224ecf849929b9d828db1ced4dd832025e8018b8160b82284f3c949aa5a"
            "8eca00bbb4a73bdad192b5c42f73f2fd4e273644c8b36125a64addeb006c13a0");
  EXPECT_EQ(stream_hex({0x00, 0xff}, {}, 2),
            "72d54dfbf12ec44b362692df94137f328fea8da73990265ec1bbbea1ae9af0ca"
            "13b25aa26cb4a648cb9b9d1be65b2c0924a66c54d545ec1b7374f4872e99f096");
  Nonce nonce{};
  nonce.back() = 2;
  EXPECT_EQ(stream_hex({}, nonce, 0),
            "c2c64d378cd536374ae204b9ef933fcd1a8b2288b3dfa49672ab765b54ee27c7"
            "8a970e0e955c14f3a88e741b97c286f75f8fc299e8148362fa198a39531bed6d");
}

TEST(ChaCha20, CountsBlocksPastOneByte) {
  constexpr std::size_t kBlock = 300;
  EXPECT_EQ(stream_hex({}, {}, kBlock), stream_hex({}, {}, 0, (kBlock + 1) * 64).substr(kBlock * 128));
}

TEST(Encryption, OpensTheExampleOfRfc8439) {
  const Bytes32 key = array_from<32>("808182838485868788898a8b8c8d8e8f909192939495969798999a9b9c9d9e9f");
  const std::string nonce = "070000004041424344454647";
  const std::string ciphertext =
      "d31a8d34648e60db7b86afbc53ef7ec2a4aded51296e08fea9e2b5a736ee62d6"
      "3dbea45e8ca9671282fafb69da92728b1a71de0a9e060b2905d6a5b67ecd3b36"
      "92ddbd7f2d778b8c9803aee328091b58fab324e4fad675945585808b4831d7bc"
      "3ff4def08e4b7a9de576d26586cec64b6116";
  const std::string tag = "1ae10b594f09e26a7e902ecbd0600691";
  EXPECT_EQ(decrypt(key, text_from<12>("50515253c0c1c2c3c4c5c6c7"), nonce + ciphertext + tag),
            "Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, "
            "sunscreen would be it.");
}

TEST(Encryption, OpensWhatItSealed) {
  testing::check_property([](const Bytes32& key, const std::string& context, const std::string& plain) {
    RC_ASSERT(decrypt(key, context, encrypt(key, context, plain)).value() == plain);
  });
}

TEST(Encryption, StaysShutAfterAnyChange) {
  const Bytes32 key = random_key();
  const std::string sealed = encrypt(key, "game 1", "seed");
  EXPECT_FALSE(decrypt(random_key(), "game 1", sealed));
  EXPECT_FALSE(decrypt(key, "game 2", sealed));
  for (std::size_t i = 0; i < sealed.size(); ++i) {
    EXPECT_FALSE(decrypt(key, "game 1", with_other_digit(sealed, i))) << i;
    EXPECT_FALSE(decrypt(key, "game 1", sealed.substr(0, i))) << i;
  }
}

TEST(Encryption, TakesAFreshNonceEachTime) {
  EXPECT_NE(encrypt({}, "game", "seed").substr(0, 24), encrypt({}, "game", "seed").substr(0, 24));
}

TEST(RandomHex, HasTheAskedLengthAndVaries) {
  EXPECT_TRUE(from_hex<16>(random_hex(16)));
  EXPECT_NE(random_hex(16), random_hex(16));
}

}  // namespace
}  // namespace fairdelve::base
