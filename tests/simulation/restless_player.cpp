#include "tests/simulation/restless_player.hpp"

#include <fmt/core.h>

#include "fairness/seeds.hpp"
#include "game/view/view_json.hpp"
#include "tests/rig/tickets.hpp"

namespace fairdelve::simulation {
namespace {

namespace protocol = net::protocol;

constexpr const char* kClientSeed = "a lucky seed";

}  // namespace

void RestlessPlayer::act() {
  game::Dice& dice = venue_.dice;
  if (!line_ || !line_->is_open()) connect();
  while (dice.chance(950)) {
    const std::optional<Message> message = line_->receive();
    if (!message) break;
    take(*message);
  }
  if (doing_ == Doing::playing) {
    play();
  } else if (doing_ == Doing::sealed) {
    send(protocol::Start{game_id_, kClientSeed});
  } else if (doing_ == Doing::nothing || dice.chance(30)) {
    seek_game();
  }
  if (dice.chance(850)) line_->deliver_to_server();
}

void RestlessPlayer::lose_line(bool tells_server) {
  if (line_ && tells_server) line_->drop();
  line_.reset();
}

void RestlessPlayer::connect() {
  line_.emplace(venue_.deployment, venue_.referee);
  doing_ = Doing::nothing;
  send(protocol::Hello{.token = token_});
}

void RestlessPlayer::take(const Message& received) {
  const base::JsonField message = received.json.root();
  const std::string_view type = message.text_at("type");
  if (type == "fairness_offer") {
    recorded_game_id_ = message["offer"]["body"]["gameId"].text();
    records_[recorded_game_id_].clear();
    note("gap", "false");
  } else if (type == "roster") {
    recorded_game_id_ = message["roster"]["body"]["gameId"].text();
  } else if (type == "game_start" && !message.find("spectating")) {
    recorded_game_id_ = message["gameProof"]["body"]["gameId"].text();
  }
  // It waits for no answer, so it can't say which bet a seal of its own was for.
  if (type != "bet_ready") note("received", type == "welcome" ? R"({"type":"welcome"})" : received.text);

  if (const auto fault = receipts_.take(message)) venue_.referee.object(*fault);
  if (type == "welcome") {
    token_ = message["token"].text();
    id_ = message["playerId"].text();
  } else if (type == "fairness_offer") {
    take_offer(message["offer"]);
  } else if (type == "roster") {
    game_id_ = message["roster"]["body"]["gameId"].text();
    doing_ = Doing::sealed;
  } else if (type == "game_start") {
    take_start(message);
  } else if (type == "game_update" && doing_ == Doing::playing) {
    const game::SeatView view = game::read_view(message);
    move_ = {view.turn, std::string(name_of(policy_->choose(view)))};
  } else if (type == "game_over") {
    take_ending(message);
  } else if (type == "match_left" || message.text_at("code") == "no_offer") {
    if (type == "match_left" || doing_ != Doing::playing) doing_ = Doing::nothing;
  } else if (message.text_at("code").starts_with("bet_")) {
    ++venue_.counts[std::string(message.text_at("code"))];
    if (doing_ == Doing::waiting) doing_ = Doing::nothing;
  } else if (message.text_at("code") == "hello_first") {
    send(protocol::Hello{.token = token_});
  }
}

void RestlessPlayer::take_offer(const base::JsonField& offer) {
  game_id_ = offer["body"]["gameId"].text();
  doing_ = Doing::waiting;
  if (offer["body"]["rules"].find("mode") || venue_.dice.chance(500)) {
    send(protocol::Seal{game_id_,
                        fairness::seal_of(fairness::read_statement(offer).hash(), id_, kClientSeed)});
  } else {
    send(protocol::Start{game_id_, kClientSeed});
  }
}

void RestlessPlayer::take_start(const base::JsonField& message) {
  if (message.find("spectating")) {
    doing_ = Doing::watching;
    return;
  }
  venue_.latest_game_id = game_id_ = message["gameProof"]["body"]["gameId"].text();
  doing_ = Doing::playing;
  move_ = {0, "wait"};
  policy_ = make_policy(game::bot::Skill::casual, venue_.sandbox.rules());
  if (const auto explored = message.find("explored")) policy_->recall(game::read_explored(*explored));
}

void RestlessPlayer::take_ending(const base::JsonField& message) {
  const std::string& ended = message["gameId"].text();
  if (message.find("seat")) rematch_of_ = ended;
  if (doing_ == Doing::watching) doing_ = Doing::nothing;
  if (ended != game_id_) return;
  if (const auto record = records_.extract(ended)) {
    venue_.referee.check_proof(message["proof"].dump(), record.mapped());
  }
  doing_ = Doing::nothing;
}

void RestlessPlayer::seek_game() {
  game::Dice& dice = venue_.dice;
  if (venue_.is_closing) return;
  doing_ = Doing::waiting;
  if (dice.chance(80)) {
    send(protocol::Spectate{venue_.latest_game_id});
  } else if (rematch_of_ && dice.chance(200)) {
    place_bet(venue_.mode);
    send(protocol::MatchRematch{*rematch_of_});
  } else if (dice.chance(venue_.match_milli)) {
    place_bet(venue_.mode);
    send(protocol::MatchJoin{venue_.mode});
  } else {
    if (dice.chance(300)) send(protocol::MatchLeave{});
    place_bet("");
    send(protocol::OfferRequest{});
  }
}

// Now and then one that it, or another player, has placed before.
void RestlessPlayer::place_bet(const std::string& mode) {
  if (venue_.bet_milli == 0) return;
  game::Dice& dice = venue_.dice;
  if (!dice.chance(venue_.bet_milli)) {
    send(protocol::PlaceBet{});
    return;
  }
  std::vector<std::string>& bets = venue_.bets;
  if (bets.empty() || dice.chance(850)) bets.push_back(fmt::format("bet-{}", bets.size()));
  const server::BetTerms terms{.id = bets.back(), .mode = mode, .life_ms = dice.chance(100) ? 200 : 60'000};
  send(protocol::PlaceBet{server::bet_ticket(id_, venue_.sandbox.now(), terms)});
}

// Mostly the bot's move, so that games get deep enough to matter.
void RestlessPlayer::play() {
  game::Dice& dice = venue_.dice;
  if (dice.chance(30)) send(protocol::ReceiptRequest{});
  if (dice.chance(10)) send(protocol::MatchLeave{});
  if (dice.chance(2)) {
    venue_.referee.note_forfeit(id_);
    send(protocol::Forfeit{});
  }
  if (dice.chance(50)) {
    send(
        protocol::PlayerMove{move_.turn + dice.between(0, 2), std::string(name_of(dice.pick(game::kMoves)))});
  } else {
    send(move_);
  }
}

void RestlessPlayer::send(const protocol::ClientMessage& message) {
  const std::string text = write_client_message(message);
  const bool is_repeated = venue_.dice.chance(venue_.mishap_milli);
  if (is_repeated) ++venue_.counts["fault: repeated message"];
  for (int copies = is_repeated ? 2 : 1; copies > 0; --copies) {
    if (!std::holds_alternative<protocol::Hello>(message)) note("sent", text);
    if (venue_.dice.chance(venue_.mishap_milli)) {
      ++venue_.counts["fault: lost message"];
    } else {
      line_->send(text);
    }
  }
}

void RestlessPlayer::note(std::string_view way, std::string_view text) {
  const auto found = records_.find(recorded_game_id_);
  if (found == records_.end()) return;
  std::string& record = found->second;
  record += fmt::format(R"({}{{"at":{},"{}":{}}})", record.empty() ? "" : ",", venue_.sandbox.true_time(),
                        way, text);
}

}  // namespace fairdelve::simulation
