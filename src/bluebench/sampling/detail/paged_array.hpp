#pragma once

#include "bluebench/indexes/detail/block.hpp"

#include <vector>

namespace bluebench {
namespace detail {

/// An array that grows by pages. One vector would hold every item twice while it grows.
template <class Item> class PagedArray {
public:
    std::uint32_t size() const { return size_; }

    Item& operator[](std::uint32_t at) { return pages_[at / page_size][at % page_size]; }
    const Item& operator[](std::uint32_t at) const {
        return pages_[at / page_size][at % page_size];
    }

    /// Adds an item, and returns its number.
    std::uint32_t add(const Item& item = {}) {
        if (size_ % page_size == 0) {
            pages_.emplace_back();
            pages_.back().reserve(size_ == 0 ? 0 : page_size);
        }
        pages_.back().push_back(item);
        return size_++;
    }

    template <class Visit> void for_each(Visit visit) {
        std::uint32_t number = 0;
        for (std::vector<Item>& page : pages_) {
            for (Item& item : page) {
                visit(number++, item);
            }
        }
    }

    std::size_t bytes() const {
        std::size_t total = bytes_of(pages_);
        for (const std::vector<Item>& page : pages_) {
            total += bytes_of(page);
        }
        return total;
    }

private:
    static constexpr std::uint32_t page_size = 1 << 14;

    std::uint32_t size_ = 0;
    std::vector<std::vector<Item>> pages_;
};

} // namespace detail
} // namespace bluebench
