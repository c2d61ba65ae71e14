// The window, the controls and the loop.
#include "screen.h"
#include "script.h"

#include <SDL3/SDL.h>

#include <string.h>

static double axis(SDL_Gamepad* pad, SDL_GamepadAxis which) {
    const double tilt = pad != NULL ? SDL_GetGamepadAxis(pad, which) / 32767.0 : 0;
    return fabs(tilt) > 0.25 ? tilt : 0;
}

static bool is_down(SDL_Gamepad* pad, SDL_GamepadButton button) {
    return pad != NULL && SDL_GetGamepadButton(pad, button);
}

static Input read_input(SDL_Gamepad* pad) {
    const bool* keys = SDL_GetKeyboardState(NULL);
    const int right = keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT];
    const int up = keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN];
    return (Input){.move = clamp(right + axis(pad, SDL_GAMEPAD_AXIS_LEFTX), -1, 1),
                   .aim = clamp(up - axis(pad, SDL_GAMEPAD_AXIS_RIGHTY), -1, 1),
                   .jump = keys[SDL_SCANCODE_SPACE] || is_down(pad, SDL_GAMEPAD_BUTTON_SOUTH),
                   .torch = keys[SDL_SCANCODE_F] || axis(pad, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER) > 0,
                   .use = keys[SDL_SCANCODE_E] || is_down(pad, SDL_GAMEPAD_BUTTON_WEST)};
}

typedef enum Wish { GO_ON, START_AGAIN, QUIT } Wish;

static Wish take_events(SDL_Gamepad** pad) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const bool is_key = event.type == SDL_EVENT_KEY_DOWN && !event.key.repeat;
        if (event.type == SDL_EVENT_QUIT || (is_key && event.key.scancode == SDL_SCANCODE_ESCAPE)) {
            return QUIT;
        }
        if ((is_key && event.key.scancode == SDL_SCANCODE_R) ||
            (event.type == SDL_EVENT_GAMEPAD_BUTTON_DOWN &&
             event.gbutton.button == SDL_GAMEPAD_BUTTON_START)) {
            return START_AGAIN;
        }
        if (event.type == SDL_EVENT_GAMEPAD_ADDED) {
            *pad = SDL_OpenGamepad(event.gdevice.which);
        }
    }
    return GO_ON;
}

static Wish play(Screen* screen, SDL_Gamepad** pad, bool is_demo) {
    Game game = game_create(0);
    Script script = {0};
    Uint64 before = SDL_GetTicksNS();
    double owed = 0;
    Wish wish;
    while ((wish = take_events(pad)) == GO_ON) {
        const Uint64 now = SDL_GetTicksNS();
        // Time that a slow machine cannot make up is dropped.
        owed = fmin(owed + (double)(now - before) * 1e-9, 4 * STEP_SECONDS);
        before = now;
        while (owed >= STEP_SECONDS) {
            game_step(&game, is_demo ? script_input(&script, &game) : read_input(*pad));
            owed -= STEP_SECONDS;
        }
        screen_show(screen, &game, owed / STEP_SECONDS);
    }
    meshes_clear(&screen->meshes);
    game_destroy(&game);
    return wish;
}

int main(int argc, char** argv) {
    const bool is_demo = argc == 2 && strcmp(argv[1], "--demo") == 0;
    if (argc > 1 && !is_demo) {
        fail("the only option is --demo, with which the game plays itself");
    }
    check_sdl(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMEPAD));
    SDL_Window* window =
        SDL_CreateWindow("The ice door", 2 * CANVAS_WIDTH, 2 * CANVAS_HEIGHT, SDL_WINDOW_RESIZABLE);
    check_sdl(window != NULL);
    Screen screen = screen_create(SDL_CreateRenderer(window, NULL));
    SDL_SetRenderVSync(screen.renderer, 1);
    SDL_Gamepad* pad = NULL;
    while (play(&screen, &pad, is_demo) == START_AGAIN) {
    }
    screen_destroy(&screen);
    SDL_Quit();
    return EXIT_SUCCESS;
}
