#include "server/store/offer_terms.hpp"

#include <map>

#include "base/canonical_json.hpp"
#include "base/json_writer.hpp"

namespace fairdelve::server {
namespace {

OfferTerms read_terms(const base::JsonField& offer) {
  const std::string rules_json = base::canonical_json(offer["rules"].value());
  base::JsonWriter json;
  json.open_object()
      .member("rules", base::RawJson{rules_json})
      .member("serverKey", offer["serverKey"].text());
  return {base::JsonDocument(json.close_object().text()), rules_json, fairness::terms_of(offer)};
}

}  // namespace

const OfferTerms& terms_in(const fairness::Statement& offer) {
  constexpr std::size_t kMostRemembered = 64;
  thread_local std::map<std::string, OfferTerms, std::less<>> remembered;
  // In canonical order they come last, after all that is a game's own.
  const std::string_view body = offer.body;
  const std::size_t start = body.find(R"("rules":)");
  const std::string_view spelling = start == std::string_view::npos ? body : body.substr(start);
  if (const auto found = remembered.find(spelling); found != remembered.end()) return found->second;
  if (remembered.size() == kMostRemembered) remembered.clear();
  return remembered.emplace(spelling, read_terms(base::JsonDocument(body).root())).first->second;
}

}  // namespace fairdelve::server
