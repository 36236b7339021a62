// Indexes that misbehave on purpose. Each is the grid, with something done to its nearest answers.

#include "bluebench/catalog/catalog.hpp"

#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

namespace bluebench {
namespace {

using Mischief = void (*)(std::span<Neighbour>);

template <std::size_t D> class Faulty final : public AnyIndex<D> {
public:
    Faulty(const Space<D>& space, Mischief mischief)
        : inner_(find_index("grid").index(space)), mischief_(mischief) {}

    void assign(PointView<D> points, Lifetime /*lifetime*/) override { inner_->assign(points); }
    void insert(std::span<const Entry<D>> entries) override { inner_->insert(entries); }
    std::size_t remove(std::span<const Entry<D>> entries) override {
        return inner_->remove(entries);
    }

    void nearest(PointView<D> queries, std::size_t k, double limit2, Batch batch,
                 Neighbour* rows) const override {
        inner_->nearest(queries, k, limit2, batch, rows);
        mischief_({rows, queries.size() * k});
    }
    void within(PointView<D> queries, Radius radius, Answers<Neighbour>& out,
                Batch batch) const override {
        inner_->within(queries, radius, out, batch);
        mischief_(out.items);
    }
    /// Sampling on it gives good blue noise, but not the points of this seed.
    FarQuery first_farther(std::span<const Point<D>> queries, double beyond2, double enough2,
                           double limit2) const override {
        const std::size_t skipped = queries.size() / 8;
        FarQuery last = inner_->first_farther(queries.subspan(skipped), beyond2, enough2, limit2);
        last.number += skipped;
        return last;
    }
    void entries_inside(const Box<D>& box, std::vector<Entry<D>>& out) const override {
        inner_->entries_inside(box, out);
    }
    void inside(std::span<const Box<D>> boxes, Answers<Id>& out) const override {
        inner_->inside(boxes, out);
        out.items.at(0) ^= 1;
    }

    std::size_t size() const override { return inner_->size(); }
    std::size_t bytes() const override { return inner_->bytes(); }
    std::optional<std::size_t> cell_of(const Point<D>& /*point*/) const override { std::abort(); }

private:
    std::unique_ptr<AnyIndex<D>> inner_;
    Mischief mischief_;
};

template <std::size_t D, Mischief Kind>
std::unique_ptr<AnyIndex<D>> make_faulty(const Space<D>& space, const IndexSettings&, Counting,
                                         const IndexOptions&) {
    return std::make_unique<Faulty<D>>(space, Kind);
}

template <Mischief Kind> bool add_faulty(const char* name) {
    static int position = 100;
    return detail::add_index_kind(
        {name, ++position, false, make_faulty<2, Kind>, make_faulty<3, Kind>});
}

void answer_zero(std::span<Neighbour> out) {
    for (Neighbour& found : out) {
        found.id = 0;
    }
}
void do_nothing(std::span<Neighbour> /*out*/) {}
void crash(std::span<Neighbour> /*out*/) { std::abort(); }
void quit(std::span<Neighbour> /*out*/) { _exit(0); }
void complain(std::span<Neighbour> /*out*/) { throw std::runtime_error("out of ideas"); }
void doze(std::span<Neighbour> /*out*/) { usleep(1000); }
void wake_slowly(std::span<Neighbour> /*out*/) {
    static const int slept = usleep(200'000);
    static_cast<void>(slept);
}
void hang(std::span<Neighbour> /*out*/) { sleep(600); }

void hoard(std::span<Neighbour> out) {
    const std::vector<Neighbour> hoarded(400'000'000 / sizeof(Neighbour), {1, 1});
    hang(out);
}

const bool faulty_added = add_faulty<answer_zero>("always-zero") &&
                          add_faulty<do_nothing>("twin") && add_faulty<crash>("crashing") &&
                          add_faulty<quit>("quitting") && add_faulty<complain>("throwing") &&
                          add_faulty<hang>("hanging") && add_faulty<hoard>("hoarding") &&
                          add_faulty<doze>("dozing") && add_faulty<wake_slowly>("cold");

} // namespace
} // namespace bluebench
