// Between a document and the packed values of runner.h, in which a host's own objects travel. They
// become the same tokens as a file's text does, so the readers of keys judge both, and nothing here
// knows a key.

#include <cmath>
#include <cstring>

#include "plumb/scene/runner.h"
#include "scene/file/document.hpp"
#include "scene/file/syntax.hpp"
#include "scene/text.hpp"
#include "simd/float_mode.hpp"

namespace plumb::scene {
namespace {

using PackedBytes = std::span<const std::uint8_t>;

/// Each function takes from the front of `bytes`, and returns false once the document is refused.
class Unpacker {
 public:
  Unpacker(Document& document, PackedBytes whole)
      : document_(&document), writer_(document), whole_(whole) {}

  void run() {
    PackedBytes rest = whole_;
    if (take_value(rest) && !rest.empty()) refuse_at(rest, "goes on after its end");
  }

 private:
  bool take_value(PackedBytes& bytes) {
    const PackedBytes start = bytes;
    std::uint8_t tag = 0;
    if (!take(bytes, tag)) return false;
    if (tag > PLUMB_PACKED_BYTES) return refuse_at(start, "has an unknown tag");
    if (tag == PLUMB_PACKED_NUMBER) return take_number<double>(bytes);
    if (tag < PLUMB_PACKED_NUMBER) {
      writer_.add(tag == PLUMB_PACKED_NULL ? Kind::Null : Kind::Boolean,
                  tag == PLUMB_PACKED_TRUE ? 1 : 0);
      return true;
    }
    std::uint32_t size = 0;
    if (!take(bytes, size)) return false;
    if (size > bytes.size()) return refuse_at(start, "is cut short");
    const PackedBytes contents = bytes.first(size);
    bytes = bytes.subspan(size);
    return add_contents(tag, contents);
  }

  bool add_contents(std::uint8_t tag, PackedBytes contents) {
    const std::string_view text(reinterpret_cast<const char*>(contents.data()), contents.size());
    switch (tag) {
      case PLUMB_PACKED_BYTES:
      case PLUMB_PACKED_TEXT: writer_.add_string(text); return true;
      case PLUMB_PACKED_LIST: return add_all<&Unpacker::take_value>(Kind::List, contents);
      case PLUMB_PACKED_OBJECT: return add_all<&Unpacker::take_member>(Kind::Object, contents);
      case PLUMB_PACKED_DOUBLES:
        return add_all<&Unpacker::take_number<double>>(Kind::List, contents);
      case PLUMB_PACKED_FLOATS: return add_all<&Unpacker::take_number<float>>(Kind::List, contents);
      case PLUMB_PACKED_WORDS:
        return add_all<&Unpacker::take_number<std::uint32_t>>(Kind::List, contents);
      default:
        return refuse_value("'" + printable(abridged(text)) +
                            "' is not a value that a scene can hold. Give a number, text, true, "
                            "false, a list or an object.");
    }
  }

  template <auto TakeItem>
  bool add_all(Kind kind, PackedBytes contents) {
    if (!writer_.open(kind)) return false;
    while (!contents.empty()) {
      if (!(this->*TakeItem)(contents)) return false;
    }
    return writer_.close();
  }

  bool take_member(PackedBytes& bytes) {
    if (bytes.front() != PLUMB_PACKED_TEXT) return refuse_at(bytes, "has a key that is not text");
    if (!take_value(bytes)) return false;
    return take_value(bytes);
  }

  template <class Number>
  bool take_number(PackedBytes& bytes) {
    Number given{};
    if (!take(bytes, given)) return false;
    const auto number = static_cast<double>(given);
    if (std::isnan(number)) return refuse_value(not_finite("'NaN'"));
    if (std::isinf(number)) {
      return refuse_value(not_finite(number < 0 ? "'-Infinity'" : "'Infinity'"));
    }
    writer_.add_number(number);
    return true;
  }

  template <class Plain>
  bool take(PackedBytes& bytes, Plain& plain) {
    if (bytes.size() < sizeof plain) return refuse_at(bytes, "is cut short");
    std::memcpy(&plain, bytes.data(), sizeof plain);
    bytes = bytes.subspan(sizeof plain);
    return true;
  }

  /// The author's mistake. A null stands in for the value, so that it has a path.
  bool refuse_value(const std::string& problem) {
    writer_.add(Kind::Null);
    return writer_.refuse(writer_.last(), problem);
  }

  /// The mistake of whatever packed it.
  bool refuse_at(PackedBytes place, const char* problem) {
    document_->refuse(0, "",
                      std::string("the packed value ") + problem + ", at byte " +
                          std::to_string(place.data() - whole_.data()) + ".");
    return false;
  }

  Document* document_;
  DocumentWriter writer_;
  PackedBytes whole_;
};

class Packer {
 public:
  explicit Packer(std::uint8_t* out) : out_(out) {}

  std::size_t size() const { return size_; }

  void put_value(const Value& value) {
    const std::uint8_t tag = tag_of(value);
    put(tag);
    if (tag == PLUMB_PACKED_NUMBER) put(value.number());
    if (tag <= PLUMB_PACKED_NUMBER) return;
    const std::size_t start = size_ += sizeof(std::uint32_t);
    put_contents(tag, value);
    const auto size = static_cast<std::uint32_t>(size_ - start);
    if (out_ != nullptr) std::memcpy(out_ + start - sizeof size, &size, sizeof size);
  }

 private:
  static std::uint8_t tag_of(const Value& value) {
    switch (value.kind()) {
      case Kind::Null: return PLUMB_PACKED_NULL;
      case Kind::Boolean: return value.boolean() ? PLUMB_PACKED_TRUE : PLUMB_PACKED_FALSE;
      case Kind::Number: return PLUMB_PACKED_NUMBER;
      case Kind::String: return PLUMB_PACKED_TEXT;
      case Kind::Object: return PLUMB_PACKED_OBJECT;
      case Kind::List: break;
    }
    for (const Value item : value) {
      if (item.kind() != Kind::Number) return PLUMB_PACKED_LIST;
    }
    return PLUMB_PACKED_DOUBLES;
  }

  void put_contents(std::uint8_t tag, const Value& value) {
    if (tag == PLUMB_PACKED_TEXT) return put_bytes(value.string().data(), value.string().size());
    for (const Value item : value) {
      if (tag == PLUMB_PACKED_OBJECT) put_value(item.key());
      if (tag == PLUMB_PACKED_DOUBLES) {
        put(item.number());
      } else {
        put_value(item);
      }
    }
  }

  template <class Plain>
  void put(Plain plain) {
    put_bytes(&plain, sizeof plain);
  }

  void put_bytes(const void* bytes, std::size_t size) {
    if (out_ != nullptr) std::memcpy(out_ + size_, bytes, size);
    size_ += size;
  }

  std::uint8_t* out_;
  std::size_t size_ = 0;
};

}  // namespace

void unpack(std::span<const std::uint8_t> packed, Document& document) {
  const FloatMode float_mode;
  document.is_packed = true;
  Unpacker(document, packed).run();
}

std::size_t pack(const Value& value, std::uint8_t* out) {
  Packer packer(out);
  packer.put_value(value);
  return packer.size();
}

}  // namespace plumb::scene
