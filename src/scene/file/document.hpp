#pragma once

// Parsed JSON that remembers where each value was written, or the same from a host's packed values.
// It is one flat list of 8-byte tokens, so a big file takes a small multiple of its size, and
// nothing recurses to free it.

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plumb/result.hpp"

namespace plumb::scene {

enum class Kind : std::uint8_t { Null, Boolean, Number, String, List, Object };

/// A value or a key. In an object each key is followed by its value.
struct Token {
  std::uint32_t offset : 29 = 0;  ///< Of its first character in the text.
  std::uint32_t kind : 3 = 0;
  /// For a list or object, the token after its contents. Otherwise an index into `numbers`, an
  /// offset into `strings`, or 1 for true.
  std::uint32_t link = 0;
};

/// Readers refuse a value and carry on with a default, and only the first refusal is kept. That
/// spares each of them a check after every key.
struct Document {
  std::string name{};
  std::string text{};
  bool is_packed = false;  ///< Then it has no text, and a refusal gives no line and column.
  std::deque<Token> tokens{};
  std::deque<double> numbers{};
  std::string strings{};  ///< Unescaped, each after its length in four bytes.
  std::optional<Error> error{};

  /// `place` is a path inside the file, or empty.
  void refuse(std::size_t offset, const std::string& place, const std::string& problem,
              ErrorCode code = ErrorCode::BadArgument);
};

/// A view of one token. It is also the range of its items, or of its members' values.
class Value {
 public:
  class Iterator;

  Value(Document& document, std::uint32_t index) : document_(&document), index_(index) {}

  std::uint32_t index() const { return index_; }
  Kind kind() const { return static_cast<Kind>(token().kind); }
  bool boolean() const { return token().link != 0; }
  double number() const { return document_->numbers[token().link]; }
  std::string_view string() const;
  /// The value as it was written. Of a list or object, the opening bracket. Of the packed values,
  /// only a null, a boolean and a number have one.
  std::string spelling() const;
  bool is_packed() const { return document_->is_packed; }

  Iterator begin() const;
  Iterator end() const;
  /// Takes time in proportion to the count.
  std::size_t size() const;
  std::optional<Value> find(std::string_view key) const;
  /// Of a value that is an object's member.
  Value key() const { return {*document_, index_ - 1}; }
  /// Another value of the same document.
  Value at(std::uint32_t index) const { return {*document_, index}; }

  /// Such as `entities[2].position (in "cart")`. Slow: it searches from the root.
  std::string place() const;
  /// The same, without the entity's name.
  std::string path() const;
  void refuse(const std::string& problem, ErrorCode code = ErrorCode::BadArgument) const;
  /// Whether any value of the document has been refused.
  bool failed() const { return document_->error.has_value(); }

 private:
  /// `entity` becomes the innermost name on the way, as `place` shows it.
  std::string trace(std::string& entity) const;
  const Token& token() const { return document_->tokens[index_]; }
  std::uint32_t after() const { return kind() >= Kind::List ? token().link : index_ + 1; }

  Document* document_;
  std::uint32_t index_;
};

class Value::Iterator {
 public:
  Iterator(Value item, std::uint32_t keys_between) : item_(item), keys_between_(keys_between) {}

  Value operator*() const { return item_; }
  void operator++() { item_.index_ = item_.after() + keys_between_; }
  bool operator!=(const Iterator& end) const { return item_.index_ < end.item_.index_; }

 private:
  Value item_;
  std::uint32_t keys_between_;
};

/// Appends values and keys to a document, in their order. `offset` is where one is in the text.
class DocumentWriter {
 public:
  explicit DocumentWriter(Document& document) : document_(&document) {}

  void add(Kind kind, std::uint32_t link = 0, std::size_t offset = 0);
  void add_number(double number, std::size_t offset = 0);
  void add_string(std::string_view string, std::size_t offset = 0);
  /// Of a list or object. They refuse endless nesting and a duplicate key, and then return false.
  bool open(Kind kind, std::size_t offset = 0);
  bool close();

  Value last() const { return {*document_, token_count() - 1}; }
  /// The innermost list or object that is open.
  std::optional<Value> container() const;
  /// Ends all that is open, so that a path can be found through it.
  void cut_short();
  /// Does that first. Returns false.
  bool refuse(const Value& value, const std::string& problem);

 private:
  using Key = std::pair<std::string_view, std::uint32_t>;  // With its token.

  std::uint32_t token_count() const { return static_cast<std::uint32_t>(document_->tokens.size()); }

  Document* document_;
  std::vector<std::uint32_t> open_;
  std::vector<Key> keys_;
};

/// The length of the string, number or word at the start of `text`, or else 1.
std::size_t token_length(std::string_view text);

/// Fills in the tokens from the text, or refuses it. Allows comments and trailing commas, and
/// refuses a duplicate key.
void parse(Document& document);
/// Likewise from one packed value, as runner.h defines it.
void unpack(std::span<const std::uint8_t> packed, Document& document);
/// Returns the size of the value when packed, and writes it to `out` unless that is null.
std::size_t pack(const Value& value, std::uint8_t* out);

}  // namespace plumb::scene
