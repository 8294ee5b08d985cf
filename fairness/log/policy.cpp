#include "fairness/log/policy.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/catching.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace fairdelve::fairness {
namespace {

constexpr std::size_t kMostOfAKind = 64;

std::vector<std::string_view> words_in(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  if (std::ranges::any_of(line,
                          [](unsigned char byte) { return (byte < ' ' && byte != '\t') || byte == 0x7F; })) {
    throw base::InputError("it holds a control character");
  }
  std::vector<std::string_view> words;
  while (!line.empty()) {
    const std::size_t end = std::min(line.find_first_of(" \t"), line.size());
    if (end > 0) words.push_back(line.substr(0, end));
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  return words;
}

/// What a line that looks right may hold, if it came from a web page, a chat or an old editor.
std::string_view unseen_cause_in(std::string_view line) {
  if (line.find("\u00a0") != std::string_view::npos) {
    return "; it has a no-break space, and only plain ones part words";
  }
  if (base::trim(line).find('\r') != std::string_view::npos) {
    return "; it has a carriage return, and only a line feed ends a line";
  }
  return "";
}

void expect_form(bool fits, std::string_view form) {
  if (!fits) throw base::InputError(fmt::format("it must have the form {}", form));
}

void expect_room(std::size_t count, std::string_view kind) {
  if (count == kMostOfAKind) throw base::InputError(fmt::format("there are over {} {}", kMostOfAKind, kind));
}

template <class Entries>
void expect_new(const NoteKey& key, const Entries& earlier) {
  if (std::ranges::any_of(
          earlier, [&](const auto& entry) { return entry.key.public_key_hex() == key.public_key_hex(); })) {
    throw base::InputError("an earlier line has the same key");
  }
}

}  // namespace

std::optional<std::string> Witnessing::forgery() const {
  const auto found = std::ranges::find_if(
      witnesses, [](const Testimony& witness) { return witness.cosignature && !witness.has_cosigned(); });
  if (found == witnesses.end()) return std::nullopt;
  return fmt::format("the checkpoint bears a cosignature that {} didn't make", found->name);
}

const Testimony* Witnessing::earliest() const {
  const Testimony* first = nullptr;
  for (const Testimony& witness : witnesses) {
    if (witness.has_cosigned() && (first == nullptr || witness.cosigned_at() < first->cosigned_at())) {
      first = &witness;
    }
  }
  return first;
}

std::string Witnessing::in_words() const {
  std::string names;
  for (const Testimony& witness : witnesses) {
    if (witness.has_cosigned()) names.append(names.empty() ? "" : ", ").append(witness.name);
  }
  return "cosigned by " + (names.empty() ? "no witness of the policy" : names);
}

void write_json(base::JsonWriter& json, const Witnessing& witnessing) {
  json.open_object().member("meetsPolicy", witnessing.meets_policy());
  json.member("listsTheLog", witnessing.is_of_a_listed_log).key("witnesses").open_list();
  for (const Testimony& witness : witnessing.witnesses) {
    json.open_object().member("name", witness.name).member("key", witness.key);
    json.member("cosignedAt", witness.has_cosigned() ? std::optional(witness.cosigned_at()) : std::nullopt);
    json.close_object();
  }
  json.close_list().close_object();
}

Policy::Policy(std::string bytes) {
  if (bytes.size() > kMaxPolicyBytes) throw base::InputError("it is larger than 64 KiB");
  const std::string text = base::decode_text(std::move(bytes));
  std::string_view rest = text;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = base::take_until(rest, '\n');
    const auto fault = base::failure_of<base::InputError>([&] {
      const std::vector<std::string_view> words = words_in(line);
      if (words.empty() || words.front().starts_with('#')) return;
      const std::string_view keyword = words.front();
      const Words values = Words(words).subspan(1);
      if (keyword == "log") {
        take_log(values);
      } else if (keyword == "witness") {
        take_witness(values);
      } else if (keyword == "group") {
        take_group(values);
      } else if (keyword == "quorum") {
        take_quorum(values);
      } else {
        throw base::InputError("it must begin with log, witness, group, quorum or #");
      }
    });
    if (fault) {
      throw base::InputError(fmt::format("line {}: {}{}", number, fault->what(), unseen_cause_in(line)));
    }
  }
  if (!has_quorum_line_) throw base::InputError("it has no quorum line");
}

void Policy::take_log(Words words) {
  expect_form(words.size() == 1 || words.size() == 2, "log KEY [URL]");
  expect_room(logs_.size(), "logs");
  LogKey key(words[0]);
  expect_new(key, logs_);
  logs_.push_back({std::move(key), std::string(words.size() == 2 ? words[1] : "")});
}

void Policy::take_witness(Words words) {
  expect_form(words.size() == 2 || words.size() == 3, "witness NAME KEY [URL]");
  expect_room(witnesses_.size(), "witnesses");
  NoteKey key(words[1], NoteKey::Type::witness);
  expect_new(key, witnesses_);
  define({.name = std::string(words[0]), .witness = witnesses_.size()});
  public_text_ += fmt::format("witness {} {}\n", base::printable(words[0]), key.text());
  witnesses_.push_back(
      {base::printable(words[0]), std::move(key), std::string(words.size() == 3 ? words[2] : "")});
}

void Policy::take_group(Words words) {
  expect_form(words.size() >= 3, "group NAME all|any|NUMBER MEMBER...");
  expect_room(members_.size() - witnesses_.size(), "groups");
  const Words names = words.subspan(2);
  std::optional<std::int64_t> threshold = base::parse_integer(words[1], 1, std::ssize(names));
  if (words[1] == "all") threshold = std::ssize(names);
  if (words[1] == "any") threshold = 1;
  if (!threshold) {
    throw base::InputError(
        fmt::format("the threshold must be all, any, or a number from 1 to {}", names.size()));
  }
  Member group{.name = std::string(words[0]), .threshold = static_cast<std::size_t>(*threshold)};
  public_text_ += fmt::format("group {} {}", base::printable(words[0]), *threshold);
  for (const std::string_view name : names) {
    if (std::exchange(members_[group.members.emplace_back(place_of(name))].is_in_a_group, true)) {
      throw base::InputError(base::quote(name) + " is a member of a group already");
    }
    public_text_ += ' ' + base::printable(name);
  }
  public_text_ += '\n';
  define(std::move(group));
}

void Policy::take_quorum(Words words) {
  expect_form(words.size() == 1, "quorum NAME");
  if (std::exchange(has_quorum_line_, true)) throw base::InputError("there is a quorum line already");
  if (words[0] != "none") quorum_ = place_of(words[0]);
  public_text_ += fmt::format("quorum {}\n", base::printable(words[0]));
}

void Policy::define(Member member) {
  if (member.name == "none" || std::ranges::count(members_, member.name, &Member::name) > 0) {
    throw base::InputError(fmt::format("the name {} is taken", base::quote(member.name)));
  }
  members_.push_back(std::move(member));
}

std::size_t Policy::place_of(std::string_view name) const {
  const auto found = std::ranges::find(members_, name, &Member::name);
  if (found == members_.end()) throw base::InputError("no earlier line defines " + base::quote(name));
  return found - members_.begin();
}

const Policy::Log* Policy::find(const LogKey& log) const {
  const auto found =
      std::ranges::find(logs_, log.text(), [](const Log& listed) { return listed.key.text(); });
  return found == logs_.end() ? nullptr : &*found;
}

bool Policy::is_met_by(const std::vector<bool>& has_cosigned) const {
  std::vector<bool> has_witnessed;
  for (const Member& member : members_) {
    const std::size_t agreeing =
        std::ranges::count_if(member.members, [&](std::size_t place) { return has_witnessed[place]; });
    has_witnessed.push_back(member.witness ? has_cosigned.at(*member.witness) : agreeing >= member.threshold);
  }
  return !quorum_ || has_witnessed[*quorum_];
}

Witnessing Policy::judge(std::string_view checkpoint, const LogKey& log) const {
  Witnessing witnessing{.is_of_a_listed_log = logs_.empty() || find(log) != nullptr};
  std::vector<bool> has_cosigned;
  for (const Witness& witness : witnesses_) {
    witnessing.witnesses.push_back(
        {witness.name, witness.key.text(),
         checkpoint.empty() ? std::nullopt : cosignature_in(Note(checkpoint), witness.key)});
    has_cosigned.push_back(witnessing.witnesses.back().has_cosigned());
  }
  witnessing.has_quorum = is_met_by(has_cosigned);
  return witnessing;
}

}  // namespace fairdelve::fairness
