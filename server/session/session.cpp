#include "server/session/session.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "game/rules/generator.hpp"
#include "server/game/game_messages.hpp"
#include "server/session/entry.hpp"
#include "server/session/requests.hpp"

namespace fairdelve::server {
namespace {

namespace protocol = net::protocol;
using protocol::ErrorCode;

constexpr std::string_view kNoGameInPlay = "No game is being played.";
constexpr std::size_t kMostHeldMessages = 16;

}  // namespace

std::string binary_refusal() {
  return protocol::error(ErrorCode::bad_message, "Bad message: it must be text, not binary.");
}

void Session::on_text(std::string_view text) {
  if (const base::Millis wait_ms = services_.limits.take_message(message_allowance_, now())) {
    put_off(text, wait_ms);
  } else {
    handle(text);
  }
}

void Session::on_binary() {
  if (const base::Millis wait_ms = services_.limits.take_message(message_allowance_, now())) {
    put_off("", wait_ms);
  } else {
    connection_->send(binary_refusal());
  }
}

void Session::on_close(std::uint16_t /*code*/) {
  catch_up();
  if (const auto* in_game = std::get_if<InGame>(&state_)) in_game->game->note_drop(connection_);
  end();
}

void Session::add_to(base::Footprint& footprint) const {
  footprint.add_between(this, &who_);
  if (const auto* in_game = std::get_if<InGame>(&state_)) in_game->game->add_to(footprint);
}

void Session::handle(std::string_view text) {
  if (is_waiting()) {
    if (held_.size() < kMostHeldMessages) {
      held_.emplace_back(text);
    } else {
      put_off(text, kStoreRetryMs);
    }
    return;
  }
  catch_up();
  try {
    protocol::Request request = protocol::read_request(text);
    request_ = std::move(request.id);
    std::visit([this](const auto& message) { on(message); }, request.message);
  } catch (const base::InputError& error) {
    request_ = protocol::id_in(text);
    refuse(ErrorCode::bad_message, fmt::format("Bad message: {}.", error.what()));
  }
}

// One at a time, since each may have the rest wait again, or take them to another node.
void Session::go_on_as(State state) {
  state_ = std::move(state);
  while (!is_waiting() && !held_.empty()) {
    const std::string text = std::move(held_.front());
    held_.erase(held_.begin());
    handle(text);
  }
}

void Session::catch_up() {
  if (const auto* queued = std::get_if<Queued>(&state_);
      queued != nullptr && !services_.lobby.holds(who_.player.id, *connection_)) {
    std::shared_ptr<GameRunner> match = *queued->place;
    state_ = match ? State(InGame{std::move(match), nullptr, std::exchange(who_.wager, {})}) : Free{};
  }
  auto* in_game = std::get_if<InGame>(&state_);
  if (in_game == nullptr) return;
  switch (in_game->game->stage()) {
    case GameRunner::Stage::opening:
      break;
    case GameRunner::Stage::playing:
      in_game->offer.reset();
      in_game->wager.reset();
      break;
    case GameRunner::Stage::finished:
      remember_match(*in_game->game);
      state_ = Free{};
      break;
    case GameRunner::Stage::refused:
      if (in_game->wager) who_.wager = in_game->wager;
      state_ = Free{std::move(in_game->offer)};
      break;
  }
}

void Session::on(const protocol::UnknownMessage& unknown) {
  refuse(ErrorCode::unknown_type, fmt::format("There is no message of type {}.", base::quote(unknown.type)));
}

void Session::on(const protocol::Ping& /*ping*/) {
  reply(protocol::pong());
}

// ---- Saying hello ----

void Session::on(const protocol::Hello& hello) {
  if (!is<Anonymous>()) throw base::InputError("this connection has said hello already");
  check_fields(hello);
  std::variant<Pass, Rejection> verdict =
      admit(hello, gate(), [this] { return services_.launcher.new_player_id(); });
  if (const auto* rejection = std::get_if<Rejection>(&verdict)) {
    turn_away(*rejection);
    return;
  }
  Pass& pass = std::get<Pass>(verdict);
  if (!pass.is_new && refuse_if_limited(services_.limits.take_lookup(connection_->peer_address(), now()))) {
    return;
  }

  who_ = {.player = {std::move(pass.player_id)},
          .address = connection_->peer_address(),
          .token = std::move(pass.token),
          .pass_expires_at = pass.expires_at,
          .connected_at = now(),
          .entry_epoch = services_.placement.epoch(),
          .hello = request_,
          .wager = std::move(pass.wager)};
  take_name(pass.name ? pass.name : hello.name);
  if (!pass.is_new) services_.placement.announce_connection(who_.player.id, who_.connected_at);
  connect(pass.is_new);
}

void Session::take_name(std::optional<std::string> name) {
  who_.player = registry().orders.without_erased_name({who_.player.id, std::move(name)});
}

Gate Session::gate() const {
  return {registry().keys, services_.tickets, now(), registry().orders.in_force()->bets_known_from};
}

void Session::turn_away(const Rejection& rejection) {
  if (rejection.code == ErrorCode::bad_ticket) {
    registry().metrics.refusals.add(refused_for::kTicket);
    reply(protocol::bad_ticket(rejection.message, !services_.tickets.is_required));
  } else {
    refuse(rejection.code, rejection.message);
  }
}

void Session::arrive(Identity identity) {
  who_ = std::move(identity);
  if (who_.known_key.empty()) {
    connect(/*is_new_player=*/false);
    return;
  }
  state_ = Free{};
  std::shared_ptr<GameRunner> game =
      registry().presence.connect(who_.player.id, connection_, who_.connected_at);
  // While nodes are restarted with a new key, each signs with its own.
  if (who_.known_key != registry().rules.info().server_key) welcome();
  if (game) attach_to(std::move(game));
}

void Session::connect(bool is_new_player) {
  Player& player = who_.player;
  state_ = Free{};
  std::shared_ptr<GameRunner> game = registry().presence.connect(player.id, connection_, who_.connected_at);
  if (game && !services_.placement.is_sure_of_its_games()) {
    leaves_for(NotYet{});
  } else if (game) {
    if (!player.name) take_name(std::ranges::find(game->facts().players, player.id, &Player::id)->name);
    welcome(game->id(), /*resumes=*/true);
    attach_to(std::move(game));
  } else if (is_new_player) {
    welcome();
  } else {
    state_ = LookingUpPlayer{};
    registry().store.look_up(ask::LastGameOf{player.id}, connection_->executor(),
                             [self = shared_from_this()](const auto& found) { self->welcome_back(found); });
  }
}

void Session::attach_to(std::shared_ptr<GameRunner> game) {
  game->attach(who_.player.id, connection_, is_relayed());
  state_ = InGame{std::move(game)};
}

void Session::welcome(std::optional<std::string> last_game_id, bool resumes) {
  who_.known_key = registry().rules.info().server_key;
  who_.waits = 0;
  const protocol::Welcome player{
      who_.player.id,          who_.token, who_.player.shown_name(),
      std::move(last_game_id), resumes,    who_.wager ? base::json_text(who_.wager->bet) : ""};
  connection_->send(
      protocol::with_id(protocol::welcome(registry().rules.info(), player), std::exchange(who_.hello, {})));
  if (services_.placement.has_other_nodes()) return;
  // Only a session that moves needs these again.
  std::string().swap(who_.token);
  std::string().swap(who_.known_key);
}

void Session::welcome_back(const std::optional<ask::LastGameOf::Answer>& found) {
  if (!connection_->is_open()) return;
  if (!found) {
    request_ = who_.hello;
    registry().presence.disconnect(std::exchange(who_, {}).player.id, *connection_);
    reply(protocol::unavailable("The server can't look up your games just now.", kStoreRetryMs));
    go_on_as(Anonymous{});
    return;
  }
  const std::optional<FoundGame>& game = found->game;
  if (game && !game->finished && !found->was_ending_told &&
      leaves_for(services_.placement.of_live_game(*game))) {
    return;
  }

  if (!who_.player.name) who_.player.name = found->name;
  welcome(game ? std::optional(game->game_id) : std::nullopt,
          game && game->finished && !found->was_ending_told);
  if (game && game->finished) {
    const FinishedGame& last = *game->finished;
    if (last.mode) {
      who_.last_match =
          std::make_shared<Lineup>(Lineup{last.game_id, *last.mode, last.generator, ids_of(last.players())});
    }
    if (!found->was_ending_told) {
      note_ending_told(registry().store, {who_.player.id, last.game_id}, connection_->executor());
      connection_->send(game_over_for(last, who_.player.id));
    }
  }
  services_.lobby.repeat_invitations_to(who_.player.id);
  go_on_as(Free{});
}

void Session::on(const protocol::Rename& rename) {
  check_fields(rename);
  if (!expect_hello()) return;
  if (is<InGame>()) {
    refuse_while_busy();
    return;
  }
  if (refuse_if_limited(services_.limits.take_lookup(connection_->peer_address(), now()))) return;
  take_name(rename.name);
  services_.lobby.rename(as_entrant());
  registry().store.write(
      {Renamed{who_.player}}, connection_->executor(),
      [connection = connection_, name = who_.player.shown_name(), request = request_](bool stored) {
        connection->send(protocol::with_id(stored ? protocol::renamed(name) : not_stored(), request));
      });
}

// ---- Starting and playing a game ----

// A refusal leaves the bet before it in place, so that no mistake turns into a free game.
void Session::on(const protocol::PlaceBet& bet) {
  if (become_free() == nullptr) return;
  if (!bet.ticket) {
    who_.wager.reset();
  } else if (std::variant<Pass, Rejection> verdict = admit_by_ticket(*bet.ticket, gate());
             auto* pass = std::get_if<Pass>(&verdict)) {
    if (pass->player_id != who_.player.id) {
      turn_away({ErrorCode::bad_ticket, "The ticket is refused: it is another player's."});
      return;
    }
    who_.wager = std::move(pass->wager);
    if (pass->name) take_name(std::move(pass->name));
  } else {
    turn_away(std::get<Rejection>(verdict));
    return;
  }
  reply(protocol::bet_ready(who_.wager ? base::json_text(who_.wager->bet) : "null"));
}

void Session::on(const protocol::OfferRequest& request) {
  game::SharedRules rules = rules_in(request, registry().rules);
  Free* free = become_free();
  if (free == nullptr || leaves_for(services_.placement.of_new_solo_game(who_), request)) return;
  if (refuse_if_limited(services_.limits.take_game_request(connection_->peer_address(), now()))) return;
  free->offer = std::make_unique<SignedOffer>(services_.launcher.offer(std::move(rules), now()));
  reply(protocol::fairness_offer(free->offer->statement.json()));
}

void Session::on(const protocol::Seal& seal) {
  check_fields(seal);
  if (!is<Queued>()) {
    start_solo_game(seal.game_id, {.seed_hash = seal.seed_hash});
  } else if (const std::optional<std::string> error = check_seal(services_, who_, now())) {
    leave_queue();
    reply(*error);
  } else if (!services_.lobby.seal(as_entrant(), seal.game_id, seal.seed_hash)) {
    refuse(ErrorCode::no_offer, "That isn't your match's latest offer.");
  }
}

void Session::on(const protocol::Start& start) {
  check_fields(start);
  if (const auto* in_game = std::get_if<InGame>(&state_);
      in_game != nullptr && in_game->game->id() == start.game_id) {
    in_game->game->reveal(connection_, start.client_seed, request_);
  } else {
    start_solo_game(start.game_id, {.client_seed = start.client_seed});
  }
}

Session::Free* Session::become_free() {
  if (!expect_hello()) return nullptr;
  if (const auto* queued = std::get_if<Queued>(&state_); queued != nullptr && !queued->was_asked_for) {
    leave_queue();
  }
  if (!is<Free>()) refuse_while_busy();
  return std::get_if<Free>(&state_);
}

Entrant Session::as_entrant() const {
  return {.player = registry().orders.without_erased_name(who_.player),
          .connection = connection_,
          .request = request_,
          .is_relayed = is_relayed(),
          .wager = who_.wager};
}

void Session::start_solo_game(const std::string& game_id, Entrant seed) {
  Free* free = become_free();
  if (free == nullptr) return;
  if (!free->offer || free->offer->terms.game_id != game_id) {
    refuse(ErrorCode::no_offer, "That isn't this connection's latest offer, or it has been used.");
    return;
  }
  if (!registry().rules.still_holds(*free->offer->terms.rules)) {
    refuse(ErrorCode::no_offer, "The rules have changed since that offer.");
    return;
  }
  if (who_.wager && seed.seed_hash.empty()) {
    refuse(ErrorCode::bet_mismatch, "A game with a bet begins with seal, and not with start.");
    return;
  }
  if (const auto error = charge_for_entry(services_, who_, *connection_, *free->offer->terms.rules, 1)) {
    reply(*error);
    return;
  }
  Entrant entrant = as_entrant();
  entrant.seed_hash = std::move(seed.seed_hash);
  entrant.client_seed = std::move(seed.client_seed);
  const auto started = services_.launcher.start(*free->offer, {entrant});
  if (const auto* refusal = std::get_if<Refusal>(&started)) {
    reply(error_for(*refusal, registry().metrics));
  } else {
    state_ = InGame{std::get<std::shared_ptr<GameRunner>>(started), std::move(free->offer),
                    std::exchange(who_.wager, {})};
  }
}

void Session::on(const protocol::PlayerMove& move) {
  submit(command_in(move));
}

void Session::on(const protocol::Forfeit& /*forfeit*/) {
  submit({.move = game::Move::forfeit});
}

void Session::submit(Command command) {
  if (const auto* in_game = std::get_if<InGame>(&state_)) {
    command.request = std::move(request_);
    in_game->game->submit(connection_, std::move(command));
  } else if (expect_hello()) {
    refuse(ErrorCode::no_game, kNoGameInPlay);
  }
}

void Session::on(const protocol::ReceiptRequest& /*request*/) {
  if (const auto* in_game = std::get_if<InGame>(&state_)) {
    in_game->game->ask_for_receipt(connection_, request_);
  } else if (expect_hello()) {
    reply(protocol::receipt_refusal(ErrorCode::no_game, kNoGameInPlay));
  }
}

// ---- Queues and matches ----

void Session::on(const protocol::MatchJoin& join) {
  const MatchWish wish = wish_in(join, registry().rules, services_.lobby, stake_of(who_));
  if (expect_hello()) join_queue(wish, join);
}

void Session::on(const protocol::MatchStart& /*start*/) {
  if (!expect_hello()) return;
  if (const std::optional<std::string> error = services_.lobby.start_room(as_entrant())) reply(*error);
}

void Session::on(const protocol::MatchRematch& rematch) {
  if (!expect_hello()) return;
  if (is<InGame>()) {
    refuse_while_busy();
    return;
  }
  const std::shared_ptr<const Lineup> last = who_.last_match;
  const game::SharedRules rules = last && last->game_id == rematch.game_id
                                      ? registry().rules.match(last->mode, last->generator)
                                      : nullptr;
  if (!rules) {
    refuse(ErrorCode::no_game, "That isn't your latest match, or its mode is no longer on offer.");
    return;
  }
  const MatchWish wish{.rules = rules,
                       .seats = static_cast<int>(last->player_ids.size()),
                       .rematch_of = rematch.game_id,
                       .stake = stake_of(who_)};
  join_queue(wish, rematch);
}

Invitation Session::invitation_to_rematch() const {
  return {.game_id = who_.last_match->game_id,
          .from = registry().names.masked(who_.player),
          .to = who_.last_match->player_ids,
          .send = [&services = services_](const std::string& player_id, const std::string& message) {
            services.registry.presence.tell_if_free(player_id, message);
            services.placement.tell_if_free(player_id, message);
          }};
}

void Session::join_queue(const MatchWish& wish, const protocol::ClientMessage& request, bool was_asked_for) {
  const Destination destination = services_.placement.of_queue(queue_key(wish));
  if (!std::holds_alternative<Here>(destination)) leave_queue();
  if (is<InGame>()) {
    refuse_while_busy();
    return;
  }
  if (leaves_for(destination, request)) return;

  const auto* queued = std::get_if<Queued>(&state_);
  const auto place = queued != nullptr ? queued->place : std::make_shared<Lobby::Place>();
  const auto rejoin = [weak = weak_from_this(), wish, request, wager = who_.wager](const auto& refused) {
    const auto self = weak.lock();
    if (!self) return;
    self->catch_up();
    // A cancelled match has spent its bets, and nobody is put into a free one in its place.
    if (self->who_.wager == wager) self->rejoin_queue(wish, request, refused);
  };
  Lobby::Claim claim{as_entrant(), place, was_asked_for, rejoin};
  if (wish.rematch_of) claim.invitation = invitation_to_rematch();

  std::optional<std::string> error =
      wish.is_public() ? check_queue_ban(services_, claim.entrant) : std::nullopt;
  if (!error) error = charge_for_entry(services_, who_, *connection_, *wish.rules, wish.seats.value_or(2));
  if (!error) error = services_.lobby.join(std::move(claim), wish);
  if (error) {
    reply(*error);
    return;
  }
  who_.waits = 0;
  state_ = Queued{place, was_asked_for};
}

void Session::rejoin_queue(MatchWish wish, const protocol::ClientMessage& request,
                           const std::optional<RefusedMatch>& refused) {
  const auto* free = std::get_if<Free>(&state_);
  if (!connection_->is_open() || free == nullptr || free->offer || free->spectator) return;
  if (!registry().rules.still_holds(*wish.rules)) {
    connection_->close(net::kCloseMoved, "the rules have changed");
    return;
  }
  request_ = refused ? refused->seal : "";
  if (refused) wish.after = refused->game_id;
  join_queue(wish, request, /*was_asked_for=*/refused.has_value());
}

// The lobby may have been quicker, and then the session is in its match.
void Session::leave_queue() {
  if (!is<Queued>()) return;
  services_.lobby.leave(who_.player.id, *connection_);
  catch_up();
}

void Session::on(const protocol::MatchLeave& /*leave*/) {
  if (!expect_hello()) return;
  leave_queue();
  const auto* in_game = std::get_if<InGame>(&state_);
  if (in_game == nullptr) {
    reply(protocol::match_left(protocol::left_for::kAsked));
    services_.lobby.repeat_invitations_to(who_.player.id);
    return;
  }
  GameRunner& match = *in_game->game;
  if (!match.has_put_out(who_.player.id)) {
    refuse_while_busy();
    return;
  }
  remember_match(match);
  registry().presence.leave_game(who_.player.id, match);
  match.detach(who_.player.id, connection_, request_, [self = shared_from_this()] {
    if (self->connection_->is_open()) self->go_on_as(Free{});
  });
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track inside std::function.
  state_ = LeavingMatch{};
}

void Session::remember_match(const GameRunner& game) {
  const game::Rules& rules = *game.facts().rules;
  if (!rules.match) return;
  who_.last_match =
      std::make_shared<Lineup>(Lineup{game.id(), std::string(rules.mode_name()),
                                      std::string(rules.generator->name), ids_of(game.facts().players)});
}

// ---- Watching ----

void Session::on(const protocol::Spectate& spectate) {
  Free* free = become_free();
  if (free == nullptr ||
      refuse_if_limited(services_.limits.take_lookup(connection_->peer_address(), now()))) {
    return;
  }
  const std::shared_ptr<GameRunner> game = registry().games.find(spectate.game_id);
  const bool is_sure = services_.placement.is_sure_of_its_games();
  if (!game && services_.placement.has_other_nodes()) {
    state_ = LookingUpGame{std::move(*free)};
    registry().store.look_up(
        ask::Game{spectate.game_id}, connection_->executor(),
        [self = shared_from_this(), spectate](const auto& found) { self->watch_elsewhere(spectate, found); });
  } else if (!game || !game->started_at() || !is_sure) {
    refuse_spectator(is_sure);
  } else if (auto spectator = game->admit_spectator(connection_, services_.max_spectators, request_)) {
    free->spectator = std::move(spectator);
  } else {
    reply(error_for({refused_for::kSpectators, "That game has all the spectators that it can take."},
                    registry().metrics));
  }
}

void Session::watch_elsewhere(const protocol::Spectate& request,
                              const std::optional<ask::Game::Answer>& found) {
  if (!connection_->is_open()) return;
  const bool is_in_play = found && found->game && !found->game->finished && found->game->opening.game_proof;
  if (is_in_play && leaves_for(services_.placement.of_live_game(*found->game), request)) return;
  refuse_spectator(/*is_sure=*/found.has_value());
  go_on_as(std::move(std::get<LookingUpGame>(state_).before));
}

void Session::on(const protocol::SpectateLeave& /*leave*/) {
  auto* free = std::get_if<Free>(&state_);
  if (expect_hello() && free != nullptr) free->spectator.reset();
}

void Session::refuse_spectator(bool is_sure) {
  reply(is_sure ? protocol::error(ErrorCode::no_game, "No such game is being played.")
                : error_for({refused_for::kStore, "The server can't look that game up just now."},
                            registry().metrics));
}

// ---- Ending ----

bool Session::leaves_for(const Destination& destination,
                         const std::optional<protocol::ClientMessage>& request) {
  if (std::holds_alternative<Here>(destination)) return false;
  if (request) held_.insert(held_.begin(), protocol::with_id(write_client_message(*request), request_));
  end();
  const auto* node = std::get_if<Node>(&destination);
  on_handover_(
      {std::move(who_), node != nullptr ? std::optional(*node) : std::nullopt, std::exchange(held_, {})});
  return true;
}

void Session::end() {
  if (is<Queued>()) services_.lobby.leave(who_.player.id, *connection_);
  if (!is<Anonymous>() && !is<Ended>()) registry().presence.disconnect(who_.player.id, *connection_);
  state_ = Ended{};
}

// ---- Answering, and saying no ----

void Session::reply(std::string_view message) {
  connection_->send(protocol::with_id(message, request_));
}

void Session::put_off(std::string_view text, base::Millis wait_ms) {
  connection_->send(protocol::with_id(protocol::rate_limited(wait_ms), protocol::id_in(text)));
}

bool Session::expect_hello() {
  if (is<Anonymous>()) refuse(ErrorCode::hello_first, "Say hello first.");
  return !is<Anonymous>();
}

bool Session::refuse_if_limited(base::Millis wait_ms) {
  if (wait_ms > 0) reply(protocol::rate_limited(wait_ms));
  return wait_ms > 0;
}

void Session::refuse(ErrorCode code, std::string_view message) {
  reply(protocol::error(code, message));
}

void Session::refuse_while_busy() {
  refuse(ErrorCode::in_game,
         is<InGame>() ? "Finish or forfeit the game in play first." : "Leave the queue first.");
}

}  // namespace fairdelve::server
