#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/wording.hpp"
#include "fairness/report.hpp"
#include "fairness/verifier.hpp"
#include "game/view/drawing.hpp"

namespace fairdelve::fairness {
namespace {

constexpr std::size_t kShownFingerprintChars = 16;

std::string deed_of(const SeatResult& seat, const Report& report) {
  return fmt::format("{}{} on level {} of {}, after {}", seat.outcome,
                     seat.treasure ? " with the treasure" : "", seat.depth, report.levels.size(),
                     base::counted(seat.moves.size(), seat.rank ? "tick" : "move"));
}

std::string gains_of(const Ending& ending, int place = 0) {
  const SeatResult& seat = ending.seats[place];
  std::string gains = "multiplier " + game::spell_thousandths(static_cast<int>(seat.multiplier_milli));
  if (seat.score > 0) gains += fmt::format(", score {}", seat.score);
  if (const std::optional<Bet>& bet = ending.bets[place]) {
    gains += fmt::format(", bet {0} of {1} {2} pays {3} {2}", base::printable(bet->id.substr(0, 64)),
                         bet->amount, base::printable(bet->currency.substr(0, 64)), seat.payout.value_or(""));
  }
  return gains;
}

std::string summary_of(const Ending& ending, const Report& report) {
  if (ending.missing) return "cancelled before it began; " + gains_of(ending);
  if (!ending.mode.empty()) {
    return fmt::format("a {} match of {}, over in {}{}", ending.mode,
                       base::counted(ending.seats.size(), "seat"), base::seconds(ending.duration_ms),
                       ending.won_by.empty() ? "" : "; the pot was won by " + ending.won_by);
  }
  return fmt::format(
      "{} in {}{}; {}", deed_of(ending.seats.front(), report), base::seconds(ending.duration_ms),
      ending.exit_ms ? ", while its last move waited out the exit delay" : "", gains_of(ending));
}

std::string verdict_line(const Report& report) {
  const std::string game = base::printable(report.game_id.substr(0, 64));
  const std::string key = base::printable(report.server_key.substr(0, 64));
  if (!report.ending) {
    return fmt::format("FAILED  game {} fails the {} check; {} {}\n", game, report.checks.back().name,
                       report.checks.front().ok ? "signed by" : "it names the key", key);
  }
  return fmt::format("{}  game {}: {}{}; signed by {}{}\n",
                     report.ending->void_reason.empty() ? "FAIR" : "VOID", game,
                     summary_of(*report.ending, report),
                     report.test_network.empty() ? "" : "; on the test network " + report.test_network, key,
                     report.doubts.empty() ? "" : "; but read the notes below");
}

std::string ranking_of(const Ending& ending, const Report& report) {
  std::string text;
  for (int rank = 1; rank <= std::ssize(ending.seats); ++rank) {
    for (int i = 0; i < std::ssize(ending.seats); ++i) {
      const SeatResult& seat = ending.seats[i];
      if (seat.rank != rank) continue;
      text += fmt::format(
          "  rank {}  seat {}{}  {}  {}; {}\n", rank, i + 1, report.own_seat == i ? " (you)" : "",
          base::printable(ending.player_ids[i].substr(0, 64)), deed_of(seat, report), gains_of(ending, i));
    }
  }
  return text.empty() ? text : '\n' + text;
}

std::string check_line(const Report& report, std::string_view name) {
  const auto check = std::ranges::find(report.checks, name, &CheckReport::name);
  if (check != report.checks.end()) {
    return fmt::format("  {:<4}  {:<10}  {}\n", check->ok ? "ok" : "FAIL", name, check->detail);
  }
  std::string_view why;
  if (std::ranges::find(kCheckNames, name) < std::ranges::find(kCheckNames, report.checks.back().name) ||
      report.is_valid()) {
    why = ": the game never began";
    if (name == "record") why = ": the proof holds no player's record";
    if (name == "log") why = ": only the server's copy, at /api/verify, holds inclusion proofs";
  }
  return fmt::format("  -     {:<10}  not checked{}\n", name, why);
}

std::string level_line(const LevelReport& level, std::optional<int> own_seat) {
  std::string line = fmt::format(
      "  level {}  {}x{}  {} {}  can be won in {}", level.depth, level.level.bounds().w,
      level.level.bounds().h, level.fingerprint.substr(0, kShownFingerprintChars),
      level.matches ? "as committed" : "NOT as committed", base::counted(level.winning_line.size(), "move"));
  if (own_seat && *own_seat < std::ssize(level.moves)) {
    const std::optional<std::string>& moves = level.moves[*own_seat];
    line += moves ? fmt::format(", played {}", moves->size()) : ", not reached";
  }
  return line + '\n';
}

std::string drawing(const LevelReport& level, std::string_view title, std::string_view moves) {
  std::string text = fmt::format("\nLevel {}, {}:\n", level.depth, title);
  for (const std::string& row : game::draw_level(level.level, moves)) text += row + '\n';
  return text;
}

std::string maps_of(const Report& report) {
  std::string text;
  for (const LevelReport& level : report.levels) {
    for (std::size_t seat = 0; seat < level.moves.size(); ++seat) {
      const std::string title =
          level.moves.size() > 1 ? fmt::format("the path of seat {}", seat + 1) : "the path taken";
      if (const auto& moves = level.moves[seat]) text += drawing(level, title, *moves);
    }
    text += drawing(level, "a winning line", level.winning_line) + level.winning_line + '\n';
  }
  return text.empty() ? text : fmt::format("{}\n{}\n", text, game::kDrawingLegend);
}

}  // namespace

std::vector<std::string> notes_on(const Report& report) {
  std::vector<std::string> notes = report.doubts;
  if (!report.test_network.empty()) {
    notes.push_back(fmt::format("It raced the test network {}, where the operator can make a block at will.",
                                report.test_network));
  }
  if (report.ending && !report.ending->void_reason.empty()) {
    notes.push_back(fmt::format("The game is void ({}): neither won nor lost.", report.ending->void_reason));
  }
  if (report.is_valid() && report.names_a_block && report.checks.back().name != kChainCheck) {
    notes.emplace_back(
        "Its blocks are the server's word. fairdelve-verify --daemon checks them against your own node.");
  }
  if (report.key_is_former) {
    notes.emplace_back(
        "The server has replaced its key since this game began, and lists the one that signed it as a former "
        "key.");
  }
  if (!report.key_is_vouched_for && report.checks.front().ok) {
    notes.push_back(fmt::format(
        "No key was given to hold the signer to, and anyone can make a key. This proof's key is {}",
        report.server_key));
  }
  return notes;
}

std::string report_text(const Report& report, Maps maps) {
  std::string text = verdict_line(report) + '\n';
  for (const std::string_view name : kCheckNames) text += check_line(report, name);
  if (report.checks.back().name == kChainCheck) text += check_line(report, kChainCheck);
  if (!report.levels.empty()) text += '\n';
  for (const LevelReport& level : report.levels) text += level_line(level, report.own_seat);
  if (report.ending) text += ranking_of(*report.ending, report);
  for (const std::string& note : notes_on(report)) text += '\n' + note + '\n';
  return maps == Maps::shown ? text + maps_of(report) : text;
}

}  // namespace fairdelve::fairness
