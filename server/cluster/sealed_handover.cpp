#include "server/cluster/sealed_handover.hpp"

#include <nlohmann/json.hpp>

#include "base/hash.hpp"

namespace fairdelve::server {
namespace {

/// For clocks that differ. Anyone who overheard a handover could pose as its player for as long.
constexpr base::Millis kHandoverGoodForMs = 60'000;
constexpr std::size_t kSealChars = 64;

}  // namespace

std::string seal_handover(const Handover& handover, const KeyRing& keys, base::Millis now) {
  const Identity& identity = handover.identity;
  base::Json fields{{"writtenAt", now},
                    {"playerId", identity.player.id},
                    {"address", identity.address},
                    {"token", identity.token},
                    {"passExpiresAt", std::min(identity.pass_expires_at, base::kMaxSafeInteger)},
                    {"seatedAt", identity.connected_at},
                    {"knownKey", identity.known_key},
                    {"entry", identity.entry_epoch},
                    {"waits", identity.waits},
                    {"hello", identity.hello}};
  if (identity.player.name) fields["name"] = *identity.player.name;
  if (const std::shared_ptr<const Lineup>& match = identity.last_match) {
    fields["lastMatch"] = {{"gameId", match->game_id},
                           {"mode", match->mode},
                           {"generator", match->generator},
                           {"players", match->player_ids}};
  }
  if (const SharedWager& wager = identity.wager) {
    fields["wager"] = {{"mode", wager->mode},
                       {"generator", wager->generator},
                       {"issuedAt", wager->issued_at},
                       {"expiresAt", wager->expires_at}};
    add_bet(fields["wager"], std::optional(wager->bet));
  }
  if (handover.to) fields["to"] = {{"epoch", handover.to->epoch}, {"url", handover.to->url}};
  const std::string json = fields.dump();
  return keys.seal_between_nodes(json) + json;
}

std::optional<Handover> unseal_handover(std::string_view text, const KeyRing& keys, base::Millis now) {
  const std::string_view json = text.substr(std::min(kSealChars, text.size()));
  if (!base::secrets_equal(text.substr(0, kSealChars), keys.seal_between_nodes(json))) return std::nullopt;
  const base::JsonDocument document(json);
  const base::JsonField fields = document.root();
  if (now - fields["writtenAt"].integer() > kHandoverGoodForMs) return std::nullopt;

  Handover handover{.identity = {.player = {fields["playerId"].text()},
                                 .address = fields["address"].text(),
                                 .token = fields["token"].text(),
                                 .pass_expires_at = fields["passExpiresAt"].integer(),
                                 .connected_at = fields["seatedAt"].integer(),
                                 .known_key = fields["knownKey"].text(),
                                 .entry_epoch = fields["entry"].integer(),
                                 .waits = fields["waits"].integer(),
                                 .hello = std::string(fields.text_at("hello"))}};
  if (const auto name = fields.find("name")) handover.identity.player.name = name->text();
  if (const auto match = fields.find("lastMatch")) {
    handover.identity.last_match = std::make_shared<Lineup>(
        Lineup{(*match)["gameId"].text(), (*match)["mode"].text(), (*match)["generator"].text(),
               (*match)["players"].value().get<std::vector<std::string>>()});
  }
  if (const auto wager = fields.find("wager")) {
    handover.identity.wager = std::make_shared<Wager>(
        Wager{fairness::bet_in(*wager).value_or(fairness::Bet{}), (*wager)["mode"].text(),
              (*wager)["generator"].text(), (*wager)["issuedAt"].integer(), (*wager)["expiresAt"].integer()});
  }
  if (const auto to = fields.find("to")) handover.to = Node{(*to)["epoch"].integer(), (*to)["url"].text()};
  return handover;
}

}  // namespace fairdelve::server
