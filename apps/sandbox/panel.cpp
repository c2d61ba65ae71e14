#include "sandbox/panel.h"

#include "sandbox/actions.h"
#include "sandbox/cycle.h"
#include "sandbox/game.h"

namespace scoria::sandbox {
namespace {

constexpr double first_repeat = 0.4, later_repeats = 0.07, longest_listening = 5;

} // namespace

std::vector<Row> Panel::rows() {
    const auto turn = [this](int direction) { turn_to(cycled(page_, direction, pages().size())); };
    std::vector<Row> all{{.kind = Row::Kind::tabs,
                          .label = "Page",
                          .help = "Left and right turn the page",
                          .value = pages()[page_].label,
                          .press = [turn] { turn(1); },
                          .nudge = turn}};
    std::ranges::move(pages()[page_].rows(game_, *this), std::back_inserter(all));
    if (game_.notices.has_lasting()) {
        all.push_back({.label = "Dismiss", .help = "Clears the messages", .press = [this] {
                           game_.notices.dismiss_all();
                       }});
    }
    all.push_back(
        {.label = "Hide", .help = "Gives the whole window to the picture", .press = [this] {
             give_back_controls();
             is_shown_ = false;
         }});
    all.push_back({.label = "Quit", .help = "Closes the window", .press = [this] {
                       game_.wants_to_quit = true;
                   }});
    // A row may come or go by itself, and that must not move the user from Hide to Quit.
    if (row_count_ != all.size() && selected != 0 && selected + 2 >= row_count_) {
        selected += all.size() - row_count_;
    }
    row_count_ = all.size();
    selected = std::min(selected, all.size() - 1);
    return all;
}

std::size_t Panel::footer_rows() const {
    return game_.notices.has_lasting() ? 3 : 2;
}

// These cannot be rebound, so no binding can lock the user out.
std::optional<Panel::Move> Panel::move_of(const Input& input) {
    struct Inputs {
        Move move;
        std::array<std::string_view, 3> keys, pad;
    };
    static constexpr auto table = std::to_array<Inputs>({
        {Move::up, {"Up"}, {"dpup", "lefty-"}},
        {Move::down, {"Down"}, {"dpdown", "lefty+"}},
        {Move::left, {"Left"}, {"dpleft", "leftx-"}},
        {Move::right, {"Right"}, {"dpright", "leftx+"}},
        {Move::press, {"Return", "Keypad Enter", "Space"}, {"a"}},
        {Move::clear, {"Delete", "Backspace"}, {"x"}},
        {Move::next, {"Tab", "PageDown"}, {"rightshoulder"}},
        {Move::previous, {"PageUp"}, {"leftshoulder"}},
        {Move::leave, {}, {"b"}},
    });
    for (const Inputs& row : table) {
        const auto& names = input.hand == Hand::gamepad ? row.pad : row.keys;
        if (input.hand != Hand::mouse && std::ranges::find(names, input.name) != names.end()) {
            return row.move;
        }
    }
    return std::nullopt;
}

bool Panel::take(const Input& input) {
    if (listens_for_ != nullptr) {
        rebind(input);
    } else if (is_panel_switch(input)) {
        has_controls_ ? give_back_controls() : take_controls();
    } else if (!has_controls_) {
        return false;
    } else if (const std::optional<Move> move = move_of(input)) {
        held_ = *move <= Move::right ? input : Input();
        until_repeat_ = first_repeat;
        make(*move);
    } else {
        const Action* action = game_.action_of(input);
        return action == nullptr || !action->works_in_panel;
    }
    return true;
}

void Panel::rebind(const Input& input) {
    if (input.hand == rebound_hand && !is_panel_switch(input)) {
        game_.bindings.bind(*listens_for_, input);
    }
    game_.devices.mute(input);
    listens_for_ = nullptr;
}

void Panel::make(Move move) {
    const std::vector<Row> all = rows();
    const Row& row = all[selected];
    switch (move) {
    case Move::up:
    case Move::down:
        selected = cycled(selected, move == Move::up ? -1 : 1, all.size());
        break;
    case Move::left:
    case Move::right: {
        const int direction = move == Move::left ? -1 : 1;
        const std::size_t footer = all.size() - footer_rows();
        if (row.nudge) {
            row.nudge(direction);
        } else if (selected >= footer) {
            selected = footer + cycled(selected - footer, direction, footer_rows());
        }
        break;
    }
    case Move::press:
    case Move::clear:
        if (const auto& work = move == Move::press ? row.press : row.clear) {
            work();
        }
        break;
    case Move::next:
    case Move::previous:
        all.front().nudge(move == Move::next ? 1 : -1);
        break;
    case Move::leave:
        give_back_controls();
        break;
    }
}

void Panel::pass(double seconds) {
    patience_ -= seconds;
    if (patience_ <= 0) {
        listens_for_ = nullptr;
    }
    if (!has_controls_ || listens_for_ != nullptr || !game_.devices.is_down(held_)) {
        held_ = {};
        return;
    }
    until_repeat_ -= seconds;
    if (until_repeat_ <= 0) {
        until_repeat_ = later_repeats;
        make(*move_of(held_));
    }
}

void Panel::take_controls() {
    was_hidden_ = !is_shown_;
    is_shown_ = has_controls_ = true;
}

void Panel::give_back_controls() {
    is_shown_ = !(has_controls_ && was_hidden_);
    has_controls_ = false;
    game_.devices.mute_held();
}

void Panel::turn_to(std::size_t page) {
    page_ = page;
    selected = 0;
    rebound_hand = game_.devices.in_hand();
}

void Panel::turn_to(std::string_view label) {
    turn_to(static_cast<std::size_t>(std::ranges::find(pages(), label, &Page::label) -
                                     pages().begin()));
}

void Panel::listen_for(const Action& action) {
    listens_for_ = &action;
    patience_ = longest_listening;
}

} // namespace scoria::sandbox
