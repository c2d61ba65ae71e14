#include "validation/measure.h"

#include <iostream>

namespace scoria::scene {

void report(const std::string& name, double value, std::string_view remark) {
    const std::string figure = to_text(value, 4);
    ::testing::Test::RecordProperty(name, figure);
    std::cout << "[ MEASURED ] " << name << " = " << figure << ' ' << remark << '\n';
}

std::vector<Drop> drops_of(const Simulation& simulation) {
    constexpr std::uint32_t fields =
        SCORIA_PARTICLE_ID | SCORIA_PARTICLE_WORLD_POSITION | SCORIA_PARTICLE_VELOCITY;
    SCORIA_SIZED(scoria_particle_view, view);
    check(scoria_particles_map(simulation.world(), fields, {}, &view));
    std::vector<Drop> drops(view.count);
    for (std::size_t i = 0; i < drops.size(); ++i) {
        const float* velocity = &view.velocity[3 * i];
        drops[i] = {view.id[i], view.world_position[i], {velocity[0], velocity[1], velocity[2]}};
    }
    std::ranges::sort(drops, {}, &Drop::id);
    return drops;
}

scoria_vec3 center_of(const std::vector<Drop>& drops) {
    scoria_vec3 sum{};
    for (const Drop& drop : drops) {
        sum = sum + drop.position;
    }
    return sum * (1 / static_cast<double>(drops.size()));
}

double top_of(const Simulation& simulation) {
    return std::ranges::max(positions_of(simulation), {}, &scoria_vec3::y).y;
}

scoria_point_sample sample_at(const Simulation& simulation, scoria_vec3 point) {
    SCORIA_SIZED(scoria_point_sample, sample);
    check(scoria_query_point(simulation.world(), point, &sample));
    return sample;
}

double reach_along(const Simulation& simulation, scoria_vec3 from, scoria_vec3 to) {
    SCORIA_SIZED(scoria_line_sample, line);
    check(scoria_query_line(simulation.world(), from, to, &line));
    return line.reach;
}

double level_around(const Simulation& simulation, scoria_vec3 foot, double apart) {
    double sum = 0;
    for (const double x : {-apart, 0.0, apart}) {
        for (const double z : {-apart, 0.0, apart}) {
            const scoria_vec3 from = foot + scoria_vec3{x, 0, z};
            sum += reach_along(simulation, from, from + scoria_vec3{0, 2, 0});
        }
    }
    return sum / 9;
}

double fastest_until(Simulation& simulation, double time) {
    double fastest = 0;
    while (simulation.steps() < simulation.specs().step_at(time)) {
        simulation.step();
        fastest = std::max(fastest, ledger_of(simulation).max_speed);
    }
    return fastest;
}

bool sleeps_by(Simulation& simulation, double time) {
    while (simulation.steps() < simulation.specs().step_at(time)) {
        simulation.step();
        if (simulation.stats().awake_particles == 0) {
            return true;
        }
    }
    return false;
}

} // namespace scoria::scene
