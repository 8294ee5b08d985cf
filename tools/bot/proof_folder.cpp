#include "tools/bot/proof_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "fairness/bodies.hpp"
#include "fairness/statement.hpp"
#include "game/rules/rules.hpp"
#include "net/http/client.hpp"
#include "net/protocol/server_messages.hpp"

namespace fairdelve::bot {
namespace {

/// Nothing in a solo game. It is read from the proof, since the roster may have been lost with a connection.
std::optional<int> match_seat_of(const std::string& player_id, const base::JsonField& proof) {
  if (!game::read_rules(proof["offer"]["body"]["rules"])->match) return std::nullopt;
  const fairness::Roster roster = fairness::read_roster(proof["roster"]["body"]);
  const auto own = std::ranges::find(roster.seats, player_id, &fairness::SealedSeat::player_id);
  if (own == roster.seats.end()) throw base::InputError("its roster lacks the bot");
  return static_cast<int>(own - roster.seats.begin());
}

fairness::SeatResult seat_in(const base::JsonField& proof, int seat) {
  const fairness::Result result = fairness::read_result(proof["result"]["body"]);
  if (seat >= std::ssize(result.seats)) throw base::InputError("its result has no seat");
  return result.seats[seat];
}

void write_proof(const std::filesystem::path& file, const fairness::Proof& proof, const Record& record) {
  std::string text;
  try {
    text = record.joined_to(proof);
  } catch (const base::InputError& error) {
    base::write_new_file(file, proof.json(), base::Readers::anyone);
    throw base::InputError(fmt::format("the record had to be left out of {}, since with it {}",
                                       base::printable(file.string()), error.what()));
  }
  base::write_new_file(file, text, base::Readers::anyone);
}

std::string describe(const base::JsonField& proof, int own_seat) {
  const fairness::SeatResult seat = seat_in(proof, own_seat);
  const std::string payout = seat.payout ? "; its bet pays " + base::printable(*seat.payout) : "";
  if (!proof.find("gameProof")) return "cancelled before it began" + payout;
  return fmt::format("{}{}{} on level {} of {}, after {}{}",
                     seat.rank ? fmt::format("rank {}, ", *seat.rank) : "", base::printable(seat.outcome),
                     seat.treasure ? " with the treasure" : "", seat.depth,
                     proof["offer"]["body"]["rules"]["maxDepth"].integer(),
                     base::counted(seat.moves.size(), "move"), payout);
}

}  // namespace

ProofFolder::ProofFolder(std::filesystem::path folder, net::Url server)
    : folder_(std::move(folder)), server_(std::move(server)) {
  base::make_folder("--out", folder_);
  if (::access(folder_.c_str(), W_OK | X_OK) != 0) {
    throw base::unusable("--out", folder_, std::generic_category().message(errno));
  }
}

// It waits out a short outage, since the record would be lost with the proof. But a server that has stayed
// away isn't waited for again until it answers, or a queue of proofs would take hours to fail.
std::string ProofFolder::download(const net::Url& url) {
  net::HttpResponse response =
      net::wait_out_outage([&] { return net::http_get(url, fairness::kMaxProofBytes); },
                           std::exchange(if_no_response_, net::IfNoResponse::fail));
  if_no_response_ = net::IfNoResponse::try_again;
  if (response.status == 409) throw base::InputError("the match is still being played");
  if (response.status != 200) throw base::InputError(fmt::format("HTTP status {}", response.status));
  return std::move(response.body);
}

std::string ProofFolder::save(PlayedGame game) {
  net::Url source = server_;
  source.target = fmt::format("{}/api/verify/{}",
                              server_.target.substr(0, server_.target.rfind('/', server_.target.find('?'))),
                              game.game_id);
  try {
    const base::JsonDocument sent(game.proof_json ? *game.proof_json : download(source));
    const std::optional<int> seat = match_seat_of(game.player_id, sent.root());
    const std::filesystem::path file =
        folder_ / fmt::format("{}{}.json", game.game_id, seat ? fmt::format("-{}", *seat) : "");
    const std::string name = base::printable(file.string());
    if (!game.proof_json) {
      const std::string outcome = seat_in(sent.root(), seat.value_or(0)).outcome;
      game.record.note_received(game.known_over_at, net::protocol::game_over(game.game_id, outcome, "null"));
    }
    // Only the statements: a record from the server's hand must never pass for the player's.
    write_proof(file, fairness::read_proof(sent.root()), game.record);
    return fmt::format("{}: {}\n  to check it: fairdelve-verify --key {} {}", name,
                       describe(sent.root(), seat.value_or(0)), game.server_key, name);
  } catch (const base::InputError& error) {
    throw base::InputError(fmt::format("can't save game {} in {}: {}; the proof is at {}{}", game.game_id,
                                       base::printable(folder_.string()), error.what(), source.origin(),
                                       source.target));
  }
}

}  // namespace fairdelve::bot
