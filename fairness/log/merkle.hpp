#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/hex.hpp"

/// The Merkle tree of RFC 6962, section 2.1.
namespace fairdelve::fairness {

using Hash = base::Bytes32;

Hash leaf_hash(std::string_view leaf);
Hash node_hash(const Hash& left, const Hash& right);

struct TreeHead {
  friend bool operator==(const TreeHead&, const TreeHead&) = default;

  std::int64_t size = 0;
  Hash root{};
};

/// Makes roots and proofs, wherever its hashes are kept. A size may be that of any earlier state of it.
class MerkleTree {
 public:
  virtual ~MerkleTree() = default;

  TreeHead head_at(std::int64_t size);
  std::vector<Hash> inclusion_path(std::int64_t index, std::int64_t size);
  /// Empty if `old_size` is 0.
  std::vector<Hash> consistency_path(std::int64_t old_size, std::int64_t size);

 protected:
  /// The hash of the 2^height leaves from `index` × 2^height on.
  virtual Hash full_subtree(int height, std::int64_t index) = 0;

 private:
  Hash hash_of(std::int64_t begin, std::int64_t end);
};

bool proves_inclusion(std::span<const Hash> path, std::string_view leaf, std::int64_t index,
                      const TreeHead& head);
/// Whether `newer` begins with all the leaves of `older`, which has some.
bool proves_consistency(std::span<const Hash> path, const TreeHead& older, const TreeHead& newer);

}  // namespace fairdelve::fairness
