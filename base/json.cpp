#include "base/json.hpp"

#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

namespace fairdelve::base {
namespace {

/// Builds the tree from the parser's events. nlohmann's own builder keeps the last of two equal keys, which
/// would let one text mean different things to different readers.
class StrictBuilder {
 public:
  explicit StrictBuilder(Json& root) : slot_(&root) {}

  bool null() { return put(nullptr); }
  bool boolean(bool value) { return put(value); }
  bool number_integer(std::int64_t value) { return put(value); }
  bool number_unsigned(std::uint64_t value) { return put(value); }
  bool number_float(double value, const std::string& /*spelling*/) {
    const bool whole = std::trunc(value) == value && std::abs(value) <= static_cast<double>(kMaxSafeInteger);
    return whole ? put(static_cast<std::int64_t>(value)) : put(value);
  }
  bool string(std::string& value) { return put(std::move(value)); }
  static bool binary(Json::binary_t& /*value*/) { return false; }

  bool start_object(std::size_t /*size*/) { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) { return open(Json::array()); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    const auto [member, added] = open_.back()->get_ref<Json::object_t&>().try_emplace(name);
    if (!added) throw InputError(fmt::format("the key {} appears twice in one object", quote(name)));
    slot_ = &member->second;
    return true;
  }

  static bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                          const Json::exception& error) {
    // Leaves out the library's error id, and the input that it repeats, which may be a secret.
    std::string_view what = error.what();
    what.remove_prefix(what.find("] ") + 2);
    for (const char* repeats : {"; last read", " parsing '"}) what = what.substr(0, what.find(repeats));
    throw InputError(fmt::format("it is not valid JSON: {}", printable(what.substr(0, 200))));
  }

 private:
  Json& next_slot() {
    return !open_.empty() && open_.back()->is_array() ? open_.back()->emplace_back() : *slot_;
  }

  bool put(Json value) {
    next_slot() = std::move(value);
    return true;
  }

  bool open(Json container) {
    if (open_.size() == kMaxJsonDepth) {
      throw InputError(fmt::format("it is nested more than {} deep", kMaxJsonDepth));
    }
    open_.push_back(&(next_slot() = std::move(container)));
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  Json* slot_;
  std::vector<Json*> open_;
};

}  // namespace

JsonDocument::JsonDocument(std::string_view text) : tree_(std::make_shared<Json>()) {
  if (trim(text).empty()) throw InputError("it is empty");
  // The parser would take a zero byte for the end and ignore whatever follows.
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("it is not valid JSON: it holds a zero byte");
  }
  StrictBuilder builder(*tree_);
  Json::sax_parse(text, &builder);
}

JsonField JsonField::operator[](std::string_view key) const {
  if (!is_object()) reject("an object");
  const auto member = value_->find(key);
  if (member == value_->end()) throw InputError(path_to(key) + " is missing");
  return {*member, path_to(key)};
}

std::optional<JsonField> JsonField::find(std::string_view key) const {
  const auto member = value_->find(key);
  if (member == value_->end() || member->is_null()) return std::nullopt;
  return JsonField(*member, path_to(key));
}

std::string_view JsonField::text_at(std::string_view key) const {
  const auto member = value_->find(key);
  if (member == value_->end() || !member->is_string()) return {};
  return member->get_ref<const std::string&>();
}

std::vector<std::string> JsonField::keys() const {
  if (!is_object()) reject("an object");
  std::vector<std::string> names;
  for (const auto& member : value_->get_ref<const Json::object_t&>()) names.push_back(member.first);
  return names;
}

std::vector<JsonField> JsonField::items() const {
  if (!value_->is_array()) reject("a list");
  std::vector<JsonField> fields;
  fields.reserve(value_->size());
  for (const Json& item : *value_) {
    fields.emplace_back(item, path_ + '[' + std::to_string(fields.size()) + ']');
  }
  return fields;
}

const std::string& JsonField::text() const {
  if (!is_text()) reject("a string");
  return value_->get_ref<const std::string&>();
}

bool JsonField::boolean() const {
  if (!value_->is_boolean()) reject("true or false");
  return value_->get<bool>();
}

std::int64_t JsonField::integer(std::int64_t min, std::int64_t max) const {
  if (!is_integer() || value_->get<std::int64_t>() < min || value_->get<std::int64_t>() > max) {
    if (max < kMaxSafeInteger) reject(fmt::format("a whole number from {} to {}", min, max));
    reject(min > -kMaxSafeInteger ? fmt::format("a whole number, {} or more", min) : "a whole number");
  }
  return value_->get<std::int64_t>();
}

bool JsonField::is_object() const {
  return value_->is_object();
}

bool JsonField::is_text() const {
  return value_->is_string();
}

bool JsonField::is_integer() const {
  if (value_->is_number_unsigned()) return value_->get<std::uint64_t>() <= std::uint64_t{kMaxSafeInteger};
  return value_->is_number_integer() && value_->get<std::int64_t>() >= -kMaxSafeInteger &&
         value_->get<std::int64_t>() <= kMaxSafeInteger;
}

std::string JsonField::dump() const {
  return value_->dump();
}

void JsonField::reject(std::string_view wanted) const {
  throw InputError(fmt::format("{} must be {}", path_.empty() ? "it" : path_, wanted));
}

std::string JsonField::path_to(std::string_view key) const {
  return path_.empty() ? std::string(key) : path_ + '.' + std::string(key);
}

}  // namespace fairdelve::base
