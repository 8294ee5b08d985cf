#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json_writer.hpp"
#include "fairness/log/checkpoint.hpp"
#include "fairness/log/cosignature.hpp"

/// C2SP's tlog-policy: whose cosignatures make a checkpoint good.
namespace fairdelve::fairness {

inline constexpr std::size_t kMaxPolicyBytes = 65'536;

/// What one witness of a policy has said of a checkpoint.
struct Testimony {
  std::string name;  ///< In the policy, and fit to be shown.
  std::string key;
  std::optional<Cosignature> cosignature;

  bool has_cosigned() const { return cosignature && cosignature->is_valid; }
  base::Millis cosigned_at() const { return cosignature ? cosignature->at : 0; }
};

/// How a checkpoint stands with a policy.
struct Witnessing {
  std::vector<Testimony> witnesses;
  bool is_of_a_listed_log = false;  ///< Or the policy lists none.
  bool has_quorum = false;

  bool meets_policy() const { return is_of_a_listed_log && has_quorum; }
  /// What is wrong, if a witness's line is there and isn't its signature.
  std::optional<std::string> forgery() const;
  const Testimony* earliest() const;
  /// "cosigned by a, b", or "cosigned by no witness of the policy".
  std::string in_words() const;
};

/// `{meetsPolicy, listsTheLog, witnesses: [{name, key, cosignedAt}]}`
void write_json(base::JsonWriter& json, const Witnessing& witnessing);

class Policy {
 public:
  struct Log {
    LogKey key;
    std::string url;  ///< Empty if it has none, like a witness's.
  };
  struct Witness {
    std::string name;
    NoteKey key;
    std::string url;
  };

  /// Of a file's bytes. Throws InputError, naming the line.
  explicit Policy(std::string bytes);

  const std::vector<Log>& logs() const { return logs_; }
  const std::vector<Witness>& witnesses() const { return witnesses_; }
  /// Null if it isn't listed.
  const Log* find(const LogKey& log) const;
  /// `has_cosigned` is by witness.
  bool is_met_by(const std::vector<bool>& has_cosigned) const;
  bool needs_witnesses() const { return !is_met_by(std::vector<bool>(witnesses_.size())); }
  /// For a checkpoint that the log has been found to have signed. It may be empty, for none.
  Witnessing judge(std::string_view checkpoint, const LogKey& log) const;
  /// The witnesses, the groups and the quorum, without the comments and the URLs, which may be private.
  const std::string& public_text() const { return public_text_; }

 private:
  /// A witness or a group. A group's members come before it.
  struct Member {
    std::string name;
    std::optional<std::size_t> witness;
    std::vector<std::size_t> members;
    std::size_t threshold = 0;
    bool is_in_a_group = false;
  };
  using Words = std::span<const std::string_view>;

  void take_log(Words words);
  void take_witness(Words words);
  void take_group(Words words);
  void take_quorum(Words words);
  void define(Member member);
  std::size_t place_of(std::string_view name) const;

  std::vector<Log> logs_;
  std::vector<Witness> witnesses_;
  std::vector<Member> members_;
  bool has_quorum_line_ = false;
  std::optional<std::size_t> quorum_;  ///< Nothing for `none`.
  std::string public_text_;
};

/// A statement is stamped before it is logged, so only a wrong clock or a false stamp puts it later than a
/// cosignature.
inline constexpr base::Millis kWitnessClockSlackMs = 5 * 60'000;

}  // namespace fairdelve::fairness
