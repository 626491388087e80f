// The only file that includes nlohmann_json, which is slow to compile.

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "scene/file/document.hpp"
#include "scene/file/limits.hpp"
#include "scene/file/syntax.hpp"
#include "scene/text.hpp"

namespace plumb::scene {
namespace {

// Each entity takes a list and an object, and the innermost may hold a `data` at its own limit.
// The exact limits are left to the reader, which knows which is which.
constexpr std::size_t max_open_brackets = 3 * file_limits::max_nesting + 1;

// The parser tells no positions, so this follows it through the text, a token at a time.
class TokenRecorder {
 public:
  TokenRecorder(Document& document, std::string_view json) : document_(&document), json_(json) {}

  bool null() { return add_value(0); }
  bool boolean(bool /*value*/) { return add_value(0); }
  bool number_integer(std::int64_t value) { return add_number(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return add_number(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) { return add_number(value); }
  bool string(const std::string& value) { return add_value(document_->add_string(value)); }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Expecting::Key); }
  bool start_array(std::size_t /*size*/) { return open(Expecting::Value); }
  bool end_array() { return close(); }

  bool key(const std::string& name) {
    add_token(document_->add_string(name));
    expecting_ = Expecting::Colon;
    return true;
  }

  bool end_object() {
    const Value object(*document_, open_.back());
    close();
    const std::optional<Value> repeat = repeated_key(object);
    if (!repeat) return true;
    cut_short();
    repeat->refuse("duplicate key " + in_quotes(repeat->string()) + ". Remove one of the two.");
    return false;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const std::exception& exception) {
    if (last_word_was_cut()) {
      cursor_ = document_->tokens.back().offset;
      expecting_ = Expecting::Value;
    }
    skip_separator();
    cut_short();
    std::string place;
    if (!open_.empty()) {
      const bool follows_key = closer() == '}' && expecting_ == Expecting::Value;
      place = Value(*document_, follows_key ? token_count() - 1 : open_.back()).place();
    }
    document_->refuse(cursor_, place,
                      explain({json_.substr(cursor_), expecting_, closer(), exception.what()}));
    return false;
  }

 private:
  std::uint32_t token_count() const { return static_cast<std::uint32_t>(document_->tokens.size()); }

  // The parser takes the start of a word like 1.5f for a value, and fails on its end.
  bool last_word_was_cut() const {
    if (document_->tokens.empty()) return false;
    const Value last(*document_, token_count() - 1);
    const std::string_view word = last.spelling();
    return last.kind() < Kind::String &&
           !nlohmann::json::accept(word.data(), word.data() + word.size());
  }

  char closer() const {
    if (open_.empty()) return 0;
    return Value(*document_, open_.back()).kind() == Kind::Object ? '}' : ']';
  }

  void skip_space() {
    while (cursor_ < json_.size() && is_json_space(json_[cursor_])) ++cursor_;
  }

  void skip_separator() {
    skip_space();
    const std::string_view rest = json_.substr(cursor_);
    if (expecting_ == Expecting::Colon && rest.starts_with(':')) {
      expecting_ = Expecting::Value;
    } else if (expecting_ == Expecting::Comma && rest.starts_with(',')) {
      expecting_ = closer() == '}' ? Expecting::Key : Expecting::Value;
    } else {
      return;
    }
    ++cursor_;
    skip_space();
  }

  void add_token(std::uint32_t link) {
    skip_separator();
    document_->tokens.push_back({static_cast<std::uint32_t>(cursor_), link});
    cursor_ += token_length(json_.substr(cursor_));
  }

  bool add_value(std::uint32_t link) {
    add_token(link);
    return finish_value();
  }

  bool add_number(double value) {
    document_->numbers.push_back(value);
    return add_value(static_cast<std::uint32_t>(document_->numbers.size() - 1));
  }

  bool finish_value() {
    expecting_ = open_.empty() ? Expecting::End : Expecting::Comma;
    return true;
  }

  bool open(Expecting first) {
    add_token(0);
    open_.push_back(token_count() - 1);
    expecting_ = first;
    if (open_.size() <= max_open_brackets) return true;
    cut_short();
    Value(*document_, open_.back()).refuse(file_limits::nesting_problem());
    return false;
  }

  bool close() {
    skip_space();
    ++cursor_;
    document_->tokens[open_.back()].link = token_count();
    open_.pop_back();
    return finish_value();
  }

  // Ends all that is open, so that a path can be found through it.
  void cut_short() {
    for (const std::uint32_t index : open_) document_->tokens[index].link = token_count();
  }

  // The second of two equal keys.
  std::optional<Value> repeated_key(const Value& object) {
    keys_.clear();
    for (const Value member : object)
      keys_.emplace_back(member.key().string(), member.key().index());
    std::ranges::sort(keys_);
    const auto first = std::ranges::adjacent_find(keys_, {}, &Key::first);
    if (first == keys_.end()) return std::nullopt;
    return Value(*document_, std::next(first)->second);
  }

  using Key = std::pair<std::string_view, std::uint32_t>;  // With its token.

  Document* document_;
  std::string_view json_;
  std::size_t cursor_ = 0;
  Expecting expecting_ = Expecting::Value;
  std::vector<std::uint32_t> open_;
  std::vector<Key> keys_;
};

}  // namespace

void parse(Document& document) {
  const std::string json = strict_json(document.text);
  TokenRecorder recorder(document, json);
  nlohmann::json::sax_parse(json.data(), json.data() + json.size(), &recorder);
}

}  // namespace plumb::scene
