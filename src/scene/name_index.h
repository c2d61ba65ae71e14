#pragma once

#include <optional>
#include <string>
#include <unordered_map>

namespace scoria::scene {

/// Finds a list's entries by their names, in the same time however many there are.
class NameIndex {
public:
    /// Returns the index that the name has now: the first that it was given.
    std::size_t add(const std::string& name, std::size_t index);

    bool contains(const std::string& name) const { return exact_.contains(name); }
    std::size_t at(const std::string& name) const { return exact_.at(name); }
    std::size_t size() const { return exact_.size(); }

    /// The entry of this name, or else the only one for which is_same_name() holds.
    std::optional<std::size_t> find(const std::string& name) const;

private:
    std::unordered_map<std::string, std::size_t> exact_;
    std::unordered_map<std::string, std::optional<std::size_t>> alike_; ///< None if several are.
};

} // namespace scoria::scene
