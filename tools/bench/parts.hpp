#pragma once

#include <filesystem>
#include <string>

#include "tools/bench/load.hpp"
#include "tools/bench/table.hpp"

/// The parts of the benchmark. docs/performance.md has the method of each.
namespace fairdelve::bench {

void bench_solo(const Subject& server, const Subject& echo, const Load& load, Table& table);
/// The server must fill eight seats, and serve its metrics at that address.
void bench_matches(const Subject& server, const net::Url& metrics, int matches, const std::string& mode,
                   const Load& load, Table& table);
/// A player who only waits must be safe on this server.
void bench_spectators(const Subject& server, int spectators, const Load& load, Table& table);
/// The second has ten times the games of the first.
void bench_boards(const Subject& small, const Subject& large, Table& table);
void bench_log(const Subject& server, const Subject& without_log, const Load& load, Table& table);
/// Adds finished games to the store of a server that isn't running, and queues their leaves.
void fill_with_games(const std::filesystem::path& store_file, int games);
/// The second has ten times the games of the first.
void bench_audit(const Subject& small, const Subject& large, const std::filesystem::path& verifier,
                 const std::filesystem::path& scratch, Table& table);
/// The players are shared out among the nodes.
void bench_cluster(const std::vector<Subject>& nodes, int database_pid, const Load& load);
/// It kills the first node, and pauses the second.
void bench_failover(const Subject& balancer, const std::vector<Subject>& nodes, Table& table);

}  // namespace fairdelve::bench
