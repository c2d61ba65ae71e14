#pragma once

namespace scoria {

/// Calls `undo` if it is destroyed before keep() has been called.
template <class Undo>
class Tentative {
public:
    explicit Tentative(Undo undo) : undo_(undo) {}
    Tentative(const Tentative&) = delete;
    Tentative& operator=(const Tentative&) = delete;
    ~Tentative() {
        if (!kept_) {
            undo_();
        }
    }

    void keep() { kept_ = true; }

private:
    Undo undo_;
    bool kept_ = false;
};

} // namespace scoria
