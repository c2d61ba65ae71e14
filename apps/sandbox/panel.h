#pragma once

#include "sandbox/input.h"
#include "sandbox/row.h"

#include <optional>

namespace scoria::sandbox {

struct Action;

/// The panel's state, and how keys and pads work it. To draw it, see panel_view.h.
class Panel {
public:
    explicit Panel(Game& game) : game_(game) {}

    /// The tabs, the page's own rows, and the footer's.
    std::vector<Row> rows();
    std::size_t footer_rows() const;

    /// Returns false if the press is the game's.
    bool take(const Input& input);

    /// Repeats what is held, and gives up on a rebinding that has waited too long.
    void pass(double seconds);

    bool is_shown() const { return is_shown_; }
    void show() { is_shown_ = true; }
    bool has_controls() const { return has_controls_; }
    void take_controls();
    void give_back_controls();

    std::size_t page() const { return page_; }
    void turn_to(std::size_t page);
    void turn_to(std::string_view label);

    /// The next press on `rebound_hand` is bound to the action.
    void listen_for(const Action& action);
    const Action* listens_for() const { return listens_for_; }

    std::size_t selected = 0; ///< Among the rows.
    Hand rebound_hand = Hand::keyboard;

private:
    enum class Move : std::uint8_t { up, down, left, right, press, clear, next, previous, leave };

    static std::optional<Move> move_of(const Input& input);
    void make(Move move);
    void rebind(const Input& input);

    Game& game_;
    std::size_t page_ = 0, row_count_ = 0;
    bool is_shown_ = true, has_controls_ = false, was_hidden_ = false;
    const Action* listens_for_ = nullptr;
    double patience_ = 0; ///< Seconds left of the listening.
    Input held_;
    double until_repeat_ = 0;
};

} // namespace scoria::sandbox
