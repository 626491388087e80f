// The only file that includes nlohmann_json, which is slow to compile.

#include <cfenv>
#include <nlohmann/json.hpp>

#include "scene/file/document.hpp"
#include "scene/file/syntax.hpp"
#include "simd/float_mode.hpp"

namespace plumb::scene {
namespace {

// The parser tells no positions, so this follows it through the text, a token at a time.
class TokenRecorder {
 public:
  TokenRecorder(Document& document, std::string_view json)
      : document_(&document), writer_(document), json_(json) {}

  bool null() { return add_word(Kind::Null, 0); }
  bool boolean(bool value) { return add_word(Kind::Boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return add_number(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return add_number(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) { return add_number(value); }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Kind::Object, Expecting::Key); }
  bool start_array(std::size_t /*size*/) { return open(Kind::List, Expecting::Value); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool string(const std::string& value) {
    writer_.add_string(value, pass_token());
    return finish_value();
  }

  bool key(const std::string& name) {
    writer_.add_string(name, pass_token());
    expecting_ = Expecting::Colon;
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const std::exception& exception) {
    if (last_word_was_cut()) {
      cursor_ = document_->tokens.back().offset;
      expecting_ = Expecting::Value;
    }
    skip_separator();
    writer_.cut_short();
    std::string place;
    if (const std::optional<Value> container = writer_.container()) {
      const bool follows_key = closer() == '}' && expecting_ == Expecting::Value;
      place = (follows_key ? writer_.last() : *container).place();
    }
    document_->refuse(cursor_, place,
                      explain({json_.substr(cursor_), expecting_, closer(), exception.what()}));
    return false;
  }

 private:
  // The parser takes the start of a word like 1.5f for a value, and fails on its end.
  bool last_word_was_cut() const {
    if (document_->tokens.empty() || writer_.last().kind() >= Kind::String) return false;
    const std::string word = writer_.last().spelling();
    return !nlohmann::json::accept(word.data(), word.data() + word.size());
  }

  char closer() const {
    const std::optional<Value> container = writer_.container();
    if (!container) return 0;
    return container->kind() == Kind::Object ? '}' : ']';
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

  // Returns where the token starts.
  std::size_t pass_token() {
    skip_separator();
    const std::size_t start = cursor_;
    cursor_ += token_length(json_.substr(cursor_));
    return start;
  }

  bool add_word(Kind kind, std::uint32_t link) {
    writer_.add(kind, link, pass_token());
    return finish_value();
  }

  bool add_number(double value) {
    writer_.add_number(value, pass_token());
    return finish_value();
  }

  bool finish_value() {
    expecting_ = writer_.container() ? Expecting::Comma : Expecting::End;
    return true;
  }

  bool open(Kind kind, Expecting first) {
    const std::size_t start = pass_token();
    expecting_ = first;
    return writer_.open(kind, start);
  }

  bool close() {
    skip_space();
    ++cursor_;
    return writer_.close() && finish_value();
  }

  Document* document_;
  DocumentWriter writer_;
  std::string_view json_;
  std::size_t cursor_ = 0;
  Expecting expecting_ = Expecting::Value;
};

}  // namespace

void parse(Document& document) {
  const FloatMode float_mode;
  const std::string json = strict_json(document.text);
  TokenRecorder recorder(document, json);
  // On x86 the C library reads decimals by the x87 unit's rounding mode, which `FloatMode` leaves.
  const int rounding = std::fegetround();
  std::fesetround(FE_TONEAREST);
  nlohmann::json::sax_parse(json.data(), json.data() + json.size(), &recorder);
  std::fesetround(rounding);
}

}  // namespace plumb::scene
