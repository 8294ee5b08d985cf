#include "base/signature.hpp"

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "tests/base/bytes.hpp"

namespace fairdelve::base {
namespace {

struct Ed25519Answer {
  const char* private_key;
  const char* public_key;
  const char* message;
  const char* signature;
};

/// Tests 1 to 3 of section 7.1.
constexpr std::array<Ed25519Answer, 3> kRfc8032{{
    {"9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60",
     "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a", "",
     "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
     "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b"},
    {"4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb",
     "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c", "r",
     "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
     "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00"},
    {"c5aa8df43f9f837bedb7442f31dcb7b166d38535076f094b85ce3a2e0b4458f7",
     "fc51cd8e6218a1a38da47ed00230f0580816ed13ba3303ac5deb911548908025", "\xaf\x82",
     "6291d657deec24024827e69c3abe01a30ce548a284743a445e3680d7db5ac3ac"
     "18ff9b538d16f290ae67f760984dc6594a7c15e9716ed28dc027beceea1ec40a"},
}};

TEST(Signature, GivesTheAnswersOfRfc8032) {
  for (const Ed25519Answer& answer : kRfc8032) {
    const SigningKey key(array_from<32>(answer.private_key));
    EXPECT_EQ(key.public_key_hex(), answer.public_key);
    EXPECT_EQ(key.sign_hex(answer.message), answer.signature);
    EXPECT_TRUE(signature_holds(answer.public_key, answer.message, answer.signature));
  }
}

TEST(Signature, FailsAfterAnyChange) {
  const Ed25519Answer& answer = kRfc8032[1];
  EXPECT_FALSE(signature_holds(answer.public_key, "s", answer.signature));
  for (std::size_t i = 0; i < 64; ++i) {
    EXPECT_FALSE(signature_holds(with_other_digit(answer.public_key, i), answer.message, answer.signature));
    EXPECT_FALSE(
        signature_holds(answer.public_key, answer.message, with_other_digit(answer.signature, 2 * i)));
  }
}

TEST(Signature, FailsForMalformedHex) {
  const Ed25519Answer& answer = kRfc8032[1];
  EXPECT_FALSE(signature_holds("", answer.message, answer.signature));
  EXPECT_FALSE(signature_holds(answer.public_key, answer.message, ""));
  EXPECT_FALSE(signature_holds(answer.public_key, answer.message, to_upper(answer.signature)));
  EXPECT_FALSE(signature_holds(answer.public_key, answer.message, std::string(answer.signature) + "00"));
}

}  // namespace
}  // namespace fairdelve::base
