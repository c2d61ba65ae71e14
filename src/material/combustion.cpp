#include "material/combustion.h"

#include "core/check.h"

namespace scoria {

FireDials FireDials::over(const FireDials& usual) const {
    auto numbers = std::bit_cast<Numbers>(*this);
    const auto others = std::bit_cast<Numbers>(usual);
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        numbers[index] = numbers[index] == as_material ? others[index] : numbers[index];
    }
    return std::bit_cast<FireDials>(numbers);
}

void FireDials::check() const {
    check_temperature("ignition_point", ignition_point);
    check_range("ignition_delay", ignition_delay, 0, 1e9, "s");
    check_range("fuel", fuel, 0, 1e6);
    check_range("fuel_variation", fuel_variation, 0, 1);
    check_range("temperature_variation", temperature_variation, 0, max_temperature, "K");
    check_range("spread_speed", spread_speed, 0, max_speed, "m/s");
    check_range("jump_distance", jump_distance, -1, 1e4, "m");
    check_range("flame_size", flame_size, 0, 100);
    check_range("smoke", smoke, 0, 100);
    for (int channel = 0; channel < 3; ++channel) {
        check_range("a channel of flame_color", flame_color[channel], 0, 1);
    }
}

void Combustion::check() const {
    check_range("heat_of_combustion", heat, 0, 1e9, "J/kg");
    check_range("char_yield", char_yield, 0, 0.9);
    dials.check();
}

} // namespace scoria
