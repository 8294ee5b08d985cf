#include "fairness/log/merkle.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "base/hash.hpp"

namespace fairdelve::fairness {
namespace {

struct Stretch {
  std::int64_t begin = 0;
  std::int64_t end = 0;

  std::uint64_t size() const { return end - begin; }
  /// Where its right half begins.
  std::int64_t middle() const { return begin + static_cast<std::int64_t>(std::bit_floor(size() - 1)); }
};

/// The way from the root down to one subtree.
struct Descent {
  Stretch reached;
  std::vector<Stretch> siblings;  ///< Lowest first.
};

/// Toward the leaf at `index`, until `has_arrived` holds for the subtree that has it.
template <class Test>
Descent descend(std::int64_t index, std::int64_t size, const Test& has_arrived) {
  Descent descent{{0, size}};
  for (Stretch& at = descent.reached; !has_arrived(at);) {
    const Stretch left{at.begin, at.middle()};
    const Stretch right{at.middle(), at.end};
    descent.siblings.push_back(index < left.end ? right : left);
    at = index < left.end ? left : right;
  }
  std::ranges::reverse(descent.siblings);
  return descent;
}

Descent descend_to_leaf(std::int64_t index, std::int64_t size) {
  return descend(index, size, [](Stretch at) { return at.size() == 1; });
}

Descent descend_to_old_edge(std::int64_t old_size, std::int64_t size) {
  return descend(old_size - 1, size, [old_size](Stretch at) { return at.end == old_size; });
}

}  // namespace

Hash leaf_hash(std::string_view leaf) {
  return base::sha256(std::string(1, '\0').append(leaf));
}

Hash node_hash(const Hash& left, const Hash& right) {
  std::array<std::uint8_t, 1 + (2 * sizeof(Hash))> bytes{1};
  std::ranges::copy(right, std::ranges::copy(left, bytes.begin() + 1).out);
  return base::sha256(base::text_of(bytes));
}

TreeHead MerkleTree::head_at(std::int64_t size) {
  return {size, size == 0 ? base::sha256("") : hash_of(0, size)};
}

std::vector<Hash> MerkleTree::inclusion_path(std::int64_t index, std::int64_t size) {
  std::vector<Hash> path;
  for (const Stretch sibling : descend_to_leaf(index, size).siblings) {
    path.push_back(hash_of(sibling.begin, sibling.end));
  }
  return path;
}

std::vector<Hash> MerkleTree::consistency_path(std::int64_t old_size, std::int64_t size) {
  if (old_size == 0) return {};
  const Descent descent = descend_to_old_edge(old_size, size);
  std::vector<Hash> path;
  // The reader has the old root already.
  if (descent.reached.begin > 0) path.push_back(hash_of(descent.reached.begin, old_size));
  for (const Stretch sibling : descent.siblings) path.push_back(hash_of(sibling.begin, sibling.end));
  return path;
}

Hash MerkleTree::hash_of(std::int64_t begin, std::int64_t end) {
  const Stretch stretch{begin, end};
  if (std::has_single_bit(stretch.size())) {
    const int height = std::countr_zero(stretch.size());
    return full_subtree(height, begin >> height);
  }
  const Hash left = hash_of(begin, stretch.middle());
  return node_hash(left, hash_of(stretch.middle(), end));
}

bool proves_inclusion(std::span<const Hash> path, std::string_view leaf, std::int64_t index,
                      const TreeHead& head) {
  if (index < 0 || index >= head.size) return false;
  const std::vector<Stretch> siblings = descend_to_leaf(index, head.size).siblings;
  if (path.size() != siblings.size()) return false;
  Hash root = leaf_hash(leaf);
  for (std::size_t i = 0; i < path.size(); ++i) {
    root = siblings[i].begin < index ? node_hash(path[i], root) : node_hash(root, path[i]);
  }
  return root == head.root;
}

bool proves_consistency(std::span<const Hash> path, const TreeHead& older, const TreeHead& newer) {
  if (older.size < 1 || older.size > newer.size) return false;
  const Descent descent = descend_to_old_edge(older.size, newer.size);
  const bool names_its_start = descent.reached.begin > 0;
  if (path.size() != descent.siblings.size() + (names_its_start ? 1 : 0)) return false;
  Hash old_root = names_its_start ? path.front() : older.root;
  Hash new_root = old_root;
  path = path.last(descent.siblings.size());
  for (std::size_t i = 0; i < path.size(); ++i) {
    const bool is_old = descent.siblings[i].begin < older.size;
    if (is_old) old_root = node_hash(path[i], old_root);
    new_root = is_old ? node_hash(path[i], new_root) : node_hash(new_root, path[i]);
  }
  return old_root == older.root && new_root == newer.root;
}

}  // namespace fairdelve::fairness
