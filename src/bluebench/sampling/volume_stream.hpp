#pragma once

#include "bluebench/sampling/detail/surfaces/domain_sampler.hpp"
#include "bluebench/sampling/detail/tetrahedra/tetrahedron_cover.hpp"

namespace bluebench {

/// Each two axes must make a region that the plane would accept.
inline Refusal volume_refusal(const Box<3>& box) {
    const auto across = [&](std::size_t a, std::size_t b) {
        return Lattice::refusal({{{box.low[a], box.low[b]}}, {{box.high[a], box.high[b]}}});
    };
    return first_refusal({across(0, 1), across(1, 2), across(2, 0)});
}

/// Mitchell's best-candidate algorithm in a box, one point at a time. Every prefix is blue noise.
/// Points are spaced around the box's sides, so that no layer lines one.
template <class ClassIndex> class BasicVolumeStream {
    using Sampler = detail::DomainSampler<detail::Volume, ClassIndex, detail::TetrahedronCover>;

public:
    /// No index changes a point.
    explicit BasicVolumeStream(const Box<3>& region = Space<3>::torus().region,
                               const SamplerSettings& settings = {},
                               const typename Sampler::MakeIndex& index = ClassIndex::of)
        : region_(region),
          refusal_(first_refusal({volume_refusal(region), settings.spatial_refusal()})) {
        if (!refusal_) {
            sampler_ = std::make_unique<Sampler>(detail::Volume(region), settings, index);
        }
    }

    /// Why `next` has no point to give. Calling it then stops the program.
    Refusal refusal() const { return refusal_ ? refusal_ : sampler_->refusal(); }

    SpatialSample next() {
        detail::stop_if(refusal());
        const std::uint32_t class_id = sampler_->next_class();
        const Point<3> at = sampler_->next().at;
        Point<3> position = detail::moved(region_.low, at, sampler_->domain().unit());
        for (std::size_t axis = 0; axis < 3; ++axis) {
            // Rounding must not put it on a far face.
            position[axis] =
                detail::lesser(position[axis], std::nextafter(region_.high[axis], -unbounded));
        }
        return {position, class_id};
    }

    /// Adds a point as though the stream had chosen it. False if it is outside the box or of no
    /// class.
    bool place(const Point<3>& position, std::uint32_t class_id = 0) {
        if (refusal() || !is_legal(position) || !region_.contains(position)) {
            return false;
        }
        const detail::Volume& volume = sampler_->domain();
        const Point<3> at =
            detail::scaled(detail::difference(position, region_.low), 1 / volume.unit());
        return sampler_->place(volume.space().fold(at), 0, class_id);
    }

    std::uint32_t size() const { return sampler_ ? sampler_->size() : 0; }

private:
    Box<3> region_;
    Refusal refusal_;
    std::unique_ptr<Sampler> sampler_;
};

using VolumeStream = BasicVolumeStream<detail::FastestIndex<3>>;

} // namespace bluebench
