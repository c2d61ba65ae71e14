// Strain is taken in a frame that turns with each point, pressure follows the true volume, and flow
// is von Mises's, by radial return (Wilkins 1964).

#include "solid/stress.h"

#include <algorithm>

namespace scoria {
namespace {

constexpr double hardening = 1.5; // In yield strengths, for a lasting strain of 1.

using QuadMatrix = Matrix3<Quad>;
using Tensor = std::array<Quad, 6>;

Quad root_of(Quad quad) {
    return Quad{std::sqrt(quad[0]), std::sqrt(quad[1]), std::sqrt(quad[2]), std::sqrt(quad[3])};
}

double most_of(Quad quad) {
    return std::max(std::max(quad[0], quad[1]), std::max(quad[2], quad[3]));
}

QuadMatrix gradient_in(const Element& element, std::size_t half, std::span<const Vec3> shifts) {
    QuadMatrix gradient;
    for (std::size_t node = 0; node < element_nodes; ++node) {
        gradient += QuadMatrix::outer(in_all_points(shifts[element.nodes[node]]),
                                      element.slopes[half][node]);
    }
    return gradient + QuadMatrix::diagonal(1 - Quad{});
}

// As rotation_in().
QuadMatrix rotation_of(QuadMatrix m) {
    for (int round = 0; round < 10; ++round) {
        m = m * root_of(3 / (m.squared_norm() + 1e-300));
        const QuadMatrix cofactors = m.cofactors();
        const double error = most_of((m - cofactors).squared_norm());
        m = (m + cofactors) * (0.5 - Quad{});
        if (error < 1e-11) {
            break;
        }
    }
    return m;
}

Quad squared_norm(const Tensor& t) {
    return t[0] * t[0] + t[1] * t[1] + t[2] * t[2] + 2 * (t[3] * t[3] + t[4] * t[4] + t[5] * t[5]);
}

class ElementStrainer {
public:
    ElementStrainer(const Model& model, const Element& element, const Straining& straining,
                    double vigour, Strained& total)
        : model_(model), element_(element), straining_(straining), vigour_(vigour), total_(total) {}

    void strain(ElementStress& stress) {
        const std::array halves{measure(0), measure(1)};
        std::array shears{halves[0].shear, halves[1].shear};
        if (straining_.scars != nullptr) {
            flow(shears);
        }
        for (std::size_t half = 0; half < 2; ++half) {
            resist(half, halves[half], shears[half], stress[half]);
        }
    }

    void add_to(std::span<Vec3> forces) {

        std::array<Vec3, element_nodes> own;
        for (std::size_t node = 0; node < element_nodes; ++node) {
            own[node] = {sum_of(forces_[node].x), sum_of(forces_[node].y), sum_of(forces_[node].z)};
        }
#pragma GCC unroll 10
        for (std::size_t form = 0; form < element_twists; ++form) {
            const auto& weights = twist_weights()[form];
            const double stiffness = element_.twist_stiffness[form] * vigour_;
            const std::size_t first = 8 + 4 * (form / 3 % 3); // No other middles count.
            Vec3 twist;
            for (std::size_t used = 0; used < 12; ++used) {
                const std::size_t node = used < 8 ? used : first + used - 8;
                twist += straining_.shifts[element_.nodes[node]] * weights[node];
            }
            if (straining_.scars != nullptr) {
                flow(form, twist);
            }
            total_.energy += stiffness * dot(twist, twist) / 2;
            for (std::size_t used = 0; used < 12; ++used) {
                const std::size_t node = used < 8 ? used : first + used - 8;
                own[node] += twist * (stiffness * weights[node]);
            }
        }
        for (std::size_t node = 0; node < element_nodes; ++node) {
            forces[element_.nodes[node]] += own[node];
        }
    }

private:
    struct Half {
        QuadMatrix gradient, rotation;
        Tensor shear;
    };

    Half measure(std::size_t half) const {
        const QuadMatrix gradient = gradient_in(element_, half, straining_.shifts);
        const QuadMatrix rotation = rotation_of(gradient);
        const QuadMatrix stretch = rotation.transposed() * gradient;
        const Quad mean = (stretch.x.x + stretch.y.y + stretch.z.z) / 3;
        return {gradient,
                rotation,
                {stretch.x.x - mean, stretch.y.y - mean, stretch.z.z - mean,
                 (stretch.y.z + stretch.z.y) / 2, (stretch.z.x + stretch.x.z) / 2,
                 (stretch.x.y + stretch.y.x) / 2}};
    }

    void resist(std::size_t half, const Half& measured, Tensor& shear, Tensor& stress) {
        const QuadMatrix& gradient = measured.gradient;
        const QuadMatrix& rotation = measured.rotation;
        const QuadMatrix cofactors = gradient.cofactors();
        const Quad swelling = dot(gradient.x, cofactors.x) - 1;
        const Quad pull = swelling * (model_.bulk * vigour_);
        const double twice_shear = 2 * model_.shear * vigour_;
        const Quad squared = squared_norm(shear);
        for (std::size_t part = 0; part < 6; ++part) {
            shear[part] *= twice_shear;
            stress[part] = part < 3 ? shear[part] + pull : shear[part];
        }
        const double weight = element_.volume / element_points;
        total_.energy += sum_of(squared * twice_shear + pull * swelling) * weight / 2;
        total_.stress = std::max(total_.stress, twice_shear * std::sqrt(1.5 * most_of(squared)));
        const QuadMatrix symmetric{{shear[0], shear[5], shear[4]},
                                   {shear[5], shear[1], shear[3]},
                                   {shear[4], shear[3], shear[2]}};
        const QuadMatrix traction = (rotation * symmetric + cofactors * pull) * (weight - Quad{});
        for (std::size_t node = 0; node < element_nodes; ++node) {
            forces_[node] += traction * element_.slopes[half][node];
        }
    }

    Scar& scar() {
        straining_.scars->resize(model_.lattice.element_count());
        return (*straining_.scars)[element_.index];
    }

    // Two points through a section put its plastic moment too high by 2 / √3. So as far as its
    // strain
    // is bending, which has no mean, it yields that much sooner.
    void flow(std::array<Tensor, 2>& shears) {
        Tensor mean{};
        for (std::size_t part = 0; part < 6; ++part) {
            for (std::size_t half = 0; half < 2 && !straining_.scars->empty(); ++half) {
                shears[half][part] -= load_lanes<Quad>(&scar().strain[part][4 * half]);
            }
            mean[part] += sum_of(shears[0][part] + shears[1][part]) / element_points;
        }
        const double all =
            sum_of(squared_norm(shears[0]) + squared_norm(shears[1])) / element_points;
        const double bending = 1 - squared_norm(mean)[0] / (all + 1e-300);
        for (std::size_t half = 0; half < 2; ++half) {
            flow(half, shears[half], straining_.yield * (1 - (1 - std::sqrt(0.75)) * bending));
        }
    }

    void flow(std::size_t half, Tensor& shear, double yield) {
        const auto kept = [&](std::size_t part) { return &scar().strain[part][4 * half]; };
        const Quad flowed = straining_.scars->empty() ? Quad{} : load_lanes<Quad>(kept(6));
        const double stiffness = 3 * model_.shear;
        const Quad size = root_of(squared_norm(shear) * (2.0 / 3)) + 1e-300;
        const Quad excess = size - (1 + hardening * flowed) * (yield / stiffness);
        if (!(most_of(excess) > 0)) {
            return;
        }
        const Quad more = greater(excess, Quad{}) / (1 + hardening * yield / stiffness);
        for (std::size_t part = 0; part < 7; ++part) {
            const Quad change = part < 6 ? shear[part] * (more / size) : more;
            const Quad sum = load_lanes<Quad>(kept(part)) + change;
            std::memcpy(kept(part), &sum, sizeof sum);
            if (part < 6) {
                shear[part] -= change;
            }
        }
        total_.flowed = total_.flowed || most_of(more) > yield / 100;
    }

    void flow(std::size_t form, Vec3& twist) {
        const double most = 2 * straining_.yield * element_.twist_per_strain[form];
        twist -= straining_.scars->empty() ? Vec3{} : scar().twists[form];
        if (dot(twist, twist) > most * most) {
            const Vec3 change = twist * (1 - most / length(twist));
            scar().twists[form] += change;
            twist -= change;
        }
    }

    const Model& model_;
    const Element& element_;
    const Straining& straining_;
    double vigour_;
    Strained& total_;
    std::array<Vector3<Quad>, element_nodes> forces_{};
};

} // namespace

Turns turns_in(const Element& element, std::size_t half, std::span<const Vec3> shifts) {
    const QuadMatrix gradient =
        shifts.empty() ? QuadMatrix::diagonal(1 - Quad{}) : gradient_in(element, half, shifts);
    return {rotation_of(gradient), gradient.cofactors()};
}

// At four points of each element, which lie as the corners of a tetrahedron would.
Distortion distortion_of(const Model& model, std::span<const Vec3> field) {
    Quad turn{};
    Quad change{};
    for (const Element& element : model.elements) {
        QuadMatrix gradient;
        for (std::size_t node = 0; node < element_nodes; ++node) {
            const Vector3<Quad>& low = element.slopes[0][node];
            const Vector3<Quad>& high = element.slopes[1][node];
            gradient += QuadMatrix::outer(in_all_points(field[element.nodes[node]]),
                                          {__builtin_shufflevector(low.x, high.x, 0, 5, 6, 3),
                                           __builtin_shufflevector(low.y, high.y, 0, 5, 6, 3),
                                           __builtin_shufflevector(low.z, high.z, 0, 5, 6, 3)});
        }
        turn = greater(turn, (gradient - gradient.transposed()).squared_norm() / 8);
        change = greater(change, gradient.squared_norm());
    }
    return {most_of(turn), most_of(change)};
}

Strained strain(const Model& model, const Straining& straining, std::span<Vec3> forces,
                std::span<ElementStress> stresses) {
    Strained total;
    std::ranges::fill(forces, Vec3{});
    for (std::size_t index = 0; index < model.elements.size(); ++index) {
        ElementStrainer strainer(model, model.elements[index], straining, straining.vigours[index],
                                 total);
        strainer.strain(stresses[index]);
        strainer.add_to(forces);
    }
    return total;
}

} // namespace scoria
