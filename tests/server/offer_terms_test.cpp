#include "server/store/offer_terms.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace fairdelve::server {
namespace {

// More of them than are remembered, and each twice.
TEST(OfferTerms, AreThoseOfTheOfferInHand) {
  for (int game = 0; game < 400; ++game) {
    const std::string rules = fmt::format(R"({{"width":{}}})", game / 4);
    const std::string key = fmt::format("key {}", game % 2);
    const OfferTerms& terms =
        terms_in({fmt::format(R"({{"gameId":"{}","rules":{},"serverKey":"{}"}})", game, rules, key)});
    EXPECT_EQ(terms.rules_json, rules);
    EXPECT_EQ(terms.rules.root()["width"].integer(), game / 4);
    EXPECT_EQ(terms.leaves.at(0).key, key);
    EXPECT_EQ(terms.leaves.at(1).hash, fairness::rule_set_id(rules));
  }
}

}  // namespace
}  // namespace fairdelve::server
