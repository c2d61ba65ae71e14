// Controls: their sliders, and what a scene does for them.

#include "scene/control.h"

#include "scene/error.h"
#include "scene/scene.h"
#include "scene/text.h"
#include "scene/usual_values.h"

#include <algorithm>
#include <charconv>

namespace scoria::scene {
namespace {

double rounded(double number, int digits) {
    const std::string text = to_text(number, digits);
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

double snapped(const ControlSpec& slider, double value) {
    constexpr int exact_digits = 12; // So that three steps of 0.1 are 0.3.
    if (slider.step > 0) {
        const double offset = std::round((value - slider.min) / slider.step) * slider.step;
        value = rounded(slider.min + rounded(offset, exact_digits), exact_digits);
    } else if (slider.is_logarithmic) {
        value = rounded(value, 3);
    } else {
        const double grain = std::pow(10, std::floor(std::log10(slider.max - slider.min)) - 2);
        value = rounded(std::round(value / grain) * grain, exact_digits);
    }
    return std::clamp(value, slider.min, slider.max);
}

// Both ends, and between them a value that is whole only if all of the slider's are.
std::vector<Value> values_to_try(const ControlSpec& control) {
    std::vector<Value> values;
    if (control.kind == ControlSpec::Kind::slider) {
        const double between = control.min + (control.step > 0 ? control.step : 0.5);
        values = {Value::of(control.min), Value::of(control.max),
                  Value::of(std::min(between, control.max))};
    }
    for (const ControlSpec::Choice& choice : control.choices) {
        values.push_back(choice.value);
    }
    return values;
}

} // namespace

double slider_value(const ControlSpec& slider, double share) {
    if (share <= 0 || share >= 1) {
        return share <= 0 ? slider.min : slider.max;
    }
    return snapped(slider, slider.is_logarithmic
                               ? slider.min * std::pow(slider.max / slider.min, share)
                               : std::lerp(slider.min, slider.max, share));
}

double slider_share(const ControlSpec& slider, double value) {
    value = std::clamp(value, slider.min, slider.max);
    return slider.is_logarithmic ? std::log(value / slider.min) / std::log(slider.max / slider.min)
                                 : (value - slider.min) / (slider.max - slider.min);
}

double slider_notch(const ControlSpec& slider, double value, int direction) {
    constexpr int notches = 40;
    const double share = slider_share(slider, value);
    // Where the steps are coarser than the notches, it takes several to reach the next value.
    for (int count = 1; count < notches; ++count) {
        const double next = slider_value(slider, share + direction * count / double{notches});
        if ((next - value) * direction > 0) {
            return next;
        }
    }
    return direction > 0 ? std::max(value, slider.max) : std::min(value, slider.min);
}

std::string value_text(const Value& value) {
    if (value.type == Value::Type::boolean) {
        return value.boolean ? "on" : "off";
    }
    if (value.is_number()) {
        return value.type == Value::Type::integer ? to_text(value.integer) : to_text(value.number);
    }
    if (value.type == Value::Type::text) {
        return value.text;
    }
    std::string text;
    for (const Value& item : value.items) {
        text += concat(text.empty() ? "" : ", ", value_text(item));
    }
    return concat("[", text, "]");
}

std::optional<Value> Scene::value_at(const Setting& setting) const {
    if (const Value* given = find_value(document_, setting)) {
        return *given;
    }
    return usual_value(setting, document_, specs_);
}

Setting Scene::setting_for(const ControlSpec& control, Value value) const {
    Setting setting = control.target;
    if (!value.place.source) {
        value.place = setting.place;
    }
    Setting holder = setting;
    holder.key.pop_back();
    holder.value = value_at(holder);
    if (!holder.value || holder.value->type != Value::Type::array) {
        setting.value = std::move(value);
        return setting;
    }
    holder.value->place = setting.place;
    holder.value->items[find_item(*holder.value, setting, holder.key.size())] = std::move(value);
    return holder;
}

void Scene::check_control(const ControlSpec& control) {
    if (!control.has_key()) {
        return;
    }
    can_change_while_running(control.target); // It refuses what is not a key of a known table.
    for (Value& value : values_to_try(control)) {
        edit(edit(setting_for(control, std::move(value))).undo);
    }

    if (!value_at(control.target)) {
        throw InputError(concat(control.target.where(), ": it has no value for its control to ",
                                "start from; give it one in the scene"));
    }
}

// A setting may take away what a sound control is bound to, and that is no reason to refuse it.
void Scene::check_controls(std::string_view text, std::span<const Setting> settings) {
    const auto is_sound_as_written = [&] {
        const auto sets_control = [](const Setting& given) { return given.key[0] == "control"; };
        try {
            return !settings.empty() && std::ranges::none_of(settings, sets_control) &&
                   !Scene(text, name_, {}, assets_).specs().controls.empty();
        } catch (const InputError&) {
            return false;
        }
    };
    if (specs_.controls.empty()) {
        return;
    }
    Scene trial = *this;
    std::vector<ControlSpec> kept;
    for (const ControlSpec& control : specs_.controls) {
        try {
            trial.check_control(control);
            kept.push_back(control);
        } catch (const InputError& error) {
            if (!is_sound_as_written()) {
                throw InputError(
                    concat(error.what(), " (for the control ", in_quotes(control.label), ")"));
            }
        }
    }
    specs_.controls = std::move(kept);
}

} // namespace scoria::scene
