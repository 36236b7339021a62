#pragma once

#include "bluebench/sampling/detail/surfaces/domain_sampler.hpp"
#include "bluebench/sampling/detail/surfaces/face_finder.hpp"
#include "bluebench/sampling/detail/surfaces/skirt.hpp"
#include "bluebench/sampling/detail/surfaces/wedge_cover.hpp"

namespace bluebench {

using MeshSample = SpatialSample; ///< What a `MeshStream` gives.

/// With a repeated face counted once. The mesh must have no `refusal`.
inline double surface_area(const Mesh& mesh) {
    const detail::Surface surface(mesh, {}, false);
    return surface.measure() * detail::squared(surface.unit());
}

/// Mitchell's best-candidate algorithm on a mesh, one point at a time. Candidates are uniform by
/// area, and distance is the straight line. Every prefix is blue noise.
template <class ClassIndex> class BasicMeshStream {
    using Sampler =
        detail::DomainSampler<detail::Surface, ClassIndex, detail::WedgeCover, detail::Skirt>;
    using MakeIndex = typename Sampler::MakeIndex;

public:
    /// The mesh must outlive the stream. No index changes a point.
    explicit BasicMeshStream(const Mesh& mesh, const SamplerSettings& settings = {},
                             const MeshOptions& options = {},
                             const MakeIndex& index = ClassIndex::of)
        : refusal_(first_refusal(
              {mesh.refusal(), options.density.refusal(mesh), settings.spatial_refusal()})) {
        if (refusal_) {
            return;
        }
        sampler_ = std::make_unique<Sampler>(
            detail::Surface(mesh, options.density, options.two_sided), settings, index);
        if (area() <= 0) {
            refusal_ = options.density.is_even()
                           ? Refusal{"mesh", "its faces have no area beyond that of rounding"}
                           : Refusal{"density", "it is black all over the mesh, so no point can "
                                                "stand"};
        }
    }
    explicit BasicMeshStream(Mesh&& mesh, const SamplerSettings& settings = {},
                             const MeshOptions& options = {}, const MakeIndex& index = {}) = delete;

    /// Why `next` has no point to give. Calling it then stops the program.
    Refusal refusal() const { return refusal_ ? refusal_ : sampler_->refusal(); }

    SpatialSample next() {
        detail::stop_if(refusal());
        const std::uint32_t class_id = sampler_->next_class();
        const detail::DomainSpot<2> spot = sampler_->next();
        const Mesh& mesh = sampler_->domain().mesh();
        const detail::FlatFace& flat = sampler_->domain().face(spot.piece);
        std::array<double, 3> weights = flat.barycentric(spot.at);
        for (double& weight : weights) {
            weight = detail::clamped(weight, 0.0, 1.0);
        }
        return {mesh.position(flat.face, weights),
                class_id,
                0,
                flat.face,
                mesh.normal(flat.face),
                weights};
    }

    /// Adds a point as though the stream had chosen it. False if it is of no class, or farther from
    /// the mesh than a thousandth of the mesh's length.
    bool place(const Point<3>& position, std::uint32_t class_id = 0) {
        if (refusal() || !is_legal(position)) {
            return false;
        }
        const detail::Surface& surface = sampler_->domain();
        if (!finder_) {
            finder_ = std::make_unique<detail::FaceFinder>(surface);
        }
        const Point<3> at = surface.inner(position);
        const std::uint32_t piece = finder_->nearest(at, 1e-3);
        return piece != detail::none && sampler_->place(at, piece, class_id);
    }

    std::uint32_t size() const { return sampler_ ? sampler_->size() : 0; }

    /// Weighted by the density. A repeated face counts once.
    double area() const {
        return sampler_ ? sampler_->mass() * detail::squared(sampler_->domain().unit()) : 0;
    }

private:
    Refusal refusal_;
    std::unique_ptr<Sampler> sampler_;
    std::unique_ptr<detail::FaceFinder> finder_; // none until `place` needs it
};

using MeshStream = BasicMeshStream<detail::FastestIndex<3>>;

} // namespace bluebench
