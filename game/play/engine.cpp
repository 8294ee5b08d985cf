#include "game/play/engine.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace fairdelve::game {
namespace {

void move_monsters(World& world, const MonsterRules& rules, std::span<Prey> prey) {
  Level& level = world.floor.level;
  ++world.turns;
  for (std::size_t i = 0; i < world.monsters.size(); ++i) {
    Monster& monster = world.monsters[i];
    if (is_chaser(monster.kind)) {
      move_monster(monster, roll_for_monster(world.floor.monster_dice), level, rules, prey);
    } else if (monster.kind == MonsterKind::rival) {
      move_rival(monster, level, rules);
    } else {
      monster.at = mob_position(level.monsters[i], world.turns, rules);
      for (Prey& one : prey) one.caught = one.caught || one.at == monster.at;
    }
  }
}

}  // namespace

Engine::Engine(SharedRules rules, int seat_count, Floor first, std::string_view master_seed)
    : rules_(std::move(rules)) {
  base::expect(seat_count >= 1 && seat_count <= kMaxSeats, "a game has 1 to 8 seats");
  seats_.assign(seat_count, Seat{.at = first.level.entrance});
  add_floor(std::move(first));
  if (seat_count > 1) order_dice_ = std::make_unique<Dice>(master_seed, "order");
  if (rules_->match) {
    // For a match that ends before its first tick.
    Dice lineup_dice(master_seed, "lineup");
    draw_order(lineup_dice);
  }
  if (const Mode& mode = rules_->mode(); mode.after_tick != nullptr) {
    mode_dice_ = std::make_unique<Dice>(master_seed, mode.dice_label);
  }
}

bool Engine::allows(int seat, Move move) const {
  const Seat& player = seats_[seat];
  if (move == Move::forfeit && !rules_->match) return false;
  return !player.outcome && world_of(seat).floor.level.can_step(player.at, player.at + step_of(move));
}

std::optional<int> Engine::depth_needed_for(std::span<const Move> moves) const {
  const auto deepest = static_cast<int>(worlds_.size());
  if (deepest == rules_->max_depth || are_exits_closed()) return std::nullopt;
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    if (seats_[seat].outcome || seats_[seat].depth != deepest) continue;
    const World& world = world_of(seat);
    const Point to = seats_[seat].at + step_of(moves[seat]);
    if (to == world.floor.level.exit && !monster_stands_on(world.monsters, to)) return deepest + 1;
  }
  return std::nullopt;
}

void Engine::add_floor(Floor next) {
  base::expect(std::ssize(worlds_) < rules_->max_depth, "there is no floor below the last");
  std::vector<Monster> monsters = wake_monsters(next.level);
  if (are_exits_closed()) next.level.turn_limit.reset();
  // From here on, rooms matter only for their light.
  std::vector<Room>& rooms = next.level.rooms;
  if (std::ranges::none_of(rooms, [](const Room& room) { return room.light.has_value(); })) rooms.clear();
  rooms.shrink_to_fit();
  const bool is_stocked = !next.level.loot.empty();
  worlds_.push_back(std::make_unique<World>(World{std::move(next), std::move(monsters), is_stocked}));
}

std::vector<Event> Engine::play(std::span<const Move> moves) {
  base::expect(moves.size() == seats_.size() && !is_over(),
               "a turn takes one move for each seat of a live game");
  base::expect(!depth_needed_for(moves), "the next floor must be added before a seat descends to it");
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    base::expect(seats_[seat].outcome || allows(seat, moves[seat]), "a blocked move can't be played");
  }

  std::vector<Event> events;
  SeatNumbers hunted;
  for (const int seat : order_dice_ ? draw_order(*order_dice_) : SeatNumbers(1, 0)) {
    if (step(seat, moves[seat], events)) hunted.push_back(seat);
  }
  for (int depth = 1; depth <= std::ssize(worlds_); ++depth) hunt(depth, hunted, events);
  for (const int seat : hunted) enforce_turn_limit(seat);

  forget_deserted_worlds();
  ++turn_;
  const std::optional<MatchRules>& match = rules_->match;
  if (match) apply_mode(*match->mode);
  if (turn_ == (match ? match->tick_limit : kMaxTurns)) end(Outcome::timeout);
  return events;
}

void Engine::end(Outcome outcome) {
  for (Seat& seat : seats_) {
    if (seat.outcome) continue;
    seat.outcome = outcome;
    seat.was_cut_short = true;
  }
}

bool Engine::is_over() const {
  return std::ranges::all_of(seats_, [](const Seat& seat) { return seat.outcome.has_value(); });
}

void Engine::add_to_check(base::Footprint& footprint) const {
  const Level& level = world_of(0).floor.level;
  footprint.add(seats_.front());
  footprint.add_items(worlds_);
  footprint.add(level);
  footprint.add_items(level.tiles.rows_around(seats_.front().at, 2));
}

void Engine::add_to_play(base::Footprint& footprint) const {
  const Seat& seat = seats_.front();
  const World& world = world_of(0);
  footprint.add(seat.moves[seat.moves.size()]);
  footprint.add(world);
  footprint.add_items(world.monsters);
  footprint.add_items(world.floor.level.rooms);
  footprint.add_items(world.floor.level.tiles.rows_around(seat.at, kSightRadius));
}

Engine::SeatNumbers Engine::draw_order(Dice& dice) {
  SeatNumbers order;
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    if (!seats_[seat].outcome) order.push_back(seat);
  }
  dice.shuffle(order);
  for (int place = 0; place < std::ssize(order); ++place) seats_[order[place]].place_in_order = place;
  return order;
}

bool Engine::step(int seat, Move move, std::vector<Event>& events) {
  Seat& player = seats_[seat];
  World& world = *worlds_[player.depth - 1];
  Level& level = world.floor.level;
  player.moves += letter_of(move);
  if (move == Move::forfeit) {
    player.outcome = Outcome::forfeit;
    return false;
  }
  player.at = player.at + step_of(move);
  ++player.turns_on_level;

  if (monster_stands_on(world.monsters, player.at)) {
    lose_to_monster(seat, events);
    return false;
  }
  pick_up(seat, level, events);
  if (!level.is_way_out(player.at) || are_exits_closed()) return true;

  if (player.at != level.exit) {
    player.outcome = Outcome::extracted;
    events.push_back({EventKind::extracted, seat, player.depth});
  } else if (player.depth == rules_->max_depth) {
    player.outcome = Outcome::escaped;
    events.push_back({EventKind::escaped, seat, player.depth});
  } else {
    ++player.depth;
    player.turns_on_level = 0;
    player.at = world_of(seat).floor.level.entrance;
    events.push_back({EventKind::descend, seat, player.depth});
  }
  return false;
}

void Engine::pick_up(int seat, Level& level, std::vector<Event>& events) {
  Seat& player = seats_[seat];
  if (player.at == level.treasure) {
    level.treasure.reset();
    player.has_treasure = true;
    events.push_back({EventKind::treasure_found, seat, player.depth});
  }
  if (const auto loot = std::ranges::find(level.loot, player.at, &Loot::at); loot != level.loot.end()) {
    player.loot_value += loot->value;
    level.loot.erase(loot);
    events.push_back({EventKind::loot_found, seat, player.depth});
  }
}

// A world's monsters move only while there is someone to hunt, so never on a lone seat's arrival turn.
void Engine::hunt(int depth, const SeatNumbers& hunted, std::vector<Event>& events) {
  std::array<int, kMaxSeats> seats_here{};
  std::array<Prey, kMaxSeats> prey{};
  std::size_t count = 0;
  for (const int seat : hunted) {
    if (seats_[seat].depth != depth) continue;
    seats_here[count] = seat;
    prey[count++] = {.at = seats_[seat].at};
  }
  if (count == 0) return;

  move_monsters(*worlds_[depth - 1], rules_->monster, std::span(prey).first(count));
  for (std::size_t i = 0; i < count; ++i) {
    if (prey[i].caught) lose_to_monster(seats_here[i], events);
  }
}

void Engine::lose_to_monster(int seat, std::vector<Event>& events) {
  seats_[seat].outcome = Outcome::caught;
  events.push_back({EventKind::monster_caught, seat, seats_[seat].depth});
}

void Engine::enforce_turn_limit(int seat) {
  Seat& player = seats_[seat];
  if (!player.outcome && player.turns_on_level == world_of(seat).floor.level.turn_limit) {
    player.outcome = Outcome::timeout;
  }
}

void Engine::forget_deserted_worlds() {
  const int shallowest = std::ranges::min_element(seats_, {}, &Seat::depth)->depth;
  for (int depth = 1; depth < shallowest; ++depth) worlds_[depth - 1].reset();
}

void Engine::apply_mode(const Mode& mode) {
  if (mode.ending != nullptr) {
    if (const std::optional<Outcome> outcome = mode.ending(seats_)) end(*outcome);
  }
  if (mode.after_tick == nullptr) return;
  for (int depth = 1; depth <= std::ssize(worlds_); ++depth) {
    std::array<Point, kMaxSeats> players{};
    std::size_t count = 0;
    for (const Seat& seat : seats_) {
      if (!seat.outcome && seat.depth == depth) players[count++] = seat.at;
    }
    if (count > 0) mode.after_tick(turn_, *worlds_[depth - 1], std::span(players).first(count), *mode_dice_);
  }
}

}  // namespace fairdelve::game
