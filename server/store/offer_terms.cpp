#include "server/store/offer_terms.hpp"

#include "base/canonical_json.hpp"
#include "base/memo.hpp"

namespace fairdelve::server {
namespace {

OfferTerms read_terms(const base::JsonField& offer) {
  const std::string rules_json = base::canonical_json(offer["rules"].value());
  return {base::JsonDocument(rules_json), rules_json, fairness::terms_of(offer)};
}

}  // namespace

const OfferTerms& terms_in(const fairness::Statement& offer) {
  thread_local base::Memo<OfferTerms> remembered;
  // In canonical order they come last, after all that is a game's own.
  const std::string_view body = offer.body;
  const std::size_t start = body.find(R"("rules":)");
  const std::string_view spelling = start == std::string_view::npos ? body : body.substr(start);
  return remembered.of(spelling, [&] { return read_terms(base::JsonDocument(body).root()); });
}

}  // namespace fairdelve::server
