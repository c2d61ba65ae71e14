#include "gpu/batch.h"

#include "core/error.h"

#include <chrono>
#include <cstring>

namespace scoria::gpu {
namespace {

constexpr std::size_t least_staging = 1U << 20U;
constexpr std::size_t kept_back = 4096; // Of the staging, so that finish() needs no memory.

static_assert(sizeof(Params) == offsetof(Params, tile_mask) + sizeof(uint), "it has no padding");

// Waking from sleep takes a good part of a substep, so a short wait is spent asking instead.
constexpr std::chrono::milliseconds longest_spin{5};

} // namespace

Batch::Batch(std::shared_ptr<Device> device, Memory& memory)
    : device_(std::move(device)), uniforms_(make_buffer(sizeof(Params))),
      status_(make_buffer(sizeof(Status))), staging_(*device_, least_staging, true, held_),
      retired_(&memory), spent_(&memory), transferred_(&memory) {
    params.status_at = status_.address();
    try {
        create();
    } catch (...) {
        destroy();
        throw;
    }
}

void Batch::create() {
    VkDevice device = device_->handle();
    constexpr const char* doing = "be set up";
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .queueFamilyIndex = device_->queue_family()};
    check(vkCreateCommandPool(device, &pool, nullptr, &pool_), doing);
    const VkCommandBufferAllocateInfo commands{.sType =
                                                   VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                               .commandPool = pool_,
                                               .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device, &commands, &commands_), doing);
    const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    check(vkCreateFence(device, &fence, nullptr, &done_), doing);
    const VkQueryPoolCreateInfo stamps{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                       .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                       .queryCount = most_laps};
    check(vkCreateQueryPool(device, &stamps, nullptr, &stamps_), doing);

    const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1};
    const VkDescriptorPoolCreateInfo descriptors{.sType =
                                                     VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                 .maxSets = 1,
                                                 .poolSizeCount = 1,
                                                 .pPoolSizes = &size};
    check(vkCreateDescriptorPool(device, &descriptors, nullptr, &descriptors_), doing);
    VkDescriptorSetLayout layout = device_->set_layout();
    const VkDescriptorSetAllocateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                          .descriptorPool = descriptors_,
                                          .descriptorSetCount = 1,
                                          .pSetLayouts = &layout};
    check(vkAllocateDescriptorSets(device, &set, &set_), doing);
    const VkDescriptorBufferInfo uniforms{uniforms_.handle(), 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set_,
                                     .descriptorCount = 1,
                                     .descriptorType = size.type,
                                     .pBufferInfo = &uniforms};
    vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
}

void Batch::destroy() {
    VkDevice device = device_->handle();
    vkDestroyDescriptorPool(device, descriptors_, nullptr);
    vkDestroyQueryPool(device, stamps_, nullptr);
    vkDestroyFence(device, done_, nullptr);
    vkDestroyCommandPool(device, pool_, nullptr);
}

void Batch::check_alive() const {
    check(is_lost_ ? VK_ERROR_DEVICE_LOST : VK_SUCCESS, "go on");
}

void Batch::begin() {
    if (is_recording_) {
        return;
    }
    check_alive();
    check(vkResetCommandPool(device_->handle(), pool_, 0), "take commands");
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(commands_, &info), "take commands");
    is_recording_ = true;
    staged_ = stamp_count_ = 0;
    spent_.clear();
    vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, device_->layout(), 0, 1,
                            &set_, 0, nullptr);
}

void Batch::barrier(Scope scope) {
    VkPipelineStageFlags before = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_SHADER_WRITE_BIT,
                           VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
    if (scope != Scope::shaders) {
        before |= VK_PIPELINE_STAGE_TRANSFER_BIT;
        memory.srcAccessMask |= VK_ACCESS_TRANSFER_WRITE_BIT;
        memory.dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    }
    constexpr VkPipelineStageFlags all =
        VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT;
    vkCmdPipelineBarrier(commands_, before, scope == Scope::everything ? all : before, 0, 1,
                         &memory, 0, nullptr, 0, nullptr);
    has_dispatch_ = false;
    transferred_.clear();
}

void Batch::before_transfer(VkBuffer from, VkBuffer to) {
    begin();
    const auto clashes = [&](VkBuffer used) { return used == from || used == to; };
    if (has_dispatch_ || std::ranges::any_of(transferred_, clashes)) {
        barrier(Scope::transfers_too);
    }
    for (VkBuffer used : {from, to}) {
        if (used != staging_.handle()) { // No two commands share any of its bytes.
            transferred_.push_back(used);
        }
    }
}

void Batch::retire(Buffer& buffer) {
    if (is_recording_) {
        retired_.push_back(std::move(buffer));
    }
    buffer = {};
}

void Batch::reserve(Buffer& buffer, std::size_t size, std::size_t kept) {
    if (size <= buffer.size() && buffer.size() > 0) {
        return;
    }
    Buffer larger = make_buffer((size + size / 4 + 256) & ~std::size_t{15});
    copy(buffer, 0, larger, 0, kept);
    retire(buffer);
    buffer = std::move(larger);
}

void Batch::expect_staging(std::size_t size) {
    begin();
    if (staged_ + size + kept_back > staging_.size()) {
        Buffer larger(*device_, (staged_ + size) * 5 / 4 + least_staging, true, held_);
        retire(staging_);
        staging_ = std::move(larger);
        staged_ = 0;
    }
}

std::size_t Batch::stageable(std::size_t size) {
    try {
        expect_staging(size);
        return size;
    } catch (const Error& error) {
        if (error.fault() != Fault::out_of_device_memory) {
            throw;
        }
    }
    finish();
    return std::min(size, staging_.size() - kept_back);
}

std::size_t Batch::stage_bytes(std::size_t size) {
    expect_staging(size);
    return std::exchange(staged_, (staged_ + size + 63) / 64 * 64);
}

void Batch::upload_bytes(Buffer& buffer, std::span<const std::byte> bytes, std::size_t offset) {
    reserve(buffer, offset + bytes.size(), offset);
    const std::uint64_t address = hand_over(bytes);
    copy(staging_, address - staging_.address(), buffer, offset, bytes.size());
}

void Batch::zero(const Buffer& buffer, std::size_t size) {
    if (size > 0) {
        before_transfer(buffer.handle(), buffer.handle());
        vkCmdFillBuffer(commands_, buffer.handle(), 0, size, 0);
    }
}

void Batch::copy(const Buffer& from, std::size_t from_offset, const Buffer& to,
                 std::size_t to_offset, std::size_t size) {
    if (size > 0) {
        before_transfer(from.handle(), to.handle());
        const VkBufferCopy region{from_offset, to_offset, size};
        vkCmdCopyBuffer(commands_, from.handle(), to.handle(), 1, &region);
    }
}

void Batch::run(std::string_view shader, std::size_t threads, std::uint32_t variant,
                const Arguments& arguments) {
    if (threads == 0) {
        return;
    }
    VkPipeline pipeline = device_->pipeline(shader, variant);
    begin();
    if (const auto bytes = std::bit_cast<decltype(uploaded_)>(params); bytes != uploaded_) {
        before_transfer(uniforms_.handle(), uniforms_.handle());
        vkCmdUpdateBuffer(commands_, uniforms_.handle(), 0, sizeof params, &params);
        uploaded_ = bytes;
    }
    if (has_dispatch_ || !transferred_.empty()) {
        barrier(transferred_.empty() ? Scope::shaders : Scope::transfers_too);
    }
    vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdPushConstants(commands_, device_->layout(), VK_SHADER_STAGE_COMPUTE_BIT, 0,
                       sizeof arguments, &arguments);
    const auto groups = static_cast<std::uint32_t>((threads + group_size - 1) / group_size);
    const std::uint32_t rows = groups / 65535 + 1;
    vkCmdDispatch(commands_, (groups + rows - 1) / rows, rows, 1);
    has_dispatch_ = true;
}

void Batch::lap(Stage stage) {
    if (clock == nullptr || device_->clock_bits() == 0) {
        return;
    }
    begin();
    if (stamp_count_ == 0) {
        vkCmdResetQueryPool(commands_, stamps_, 0, most_laps);
    }
    if (stamp_count_ < most_laps) {
        laps_[stamp_count_] = stage;
        vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps_,
                            stamp_count_++);
    }
}

void Batch::book_laps() {
    std::array<std::uint64_t, most_laps> ticks{};
    if (clock == nullptr || stamp_count_ == 0 ||
        vkGetQueryPoolResults(device_->handle(), stamps_, 0, stamp_count_, sizeof ticks,
                              ticks.data(), sizeof ticks[0],
                              VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
        return;
    }
    const std::uint64_t mask = ~std::uint64_t{0} >> (64 - device_->clock_bits());
    for (std::uint32_t lap = 1; lap < stamp_count_; ++lap) {
        clock->credit(laps_[lap], static_cast<double>((ticks[lap] - ticks[lap - 1]) & mask) *
                                      device_->properties().limits.timestampPeriod / 1e6);
    }
}

VkResult Batch::wait() {
    const auto give_up = std::chrono::steady_clock::now() + longest_spin;
    while (!device_->is_software() && std::chrono::steady_clock::now() < give_up &&
           vkGetFenceStatus(device_->handle(), done_) == VK_NOT_READY) {
    }
    const VkResult result = vkWaitForFences(device_->handle(), 1, &done_, VK_TRUE, UINT64_MAX);
    return result == VK_SUCCESS ? vkResetFences(device_->handle(), 1, &done_) : result;
}

Status Batch::finish() {
    begin();
    copy(status_, 0, staging_, staged_, sizeof(Status));
    barrier(Scope::everything);
    is_recording_ = false;
    // The host counts on all that it recorded, so any failure here loses the state.
    is_lost_ = vkEndCommandBuffer(commands_) != VK_SUCCESS ||
               device_->submit(commands_, done_) != VK_SUCCESS || wait() != VK_SUCCESS;
    check_alive();
    std::swap(retired_, spent_);
    std::erase_if(spent_, [](const Buffer& buffer) { return buffer.mapped() == nullptr; });
    book_laps();
    std::memcpy(&latest_, staging_.mapped() + staged_, sizeof latest_);
    return latest_;
}

} // namespace scoria::gpu
