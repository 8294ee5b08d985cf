#include <atomic>
#include <chrono>
#include <csignal>
#include <mutex>

#include <fmt/core.h>

#include "base/program.hpp"
#include "base/secrets.hpp"
#include "base/wording.hpp"
#include "fairness/seeds.hpp"
#include "net/core/run_and_wait.hpp"
#include "net/protocol/server_messages.hpp"
#include "tools/bot/proof_folder.hpp"
#include "tools/bot/swarm.hpp"

namespace fairdelve::bot {
namespace {

using Clock = std::chrono::steady_clock;

constexpr const char* kProgram = "fairdelve-bot";
constexpr int kDaySeconds = 86'400;

struct Request {
  std::string url = "ws://127.0.0.1:3000/ws";
  Orders orders;
  std::optional<int> players;
  std::optional<int> seconds;
  std::optional<std::string> out;
  std::optional<std::string> ca_file;
  bool json = false;
};

std::atomic<bool> interrupted = false;

/// A second signal ends the program at once.
void note_interruption(int signal) {
  interrupted = true;
  static_cast<void>(std::signal(signal, SIG_DFL));
}

void declare_options(CLI::App& app, Request& request) {
  app.add_option("URL,--url", request.url, "The server, as ws://, wss://, http:// or https://")
      ->capture_default_str();
  app.add_option("--ca-file", request.ca_file, "Trust the certificates in this PEM file, not the system's")
      ->type_name("FILE");
  app.add_option("--ticket", request.orders.ticket,
                 "A ticket from the operator's site. One with a bet plays one game");
  app.add_option("--games", request.orders.games,
                 "Games for each player: 1, or with --seconds or while filling seats as many as fit")
      ->check(CLI::Range(1, 1'000'000'000));
  app.add_option("--players", request.players, "Drive load with this many players, and print a summary")
      ->check(CLI::Range(1, 1'000'000));
  app.add_option("--seconds", request.seconds, "Forfeit the games in play and stop after this long")
      ->check(CLI::Range(1, kDaySeconds));
  const auto read_skill = [&request](const std::string& name) {
    request.orders.skill = name == "expert" ? game::bot::Skill::expert : game::bot::Skill::casual;
  };
  app.add_option_function<std::string>("--bot", read_skill, "How it plays: casual by default")
      ->type_name("NAME")
      ->check(CLI::IsMember(
          std::vector<std::string>(game::bot::kSkillNames.begin(), game::bot::kSkillNames.end())));
  app.add_option("--pace-ms", request.orders.pace_ms,
                 "Time between moves, if longer than the server's cooldown")
      ->check(CLI::Range(0, 60'000));
  app.add_option("--linger-ms", request.orders.linger_ms,
                 "In a solo game, stand before the last exit until this long after the start")
      ->check(CLI::Range(0, kDaySeconds * 1000));
  app.add_option("--seed", request.orders.client_seed,
                 "The client seed of every game. A server that has seen it before can choose the map");
  app.add_option("--generator", request.orders.generator, "A generator that the server offers");
  CLI::Option* match =
      app.add_option("--match", request.orders.mode,
                     "Play matches. Without --players, wait for somebody, and fill the other seats")
          ->type_name("MODE")
          ->check(
              CLI::IsMember(std::vector<std::string>(game::mode_names().begin(), game::mode_names().end())));
  CLI::Option* room =
      app.add_option("--room", request.orders.room, "A private room's code, from its link")->needs(match);
  app.add_option("--seats", request.orders.seats, "The seats of that room, if the bot opens it")
      ->check(CLI::Range(2, game::kMaxSeats))
      ->needs(room);
  app.add_option("--out", request.out, "The folder for proofs: ./proofs, or with --players none")
      ->type_name("FOLDER");
  app.add_flag("--json", request.json, "Print only the summary, as JSON");
  app.footer(
      "Exit status: 0 once all games are played, however they ended; 1 if a player had to stop or a proof\n"
      "couldn't be saved; 2 for bad usage.");
}

void complete(Request& request) {
  Orders& orders = request.orders;
  orders.url = net::parse_url(request.url);
  // A page's address names the folder that the socket is in. A socket's own address is taken as it is.
  std::string& target = orders.url.target;
  const bool is_a_page = base::to_lower(base::trim(request.url)).starts_with("http") &&
                         !target.substr(0, target.find('?')).ends_with(net::protocol::kPath);
  if (target.ends_with('/') || is_a_page) {
    target.resize(std::min(target.find('?'), target.size()));
    if (target.ends_with('/')) target.pop_back();
    target += net::protocol::kPath;
  }
  if (request.ca_file) orders.url.trust = net::TlsTrust(*request.ca_file, "--ca-file");
  if (orders.ticket && request.players > 1) throw base::InputError("--ticket is for one player");
  if (orders.client_seed && !fairness::is_client_seed(*orders.client_seed)) {
    throw base::InputError(fmt::format("--seed must be 1 to {} bytes of UTF-8, without control characters",
                                       fairness::kMaxClientSeedBytes));
  }
  for (const auto& [flag, text] : {std::pair{"--generator", orders.generator}, {"--room", orders.room}}) {
    if (text && !base::is_plain_text(*text)) {
      throw base::InputError(fmt::format("{} must be plain text", flag));
    }
  }
  orders.fills_seats = orders.mode && !request.players && !orders.ticket;
  if (!request.seconds && !orders.games && !orders.fills_seats) orders.games = 1;
  if (!request.players && !request.out) request.out = "proofs";
}

Tally play(const Request& request) {
  static_cast<void>(std::signal(SIGINT, note_interruption));
  static_cast<void>(std::signal(SIGTERM, note_interruption));
  const auto deadline =
      request.seconds ? Clock::now() + std::chrono::seconds(*request.seconds) : Clock::time_point::max();
  Swarm swarm(request.orders, request.players.value_or(1));
  while (!swarm.wait(std::chrono::milliseconds(20))) {
    if (interrupted || Clock::now() >= deadline) swarm.stop();
    if (request.orders.mode && request.players > 1) swarm.dismiss_the_last();
  }
  return swarm.take_tally();
}

/// Saves from a thread of its own, so that the disk delays no move.
Tally play_and_save(Request request, const std::string& folder_name) {
  ProofFolder folder(folder_name, request.orders.url);
  Tally unsaved;
  net::EventLoop clerk;
  request.orders.keeps_records = true;
  request.orders.on_game = [&](PlayedGame game) {
    clerk.post([&, game = std::move(game)] {
      try {
        const std::string line = folder.save(game);
        if (!request.players && !request.json) fmt::print("{}\n", line);
        static_cast<void>(std::fflush(stdout));
      } catch (const std::exception& error) {
        ++unsaved.failures[error.what()];
      }
    });
  };
  Tally tally = play(request);
  net::run_and_wait(clerk, [&] { tally.add(unsaved); });
  return tally;
}

int run(int argc, char** argv) {
  CLI::App app("Plays over a real WebSocket, seeing only what a player sees.", kProgram);
  Request request;
  declare_options(app, request);
  if (!base::parse_command_line(*app.allow_extras(), argc, argv)) return 0;
  base::refuse_leftovers(app.remaining(true));
  complete(request);

  if (request.orders.fills_seats && !request.json) {
    fmt::print(stderr, "Waiting for somebody to join the {} {}. Ctrl-C stops.\n",
               request.orders.mode.value_or(""), request.orders.room ? "room" : "queue");
  }
  std::once_flag has_said_why;
  request.orders.on_unavailable = [&](std::string_view why) {
    if (request.players || request.json) return;
    std::call_once(has_said_why,
                   [why] { fmt::print(stderr, "Waiting for the server: {}\n", base::printable(why)); });
  };
  const auto began = Clock::now();
  const Tally tally = request.out ? play_and_save(request, *request.out) : play(request);
  const double seconds = std::chrono::duration<double>(Clock::now() - began).count();
  if (request.json) {
    fmt::print("{}\n", summary_json(tally, request.players.value_or(1), seconds));
  } else if (request.players) {
    fmt::print("{}", summary_text(tally, *request.players, seconds));
  }
  for (const auto& [cause, count] : tally.failures) {
    const std::string who = count > 1 ? base::counted(count, "player") + ": " : "";
    fmt::print(stderr, "{}: {}{}\n", kProgram, who, base::printable(cause));
  }
  return tally.failures.empty() ? 0 : base::kExitFailed;
}

}  // namespace
}  // namespace fairdelve::bot

int main(int argc, char** argv) {
  return fairdelve::base::run_program(fairdelve::bot::kProgram,
                                      [&] { return fairdelve::bot::run(argc, argv); });
}
