#include "sandbox/gui.h"

#include "sandbox/paint.h"

#include <SDL3/SDL_events.h>
#include <imgui_impl_vulkan.h>

#include <algorithm>
#include <cmath>

namespace scoria::sandbox {
namespace {

void set_style(float em) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.FontSizeBase = em;
    style.WindowPadding = style.ItemSpacing = {0, 0};
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.ScrollbarSize = std::round(0.7F * em);
    style.Colors[ImGuiCol_WindowBg] = ImColor(ink::panel);
    style.Colors[ImGuiCol_ScrollbarBg] = ImColor(ink::panel);
    style.Colors[ImGuiCol_ScrollbarGrab] = ImColor(ink::edge);
}

} // namespace

Gui::Gui(const render::Device& device, VkFormat format) : device_(device), format_(format) {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().Fonts->AddFontDefaultVector();

    ImGui_ImplVulkan_InitInfo info{};
    info.ApiVersion = VK_API_VERSION_1_3;
    info.Instance = device.instance();
    info.PhysicalDevice = device.physical();
    info.Device = device;
    info.QueueFamily = device.queue_family();
    info.Queue = device.queue();
    info.DescriptorPoolSize = 4 * IMGUI_IMPL_VULKAN_MINIMUM_SAMPLED_IMAGE_POOL_SIZE;
    info.MinImageCount = info.ImageCount = 2; // It only sizes a ring of buffers by these.
    info.UseDynamicRendering = true;
    info.PipelineInfoMain.PipelineRenderingCreateInfo = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &format_};
    info.CheckVkResultFn = [](VkResult result) { render::check(result, "draw the panel"); };
    ImGui_ImplVulkan_Init(&info);
}

Gui::~Gui() {
    vkDeviceWaitIdle(device_);
    ImGui_ImplVulkan_Shutdown();
    ImGui::DestroyContext();
}

void Gui::take(const SDL_Event& event, float density) {
    ImGuiIO& io = ImGui::GetIO();
    switch (event.type) {
    case SDL_EVENT_MOUSE_MOTION:
        io.AddMousePosEvent(event.motion.x * density, event.motion.y * density);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        if (event.button.button == SDL_BUTTON_LEFT || event.button.button == SDL_BUTTON_RIGHT) {
            io.AddMousePosEvent(event.button.x * density, event.button.y * density);
            io.AddMouseButtonEvent(event.button.button == SDL_BUTTON_LEFT ? ImGuiMouseButton_Left
                                                                          : ImGuiMouseButton_Right,
                                   event.button.down);
        }
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        io.AddMouseWheelEvent(0, event.wheel.y);
        break;
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
        if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
        }
        break;
    default:
        break;
    }
}

void Gui::begin_frame(render::Size size, float text_scale, double seconds) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    io.DeltaTime = std::max(static_cast<float>(seconds), 1e-4F);
    const float fitting = std::min(io.DisplaySize.x / 64, io.DisplaySize.y / 48);
    set_style(std::round(std::clamp(fitting, 11.0F, 18 * text_scale)));
    ImGui_ImplVulkan_NewFrame();
    ImGui::NewFrame();
}

void Gui::end_frame() {
    ImGui::Render();
}

void Gui::draw(VkCommandBuffer commands) {
    ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), commands);
}

} // namespace scoria::sandbox
