// The workload that docs/internals/extending.md adds. The tests build a `bluebench` with it.

#include "bluebench/experiments/index_trial.hpp"

namespace bluebench::experiments {
namespace {

template <std::size_t D> class OwnNeighboursTrial : public IndexTrial<D> {
public:
    using IndexTrial<D>::IndexTrial;

    void reset() override { this->empty_index(); }

    void run() override {
        this->index_->assign(this->input_.points);
        this->index_->nearest(this->input_.points, 2, answers_);
    }

    std::uint64_t digest() const override { return digest_of(answers_, Order::promised); }

private:
    Answers<Neighbour> answers_;
};

const bool own_neighbours_added = add_workload({
    .name = "own-neighbours",
    .summary = "Load N points, then find each one's nearest other point",
    .unit = "point",
    .axes = input_axes(),
    .make = in_its_dimensions<OwnNeighboursTrial>,
});

} // namespace
} // namespace bluebench::experiments
