#include "rigid/contact_memory.h"

#include "core/archives.h"
#include "rigid/solver.h"

namespace scoria {
namespace {

void visit_arrays(Archive& archive, ContactMemory& memory) {
    archive.array(memory.visitors);
    archive.array(memory.links);
    archive.array(memory.zone_ends);
    archive.array(memory.bytes);
    archive.array(memory.struck);
}

// Jolt trusts what it reads, so it gets only what this version of it wrote.
std::uint64_t seal_of(ContactMemory& memory) {
    HashArchive archive;
    std::uint64_t version = jolt_version();
    archive.value(version);
    visit_arrays(archive, memory);
    return archive.hash();
}

} // namespace

const ContactMemory::Visitor* ContactMemory::find_body(Handle body) const {
    const auto found = std::ranges::lower_bound(visitors, body.id, {},
                                                [](const Visitor& item) { return item.body.id; });
    return found != visitors.end() && found->body == body ? &*found : nullptr;
}

const ContactMemory::Link* ContactMemory::find_joint(Handle joint) const {
    const auto found = std::ranges::lower_bound(links, joint.id, {},
                                                [](const Link& item) { return item.joint.id; });
    return found != links.end() && found->joint == joint ? &*found : nullptr;
}

std::span<const std::byte> ContactMemory::zone(std::uint64_t index) const {
    if (index >= zone_ends.size()) {
        return {};
    }
    const std::size_t end = std::min<std::size_t>(zone_ends[index], bytes.size());
    const std::size_t first = index > 0 ? std::min<std::size_t>(zone_ends[index - 1], end) : 0;
    return std::span(bytes).subspan(first, end - first);
}

void ContactMemory::clear() {
    visitors.clear();
    links.clear();
    zone_ends.clear();
    bytes.clear();
    struck.clear();
}

void ContactMemory::sort() {
    std::ranges::sort(visitors, {},
                      [](const Visitor& item) { return std::pair(item.body.id, item.zone); });
    std::ranges::sort(links, {}, [](const Link& item) { return item.joint.id; });
}

void ContactMemory::visit(Archive& archive) {
    archive.chunk("JOLT", 1);
    std::uint64_t seal = archive.loading() || archive.hashing() ? 0 : seal_of(*this);
    archive.value(seal);
    visit_arrays(archive, *this);
    if (archive.loading() && seal != seal_of(*this)) {
        clear();
    }
}

} // namespace scoria
