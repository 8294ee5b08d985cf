#include "server/cluster/papers.hpp"

#include <nlohmann/json.hpp>

#include "base/hash.hpp"

namespace fairdelve::server {
namespace {

/// For clocks that differ. Anyone who overheard the papers could take the seat for as long.
constexpr base::Millis kPapersGoodForMs = 60'000;
constexpr std::size_t kSealChars = 64;

}  // namespace

std::string write_papers(const Departure& departure, const KeyRing& keys, base::Millis now) {
  const Traveller& traveller = departure.traveller;
  base::Json papers{{"writtenAt", now},
                    {"playerId", traveller.player.id},
                    {"address", traveller.address},
                    {"token", traveller.token},
                    {"passExpiresAt", std::min(traveller.pass_expires_at, base::kMaxSafeInteger)},
                    {"seatedAt", traveller.seated_at},
                    {"knownKey", traveller.known_key},
                    {"entry", traveller.entry_epoch},
                    {"waits", traveller.waits}};
  if (traveller.player.name) papers["name"] = *traveller.player.name;
  if (const std::shared_ptr<const Lineup>& match = traveller.last_match) {
    papers["lastMatch"] = {{"gameId", match->game_id},
                           {"mode", match->mode},
                           {"generator", match->generator},
                           {"players", match->player_ids}};
  }
  if (departure.to) papers["to"] = {{"epoch", departure.to->epoch}, {"url", departure.to->url}};
  const std::string json = papers.dump();
  return keys.seal_between_nodes(json) + json;
}

std::optional<Departure> read_papers(std::string_view text, const KeyRing& keys, base::Millis now) {
  const std::string_view json = text.substr(std::min(kSealChars, text.size()));
  if (!base::secrets_equal(text.substr(0, kSealChars), keys.seal_between_nodes(json))) return std::nullopt;
  const base::JsonDocument document(json);
  const base::JsonField papers = document.root();
  if (now - papers["writtenAt"].integer() > kPapersGoodForMs) return std::nullopt;

  Departure departure{.traveller = {.player = {papers["playerId"].text()},
                                    .address = papers["address"].text(),
                                    .token = papers["token"].text(),
                                    .pass_expires_at = papers["passExpiresAt"].integer(),
                                    .seated_at = papers["seatedAt"].integer(),
                                    .known_key = papers["knownKey"].text(),
                                    .entry_epoch = papers["entry"].integer(),
                                    .waits = papers["waits"].integer()}};
  if (const auto name = papers.find("name")) departure.traveller.player.name = name->text();
  if (const auto match = papers.find("lastMatch")) {
    departure.traveller.last_match = std::make_shared<Lineup>(
        Lineup{(*match)["gameId"].text(), (*match)["mode"].text(), (*match)["generator"].text(),
               (*match)["players"].value().get<std::vector<std::string>>()});
  }
  if (const auto to = papers.find("to")) departure.to = Node{(*to)["epoch"].integer(), (*to)["url"].text()};
  return departure;
}

}  // namespace fairdelve::server
