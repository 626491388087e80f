#pragma once

// Parsed JSON that remembers where each value was written. It is one flat list of 8-byte tokens,
// so a big file takes a small multiple of its size, and nothing recurses to free it.

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "plumb/result.hpp"

namespace plumb::scene {

enum class Kind : std::uint8_t { Null, Boolean, Number, String, List, Object };

/// A value or a key. In an object each key is followed by its value.
struct Token {
  std::uint32_t offset = 0;  ///< Of its first character in the text, which tells its kind.
  /// For a list or object, the token after its contents. Otherwise an index into `numbers` or an
  /// offset into `strings`.
  std::uint32_t link = 0;
};

/// Readers refuse a value and carry on with a default, and only the first refusal is kept. That
/// spares each of them a check after every key.
struct Document {
  std::string name{};
  std::string text{};
  std::deque<Token> tokens{};
  std::deque<double> numbers{};
  std::string strings{};  ///< Unescaped, each after its length in four bytes.
  std::optional<Error> error{};

  /// Returns the link for its token.
  std::uint32_t add_string(std::string_view string);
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
  Kind kind() const;
  bool boolean() const { return spelling().front() == 't'; }
  double number() const { return document_->numbers[token().link]; }
  std::string_view string() const;
  /// The value as it was written. Of a list or object, the opening bracket.
  std::string_view spelling() const;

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

/// The length of the string, number or word at the start of `text`, or else 1.
std::size_t token_length(std::string_view text);

/// Fills in the tokens from the text, or refuses it. Allows comments and trailing commas, and
/// refuses a duplicate key.
void parse(Document& document);

}  // namespace plumb::scene
